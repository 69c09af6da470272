/** Fetches the art that a player's table would use, so that it is there without a connection. */
import type { Preferences } from "../net/wire";
import { fetchCourts } from "./art";
import { measure } from "./layout";

const BACKS = import.meta.glob<string>(["./backs/*.svg", "!**/back-web.svg"], {
  eager: true,
  query: "?no-inline",
  import: "default",
});

/** Never fails: a table does without what is missing. */
export function loadArt({ deck, back }: Preferences): Promise<unknown> {
  const [height, width] = [Math.min(innerWidth, innerHeight), Math.max(innerWidth, innerHeight)];
  const frame = { piles: 10, goal: 8, tray: true, leftHanded: false, largeIndices: false };
  const { look } = measure({ ...frame, width, height, deck });
  const file = BACKS[`./backs/back-${back}.svg`];
  return Promise.allSettled([
    file && fetch(file),
    ...(look.deck === "traditional" ? [..."SHDC"].map(fetchCourts) : []),
  ]);
}
