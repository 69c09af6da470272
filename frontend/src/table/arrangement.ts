/**
 * Follows each of the 104 cards from one position to the next. Views name no card's place in the
 * deal, and up to eight cards share a face, so a card is known by where it lay: it stays there
 * unless its pile has shrunk, and only the few that left are matched to the places that opened.
 */
import { type Card, fullRun, UNKNOWN } from "../rules/cards";
import { PILES, type Position, pileAt, size } from "../rules/position";

/** Something for each card, bottom first. The stock's last is dealt next; a run's King is last. */
export interface Arrangement<Item> {
  piles: Item[][];
  stock: Item[];
  home: Item[];
}

export const BARE_TABLE: Position = { piles: [], stock: 0, removed: "", goal: 1 };

export function faces(position: Position): Arrangement<Card> {
  const backs = (count: number) => Array<Card>(count).fill(UNKNOWN);
  return {
    piles: position.piles.map(({ down, up }) => [...backs(down), ...up]),
    stock: backs(position.stock),
    home: [...position.removed].flatMap((suit) => fullRun(suit).reverse()),
  };
}

/** The items of `before`, which showed `from`, arranged to show `to`; and any left over. */
export function rearrange<Item>(
  before: Arrangement<Item>,
  from: Position,
  to: Position,
  create: () => Item,
): { arrangement: Arrangement<Item>; spare: Item[] } {
  const [had, wanted] = [faces(from), faces(to)];
  const loose: { item: Item; face?: Card }[] = [];
  const open: { place: Item[]; depth: number; face?: Card }[] = [];

  function settle(items: Item[], old: Card[], next: Card[], topFirst = false): Item[] {
    const place = items.slice(0, next.length);
    const left = items.map((item, depth) => ({ item, face: old[depth] })).slice(next.length);
    const opened = next.map((face, depth) => ({ place, depth, face })).slice(items.length);
    loose.push(...(topFirst ? left.reverse() : left));
    open.push(...(topFirst ? opened.reverse() : opened));
    return place;
  }

  // Home comes first, so that a full run keeps its own cards when a dealt row has their twins.
  const home = settle(before.home, had.home, wanted.home);
  const piles = Array.from({ length: Math.max(had.piles.length, wanted.piles.length) }, (_, pile) =>
    settle(before.piles[pile] ?? [], had.piles[pile] ?? [], wanted.piles[pile] ?? []),
  ).slice(0, wanted.piles.length);
  const stock = settle(before.stock, had.stock, wanted.stock, true);

  const unmatched = open.filter(({ place, depth, face }) => {
    const twin = face === UNKNOWN ? -1 : loose.findIndex((card) => card.face === face);
    const [card] = twin < 0 ? [] : loose.splice(twin, 1);
    if (card) place[depth] = card.item;
    return !card;
  });
  for (const { place, depth } of unmatched) place[depth] = loose.shift()?.item ?? create();
  return { arrangement: { piles, stock, home }, spare: loose.map(({ item }) => item) };
}

/** Whether one action or less lies between the two, so that sliding the cards tells the truth. */
export function areNeighbours(from: Position, to: Position): boolean {
  if (from.piles.length !== to.piles.length) return false;
  const dealt = Math.abs(from.stock - to.stock);
  const resized = from.piles.filter((pile, index) => size(pile) !== size(pileAt(to, index)));
  if (dealt ? dealt > PILES : resized.length > 2) return false;
  const wanted = faces(to).piles;
  return faces(from).piles.every((pile, index) =>
    pile.every((face, depth) => {
      const next = wanted[index]?.[depth] ?? UNKNOWN;
      return face === next || face === UNKNOWN || next === UNKNOWN;
    }),
  );
}
