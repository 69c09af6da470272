import { expect, test } from "vitest";
import { formatDay, formatTime } from "./format";

test.each([
  [-5, "0:00"],
  [59_999, "0:59"],
  [247_000, "4:07"],
  [3_847_000, "1:04:07"],
])("%i ms is %s", (ms, shown) => {
  expect(formatTime(ms)).toBe(shown);
});

test("tenths are cut, not rounded", () => {
  expect(formatTime(59_990, { tenths: true })).toBe("0:59.9");
});

test("a day is named in words", () => {
  expect(formatDay("2026-03-01")).toBe("1 March");
});
