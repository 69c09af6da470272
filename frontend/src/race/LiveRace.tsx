/** The race as a spectator sees it, or a player whose own game is over. */

import { t } from "@lingui/core/macro";
import { formatTime } from "../i18n/format";
import type { Entry } from "../net/wire";
import { Heading } from "./Heading";
import { asRunner, Lane } from "./Lane";
import type { Room } from "./room";
import { standings } from "./standings";
import { Countdown, TimeLeft } from "./Timers";

export function LiveRace({ room }: { room: Room }) {
  const counting = room.race.value.status === "countdown";
  const own = room.own.value;
  return (
    <>
      <Heading room={room} title={counting ? t`The race is about to start` : t`The race is on`}>
        <p class="race-clock">
          {counting ? t`Starting in` : t`Time left`}{" "}
          {counting ? <Countdown room={room} /> : <TimeLeft room={room} />}
        </p>
      </Heading>
      {own ? (
        <p class="race-outcome">
          <strong>{outcome(own)}</strong> {t`The others are still playing.`}{" "}
          <a href={`/replay/${own.id}`}>{t`Watch your replay`}</a>
        </p>
      ) : (
        <p class="soft">{t`You are watching. Nobody can join after the start.`}</p>
      )}
      <LargeLanes room={room} />
    </>
  );
}

/** The table may hear of the end a moment before the lanes do. */
function outcome({ status, elapsed_ms, place }: Entry): string {
  if (place) return t`You won in ${{ time: formatTime(elapsed_ms) }}: place ${place}.`;
  return status === "lost" ? t`Your game is over.` : "";
}

export function LargeLanes({ room }: { room: Room }) {
  const race = room.race.value;
  return (
    <ol class="lanes large felt" aria-label={t`Lanes`}>
      {standings(race.players).map((entry) => (
        <Lane key={entry.id} runner={asRunner(entry, room.game.value?.id)} course={race} />
      ))}
    </ol>
  );
}
