/** Mouse, finger and pen: a tap sends a run to its best place, and a drag takes it anywhere. */
import { places } from "../rules/places";
import { pileAt, runLength } from "../rules/position";
import { cardsAt, pileMeant } from "./aim";
import type { Hand } from "./hand";
import type { Point } from "./layout";
import { TIMES } from "./motion";
import type { Sprite } from "./sprite";
import type { Mark } from "./table";

/** In pixels. Below the first nothing is lifted; within the second an unsteady tap is a tap. */
const STILL = 4;
const UNSTEADY = 16;

interface Grip {
  pointer: number;
  pile: number;
  count: number;
  start: Point;
  furthest: number;
  cards: Sprite[];
  /** Null until the cards are lifted. */
  legal: number[] | null;
  aim: number;
}

export function attachPointer(hand: Hand, signal: AbortSignal): void {
  const { table } = hand;
  const { root } = table;
  let grip: Grip | null = null;

  function press(event: PointerEvent): void {
    if (event.button !== 0 || event.target instanceof HTMLButtonElement) return;
    if (!hand.player.canPlay()) return;
    // A second finger means a pinch, or a second thumb that is quicker than the first.
    if (grip) {
      if (grip.legal) return;
      letGo();
    }
    const start = table.pointOf(event);
    const spots = table.sprites.piles.map((pile) => pile.map((sprite) => sprite.spot));
    const hit = cardsAt(table.geometry, spots, start);
    if (!hit) return;
    const cards = table.top(hit.pile, hit.count);
    grip = { ...hit, pointer: event.pointerId, start, furthest: 0, cards, legal: null, aim: -1 };
    root.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent): void {
    if (grip?.pointer !== event.pointerId) return;
    const point = table.pointOf(event);
    const [dx, dy] = [point.x - grip.start.x, point.y - grip.start.y];
    grip.furthest = Math.max(grip.furthest, Math.hypot(dx, dy));
    const { pile, count, cards } = grip;
    if (grip.furthest < STILL || count > runLength(pileAt(table.position, pile))) return;
    grip.legal ??= places(table.position, pile, count);
    for (const card of cards) card.hold({ x: card.spot.x + dx, y: card.spot.y + dy });

    const aim = pileMeant(table.geometry, pile, grip.legal, (cards[0]?.spot.x ?? 0) + dx);
    if (aim === grip.aim) return;
    grip.aim = aim;
    table.mark(grip.legal.map((to): Mark => ({ pile: to, kind: to === aim ? "aimed" : "target" })));
  }

  function release(event: PointerEvent): void {
    if (grip?.pointer !== event.pointerId) return;
    drag(event);
    const { pile, count, furthest, legal, aim } = grip;
    letGo();
    if (furthest <= UNSTEADY) hand.tap(pile, count);
    else if (!legal) hand.canLift(pile, count);
    else if (aim !== pile) hand.attempt({ type: "move", from: pile, to: aim, count });
  }

  function letGo(): void {
    if (grip?.legal) {
      for (const card of grip.cards) card.drop(TIMES.slide * table.tempo);
      table.mark([]);
    }
    grip = null;
  }

  hand.onChange.add(letGo);
  root.addEventListener("pointerdown", press, { signal });
  root.addEventListener("pointermove", drag, { signal });
  root.addEventListener("pointerup", release, { signal });
  root.addEventListener("pointercancel", letGo, { signal });
  // Chrome takes a quick drag for a fling, and then swallows the next tap in order to stop it.
  root.addEventListener("touchmove", (event) => grip?.legal && event.preventDefault(), {
    passive: false,
    signal,
  });
  // A long press is a slow tap, not a wish for the browser's menu.
  root.addEventListener("contextmenu", (event) => grip && event.preventDefault(), { signal });
}
