/** One runner's progress. The same lane serves the table's strip, the stands and a ghost. */
import "./lane.css";
import { catalogue, counted } from "../i18n";
import { formatTime } from "../i18n/format";
import type { Entry } from "../net/wire";
import { type Layout, progress, rowsLeft, type Totals } from "./progress";
import { isOver } from "./standings";

const text = catalogue({
  en: {
    pacer: "Pacer",
    kinds: { own: "you", bot: "bot", ghost: "ghost" },
    place: "Place",
    progress: (name: string) => `Progress of ${name}`,
    runs: (count: number) => counted(count, "full run", "full runs"),
    rows: (count: number) => counted(count, "row left", "rows left"),
    wonIn: "won in",
    out: "out",
    stuck: "stuck",
    offline: "offline",
  },
  it: {
    pacer: "Lepre",
    kinds: { own: "tu", bot: "bot", ghost: "fantasma" },
    place: "Posizione",
    progress: (name) => `Avanzamento di ${name}`,
    runs: (count) => counted(count, "scala completa", "scale complete"),
    rows: (count) => counted(count, "fila nel mazzo", "file nel mazzo"),
    wonIn: "ha vinto in",
    out: "fuori",
    stuck: "senza mosse",
    offline: "offline",
  },
});

/** Filled shapes on a grid of 12. */
const GLYPHS = {
  runs: "M6 .5C4 3.3 1 4.6 1 7a2.4 2.4 0 0 0 4.3 1.4L4.3 11.5h3.4l-1-3.1A2.4 2.4 0 0 0 11 7C11 4.6 8 3.3 6 .5",
  rows: "M1 1.5h1.3v9H1zm2.2 0h1.3v9H3.2zm2.2 0H11v9H5.4z",
  offline:
    "M.5 8h2.5v3H.5zm4-2.5H7V11H4.5zm4 1H11V11H8.5zM7.5 1.2l.8-.8 1.4 1.4L11.1.4l.8.8-1.4 1.4L11.9 4l-.8.8-1.4-1.4-1.4 1.4-.8-.8 1.4-1.4z",
};

export type Kind = "own" | "rival" | "bot" | "ghost";

export interface Runner extends Totals, Pick<Entry, "name" | "status" | "elapsed_ms" | "online"> {
  kind: Kind;
  place: number | null;
}

/** The server calls its bot by an English name. */
export function nameOf({ name, bot }: Pick<Entry, "name" | "bot">): string {
  return bot ? text.pacer : name;
}

export function asRunner<Who extends Pick<Entry, "id" | "name" | "bot">>(who: Who, ownId?: string) {
  const kind: Kind = who.bot ? "bot" : who.id === ownId ? "own" : "rival";
  return { ...who, name: nameOf(who), kind };
}

export function Name({ name, kind }: Pick<Runner, "name" | "kind">) {
  return (
    <span class="runner">
      <bdi>{name}</bdi> {kind !== "rival" && <small class={kind}>{text.kinds[kind]}</small>}
    </span>
  );
}

export function Place({ place, final }: { place: number; final: boolean }) {
  return (
    <span class="place" data-medal={final ? place : undefined}>
      <span class="sr-only">{text.place} </span>
      {place}
    </span>
  );
}

export function Lane({ runner, layout }: { runner: Runner; layout: Layout }) {
  const { kind, name, status, place, runs } = runner;
  const away = !runner.online && !isOver(runner);
  const rows = rowsLeft(runner);
  return (
    <li class={`lane ${kind}`} data-status={away ? "away" : status}>
      {place !== null && <Place place={place} final={status === "won"} />}
      <Name name={name} kind={kind} />
      <span class="lane-figures">
        {away && <Figure glyph="offline" words={text.offline} />}
        {status === "stuck" && <em class="lane-words">{text.stuck}</em>}
        {status === "won" ? (
          <b>
            <span class="lane-words">{text.wonIn} </span>
            {formatTime(runner.elapsed_ms)}
          </b>
        ) : (
          <Figure glyph="runs" count={runs} words={text.runs(runs)} />
        )}
        {status === "lost" && <em>{text.out}</em>}
        {!isOver(runner) && <Figure glyph="rows" count={rows} words={text.rows(rows)} />}
      </span>
      <progress max={100} value={progress(runner, layout)} aria-label={text.progress(name)} />
    </li>
  );
}

interface FigureProps {
  glyph: keyof typeof GLYPHS;
  count?: number;
  words: string;
}

/** A narrow lane shows the number, and a large one the words. */
function Figure({ glyph, count, words }: FigureProps) {
  return (
    <span class={`lane-${glyph}`} title={words}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={GLYPHS[glyph]} />
      </svg>
      <span class="lane-count" aria-hidden="true">
        {count}
      </span>
      <span class="lane-words">{words}</span>
    </span>
  );
}
