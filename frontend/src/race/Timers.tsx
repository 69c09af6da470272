import { formatTime } from "../i18n/format";
import { useSecondsUntil } from "../ui/ticking";
import type { Room } from "./room";

const LAST_MINUTE = 60;

/** It rests on 1 until the server gives the signal, which a slow network may hold up. */
export function Countdown({ room }: { room: Room }) {
  const seconds = Math.max(1, useSecondsUntil(room.startsAt.value));
  return (
    <b class="countdown" role="timer" translate={false} key={seconds}>
      {seconds}
    </b>
  );
}

export function TimeLeft({ room }: { room: Room }) {
  const seconds = Math.min(useSecondsUntil(room.endsAt.value), room.race.value.minutes * 60);
  return (
    <b class="time-left" translate={false} data-short={seconds < LAST_MINUTE || undefined}>
      {formatTime(seconds * 1000)}
    </b>
  );
}
