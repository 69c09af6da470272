/** After the race: who won, how it went, and the rematch. */
import "./results.css";
import { plural, t } from "@lingui/core/macro";
import { formatTime } from "../i18n/format";
import type { Entry } from "../net/wire";
import { Chart } from "./Chart";
import { Heading } from "./Heading";
import { asRunner, Name, nameOf, Place } from "./Lane";
import { LinkField } from "./LinkField";
import { NextRound } from "./NextRound";
import type { Room } from "./room";
import { standings } from "./standings";

const ENDINGS: Record<NonNullable<Entry["ending"]>, string> = {
  resigned: t({ message: "Gave up", context: "how a racer’s game ended" }),
  stuck: t({ message: "Got stuck", context: "how a racer’s game ended" }),
  left: t({ message: "Left", context: "how a racer’s game ended" }),
  timeout: t({ message: "Ran out of time", context: "how a racer’s game ended" }),
};

export function Results({ room }: { room: Room }) {
  const { players, goal } = room.race.value;
  const order = standings(players);
  const ownId = room.game.value?.id;
  const challenge = ownId && new URL(`/challenge/${ownId}`, room.url).href;
  return (
    <>
      <Heading room={room} title={headline(order, ownId)}>
        <NextRound room={room} />
      </Heading>
      <div class="race-columns even">
        <section class="panel" aria-labelledby="order">
          <h2 id="order" class="h3">
            {t`Finishing order`}
          </h2>
          <ol class="plain finishers">
            {order.map((entry) => (
              <Finisher key={entry.id} entry={entry} goal={goal} ownId={ownId} />
            ))}
          </ol>
        </section>
        <div class="stack">
          <Chart room={room} />
          {challenge && (
            <section class="panel" aria-labelledby="challenge">
              <h2 id="challenge" class="h3">
                {t`Challenge a friend`}
              </h2>
              <p class="soft small">{t`With this link they play the same cards against your ghost.`}</p>
              <LinkField label={t`Link to your challenge`} url={challenge} />
            </section>
          )}
        </div>
      </div>
    </>
  );
}

/** A race has a winner only if someone came first alone, with someone to beat. */
function headline([first, second]: Entry[], ownId?: string): string {
  if (first?.place !== 1 || !second || second.place === 1) return t`The race is over`;
  const name = nameOf(first);
  if (first.status !== "won") {
    if (first.id === ownId) return t`Nobody finished. You got furthest`;
    return first.name ? t`Nobody finished. ${name} got furthest` : t`Nobody finished`;
  }
  if (first.id === ownId) return t`You win the race!`;
  return first.name ? t`${name} wins the race` : t`The winner has deleted their account`;
}

interface FinisherProps {
  entry: Entry & { place: number };
  goal: number;
  ownId?: string;
}

function Finisher({ entry, goal, ownId }: FinisherProps) {
  const name = nameOf(entry);
  const { runs, down } = entry;
  return (
    <li>
      <Place place={entry.place} final />
      <Name {...asRunner(entry, ownId)} />
      <b class="finisher-score" title={t`Races won in this series`}>
        {plural({ count: entry.score }, { one: "# win", other: "# wins" })}
      </b>
      <span class="finisher-result soft small">
        {entry.status === "won" ? (
          <>
            <b>{formatTime(entry.elapsed_ms, { tenths: true })}</b> ·{" "}
            {plural({ count: entry.moves }, { one: "# move", other: "# moves" })}
          </>
        ) : (
          <>
            {entry.ending && (
              <>
                <b>{ENDINGS[entry.ending]}</b> ·{" "}
              </>
            )}
            {t`${runs}/${goal} full runs, ${down} face down`}
          </>
        )}
      </span>
      {!entry.bot && entry.name && (
        <span class="links">
          <a href={`/replay/${entry.id}`} aria-label={t`Replay of ${name}`}>
            {t`Replay`}
          </a>
          <a href={`/challenge/${entry.id}`} aria-label={t`Ghost of ${name}`}>
            {t`Ghost`}
          </a>
        </span>
      )}
    </li>
  );
}
