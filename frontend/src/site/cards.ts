import "../table/table.css";
import { faceOf } from "../table/art";

function looseCard(card: string): HTMLElement {
  const holder = document.createElement("span");
  const paper = holder.appendChild(document.createElement("div"));
  holder.className = "loose-card";
  holder.style.cssText = "aspect-ratio: 5/7; --corner: calc(var(--card-width) * 0.09); --index: 1";
  paper.className = "playing-card";
  if (card === "?") return holder;
  holder.dataset.card = card;
  paper.append(faceOf(card));
  return holder;
}

/** Lays out each `data-cards`: piles with commas between, where `?` is a card face down. */
export function deal(): void {
  for (const tray of document.querySelectorAll<HTMLElement>("[data-cards]")) {
    for (const drawn of (tray.dataset.cards ?? "").split(",")) {
      const pile = tray.appendChild(document.createElement("div"));
      for (const card of drawn.trim().split(" ")) {
        const spot = pile.appendChild(document.createElement("div"));
        spot.className = card === "?" ? "down" : "up";
        spot.append(looseCard(card));
      }
    }
  }
}
