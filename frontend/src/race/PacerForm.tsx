import { useSignal } from "@preact/signals";
import { formatTime } from "../i18n/format";
import type { Room } from "./room";
import { text } from "./text";

/** In moves a minute. The solver wastes none, so these are harder to beat than they sound. */
const SPEEDS = [
  [text.speeds.stroll, 8],
  [text.speeds.steady, 15],
  [text.speeds.brisk, 30],
  [text.speeds.sprint, 60],
] as const;

interface PacerFormProps {
  room: Room;
  why: string;
  /** `race` also starts the race. */
  action: "add" | "race";
}

export function PacerForm({ room, why, action }: PacerFormProps) {
  const speed = useSignal<number>(SPEEDS[1][1]);
  const par = room.game.value?.par;
  const describe = (moves: number) =>
    par ? text.winsIn(formatTime((par * 60_000) / moves)) : text.pace(moves);
  function submit(event: Event): void {
    event.preventDefault();
    if (action === "add") room.setPacer(speed.value);
    else room.racePacer(speed.value);
  }
  return (
    <form class="race-pacer" onSubmit={submit}>
      <p class={action === "add" ? "soft small" : ""}>{why}</p>
      <div class="row">
        <select
          aria-label={text.speed}
          value={speed.value}
          onChange={(event) => {
            speed.value = Number(event.currentTarget.value);
          }}
        >
          {SPEEDS.map(([name, moves]) => (
            <option key={moves} value={moves}>
              {name} · {describe(moves)}
            </option>
          ))}
        </select>
        <button type="submit" class={action === "add" ? "button" : "button primary"}>
          {action === "add" ? text.addPacer : text.racePacer}
        </button>
      </div>
    </form>
  );
}
