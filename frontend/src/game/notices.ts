/** What the game has to say: a notice for everyone, and a log for screen readers alone. */
import { signal } from "@preact/signals";

export type Band = "bottom" | "middle" | "top";

export interface Notice {
  text: string;
  fault?: boolean;
  /** Stays until the next action. So does a notice with choices. */
  lasting?: boolean;
  /** Where on the table it lies, if the usual place at the bottom would hide what it is about. */
  band?: Band;
  choices?: { label: string; run(): void }[];
}

const SHOWN_MS = 5000;
const LOG_LENGTH = 4;

export class Notices {
  readonly notice = signal<Notice | null>(null);
  readonly log = signal<{ id: number; words: string }[]>([]);
  #timer: number | undefined;
  #count = 0;

  show(notice: Notice): void {
    this.clear();
    this.notice.value = notice;
    this.announce(notice.text);
    if (!notice.lasting && !notice.choices) {
      this.#timer = window.setTimeout(() => this.clear(), SHOWN_MS);
    }
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.notice.value = null;
  }

  announce(words: string): void {
    this.log.value = [...this.log.value, { id: this.#count++, words }].slice(-LOG_LENGTH);
  }
}
