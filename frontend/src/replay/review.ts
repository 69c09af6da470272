/** The solver's part in a replay: where the game could last be won, and its winning lines. */

import { t } from "@lingui/core/macro";
import { batch, signal } from "@preact/signals";
import { messageOf, post } from "../net/api";
import type { Line, Replay } from "../net/wire";
import type { Playback } from "./playback";

export class Review {
  /** Null until it has been asked for. */
  readonly lastWin = signal<Line | null>(null);
  /** Whose moves the table shows. */
  readonly showing = signal<"game" | "lastWin" | "solution">("game");
  readonly busy = signal(false);
  readonly remark = signal("");
  #solution: Line | null = null;
  #leftAt = 0;

  constructor(
    readonly replay: Replay,
    readonly playback: Playback,
  ) {}

  get won(): boolean {
    return this.replay.frames.at(-1)?.view.status === "won";
  }

  /** The player's move count at the last position from which a win was found. */
  get lastWinnableMove(): number | undefined {
    return this.replay.frames[this.lastWin.value?.frame ?? -1]?.view.moves;
  }

  async findLastWin(): Promise<void> {
    const line = await this.#ask("review");
    if (!line) return;
    this.lastWin.value = line;
    if (line.frame !== null) this.playback.seek(line.frame);
  }

  watchLastWin(): void {
    if (this.lastWin.value) this.#watch("lastWin", this.lastWin.value);
  }

  async watchSolution(): Promise<void> {
    this.#solution ??= await this.#ask("solution");
    if (this.#solution?.frame === null)
      this.remark.value = t`The solver found no win in the time it had. There may still be one.`;
    else if (this.#solution) this.#watch("solution", this.#solution);
  }

  backToGame(): void {
    batch(() => {
      this.showing.value = "game";
      this.playback.load(this.replay.frames, this.#leftAt);
    });
  }

  #watch(which: "lastWin" | "solution", { frames }: Line): void {
    this.#leftAt = this.playback.index.value;
    batch(() => {
      this.remark.value = "";
      this.showing.value = which;
      this.playback.load(frames);
      this.playback.play();
    });
  }

  async #ask(question: "review" | "solution"): Promise<Line | null> {
    if (this.busy.value) return null;
    this.busy.value = true;
    this.remark.value = t`The solver is searching…`;
    try {
      const line = await post<Line>(`/api/games/${this.replay.id}/${question}`);
      this.remark.value = "";
      return line;
    } catch (error) {
      this.remark.value = messageOf(error);
      return null;
    } finally {
      this.busy.value = false;
    }
  }
}
