/** Optional art is fetched only once a page has used it, and is then kept from release to release. */
import { OPTIONAL } from "./release";

export const ART = OPTIONAL;
export const ART_CACHE = "spider-art";

const COURT = /\/court-/;

let keeping: Promise<void> = Promise.resolve();

/** Keeps the art among these files. One court card brings all, since a game may turn up any. */
export function keepArt(files: string[]): Promise<void> {
  const used = ART.filter((art) => files.some((file) => file.endsWith(art)));
  const courts = used.some((art) => COURT.test(art)) ? ART.filter((art) => COURT.test(art)) : [];
  keeping = keeping.then(() => keep([...used, ...courts])).catch(() => undefined);
  return keeping;
}

async function keep(wanted: string[]): Promise<void> {
  const cache = await caches.open(ART_CACHE);
  const held = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  await cache.addAll([...new Set(wanted)].filter((art) => !held.includes(art)));
  for (const old of held.filter((art) => !ART.includes(art))) {
    await cache.delete(old, { ignoreVary: true });
  }
}
