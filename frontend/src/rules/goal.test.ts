import { expect, test } from "vitest";
import { position } from "./drawing";
import { finishingLine } from "./finish";
import { after, isWon } from "./position";

const toTheTwo = (suit: string) => [..."KQJT98765432"].map((rank) => rank + suit).join(" ");
const PILES = [toTheTwo("S"), "AS", toTheTwo("H"), "AH"];

test("a game is won at its own goal", () => {
  const move = { type: "move", from: 1, to: 0, count: 1 } as const;
  const won = [1, 2].map((goal) => isWon(after(position(PILES, 0, "", goal), move)));
  expect(won).toEqual([true, false]);
});

test("a row that completes more runs than were needed wins too", () => {
  const start = position([toTheTwo("S"), toTheTwo("S")], 2, "", 1);
  const end = after(start, { type: "deal" }, { inPile: () => undefined, inStock: () => "AS" });
  expect([end.removed, isWon(end)]).toEqual(["SS", true]);
});

test("an ending is played out as far as the goal and no further", () => {
  const lengths = [1, 2].map((goal) => finishingLine(position(PILES, 0, "", goal))?.length);
  expect(lengths).toEqual([1, 2]);
});
