import "../race/race.css";
import { t } from "@lingui/core/macro";
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { me } from "../game/preferences";
import { boot } from "../net/boot";
import { LiveRace } from "../race/LiveRace";
import { Lobby } from "../race/Lobby";
import { mountRaceTable } from "../race/RaceTable";
import { Results } from "../race/Results";
import { type RaceBoot, Room } from "../race/room";

const room = new Room(boot<RaceBoot>());
const root = document.querySelector(".race") as HTMLElement;

function Race() {
  const playing = room.playing.value !== null;
  // The table takes the focus away with it when it goes.
  useEffect(() => (playing ? () => root.querySelector("h1")?.focus() : undefined), [playing]);
  if (room.gone.value) return <Gone />;
  if (playing) return null;
  const { status } = room.race.value;
  if (status === "lobby") return <Lobby room={room} />;
  return status === "finished" ? <Results room={room} /> : <LiveRace room={room} />;
}

function Gone() {
  return (
    <section class="panel narrow stack">
      <h1>{t`This race is gone`}</h1>
      <p>{t`It has been closed, and its link no longer works.`}</p>
      <a class="button primary" href="/">
        {t`Home`}
      </a>
    </section>
  );
}

root.replaceChildren();
render(<Race />, root);

effect(() => {
  const game = room.playing.value;
  return game ? untracked(() => mountRaceTable(room, game)) : undefined;
});

// The masthead came with the name that the visitor had then.
effect(() => document.querySelector(".visitor bdi")?.replaceChildren(me.value.name ?? ""));
