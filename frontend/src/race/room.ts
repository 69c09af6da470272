/** One visitor in one race: what they know of it, their seat, and all that they can ask for. */

import { t } from "@lingui/core/macro";
import { batch, computed, effect, signal } from "@preact/signals";
import { openGameSocket } from "../game/connection";
import { me } from "../game/preferences";
import { ApiError, get, messageOf, post } from "../net/api";
import { openSocket, type Socket } from "../net/socket";
import type { GameInfo, Me, RaceLink, RaceMessage, Seat } from "../net/wire";
import { holdSeat, type NextSeat } from "./next";
import { type RaceNews, withNews } from "./standings";

export interface RaceBoot {
  code: string;
  url: string;
  race: RaceMessage;
  game: GameInfo | null;
  /** The code of the round before. */
  previous: string | null;
  /** A spectator's game in the next round, while that has not started. */
  next_seat: string | null;
}

const GONE = 4404;
const FAILURES_BEFORE_ASKING = 3;

export class Room {
  readonly code;
  readonly url;
  readonly previous;
  readonly race;
  /** The visitor's game in the race; null for a spectator. */
  readonly game;
  readonly own = computed(() =>
    this.race.value.players.find(({ id }) => id === this.game.value?.id),
  );
  readonly ownGameEnded = signal(false);
  /** The game to show on the table: from the countdown until it has ended. */
  readonly playing = computed(() => {
    const started = this.race.value.status !== "lobby";
    return started && this.own.value && !this.ownGameEnded.value ? this.game.value : null;
  });
  /** While the table's own socket shows the player as online. */
  readonly atTable = signal(false);
  readonly nextSeat = signal<NextSeat | null>(null);
  /** Moments of `performance.now()`. */
  readonly startsAt = signal<number | null>(null);
  readonly endsAt = signal<number | null>(null);
  readonly online = signal(true);
  readonly gone = signal(false);
  readonly busy = signal(false);
  /** What became of the last request, or of the seat. */
  readonly remark = signal<{ words: string; fault: boolean } | null>(null);
  readonly #socket: Socket;
  #leaving = false;

