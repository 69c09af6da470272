/** Shows positions. It takes no input: `attachControls` adds that, and a replay goes without. */
import "./cards.css";
import "./table.css";
import { optionsAtLoad } from "../net/options";
import type { Preferences } from "../net/wire";
import { type Card, suit, UNKNOWN } from "../rules/cards";
import { FULL_RUN, PILES, type Position, pileAt, runLength, size } from "../rules/position";
import { type Arrangement, areNeighbours, BARE_TABLE, faces, rearrange } from "./arrangement";
import { fetchCourts } from "./art";
import { Cloth } from "./cloth";
import { fanOut } from "./fan";
import { layFelt } from "./felt";
import { type Geometry, layOut, measure, type Point, type Spot } from "./layout";
import { actionFlights, type Flights, fanFlights, openingFlights, TIMES, tempo } from "./motion";
import { type Flight, Sprite } from "./sprite";

export interface TableOptions {
  /** False leaves out the stock, the home of full runs and the piles' numbers, for a diagram. */
  tray?: boolean;
  /** The visitor's own, if none are given. */
  preferences?: Preferences;
}

/**
 * `auto` slides the cards if one action leads to the position, and jumps otherwise. `opening`
 * deals them all from the stock.
 */
export type Motion = "auto" | "jump" | "opening";

/** A ring round the top `count` cards of a pile, round its space, or round the stock. */
export interface Mark {
  pile: number | "stock";
  count?: number;
  kind: "chosen" | "target" | "aimed" | "fault";
}

/** A sprint leaves piles on the table. */
const ABOVE_THE_PILES = 150;

export class Table {
  position: Position = BARE_TABLE;
  sprites: Arrangement<Sprite> = { piles: [], stock: [], home: [] };
  geometry: Geometry;
  /** Each is called after every drawing: of a new position, or at a new size. */
  readonly onDraw = new Set<() => void>();
  readonly #cloth: Cloth;
  readonly #cards = document.createElement("div");
  readonly #resizes = new ResizeObserver(() => this.#resize());
  readonly #tray: boolean;
  #preferences: Preferences = {};
  #room: { width: number; height: number };
  readonly #suits = new Set<string>();
  #fanned = false;
  #marks: Mark[] = [];
  #marked: HTMLElement[] = [];

