/** What the device keeps for play with no connection: deals, games, and whose they are. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Me, OpenDeal, TimedAction } from "./wire";

/** A later release must read this, so a new field has to be optional. */
export interface GameRecord {
  /** Its name on the device, for good. */
  key: string;
  /** Its name on the server, which changes if the server's game has taken another course. */
  id: string;
  owner: string | null;
  deal: OpenDeal;
  goal: number;
  actions: TimedAction[];
  /** How many of the actions the server has; null while it has not heard of the game. */
  sent: number | null;
  /** A hint was taken that the server has not heard of. */
  hinted: boolean;
  assisted: boolean;
  offline: boolean;
  paused: boolean;
  over: boolean;
  elapsed_ms: number;
  /** When it was last played, by the device's date. */
  touched: number;
  revision: number;
}

export interface Notes {
  me: Me;
  /** About the last delivery of deals. `asked` is the name and the habits that it was made for. */
  supplies: { owner: string | null; asked: string; at: number; count: number; complete: boolean };
  /** Somebody logged out here, and nobody has played since. */
  left: { owner: string | null };
}

interface Schema extends DBSchema {
  games: { key: string; value: GameRecord; indexes: { id: string } };
  deals: { key: number; value: OpenDeal };
  notes: { key: keyof Notes; value: Notes[keyof Notes] };
}

/** Those of accounts/codes.py. */
export const ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz";
const CODE_LENGTH = 16;
const OPENS_WITHIN_MS = 3000;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where the browser forbids the storage, or does not answer. */
function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opened?.then((db) => db.close()).catch(() => "it never opened");
    opened = undefined;
  };
  opened ??= new Promise((resolve, reject) => {
    const patience = setTimeout(() => reject(new Error("The storage hangs.")), OPENS_WITHIN_MS);
    openDB<Schema>("spider", 1, {
      upgrade(db) {
        db.createObjectStore("games", { keyPath: "key" }).createIndex("id", "id");
        db.createObjectStore("deals", { keyPath: "id" });
        db.createObjectStore("notes");
      },
      blocking: forget,
      terminated: forget,
    })
      .then((db) => {
        opened = Promise.resolve(db);
        resolve(db);
      }, reject)
      .finally(() => clearTimeout(patience));
  });
  return opened;
}

/** Undefined if the storage fails: a device that keeps nothing still plays online. */
function withDatabase<Answer>(
  use: (db: IDBPDatabase<Schema>) => Promise<Answer>,
): Promise<Answer | undefined> {
  return database()
    .then(use)
    .catch(() => undefined);
}

/** Nothing in `work` may wait for anything but the transaction. */
function write<Answer>(work: (stores: ReturnType<typeof storesOf>) => Promise<Answer>) {
  return withDatabase(async (db) => {
    const stores = storesOf(db);
    return (await Promise.all([work(stores), stores.done]))[0];
  });
}

function storesOf(db: IDBPDatabase<Schema>) {
  const all = db.transaction(["games", "deals", "notes"], "readwrite");
  return {
    games: all.objectStore("games"),
    deals: all.objectStore("deals"),
    notes: all.objectStore("notes"),
    done: all.done,
  };
}

export function note<Name extends keyof Notes>(name: Name): Promise<Notes[Name] | undefined> {
  return withDatabase((db) => db.get("notes", name) as Promise<Notes[Name]>);
}

export function rememberVisitor(me: Me): Promise<unknown> {
  const { name, guest, preferences } = me;
  return write(async ({ notes }) => {
    if (name) await notes.delete("left");
    await notes.put({ name, guest, preferences }, "me");
  });
}

export function clearDevice(): Promise<unknown> {
  return write(async ({ games, deals, notes }) => {
    const supplies = (await notes.get("supplies")) as Notes["supplies"] | undefined;
    const owner = supplies?.owner ?? (await games.getAll())[0]?.owner ?? null;
    await Promise.all([games.clear(), deals.clear(), notes.clear()]);
    await notes.put({ owner }, "left");
  });
}

export async function keptDeals(): Promise<OpenDeal[]> {
  return (await withDatabase((db) => db.getAll("deals"))) ?? [];
}

