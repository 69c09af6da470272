import type { Review } from "./review";
import { text } from "./text";

/** `race` is the address of the race that the game was part of. */
export function ReviewPanel({ review, race }: { review: Review; race?: string }) {
  const { replay } = review;
  const lastWin = review.lastWin.value;
  const watching = review.showing.value !== "game";
  const action = (label: string, run: () => void) => (
    <button type="button" class="button" aria-disabled={review.busy.value} onClick={run}>
      {label}
    </button>
  );
  const open = replay.review && !watching;
  // One button for the three steps, so that it keeps the keyboard's focus through them.
  const next = watching
    ? action(text.backToGame, () => review.backToGame())
    : lastWin
      ? lastWin.frame !== null && action(text.watchLastWin, () => review.watchLastWin())
      : open && !review.won && action(text.findLastWin, () => review.findLastWin());
  return (
    <section class="replay-review felt" aria-label={text.review}>
      <p role="status">{review.remark.value || finding(review, race !== undefined)}</p>
      <div>
        {next}
        {open && action(text.watchSolution, () => review.watchSolution())}
        {!watching && (replay.review || !race) && (
          <a class="button" href={`/challenge/${replay.id}`}>
            {text.raceGhost}
          </a>
        )}
        {!watching && race && (
          <a class="button" href={race}>
            {text.toRace}
          </a>
        )}
      </div>
    </section>
  );
}

function finding(review: Review, inRace: boolean): string {
  const { replay, lastWinnableMove: move } = review;
  if (!replay.review) return inRace ? text.opensAfterRace : text.opensAfterDay;
  if (review.showing.value !== "game") {
    const length = review.playback.last.value;
    const from = review.showing.value === "lastWin" && move;
    return `${from ? text.fromMove(from, length) : text.fromStart(length)} ${text.seesAll}`;
  }
  if (!review.lastWin.value) return "";
  if (move === undefined) return text.noWin;
  if (move === replay.frames.at(-1)?.view.moves) return text.winnableAtEnd;
  return move ? text.winnableUntil(move) : text.winnableAtStart;
}
