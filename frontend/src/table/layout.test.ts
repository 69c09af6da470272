import { describe, expect, test } from "vitest";
import { position } from "../rules/drawing";
import { cardsAt, pileMeant } from "./aim";
import { RANK_HEIGHT } from "./art";
import { type Box, layOut, measure, pileOrigin, stockBox } from "./layout";

const frame = (width: number, height: number, options = {}) =>
  measure({
    width,
    height,
    piles: 10,
    goal: 8,
    tray: true,
    leftHanded: false,
    largeIndices: false,
    ...options,
  });

const THIRTY = `? ? ? ? ? | ${"KS 9H 8H 7H 2S ".repeat(5)}`;
const CROWDED = position(Array(10).fill(THIRTY), 54, "SSSSSSSS");

describe.each([
  [320, 420],
  [360, 632],
  [680, 360],
  [680, 290],
  [768, 900],
  [1280, 746],
  [2560, 1300],
])("on a table of %i by %i", (width, height) => {
  describe.each([false, true])("left-handed: %s", (leftHanded) => {
    const geometry = frame(width, height, { leftHanded });
    const { piles, stock, home } = layOut(geometry, CROWDED);
    const { card } = geometry;

    test("every card is on the table, with 30 in each pile", () => {
      for (const { x, y } of [...piles.flat(), ...stock, ...home]) {
        expect(
          Math.min(x, y, width - x - card.width, height - y - card.height),
        ).toBeGreaterThanOrEqual(0);
      }
    });

    test("every face-up card can be pointed at", () => {
      piles[3]?.slice(5).forEach(({ x, y }, depth) => {
        const hit = cardsAt(geometry, piles, { x: x + 5, y: y + 4 });
        expect(hit).toEqual({ pile: 3, count: 25 - depth });
      });
    });

    test("the stock is on the player's side, clear of all other cards", () => {
      const box = stockBox(geometry);
      const touches = (other: Box) =>
        Math.max(box.x, other.x) < Math.min(box.x + box.width, other.x + other.width) &&
        Math.max(box.y, other.y) < Math.min(box.y + box.height, other.y + other.height);
      expect([...piles.flat(), ...home].filter((spot) => touches({ ...spot, ...card }))).toEqual(
        [],
      );
      expect(box.x < width / 2).toBe(leftHanded);
    });
  });
});

test("at 360 px the ranks of a 30-card pile stand 10 px tall, and show whole", () => {
  const geometry = frame(360, 632);
  const spots = layOut(geometry, CROWDED).piles[0]?.slice(5) ?? [];
  spots.slice(1).forEach((next, depth) => {
    const { y, index } = spots[depth] ?? next;
    const rank = geometry.card.width * RANK_HEIGHT * index;
    expect(rank).toBeGreaterThanOrEqual(10);
    expect(next.y - y).toBeGreaterThan(rank + 2);
  });
});

test("large indices are larger", () => {
  for (const [width, height] of [
    [360, 632],
    [1280, 746],
  ] as const) {
    const usual = frame(width, height).index;
    expect(frame(width, height, { largeIndices: true }).index).toBeGreaterThan(usual * 1.15);
  }
});

describe("a drop", () => {
  const geometry = frame(360, 632);
  const over = (pile: number) => pileOrigin(geometry, 0).x + pile * geometry.pitch;

  test("on the pile beside a legal one is forgiven", () => {
    expect(pileMeant(geometry, 0, [5], over(6))).toBe(5);
  });

  test("between two legal piles goes to the nearer", () => {
    expect(pileMeant(geometry, 0, [5, 6], over(5.6))).toBe(6);
  });

  test("far from any legal pile means the pile under it", () => {
    expect(pileMeant(geometry, 0, [5], over(8))).toBe(8);
  });

  test("back on its own pile is no move, though the next pile is legal", () => {
    expect(pileMeant(geometry, 4, [5], over(4.3))).toBe(4);
  });
});
