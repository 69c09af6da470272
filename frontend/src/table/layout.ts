/** Where every card lies: pure arithmetic, in pixels from the table's top left corner. */
import { continues } from "../rules/cards";
import { FULL_RUN, PILES, type Pile, type Position } from "../rules/position";
import { CARD_ASPECT, RANK_HEIGHT, STRIP_HEIGHT } from "./art";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Spot extends Point {
  /** The scale of the rank and suit in the card's top strip. */
  index: number;
}

export interface Frame {
  width: number;
  height: number;
  piles: number;
  /** How many full runs the home must have room for. */
  goal: number;
  /** Whether there is a stock and a home for full runs; a diagram has neither. */
  tray: boolean;
  leftHanded: boolean;
  largeIndices: boolean;
}

export interface Geometry {
  card: { width: number; height: number };
  /** From one pile to the next. */
  pitch: number;
  /** The room of the piles. */
  field: Box;
  index: number;
  stock: Fan;
  home: Fan;
}

/** Cards spread from `start`, each group one `step` further. */
export interface Fan {
  start: Point;
  step: Point;
}

export interface Spots {
  piles: Spot[][];
  stock: Spot[];
  home: Spot[];
}

const MAX_CARD_WIDTH = 132;
const NUMBER_HEIGHT = 15;
const STOCK_ROWS = 6;

export function measure(frame: Frame): Geometry {
  const { width, height, piles, goal, tray, leftHanded } = frame;
  // A wide table has no height to spare, so its tray is a column at the side.
  const side = tray && width > height * 1.05;
  const columns = piles + (side ? 1.25 : 0);
  const margin = width < 480 ? 2 : 8;
  const filled = width < 480 && tray ? 0.955 : 0.91;
  const roomy = Math.min((width - 2 * margin) / columns, MAX_CARD_WIDTH / filled);
  const cardWidth = Math.floor(Math.min(roomy * filled, height / (tray ? 6 : 2.2)));
  const card = { width: cardWidth, height: Math.round(cardWidth * CARD_ASPECT) };
  const pitch = Math.min(roomy, cardWidth * 1.25);
  const left = (width - columns * pitch + pitch - cardWidth) / 2;
  const right = width - left - cardWidth;

  // Hints and keys name piles by number, so even a low table shows the numbers.
  const top = tray ? NUMBER_HEIGHT + (height > 420 ? 7 : 0) : 6;
  const floor = height - card.height - (side ? 8 : 10);
  const field = {
    x: side && leftHanded ? left + 1.25 * pitch : left,
    y: top,
    width: piles * pitch,
    height: (tray && !side ? floor - 8 : height - 4) - top,
  };

  const rankHeight = frame.largeIndices
    ? Math.max(15.5, cardWidth * 0.29)
    : Math.max(12.5, cardWidth * 0.21);
  const index = Math.min(1.38, rankHeight / (cardWidth * RANK_HEIGHT));
  const strip = cardWidth * STRIP_HEIGHT * index;
  const shared = { card, pitch, field, index };

  if (side) {
    const x = leftHanded ? left : right;
    const rise = cardWidth * 0.11;
    const room = floor - (STOCK_ROWS - 1) * rise - card.height - top - 8;
    return {
      ...shared,
      stock: { start: { x, y: floor }, step: { x: 0, y: -rise } },
      home: {
        start: { x, y: top },
        step: { x: 0, y: Math.min(strip, room / Math.max(1, goal - 1)) },
      },
    };
  }
  const inward = leftHanded ? 1 : -1;
  const [near, far] = leftHanded ? [left + 8, right - 8] : [right - 8, left + 8];
  return {
    ...shared,
    stock: { start: { x: near, y: floor }, step: { x: inward * cardWidth * 0.3, y: 0 } },
    home: { start: { x: far, y: floor }, step: { x: -inward * cardWidth * 0.62, y: 0 } },
  };
}

export function pileOrigin({ field, pitch }: Geometry, pile: number): Point {
  return { x: Math.round(field.x + pile * pitch), y: field.y };
}

export function along({ start, step }: Fan, place: number): Point {
  return { x: Math.round(start.x + place * step.x), y: Math.round(start.y + place * step.y) };
}

/** The box that a full stock covers. */
export function stockBox({ stock, card }: Geometry): Box {
  const [first, last] = [along(stock, 0), along(stock, STOCK_ROWS - 1)];
  return {
    x: Math.min(first.x, last.x),
    y: Math.min(first.y, last.y),
    width: Math.abs(first.x - last.x) + card.width,
    height: Math.abs(first.y - last.y) + card.height,
  };
}

export function layOut(geometry: Geometry, position: Position): Spots {
  const { index } = geometry;
  const rows = Math.ceil(position.stock / PILES);
  return {
    piles: position.piles.map((pile, number) => spread(geometry, pile, number)),
    stock: Array.from({ length: position.stock }, (_, card) => {
      const rowsAbove = Math.floor((position.stock - 1 - card) / PILES);
      return { ...along(geometry.stock, rows - 1 - rowsAbove), index };
    }),
    home: Array.from({ length: position.removed.length * FULL_RUN }, (_, card) => ({
      ...along(geometry.home, Math.floor(card / FULL_RUN)),
      index,
    })),
  };
}

/** The spots of one pile, bottom card first, squeezed as far as needed to stay on the table. */
export function spread(geometry: Geometry, { down, up }: Pile, number: number): Spot[] {
  const { card, field, index } = geometry;
  const strip = card.width * STRIP_HEIGHT * index;
  // With height to spare, as on an upright phone, cards lie further apart for the finger.
  const loose = Math.max(strip * 1.05, Math.min(field.height / 19, card.height * 0.52));

  // The step below each covered card, at four stages of squeezing. Backs give way first, then the
  // inside of a run, whose ranks follow from its ends.
  const stages = [
    { back: Math.max(5, loose * 0.36), inside: loose, face: loose },
    { back: Math.max(3, card.width * 0.06), inside: strip, face: strip },
    { back: 2, inside: strip * 0.7, face: strip * 0.96 },
    { back: 0, inside: 0, face: 0 },
  ].map(({ back, inside, face }) =>
    Array.from({ length: Math.max(0, down + up.length - 1) }, (_, depth) => {
      if (depth < down) return back;
      const at = depth - down;
      return continues(up[at - 1], up[at]) && continues(up[at], up[at + 1]) ? inside : face;
    }),
  );
  const steps = fit(stages, Math.max(0, field.height - card.height));

  const origin = pileOrigin(geometry, number);
  let y = origin.y;
  return Array.from({ length: down + up.length }, (_, depth) => {
    const step = steps[depth] ?? strip;
    // A smaller rank that shows whole reads better than the top half of a large one.
    const shrunk = depth < down ? 1 : Math.max(0.55, Math.min(1, step / (strip * 0.96)));
    const spot = { x: origin.x, y: Math.round(y), index: (index * Math.floor(shrunk * 20)) / 20 };
    y += step;
    return spot;
  });
}

/** The loosest blend of two neighbouring stages whose steps add up to no more than `room`. */
function fit(stages: number[][], room: number): number[] {
  const total = (steps: number[]) => steps.reduce((sum, step) => sum + step, 0);
  const first = stages.findIndex((steps) => total(steps) <= room);
  const tight = stages[first] ?? [];
  const wide = stages[first - 1];
  if (!wide) return tight;
  const share = (room - total(tight)) / (total(wide) - total(tight));
  return tight.map((step, depth) => step + share * ((wide[depth] ?? 0) - step));
}
