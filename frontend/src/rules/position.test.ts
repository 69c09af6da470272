import { describe, expect, test } from "vitest";
import { cases } from "../../../tests/data/rule-cases.json";
import { UNKNOWN } from "./cards";
import { position } from "./drawing";
import { after, type Hidden, isWon, type Play, refusal, runLength } from "./position";

type Drawn = { piles: string[]; stock: string; runs: number };

const cards = (text = "") => text.match(/\w\w/g) ?? [];
const seen = ({ piles, stock, runs }: Drawn) =>
  position(piles, cards(stock).length, "S".repeat(runs));
const hiddenIn = ({ piles, stock }: Drawn): Hidden => ({
  inPile: (pile, depth) => cards(piles[pile])[depth],
  inStock: (left) => cards(stock).at(-left),
});

describe("the cases that the server's rules are held to", () => {
  test.each(cases)("rule $rule: $name", ({ before, action, after: wanted }) => {
    const play = action as Play;
    expect(refusal(seen(before), play) === null).toBe(wanted !== null);
    if (!wanted) return;
    const result = after(seen(before), play, hiddenIn(before));
    expect(result.piles).toEqual(seen(wanted).piles);
    expect([result.stock, result.removed.length]).toEqual([seen(wanted).stock, wanted.runs]);
    expect(isWon(result)).toBe("status" in wanted && wanted.status === "won");
  });
});

describe("a card whose face has not arrived", () => {
  const turning = after(position(["9H | 5S", "6H", "4S", ""], 4), {
    type: "move",
    from: 0,
    to: 1,
    count: 1,
  });

  test("is face up but unknown", () => {
    expect(turning.piles[0]).toEqual({ down: 0, up: [UNKNOWN] });
  });

  test("neither moves nor takes a card", () => {
    expect(runLength({ down: 0, up: [UNKNOWN] })).toBe(0);
    expect(refusal(turning, { type: "move", from: 0, to: 3, count: 1 })).toBe("not_a_run");
    expect(refusal(turning, { type: "move", from: 2, to: 0, count: 1 })).toBe("wrong_rank");
  });

  test("still leaves the stock when it is dealt", () => {
    const dealt = after(position(["5S", "6S", "7S"], 2), { type: "deal" });
    expect(dealt).toEqual(position([`5S ${UNKNOWN}`, `6S ${UNKNOWN}`, "7S"]));
  });
});
