/** The table during a race, in place of the whole page: lanes above it, the countdown over it. */
import { effect, type Signal, signal } from "@preact/signals";
import { render } from "preact";
import { type MountedGame, mountGame } from "../game/mount";
import type { GameInfo } from "../net/wire";
import { Dialog } from "../panels/Dialog";
import { asRunner, Lane, nameOf } from "./Lane";
import type { Room } from "./room";
import { LargeLanes } from "./Stands";
import { standings } from "./standings";
import { Countdown, TimeLeft } from "./Timers";
import { text } from "./text";

/** Returns the way back to the page. */
export function takeSeat(room: Room, info: GameInfo): () => void {
  const page = [...document.body.children];
  for (const part of page) part.toggleAttribute("hidden", true);
  const root = document.body.appendChild(document.createElement("main"));
  const game = mountGame(root, info, {
    onEnd() {
      room.ownGameEnded.value = true;
    },
  });
  // Apart from the lanes, whose colours are those for felt.
  const dialogs = root.appendChild(document.createElement("div"));
  dialogs.className = "game-dialogs";
  const expanded = signal(false);

  render(<Strip room={room} expanded={expanded} />, game.lanes);
  render(<StartSignal room={room} game={game} />, game.cover);
  render(<Standings room={room} expanded={expanded} />, dialogs);
  const stop = effect(() => {
    if (game.view.value) room.endPresence();
  });

  return () => {
    stop();
    for (const panel of [game.lanes, game.cover, dialogs]) render(null, panel);
    game.destroy();
    root.remove();
    for (const part of page) part.toggleAttribute("hidden", false);
  };
}

interface StripProps {
  room: Room;
  expanded: Signal<boolean>;
}

/** The player's own lane first, and then the rivals from the leader down. */
function Strip({ room, expanded }: StripProps) {
  const { players, layout } = room.race.value;
  const runners = standings(players).map((entry) => asRunner(entry, room.game.value?.id));
  const own = runners.filter(({ kind }) => kind === "own");
  const rivals = runners.filter(({ kind }) => kind !== "own");
  const winner = rivals.findLast(({ status }) => status === "won");
  const expand = () => {
    expanded.value = true;
  };
  return (
    <div class="strip">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within a keyboard's reach. */}
      <ol class="lanes" aria-label={text.lanes} tabIndex={0}>
        {[...own, ...rivals].map((runner) => (
          <Lane key={runner.id} runner={runner} layout={layout} />
        ))}
      </ol>
      <button type="button" class="strip-clock" aria-haspopup="dialog" onClick={expand}>
        <span>
          <TimeLeft room={room} /> <small>{text.left}</small>
        </span>{" "}
        <u>{text.standings}</u>
      </button>
      <p class="sr-only" role="status">
        {winner && text.hasWon(nameOf(winner))}
      </p>
    </div>
  );
}

function Standings({ room, expanded }: StripProps) {
  if (!expanded.value) return null;
  const close = () => {
    expanded.value = false;
  };
  return (
    <Dialog title={text.standings} onClose={close} class="wide">
      <LargeLanes room={room} />
    </Dialog>
  );
}

/** The game's socket has the last word, so that the cards are never covered once they show. */
function StartSignal({ room, game }: { room: Room; game: MountedGame }) {
  const status = game.view.value?.status;
  if (status ? status !== "waiting" : room.race.value.status !== "countdown") return null;
  return (
    <div class="start-signal">
      <p role="alert">{text.getReady}</p>
      <Countdown room={room} />
    </div>
  );
}
