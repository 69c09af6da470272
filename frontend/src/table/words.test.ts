import { expect, test } from "vitest";
import { position } from "../rules/drawing";
import { actionInWords, pileInWords } from "./words";

test("a pile is read from the bottom up, a run at a time", () => {
  const table = position(["", "KH 7S", "? ? ? ? | 7S 6S 5S"]);
  expect(pileInWords(table, 0)).toBe("pile 1, space");
  expect(pileInWords(table, 1)).toBe("pile 2, king of hearts, seven of spades");
  expect(pileInWords(table, 2)).toBe("pile 3, four face down, seven to five of spades");
});

test("a move is told with all that followed from it", () => {
  const before = position(["AS", "? | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"]);
  const after = position(["", "9H"], 0, "S");
  expect(actionInWords({ type: "move", from: 0, to: 1, count: 1 }, before, after)).toBe(
    "Pile 1 to pile 2: ace of spades. A full run of spades leaves: 1 of 8. " +
      "Pile 1 is now a space. Pile 2 turns up nine of hearts.",
  );
});