/** Leaves out those that are being played here, which the server may not know. */
export function replaceDeals(fresh: OpenDeal[], about: Notes["supplies"]): Promise<unknown> {
  return write(async ({ games, deals, notes }) => {
    const taken = new Set((await games.getAll()).map(({ deal }) => deal.id));
    const puts = () => fresh.filter(({ id }) => !taken.has(id)).map((deal) => deals.put(deal));
    await Promise.all([deals.clear(), ...puts(), notes.put(about, "supplies")]);
  });
}

/** At random, so that a player's two devices seldom deal alike. The layout gives way if it must. */
export function takeDeal(suits: number, layout: string): Promise<OpenDeal | undefined> {
  return write(async ({ deals }) => {
    const suited = (await deals.getAll()).filter((deal) => deal.suits === suits);
    const exact = suited.filter((deal) => deal.layout === layout);
    const choice = exact.length ? exact : suited;
    const deal = choice[Math.floor(Math.random() * choice.length)];
    if (deal) await deals.delete(deal.id);
    return deal;
  });
}

/** The one last played first. */
export async function keptGames(): Promise<GameRecord[]> {
  const games = (await withDatabase((db) => db.getAll("games"))) ?? [];
  return games.sort((a, b) => b.touched - a.touched);
}

export function hasUnsent({ actions, sent, hinted }: GameRecord): boolean {
  return actions.length > (sent ?? 0) || (hinted && sent !== null);
}

/** Only those that the server has whole, and that nobody has played since they were read. */
export function discardCopies(stale: GameRecord[]): Promise<unknown> {
  return write(async ({ games }) => {
    for (const { key, revision } of stale) {
      const game = await games.get(key);
      if (game?.revision === revision && !hasUnsent(game)) await games.delete(key);
    }
  });
}

function newCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(CODE_LENGTH));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

/** One game on the device, which other tabs may be changing too. Memory stands in for the storage. */
export class KeptGame {
  /** False while the browser refuses to keep it. */
  safe = true;
  #changes: Promise<unknown> = Promise.resolve();

  constructor(public record: GameRecord) {}

  static async find(id: string): Promise<KeptGame | undefined> {
    // Two tabs that open a game at once may each have made a copy.
    const copies = await withDatabase((db) => db.getAllFromIndex("games", "id", id));
    const record = copies?.sort((a, b) => b.touched - a.touched)[0];
    return record && new KeptGame(record);
  }

  /** Not stored until its first change. Without an `id` it is a game that the device has dealt. */
  static begin(game: Pick<GameRecord, "owner" | "deal" | "goal"> & { id?: string }): KeptGame {
    return new KeptGame({
      key: newCode(),
      id: newCode(),
      actions: [],
      sent: game.id ? 0 : null,
      hinted: false,
      assisted: false,
      offline: !game.id,
      paused: false,
      over: false,
      elapsed_ms: 0,
      touched: Date.now(),
      revision: 0,
      ...game,
    });
  }

  /** `edit` is given the latest record, once. A game that is over and sent leaves the device. */
  change(
    edit: (latest: GameRecord) => Partial<GameRecord> | undefined = () => ({}),
  ): Promise<void> {
    const done = this.#changes.then(() => this.#change(edit));
    this.#changes = done.catch(() => "its caller is told");
    return done;
  }

  drop(): Promise<unknown> {
    return withDatabase((db) => db.delete("games", this.record.key));
  }

  async #change(edit: (latest: GameRecord) => Partial<GameRecord> | undefined): Promise<void> {
    let edited = false;
    const apply = (stored?: GameRecord) => {
      edited = true;
      const latest = stored && stored.revision >= this.record.revision ? stored : this.record;
      this.record = { ...latest, ...edit(latest), revision: latest.revision + 1 };
    };
    const written = await write(async ({ games, notes }) => {
      const [stored, left] = await Promise.all([games.get(this.record.key), notes.get("left")]);
      apply(stored);
      const { record } = this;
      const loggedOut = record.owner && record.owner === (left as Notes["left"] | undefined)?.owner;
      if (loggedOut || (record.over && !hasUnsent(record))) await games.delete(record.key);
      else await games.put(record);
      return true;
    });
    if (!edited) apply();
    this.safe = written ?? false;
  }
}
