import { expect, test } from "vitest";
import { position } from "../rules/drawing";
import type { Position } from "../rules/position";
import { areNeighbours, BARE_TABLE, rearrange } from "./arrangement";

/** Numbers the cards of the first position, piles before the stock, and follows them. */
function follow(...positions: Position[]) {
  let count = 0;
  let arrangement = { piles: [] as number[][], stock: [] as number[], home: [] as number[] };
  positions.forEach((next, step) => {
    const from = positions[step - 1] ?? BARE_TABLE;
    ({ arrangement } = rearrange(arrangement, from, next, () => count++));
  });
  return arrangement;
}

const TWELVE = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";

test("the cards that moved travel, and not their twins", () => {
  const { piles } = follow(position(["5S", "6S 5S", "6S"]), position(["5S", "6S", "6S 5S"]));
  expect(piles).toEqual([[0], [1], [3, 2]]);
});

test("a row comes off the top of the stock, from left to right", () => {
  const { piles, stock } = follow(position(["5S", "6S"], 3), position(["5S KS", "6S KS"], 1));
  expect(piles).toEqual([
    [0, 2],
    [1, 3],
  ]);
  expect(stock).toEqual([4]);
});

test("a run completed by a row keeps its own cards, and undo gives them back", () => {
  const before = position(["9H", TWELVE], 2);
  const after = position(["9H 5S", ""], 0, "S");
  expect(follow(before, after).home).toEqual([13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
  expect(follow(before, after, before).piles).toEqual(follow(before).piles);
});

test("positions one action apart are neighbours, and others are not", () => {
  const start = position(["9H | 5S", "6S", "4S", "5H"], 20);
  expect(areNeighbours(start, position(["9H", "6S 5S", "4S", "5H"], 20))).toBe(true);
  expect(areNeighbours(start, position(["9H", "6S 5S", "", "5H 4S"], 20))).toBe(false);
  expect(areNeighbours(start, position(["9H | 5S", "7S", "4S", "5H"], 20))).toBe(false);
  expect(areNeighbours(start, { ...start, stock: 0 })).toBe(false);
});
