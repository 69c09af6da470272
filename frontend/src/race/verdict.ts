/** Who was faster: the player, or the ghost. */
import { catalogue } from "../i18n";
import { formatTime } from "../i18n/format";
import type { Track, View } from "../net/wire";
import { lengthOf } from "./progress";

const text = catalogue({
  en: {
    faster: (name: string, gap: string) => `You beat the ghost of ${name} by ${gap}.`,
    slower: (name: string, gap: string) => `The ghost of ${name} was faster by ${gap}.`,
    level: (name: string) => `A dead heat with the ghost of ${name}.`,
    onlyYou: (name: string) => `You beat the ghost of ${name}, who did not win this deal.`,
    onlyGhost: (name: string, time: string) => `The ghost of ${name} won in ${time}.`,
    neither: (name: string) => `The ghost of ${name} did not win this deal either.`,
  },
  it: {
    faster: (name, gap) => `Hai battuto il fantasma di ${name} di ${gap}.`,
    slower: (name, gap) => `Il fantasma di ${name} è stato più veloce di ${gap}.`,
    level: (name) => `Pari merito con il fantasma di ${name}.`,
    onlyYou: (name) => `Hai battuto il fantasma di ${name}, che non ha vinto questa smazzata.`,
    onlyGhost: (name, time) => `Il fantasma di ${name} ha vinto in ${time}.`,
    neither: (name) => `Nemmeno il fantasma di ${name} ha vinto questa smazzata.`,
  },
});

/** The least gap that a clock with tenths can show. */
const TENTH_MS = 100;

export function verdict(own: Pick<View, "status" | "elapsed_ms">, ghost: Track): string {
  const { name } = ghost;
  const won = own.status === "won";
  if (ghost.status !== "won") return won ? text.onlyYou(name) : text.neither(name);
  if (!won) return text.onlyGhost(name, formatTime(lengthOf(ghost)));
  const lead = lengthOf(ghost) - own.elapsed_ms;
  if (Math.abs(lead) < TENTH_MS) return text.level(name);
  return text[lead > 0 ? "faster" : "slower"](name, formatTime(Math.abs(lead), { tenths: true }));
}
