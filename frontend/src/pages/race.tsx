import "../race/race.css";
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { me } from "../game/preferences";
import { boot } from "../net/boot";
import { text as panelText } from "../panels/text";
import { Lobby } from "../race/Lobby";
import { Results } from "../race/Results";
import { takeSeat } from "../race/racing";
import { type RaceBoot, Room } from "../race/room";
import { Stands } from "../race/Stands";
import { text } from "../race/text";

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
  return status === "finished" ? <Results room={room} /> : <Stands room={room} />;
}

function Gone() {
  return (
    <section class="panel narrow stack">
      <h1>{text.titles.gone}</h1>
      <p>{text.gone}</p>
      <a class="button primary" href="/">
        {panelText.home}
      </a>
    </section>
  );
}

root.replaceChildren();
render(<Race />, root);

effect(() => {
  const game = room.playing.value;
  return game ? untracked(() => takeSeat(room, game)) : undefined;
});

// The masthead came with the name that the visitor had then.
effect(() => document.querySelector(".visitor bdi")?.replaceChildren(me.value.name ?? ""));
