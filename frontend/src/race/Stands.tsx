/** The race as a spectator sees it, or a player whose own game is over. */
import { formatTime } from "../i18n/format";
import type { Entry } from "../net/wire";
import { Heading } from "./Heading";
import { asRunner, Lane } from "./Lane";
import type { Room } from "./room";
import { standings } from "./standings";
import { Countdown, TimeLeft } from "./Timers";
import { text } from "./text";

export function Stands({ room }: { room: Room }) {
  const counting = room.race.value.status === "countdown";
  const own = room.own.value;
  return (
    <>
      <Heading room={room} title={text.titles[counting ? "countdown" : "running"]}>
        <p class="race-clock">
          {counting ? text.startsIn : text.timeLeft}{" "}
          {counting ? <Countdown room={room} /> : <TimeLeft room={room} />}
        </p>
      </Heading>
      {own ? (
        <p class="race-outcome">
          <strong>{outcome(own)}</strong> {text.othersPlay}{" "}
          <a href={`/replay/${own.id}`}>{text.ownReplay}</a>
        </p>
      ) : (
        <p class="soft">{text.spectating}</p>
      )}
      <LargeLanes room={room} />
    </>
  );
}

/** The table may hear of the end a moment before the lanes do. */
function outcome({ status, elapsed_ms, place }: Entry): string {
  if (place) return text.youWon(formatTime(elapsed_ms), place);
  return status === "lost" ? text.youAreOut : "";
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