  /** The table fills `root`, which must get its width and height from the page. */
  constructor(
    readonly root: HTMLElement,
    { tray = true, preferences = optionsAtLoad() }: TableOptions = {},
  ) {
    this.#tray = tray;
    root.classList.add("card-table");
    this.#cloth = new Cloth(root, tray);
    this.#cards.className = "table-cards";
    this.#cards.ariaHidden = "true";
    this.#cards.translate = false;
    root.append(this.#cards);
    this.#room = { width: root.clientWidth, height: root.clientHeight };
    this.geometry = this.#measure();
    this.setPreferences(preferences);
    this.#resizes.observe(root);
  }

  /** What the times of animations are multiplied by; 0 when nothing may move. */
  get tempo(): number {
    return tempo(this.#preferences);
  }

  show(position: Position, motion: Motion = "auto"): void {
    const before = this.position;
    const create = () => new Sprite(this.#cards);
    const { arrangement, spare } = rearrange(this.sprites, before, position, create);
    for (const sprite of spare) sprite.element.remove();
    this.sprites = arrangement;
    this.position = position;
    if (position.removed !== before.removed) this.#fan(false);
    if (position.piles.length !== before.piles.length || position.goal !== before.goal) {
      this.#furnish();
    }
    this.#draw(motion === "auto" && !areNeighbours(before, position) ? "jump" : motion);
  }

  /** Spreads the full runs over the table, until a position with other runs is shown. */
  openFan(): void {
    this.#fan(true);
    this.#draw("fan");
  }

  setPreferences(preferences: Preferences): void {
    if (preferences === this.#preferences) return;
    this.#preferences = preferences;
    this.root.dataset.back = preferences.back ?? "web";
    layFelt(this.root, preferences.felt);
    this.root.classList.toggle("four-colour", preferences.four_colour ?? false);
    this.root.classList.toggle("dims", preferences.dim ?? true);
    this.#redraw();
  }

  /** Replaces all marks. They stay through later positions until they are replaced again. */
  mark(marks: Mark[]): void {
    this.#marks = marks;
    for (const element of this.#marked.splice(0)) delete element.dataset.mark;
    for (const { pile, count = 1, kind } of marks) {
      const cards = pile === "stock" ? this.sprites.stock.slice(-1) : this.top(pile, count);
      const elements = cards.length ? cards.map((card) => card.element) : this.#cloth.outline(pile);
      for (const element of elements) element.dataset.mark = kind;
      this.#marked.push(...elements);
    }
  }

  top(pile: number, count: number): Sprite[] {
    return this.sprites.piles[pile]?.slice(-count) ?? [];
  }

  /** A point of the viewport, in the table's own pixels. */
  pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = this.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  destroy(): void {
    this.#resizes.disconnect();
    this.root.replaceChildren();
  }

  #fan(open: boolean): void {
    this.#fanned = open;
    this.root.classList.toggle("fanned", open);
  }

  #measure(): Geometry {
    return measure({
      ...this.#room,
      piles: this.position.piles.length || PILES,
      goal: this.position.goal,
      tray: this.#tray,
      leftHanded: this.#preferences.left_handed ?? false,
      largeIndices: this.#preferences.large_indices ?? false,
      deck: this.#preferences.deck,
    });
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (width === this.#room.width && height === this.#room.height) return;
    this.#room = { width, height };
    this.#redraw();
  }

  #redraw(): void {
    this.#furnish();
    this.#draw("jump");
  }

  #furnish(): void {
    this.geometry = this.#measure();
    this.root.style.setProperty("--card-width", `${this.geometry.card.width}px`);
    this.root.style.setProperty("--card-height", `${this.geometry.card.height}px`);
    this.root.dataset.deck = this.geometry.look.deck;
    this.#cloth.draw(this.geometry, this.position);
  }

  #draw(motion: Motion | "fan"): void {
    const { position, sprites, geometry } = this;
    const pace = motion === "jump" ? 0 : this.tempo;
    const spots = layOut(geometry, position);
    if (this.#fanned) spots.home = fanOut(geometry, position.removed.length);
    const shown = faces(position);
    let flights: Flights = new Map();
    if (pace && motion === "opening") flights = openingFlights(sprites, geometry, pace);
    else if (pace && motion === "fan") flights = fanFlights(sprites.home, pace);
    else if (pace) flights = actionFlights(sprites, spots, pace);
    // A card under a full run turns up only once the run has left.
    const cleared = new Map<string, number>();
    for (const [{ place }, { via, delay = 0 }] of flights) {
      if (via && !cleared.has(place)) cleared.set(place, performance.now() + delay);
    }

    const lay = (place: string, cards: Sprite[], at: Spot[] = [], up: string[] = []) => {
      const floor = place === "home" && this.#fanned ? ABOVE_THE_PILES : 0;
      cards.forEach((sprite, depth) => {
        const flight = flights.get(sprite);
        const enter = (way?: Flight) => {
          if (way) sprite.fly(way);
          if (depth === cards.length - 1) sprite.clearAt = cleared.get(place) ?? sprite.clearAt;
          sprite.turn(up[depth] ?? UNKNOWN, TIMES.turn * pace);
        };
        if (motion === "opening") sprite.turn(UNKNOWN, 0);
        sprite.put(place, at[depth] ?? sprite.spot, floor + depth + 1, geometry.look);
        // To set off and paint a whole deal at once would stall a slow phone.
        if (motion === "opening" && flight) {
          sprite.wait(flight.delay ?? 0, () => enter({ ...flight, delay: 0 }));
        } else enter(flight);
      });
    };
    sprites.piles.forEach((cards, pile) => {
      lay(String(pile), cards, spots.piles[pile], shown.piles[pile]);
    });
    lay("stock", sprites.stock, spots.stock);
    lay("home", sprites.home, spots.home, shown.home);

    if (geometry.look.deck === "traditional") this.#fetchArt(shown);
    this.#dress();
    this.mark(this.#marks);
    for (const listener of this.onDraw) listener();
  }

  /** Only of the suits that have been seen: most games have one or two. */
  #fetchArt({ piles, home }: Arrangement<Card>): void {
    for (const card of [...piles.flat(), ...home]) {
      if (card === UNKNOWN || this.#suits.has(suit(card))) continue;
      this.#suits.add(suit(card));
      fetchCourts(suit(card)).then((whole) => whole || this.#redraw());
    }
  }

  /** Tells the cards that can move from those that cannot, and from those that lie out of sight. */
  #dress(): void {
    const { piles, stock, home } = this.sprites;
    piles.forEach((cards, number) => {
      const pile = pileAt(this.position, number);
      const run = runLength(pile);
      cards.forEach((sprite, depth) => {
        sprite.role = depth < size(pile) - run ? "blocked" : run > 1 ? "run" : "single";
      });
    });
    stock.forEach((sprite, depth) => {
      sprite.role = (stock.length - 1 - depth) % PILES ? "buried" : "single";
    });
    home.forEach((sprite, depth) => {
      sprite.role = (depth + 1) % FULL_RUN && !this.#fanned ? "buried" : "single";
    });
  }
}
