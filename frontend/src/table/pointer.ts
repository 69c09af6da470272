/** Mouse, finger and pen: a tap sends a run to its best place, and a drag takes it anywhere. */
import { places } from "../rules/places";
import { pileAt, runLength } from "../rules/position";
import { cardsAt, pileMeant } from "./aim";
import type { Hand } from "./hand";
import type { Point } from "./layout";
import { TIMES } from "./motion";
import type { Sprite } from "./sprite";
import type { Mark } from "./table";
import type { Taps } from "./taps";

/** In pixels. Below the first nothing is lifted; within the second an unsteady tap is a tap. */
const STILL = 4;
const UNSTEADY = 16;

interface Grip {
  pile: number;
  count: number;
  /** In the viewport. */
  start: Point;
  furthest: number;
  cards: Sprite[];
  /** Null until the cards are lifted. */
  legal: number[] | null;
  aim: number;
}

export function attachPointer(hand: Hand, taps: Taps, signal: AbortSignal): void {
  const { table } = hand;
  const { root } = table;
  /** By pointer: a quick player's second thumb comes down before the first is up. */
  const grips = new Map<number, Grip>();

  function press(event: PointerEvent): void {
    if (event.button !== 0 || event.target instanceof HTMLButtonElement) return;
    if (!hand.player.canPlay()) return;
    letGo(event.pointerId);
    const start = { x: event.clientX, y: event.clientY };
    const spots = table.sprites.piles.map((pile) => pile.map((sprite) => sprite.spot));
    const hit = cardsAt(table.geometry, spots, table.pointOf(event));
    if (!hit) return;
    const cards = table.top(hit.pile, hit.count);
    grips.set(event.pointerId, { ...hit, start, furthest: 0, cards, legal: null, aim: -1 });
    root.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent): void {
    const grip = grips.get(event.pointerId);
    if (!grip) return;
    const [dx, dy] = [event.clientX - grip.start.x, event.clientY - grip.start.y];
    grip.furthest = Math.max(grip.furthest, Math.hypot(dx, dy));
    const { pile, count, cards } = grip;
    if (grip.furthest < STILL || count > runLength(pileAt(table.position, pile))) return;
    const legal = places(table.position, pile, count);
    for (const card of cards) card.hold({ x: card.spot.x + dx, y: card.spot.y + dy });

    const aim = pileMeant(table.geometry, pile, legal, (cards[0]?.spot.x ?? 0) + dx);
    if (aim === grip.aim && String(legal) === String(grip.legal)) return;
    Object.assign(grip, { aim, legal });
    // A pointer's move is handled just before its frame, so this waits for that frame to be done.
    setTimeout(() => {
      if (grips.get(event.pointerId) !== grip) return;
      for (const card of cards) card.lift();
      table.mark(legal.map((to): Mark => ({ pile: to, kind: to === aim ? "aimed" : "target" })));
    });
  }

  function release(event: PointerEvent): void {
    drag(event);
    const grip = letGo(event.pointerId);
    if (!grip) return;
    const { pile, count, furthest, legal, aim } = grip;
    if (furthest <= UNSTEADY) taps.take(event, pile, () => hand.tap(pile, count));
    else if (!legal) hand.canLift(pile, count);
    else if (aim !== pile) hand.attempt({ type: "move", from: pile, to: aim, count });
  }

  function letGo(pointer: number): Grip | undefined {
    const grip = grips.get(pointer);
    grips.delete(pointer);
    if (grip?.legal) {
      for (const card of grip.cards) card.drop(TIMES.slide * table.tempo);
      table.mark([]);
    }
    return grip;
  }

  /** Chrome takes a quick drag for a fling, and then swallows the next tap in order to stop it. */
  function preventFling(event: TouchEvent): void {
    if (grips.size && event.touches.length === 1) event.preventDefault();
  }

  /** The browser would follow a tap with a mouse's events, and search the cards for each. */
  function preventMouseEvents(event: TouchEvent): void {
    if (event.cancelable && !(event.target instanceof HTMLButtonElement)) event.preventDefault();
  }

  hand.onChange.add(() => {
    for (const [pointer, { pile, count, cards }] of grips) {
      const top = table.top(pile, count);
      if (cards.some((card, depth) => card !== top[depth])) letGo(pointer);
    }
  });
  root.addEventListener("pointerdown", press, { signal });
  root.addEventListener("pointermove", drag, { signal });
  root.addEventListener("pointerup", release, { signal });
  root.addEventListener("pointercancel", (event) => letGo(event.pointerId), { signal });
  root.addEventListener("touchmove", preventFling, { passive: false, signal });
  root.addEventListener("touchend", preventMouseEvents, { signal });
  // A long press is a slow tap, not a wish for the browser's menu.
  root.addEventListener("contextmenu", (event) => grips.size && event.preventDefault(), { signal });
}
