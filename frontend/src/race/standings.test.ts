import { expect, test } from "vitest";
import type { Entry, RaceMessage } from "../net/wire";
import { standings, withNews } from "./standings";

function entry(id: string, changes: Partial<Entry> = {}): Entry {
  const totals = { seq: 0, moves: 0, runs: 0, down: 40, stock: 54, elapsed_ms: 0, score: 0 };
  const marks = { guest: true, bot: false, host: false, ready: false, online: true };
  return {
    id,
    name: id,
    status: "playing",
    place: null,
    ending: null,
    merit: 0,
    ...totals,
    ...marks,
    ...changes,
  };
}

function race(players: Entry[], status: RaceMessage["status"] = "running"): RaceMessage {
  const settings = { suits: 1, goal: 8, undo: true, minutes: 30, public: false, pacer: null };
  const moments = { starts_in_ms: null, ends_in_ms: null, round: 1, closing: false, rematch: null };
  return { type: "race", status, players, layout: "bicycle", ...settings, ...moments };
}

const ada = entry("ada", { seq: 5, down: 37 });
const bea = entry("bea");

test("progress replaces the entries that it names, and adds nobody", () => {
  const later = entry("ada", { seq: 6, down: 36 });
  const heard = withNews(race([ada, bea]), { type: "progress", players: [later, entry("cy")] });
  expect(heard.players).toEqual([later, bea]);
});

test("an entry with a lower number than the one held is dropped", () => {
  const heard = withNews(race([ada]), { type: "progress", players: [entry("ada", { seq: 4 })] });
  expect(heard.players).toEqual([ada]);
});

test("a late snapshot sets the roster and who is online, but takes back no move", () => {
  const heard = withNews(race([ada, bea]), race([entry("ada", { seq: 4, online: false })]));
  expect(heard.players).toEqual([{ ...ada, online: false }]);
});

test("the last snapshot may set the pacer back", () => {
  const end = race([entry("pacer", { seq: 8, place: 2 })], "finished");
  expect(withNews(race([entry("pacer", { seq: 9 })]), end)).toEqual(end);
});

test("the server's merit alone gives the order, and equals share a place", () => {
  const order = standings([
    entry("level", { merit: 90, down: 10 }),
    entry("second", { merit: 2, place: 2, runs: 8, down: 0 }),
    entry("last", { merit: 100, down: 11 }),
    entry("a run", { merit: 11, runs: 1, down: 30 }),
    entry("also level", { merit: 90, down: 10, stock: 0 }),
    entry("first", { merit: 1, place: 1, runs: 8, down: 0 }),
  ]);
  expect(order.map(({ place, id }) => `${place} ${id}`)).toEqual([
    "1 first",
    "2 second",
    "3 a run",
    "4 level",
    "4 also level",
    "6 last",
  ]);
});
