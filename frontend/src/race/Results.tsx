/** After the race: who won, how it went, and the rematch. */
import "./results.css";
import { formatTime } from "../i18n/format";
import type { Entry } from "../net/wire";
import { text as panelText } from "../panels/text";
import { Chart } from "./Chart";
import { Heading } from "./Heading";
import { asRunner, Name, nameOf, Place } from "./Lane";
import { LinkField } from "./LinkField";
import type { Room } from "./room";
import { standings } from "./standings";
import { text } from "./text";

export function Results({ room }: { room: Room }) {
  const order = standings(room.race.value.players);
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
            {text.order}
          </h2>
          <ol class="plain finishers">
            {order.map((entry) => (
              <Finisher key={entry.id} entry={entry} ownId={ownId} />
            ))}
          </ol>
        </section>
        <div class="stack">
          <Chart room={room} />
          {challenge && (
            <section class="panel" aria-labelledby="challenge">
              <h2 id="challenge" class="h3">
                {text.challenge}
              </h2>
              <p class="soft small">{text.challengeWhy}</p>
              <LinkField label={text.challengeLink} url={challenge} />
            </section>
          )}
        </div>
      </div>
    </>
  );
}

/** A race has a winner only if someone came first alone, with someone to beat. */
function headline([first, second]: Entry[], ownId?: string): string {
  if (!first || !second || first.place === second.place) return text.titles.finished;
  return first.id === ownId ? text.youWin : text.winner(nameOf(first));
}

function Finisher({ entry, ownId }: { entry: Entry & { place: number }; ownId?: string }) {
  const name = nameOf(entry);
  return (
    <li>
      <Place place={entry.place} final />
      <Name {...asRunner(entry, ownId)} />
      <b class="finisher-score" title={text.score}>
        {text.wins(entry.score)}
      </b>
      <span class="finisher-result soft small">
        {entry.status === "won" ? (
          <>
            <b>{formatTime(entry.elapsed_ms, { tenths: true })}</b> · {text.moves(entry.moves)}
          </>
        ) : (
          text.unfinished(entry.runs, entry.down)
        )}
      </span>
      {!entry.bot && (
        <span class="links">
          <a href={`/replay/${entry.id}`} aria-label={text.replayOf(name)}>
            {text.replay}
          </a>
          <a href={`/challenge/${entry.id}`} aria-label={text.ghostOf(name)}>
            {text.ghost}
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
      <p role="status">{next && text.rematchOffered}</p>
      <div class="row">
        {raced && (
          <button
            type="button"
            class="button primary"
            disabled={room.busy.value}
            onClick={() => room.rematch()}
          >
            {next ? text.joinRematch : text.rematch}
          </button>
        )}
        {next && onlyWatch && (
          <a class={raced ? "button" : "button primary"} href={`/race/${next}`}>
            {text.followRematch}
          </a>
        )}
        <a class="button" href="/">
          {panelText.home}
        </a>
      </div>
    </div>
  );
}