  constructor({ code, url, race, game, previous, next_seat }: RaceBoot) {
    this.code = code;
    this.url = url;
    this.previous = previous;
    this.race = signal(race);
    this.game = signal(game);
    this.ownGameEnded.value = Boolean(game?.result);
    this.#receive(race);
    this.#socket = openSocket<RaceNews>(`/ws/races/${code}`, {
      heartbeat: true,
      onMessage: (news) => this.#receive(news),
      onClose: (reason, failures) => this.#lost(reason, failures),
    });
    this.atTable.value = this.playing.value !== null;
    if (next_seat && race.rematch) {
      // One who has come back from the lobby to see the results is not sent there again at once.
      this.nextSeat.value = {
        code: race.rematch,
        id: next_seat,
        early: race.status !== "finished",
      };
    }
    const present = computed(() => {
      const unseen = this.race.value.status !== "finished" && !this.atTable.value;
      return unseen && this.game.value?.id;
    });
    effect(() => (present.value ? this.#showPresence(present.value) : undefined));
    effect(() => {
      const seat = this.nextSeat.value;
      return seat ? holdSeat(seat, () => this.#loseNextSeat()) : undefined;
    });
  }

  join(): Promise<void> {
    return this.#request(async () => {
      const { id } = await this.#post<Seat>("join");
      const [game, visitor] = await Promise.all([
        get<GameInfo>(`/api/games/${id}`),
        get<Me>("/api/me"),
      ]);
      me.value = visitor;
      this.game.value = game;
    });
  }

  leave(): Promise<void> {
    return this.#request(async () => {
      this.#leaving = true;
      await this.#post("leave").catch((error) => {
        this.#leaving = false;
        throw error;
      });
      location.assign("/");
    });
  }

  setReady(ready: boolean): Promise<void> {
    return this.#request(() => this.#post("ready", { ready }));
  }

  remove(id: string): Promise<void> {
    return this.#request(() => this.#post("remove", { id }));
  }

  /** `speed` is in moves a minute; null takes the pacer away. */
  setPacer(speed: number | null): Promise<void> {
    return this.#request(() => this.#post("pacer", { speed }));
  }

  start(): Promise<void> {
    return this.#request(() => this.#post("start"));
  }

  racePacer(speed: number): Promise<void> {
    return this.#request(async () => {
      await this.#post("pacer", { speed });
      await this.#post("start");
    });
  }

  end(): Promise<void> {
    return this.#request(() => this.#post("end"));
  }

  /** From the results this goes to the lobby; a spectator of a running race stays to watch. */
  joinNextRound(): Promise<void> {
    return this.#request(async () => {
      const { code, url } = await this.#post<RaceLink>("next?arriving=true");
      if (this.race.value.status === "finished") return location.assign(url);
      const [{ id }, visitor] = await Promise.all([
        post<Seat>(`/api/races/${code}/join`),
        get<Me>("/api/me"),
      ]);
      me.value = visitor;
      this.nextSeat.value = { code, id, early: true };
    });
  }

  leaveNextRound(): Promise<void> {
    return this.#request(async () => {
      await post(`/api/races/${this.nextSeat.value?.code}/leave`);
      this.nextSeat.value = null;
    });
  }

  #loseNextSeat(): void {
    this.nextSeat.value = null;
    // While a request is under way, it is the player who has freed the seat.
    if (this.busy.value) return;
    this.remark.value = { words: t`You no longer have a seat in the next round.`, fault: true };
  }

  /**
   * A player counts as online only while their game's socket is open. That matters after their
   * game too: a host who is offline loses the sole right to end the race.
   */
  #showPresence(id: string): () => void {
    const socket = openGameSocket(id, {
      message: () => undefined,
      lost: (reason) => reason === GONE && this.#loseSeat(),
      refused: (words) => {
        this.remark.value = { words, fault: true };
      },
    });
    return () => socket.close();
  }

  #loseSeat(): void {
    if (!this.game.value || this.#leaving) return;
    this.game.value = null;
    const words = this.race.value.public
      ? t`You were away too long, so your seat was freed.`
      : t`You are no longer in this race: the host removed you, or you left in another tab.`;
    this.remark.value = { words, fault: true };
  }

  #receive(news: RaceNews): void {
    const moment = (ms: number | null) => (ms === null ? null : performance.now() + ms);
    batch(() => {
      const seated = this.own.value;
      this.race.value = withNews(this.race.value, news);
      this.online.value = true;
      if (seated && !this.own.value) this.#loseSeat();
      if (news.type !== "race") return;
      this.startsAt.value = moment(news.starts_in_ms);
      this.endsAt.value = moment(news.ends_in_ms);
    });
  }

  #lost(reason: number, failures: number): void {
    this.online.value = false;
    if (reason === GONE) this.#close();
    // A browser reports a refused handshake just as it does a dead network; HTTP can tell.
    else if (failures % FAILURES_BEFORE_ASKING === 0) {
      get(`/api/races/${this.code}`).catch((error) => {
        if (error instanceof ApiError && error.status === 404) this.#close();
      });
    }
  }

  #close(): void {
    this.#socket.close();
    this.game.value = null;
    this.gone.value = true;
  }

  /** Snapshots that come as answers are left unread: the socket's may already be newer. */
  #post<Answer>(verb: string, body?: object): Promise<Answer> {
    return post(`/api/races/${this.code}/${verb}`, body, {
      onWait: ({ message }) => {
        this.remark.value = { words: message, fault: false };
      },
    });
  }

  async #request(work: () => Promise<unknown>): Promise<void> {
    this.busy.value = true;
    this.remark.value = null;
    try {
      await work();
      this.remark.value = null; // It may have asked for patience.
    } catch (error) {
      this.remark.value = { words: messageOf(error), fault: true };
    }
    this.busy.value = false;
  }
}
