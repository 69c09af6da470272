/** One game's unconfirmed actions and pause, kept on the device for the next page to send. */
import { forget, keep, kept } from "../net/kept";
import { GAME } from "../net/unsent";
import type { Numbered } from "./session";

interface Unsent {
  actions: Numbered[];
  paused: boolean | null;
}

const NOTHING: Unsent = { actions: [], paused: null };

export class Outbox {
  /** What an earlier page left. */
  readonly found: Unsent;
  /** False while the browser refuses to keep what is unsent. */
  safe = true;
  readonly #name: string;
  #written: string;

  constructor(gameId: string) {
    this.#name = GAME + gameId;
    this.found = { ...NOTHING, ...kept<Unsent>(this.#name) };
    this.#written = JSON.stringify(this.found);
  }

  /** Writes only a change, so that an idle tab leaves what another tab keeps alone. */
  hold(unsent: Unsent): void {
    const text = JSON.stringify(unsent);
    if (text === this.#written) return;
    this.#written = text;
    const empty = !unsent.actions.length && unsent.paused === null;
    if (empty) forget(this.#name);
    this.safe = empty || keep(this.#name, unsent);
  }
}
