import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Entry } from "../net/wire";
import { NameForm } from "../panels/NameForm";
import { Heading } from "./Heading";
import { LinkField } from "./LinkField";
import { PacerForm } from "./PacerForm";
import { Roster } from "./Roster";
import type { Room } from "./room";
import { Countdown } from "./Timers";
import { text } from "./text";

const MAX_PLAYERS = 50;
const OFFER_PACER_AFTER_MS = 10_000;

export function Lobby({ room }: { room: Room }) {
  const race = room.race.value;
  const own = room.own.value;
  const title = race.public ? "public" : room.game.value ? "lobby" : "invited";
  return (
    <>
      <Heading room={room} title={text.titles[title]} />
      <div class="race-columns lobby">
        <div class="panel stack race-call">
          {!own && <Invitation room={room} />}
          {own && race.public && <Search room={room} own={own} />}
          {own && !race.public && <StartLine room={room} own={own} />}
        </div>
        <Invite room={room} />
        <section class="panel stack" aria-labelledby="players">
          <h2 id="players" class="h3">
            {text.players} <span class="tag">{race.players.length}</span>
          </h2>
          <Roster room={room} />
          {own && <NameForm />}
          {own?.host && !race.public && !race.pacer && (
            <PacerForm room={room} why={text.pacerIs} action="add" />
          )}
        </section>
      </div>
    </>
  );
}

function Invite({ room }: { room: Room }) {
  // On an upright phone an open QR code would push the players out of sight.
  const [roomy] = useState(() => matchMedia("(min-width: 44rem)").matches);
  return (
    <section class="panel race-invite" aria-labelledby="invite">
      <h2 id="invite" class="h3">
        {text.invite}
      </h2>
      <LinkField label={text.link} url={room.url} />
      <details open={roomy}>
        <summary>{text.scan}</summary>
        <img src={`/race/${room.code}/qr.svg`} alt={text.qr} width="220" height="220" />
      </details>
    </section>
  );
}

function Invitation({ room }: { room: Room }) {
  const watching = useSignal(false);
  const people = room.race.value.players.filter(({ bot }) => !bot);
  if (people.length >= MAX_PLAYERS) return <p>{text.full}</p>;
  const watch = () => {
    watching.value = true;
  };
  return (
    <>
      <p role="status">{watching.value ? text.watching : text.invitation}</p>
      <div class="row">
        <button
          type="button"
          class={watching.value ? "button" : "button primary"}
          disabled={room.busy.value}
          onClick={() => room.join()}
        >
          {text.join}
        </button>
        {!watching.value && (
          <button type="button" class="button" onClick={watch}>
            {text.watch}
          </button>
        )}
      </div>
    </>
  );
}

interface SeatedProps {
  room: Room;
  own: Entry;
}

function StartLine({ room, own }: SeatedProps) {
  const { players, round } = room.race.value;
  const rivals = players.filter(({ id }) => id !== own.id);
  const ready = rivals.filter((rival) => rival.ready).length;
  const hostsView = rivals.length ? text.readyCount(ready, rivals.length) : text.needRival;
  return (
    <>
      <p role="status">{round > 1 ? text.rematchStarts : own.host ? hostsView : text.hostStarts}</p>
      <div class="row">
        {own.host ? (
          <button
            type="button"
            class="button primary"
            disabled={!rivals.length}
            onClick={() => room.start()}
          >
            {text.start}
          </button>
        ) : (
          <button
            type="button"
            class={own.ready ? "button race-ready" : "button primary"}
            aria-pressed={own.ready}
            onClick={() => room.setReady(!own.ready)}
          >
            {text.imReady}
          </button>
        )}
        <Leave room={room} />
      </div>
    </>
  );
}

/** A public lobby, which starts by itself. */
function Search({ room, own }: SeatedProps) {
  const found = room.startsAt.value !== null;
  const waited = useSignal(false);
  useEffect(() => {
    waited.value = false;
    const patience = setTimeout(() => {
      waited.value = !found;
    }, OFFER_PACER_AFTER_MS);
    return () => clearTimeout(patience);
  }, [found, waited]);
  return (
    <>
      <div role="status">
        <h2 class={found ? "h3" : "h3 race-looking"}>{found ? text.found : text.looking}</h2>
      </div>
      {found ? (
        <p class="race-clock">
          {text.startsIn} <Countdown room={room} />
        </p>
      ) : waited.value && own.host ? (
        <PacerForm room={room} why={text.nobodyYet} action="race" />
      ) : (
        <p class="soft">{text.lookingWhy}</p>
      )}
      <Leave room={room} />
    </>
  );
}

function Leave({ room }: { room: Room }) {
  return (
    <button type="button" class="button race-leave" onClick={() => room.leave()}>
      {text.leave}
    </button>
  );
}
