/** The race as a spectator sees it, or a player whose own game is over. */
import { formatTime } from "../i18n/format";
import { Heading } from "./Heading";
import { asRunner, Lane } from "./Lane";
import type { Room } from "./room";
import { standings } from "./standings";
import { Countdown, TimeLeft } from "./Timers";
import { text } from "./text";

export function Stands({ room }: { room: Room }) {
  const counting = room.race.value.status === "countdown";
  const result = room.game.value?.result;
  const place = room.own.value?.place;
  const outcome =
    result?.won && place ? text.youWon(formatTime(result.elapsed_ms), place) : text.youAreOut;
  return (
    <>
      <Heading room={room} title={text.titles[counting ? "countdown" : "running"]}>
        <p class="race-clock">
          {counting ? text.startsIn : text.timeLeft}{" "}
          {counting ? <Countdown room={room} /> : <TimeLeft room={room} />}
        </p>
      </Heading>
      {result ? (
        <p class="race-outcome">
          <strong>{outcome}</strong> {text.othersPlay}{" "}
          <a href={result.replay_url}>{text.ownReplay}</a>
        </p>
      ) : (
        <p class="soft">{text.spectating}</p>
      )}
      <LargeLanes room={room} />
    </>
  );
}

export function LargeLanes({ room }: { room: Room }) {
  const { players, layout } = room.race.value;
  return (
    <ol class="lanes large felt" aria-label={text.lanes}>
      {standings(players).map((entry) => (
        <Lane key={entry.id} runner={asRunner(entry, room.game.value?.id)} layout={layout} />
      ))}
    </ol>
  );
}
