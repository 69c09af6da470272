import "../styles/tokens.css";
import "../styles/base.css";
import { toServer } from "../game/connection";
import { mountGame } from "../game/screen/mount";
import { boot } from "../net/boot";
import { resumeUnsent } from "../net/unsent";
import type { GameInfo } from "../net/wire";

const { game: info } = boot<{ game: GameInfo }>();

const game = mountGame(document.querySelector("main") as HTMLElement, info, toServer(info.id));

resumeUnsent();

const { ghost } = info;
if (ghost) import("../race/ghost").then(({ raceGhost }) => raceGhost(game, ghost, info));
