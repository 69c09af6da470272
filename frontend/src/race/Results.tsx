/** After the race: who won, how it went, and the rematch. */
import "./results.css";
import { plural, t } from "@lingui/core/macro";
import { formatTime } from "../i18n/format";
import type { Entry } from "../net/wire";
import { Chart } from "./Chart";
import { Heading } from "./Heading";
import { asRunner, Name, nameOf, Place } from "./Lane";
import { LinkField } from "./LinkField";
import type { Room } from "./room";
import { standings } from "./standings";

export function Results({ room }: { room: Room }) {
  const { players, goal } = room.race.value;
  const order = standings(players);
  const ownId = room.game.value?.id;
  const challenge = ownId && new URL(`/challenge/${ownId}`, room.url).href;
  return (
    <>
      <Heading room={room} title={headline(order, ownId)}>
        <Rematch room={room} />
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
  if (!first || !second || first.place === second.place) return t`The race is over`;
  return first.id === ownId ? t`You win the race!` : t`${{ name: nameOf(first) }} wins the race`;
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
          t`${runs}/${goal} full runs, ${down} face down`
        )}
      </span>
      {!entry.bot && (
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

function Rematch({ room }: { room: Room }) {
  const next = room.race.value.rematch;
  const raced = room.own.value;
  // A racer who comes too late for a seat can still watch.
  const onlyWatch = !raced || room.remark.value?.fault;
  return (
    <div class="race-rematch">
      <p role="status">{next && t`A rematch is on offer.`}</p>
      <div class="row">
        {raced && (
          <button
            type="button"
            class="button primary"
            disabled={room.busy.value}
            onClick={() => room.rematch()}
          >
            {next ? t`Join the rematch` : t`Rematch`}
          </button>
        )}
        {next && onlyWatch && (
          <a class={raced ? "button" : "button primary"} href={`/race/${next}`}>
            {t`Watch the rematch`}
          </a>
        )}
        <a class="button" href="/">
          {t`Home`}
        </a>
      </div>
    </div>
  );
}
