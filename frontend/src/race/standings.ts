/** The race as its socket has told it, and who is ahead. No DOM, no socket. */
import type { Entry, ProgressMessage, RaceMessage } from "../net/wire";

export type RaceNews = RaceMessage | ProgressMessage;

export function withNews(race: RaceMessage, news: RaceNews): RaceMessage {
  if (news.type === "progress") {
    const players = race.players.map((held) => {
      const entry = news.players.find(({ id }) => id === held.id);
      return entry && entry.seq >= held.seq ? entry : held;
    });
    return { ...race, players };
  }
  // The end is final even with a lower number: the pacer is set back to when the race ended.
  if (news.status === "finished") return news;
  const players = news.players.map((entry) => {
    const held = race.players.find(({ id }) => id === entry.id);
    // Only moves raise `seq`, so a snapshot that is late for them still knows who is connected.
    return held && held.seq > entry.seq ? { ...held, online: entry.online } : entry;
  });
  return { ...news, players };
}

export function isOver({ status }: Pick<Entry, "status">): boolean {
  return status === "won" || status === "lost";
}

/** Best first, each with the place that it would have if time ran out now. Equals share one. */
export function standings(players: Entry[]): (Entry & { place: number })[] {
  const order = players.toSorted((a, b) => a.merit - b.merit);
  return order.map((entry) => ({
    ...entry,
    place: order.findIndex(({ merit }) => merit === entry.merit) + 1,
  }));
}
