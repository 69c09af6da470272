import { expect, test } from "vitest";
import { placed } from "./shapes";

test("a path is scaled whole, and only its absolute points are moved", () => {
  expect(placed("M1 2l3-4H5v.5z", 10, 20, 2, 3)).toBe("M12 26l6 -12H20v1.5z");
});

test("on its head, an arc keeps its radii and its flags", () => {
  expect(placed("M0 0a2 3 0 1 0 4 5", 10, 20, -2)).toBe("M10 20a4 6 0 1 0 -8 -10");
});
