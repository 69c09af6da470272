/** What a game and its deal are, in a few words. */

import { plural, t } from "@lingui/core/macro";
import { formatDay } from "../i18n/format";
import type { GameInfo } from "../net/wire";

export function suitsInWords(suits: number): string {
  return plural(suits, { one: "# suit", other: "# suits" });
}

/** "2 suits · 14 March · assisted" */
export function gameSubtitle({ suits, day, assisted }: GameInfo): string {
  const parts = [suitsInWords(suits), day && formatDay(day), assisted && t`assisted`];
  return parts.filter(Boolean).join(" · ");
}

/** What the solver knows about the deal, if anything. */
export function dealFacts({ par, difficulty }: GameInfo): string[] {
  return [
    par !== null && t`Par ${par}`,
    difficulty !== null && t`Difficulty ${difficulty}/5`,
  ].filter((fact) => fact !== false);
}
