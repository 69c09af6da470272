import { plural, t } from "@lingui/core/macro";
import { Words } from "../ui/Words";
import type { Review } from "./review";

/** `race` is the address of the race that the game was part of. */
export function ReviewPanel({ review, race }: { review: Review; race?: string }) {
  const { replay } = review;
  const lastWin = review.lastWin.value;
  const watching = review.showing.value !== "game";
  const action = (label: string, run: () => void) => (
    <button type="button" class="button" aria-disabled={review.busy.value} onClick={run}>
      <Words>{label}</Words>
    </button>
  );
  const open = replay.review && !watching;
  // One button for the three steps, so that it keeps the keyboard's focus through them.
  const next = watching
    ? action(t`Back to the game`, () => review.backToGame())
    : lastWin
      ? lastWin.frame !== null && action(t`Watch that win`, () => review.watchLastWin())
      : open && !review.won && action(t`Where was it lost?`, () => review.findLastWin());
  return (
    <section
      class="replay-review felt"
      aria-label={t({ message: "Review", context: "the solver’s analysis" })}
    >
      <p role="status">
        <Words>{review.remark.value || finding(review, race !== undefined)}</Words>
      </p>
      <div>
        {next}
        {open && action(t`Solution`, () => review.watchSolution())}
        {!watching && (replay.review || !race) && (
          <a class="button" href={`/challenge/${replay.id}`}>
            {t`Race this ghost`}
          </a>
        )}
        {!watching && race && (
          <a class="button" href={race}>
            {t`The race`}
          </a>
        )}
      </div>
    </section>
  );
}

function finding(review: Review, inRace: boolean): string {
  const { replay, lastWinnableMove: move } = review;
  if (!replay.review)
    return inRace
      ? t`The review opens when the race has ended.`
      : t`The review opens when this deal’s day closes, an hour after the next deal comes.`;
  if (review.showing.value !== "game") {
    const length = review.playback.last.value;
    const from = review.showing.value === "lastWin" && move;
    return `${from ? t`A win from move ${{ move: from }}, in ${{ moves: length }} more.` : t`A win from the start in ${plural({ moves: length }, { one: "# move", other: "# moves" })}.`} ${t`The solver sees the hidden cards.`}`;
  }
  if (!review.lastWin.value) return "";
  if (move === undefined)
    return t`The solver found no win in the time it had. There may still be one.`;
  if (move === replay.frames.at(-1)?.view.moves)
    return t`The game could still be won when it ended.`;
  return move
    ? t`The last win that the solver found is from move ${move}.`
    : t`The solver found a win only from the start.`;
}
