/** The colour of the cloth: see felts.css. */
import "./felts.css";
import type { Preferences } from "../net/wire";

/** A table that fills the screen gives its colour to the bars round it, the browser's included. */
export function layFelt(table: HTMLElement, felt: Preferences["felt"] = "green"): void {
  const screen = table.closest<HTMLElement>(".game");
  const cloth = screen ?? table;
  if (felt === (cloth.dataset.felt ?? "green")) return;
  cloth.dataset.felt = felt;
  const bar = document.querySelector<HTMLMetaElement>("meta[name=theme-color]");
  if (screen && bar) bar.content = getComputedStyle(screen).backgroundColor;
}
