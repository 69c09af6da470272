import "../styles/tokens.css";
import "../styles/base.css";
import { toServer } from "../game/connection";
import { mountGame } from "../game/screen/mount";
import { boot } from "../net/boot";
import type { GameInfo } from "../net/wire";

const { game: info } = boot<{ game: GameInfo }>();

const game = mountGame(document.querySelector("main") as HTMLElement, info, toServer(info.id));

const { ghost } = info;
if (ghost) import("../race/ghost").then(({ raceGhost }) => raceGhost(game, ghost, info));
