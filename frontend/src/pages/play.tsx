import "../styles/tokens.css";
import "../styles/base.css";
import { addLanes } from "../game/screen/lanes";
import { playGames } from "../game/screen/sitting";
import { boot } from "../net/boot";
import { resumeUnsent } from "../net/unsent";
import type { GameInfo } from "../net/wire";

const { game } = boot<{ game: GameInfo }>();

playGames(document.querySelector("main") as HTMLElement, game, { onTable: addLanes });

resumeUnsent();
