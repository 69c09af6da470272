import { effect, type ReadonlySignal } from "@preact/signals";
import type { GameInfo } from "../net/wire";

interface Table {
  info: ReadonlySignal<GameInfo>;
  until: AbortSignal;
}

/** The inbox is silent while the page has a table, unless this has marked its game as over. */
export function allowNewsAfter({ info, until }: Table): void {
  const stop = effect(() => {
    document.querySelector(".game")?.toggleAttribute("data-over", Boolean(info.value.result));
  });
  until.addEventListener("abort", stop);
}
