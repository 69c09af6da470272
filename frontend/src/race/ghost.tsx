/** A finished game's lane beside the player's own, advancing by the player's clock. */
import { t } from "@lingui/core/macro";
import { effect } from "@preact/signals";
import { render } from "preact";
import { me } from "../game/preferences";
import { endRemark } from "../game/screen/End";
import type { MountedGame } from "../game/screen/mount";
import { get, messageOf } from "../net/api";
import type { Track } from "../net/wire";
import { useTicking } from "../ui/ticking";
import { Lane, type Runner } from "./Lane";
import { type Course, lengthOf, pointAt } from "./progress";
import { isOver } from "./standings";
import { verdict } from "./verdict";

export async function raceGhost(game: MountedGame, id: string, course: Course): Promise<void> {
  try {
    const ghost = await get<Track>(`/api/games/${id}/ghost`);
    render(<GhostLanes game={game} ghost={ghost} course={course} />, game.lanes);
    effect(() => {
      const view = game.view.value;
      if (view && isOver(view)) endRemark.value = verdict(view, ghost, game.info.value.assisted);
    });
  } catch (error) {
    render(<p class="strip">{messageOf(error)}</p>, game.lanes);
  }
}

interface GhostLanesProps {
  game: MountedGame;
  ghost: Track;
  course: Course;
}

function GhostLanes({ game, ghost, course }: GhostLanesProps) {
  const view = game.view.value;
  // Once the player's clock has stopped for good, the ghost is shown at its own end.
  const clock = () => (view && isOver(view) ? lengthOf(ghost) : game.elapsed());
  const point = useTicking(() => pointAt(ghost, clock()));
  const shared = { online: true, place: null };
  const own: Runner = {
    ...shared,
    role: "own",
    name: me.value.name ?? "",
    status: view?.status ?? "waiting",
    elapsed_ms: view?.elapsed_ms ?? 0,
    moves: view?.moves ?? 0,
    runs: view?.runs ?? 0,
    down: view ? view.piles.reduce((sum, { down }) => sum + down, 0) : point.down,
    stock: view?.stock ?? point.stock,
  };
  const rival: Runner = {
    ...shared,
    ...point,
    role: "ghost",
    name: ghost.assisted ? t`${{ name: ghost.name }} (assisted)` : ghost.name,
    status: point === ghost.points.at(-1) ? ghost.status : "playing",
    elapsed_ms: point.at_ms,
  };
  return (
    <div class="strip">
      <ul class="lanes">
        <Lane runner={own} course={course} />
        <Lane runner={rival} course={course} />
      </ul>
    </div>
  );
}
