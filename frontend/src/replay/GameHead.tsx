import { formatTime } from "../i18n/format";
import { Head } from "../panels/Head";
import { text as panelText } from "../panels/text";
import type { Review } from "./review";
import { text } from "./text";

/** Whose game it is, and its clock and move count at the frame on the table. */
export function GameHead({ review }: { review: Review }) {
  const { replay, playback } = review;
  const { view } = playback.frame.value;
  const ownMoves = review.showing.value === "game";
  const length = replay.frames.at(-1)?.view.elapsed_ms ?? 0;
  const outcome = review.won ? text.wonIn(formatTime(length)) : text.notWon;
  const facts = ownMoves
    ? [text.replay, panelText.suits(replay.suits), outcome]
    : [text.review, panelText.suits(replay.suits), replay.par && `${panelText.par} ${replay.par}`];
  return (
    <Head>
      <h1>
        <bdi>{ownMoves ? replay.name : text.solver}</bdi>{" "}
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </h1>
      <dl class="game-counters">
        {ownMoves && (
          <div>
            <dt>{panelText.time}</dt>
            <dd class="game-time">{formatTime(view.elapsed_ms)}</dd>
          </div>
        )}
        <div>
          <dt>{panelText.moves}</dt>
          <dd class="game-moves">{view.moves}</dd>
        </div>
      </dl>
    </Head>
  );
}
