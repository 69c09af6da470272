import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { get, messageOf } from "../net/api";
import type { RaceChart } from "../net/wire";
import { asRunner, Name } from "./Lane";
import type { Room } from "./room";
import { standings } from "./standings";

/** More colours than this cannot be told apart, so the rest of the field shares a grey. */
const COLOURED_RIVALS = 6;

/** Everyone's progress over time. */
export function Chart({ room }: { room: Room }) {
  const { players, layout, goal } = room.race.value;
  // A deleted player's moves have gone with them.
  const runners = standings(players)
    .filter(({ name }) => name)
    .map((entry) => asRunner(entry, room.game.value?.id));
  const rivals = runners.filter(({ role }) => role !== "own").slice(0, COLOURED_RIVALS);
  const named = runners.filter((runner) => runner.role === "own" || rivals.includes(runner));
  const figure = useRef<HTMLDivElement>(null);
  const legend = useRef<HTMLUListElement>(null);
  const fault = useSignal("");
  const failed = fault.value !== "";

  useEffect(() => {
    if (failed) return;
    const life = new AbortController();
    // A canvas cannot read the theme's colours, so it borrows them from the legend.
    const colourOf = (id: string) => {
      const keys = [...(legend.current?.querySelectorAll("i") ?? [])];
      const key = keys.find(({ dataset }) => dataset.runner === id) ?? keys.at(-1);
      return key ? getComputedStyle(key).color : "";
    };
    Promise.all([get<RaceChart>(`/api/races/${room.code}/chart`), import("./plot")]).then(
      ([{ tracks }, { plot }]) => {
        if (figure.current) plot(figure.current, tracks, { layout, goal }, colourOf, life.signal);
      },
      (error) => {
        fault.value = messageOf(error);
      },
    );
    return () => life.abort();
  }, [room, layout, goal, fault, failed]);

  const retry = () => {
    fault.value = "";
  };
  return (
    <section class="panel" aria-labelledby="chart">
      <h2 id="chart" class="h3">
        {t`Progress over time`}
      </h2>
      {failed && (
        <p role="alert">
          {fault}{" "}
          <button type="button" class="button" onClick={retry}>
            {t`Try again`}
          </button>
        </p>
      )}
      <div
        class="race-chart"
        role="img"
        aria-label={t`A line for each player, from 0% at the start to 100% at the win.`}
        ref={figure}
        hidden={failed}
      />
      <ul class="plain race-legend" ref={legend}>
        {named.map((runner) => (
          <li key={runner.id}>
            <i
              data-runner={runner.id}
              data-line={runner.role === "own" ? "own" : rivals.indexOf(runner) + 1}
            />
            <Name {...runner} />
          </li>
        ))}
        {named.length < runners.length && (
          <li>
            <i /> {t`Others`}
          </li>
        )}
      </ul>
    </section>
  );
}
