/** The table in words, for a screen reader and for hints. People count piles from 1. */
import { type Card, continues, rank, type Suit, suit, UNKNOWN } from "../rules/cards";
import { type Action, type Move, type Position, pileAt, size } from "../rules/position";
import { text } from "./text";

/** One card, or a run from its highest card to its lowest. */
export function runInWords(run: readonly Card[]): string {
  const [head = UNKNOWN] = run;
  if (head === UNKNOWN) return text.turning;
  const [high = "", low = ""] = [head, run.at(-1)].map((card) => text.ranks[rank(card) - 1]);
  const of = text.suits[suit(head)];
  return run.length === 1 ? text.card(high, of) : text.run(high, low, of);
}

/** "pile 3, four face down, seven to five of spades" */
export function pileInWords(position: Position, index: number): string {
  const { down, up } = pileAt(position, index);
  const runs: Card[][] = [];
  up.forEach((card, depth) => {
    if (continues(up[depth - 1], card)) runs.at(-1)?.push(card);
    else runs.push([card]);
  });
  const parts = runs.map(runInWords);
  if (down) parts.unshift(text.faceDown(text.numbers[down] ?? String(down)));
  return [text.pile(index + 1), ...(parts.length ? parts : [text.space])].join(", ");
}

export function moveInWords(position: Position, { from, to, count }: Move): string {
  return text.move(runInWords(pileAt(position, from).up.slice(-count)), from + 1, to + 1);
}

/** An action and all that followed from it. */
export function actionInWords(action: Action, before: Position, after: Position): string {
  if (action.type === "resign") return "";
  if (action.type === "restart") return text.restarted;
  const changed = after.piles.flatMap((pile, index) =>
    size(pile) === size(pileAt(before, index)) ? [] : [{ pile, index }],
  );
  if (action.type === "undo") {
    const piles = changed.map(({ index }) => pileInWords(after, index));
    return `${text.undone} ${piles.join("; ")}.`;
  }
  const tops = changed.filter(({ pile }) => size(pile)).map(({ pile }) => pile.up.slice(-1));
  const sentences = [
    action.type === "move"
      ? moveInWords(before, action)
      : text.dealt(tops.map(runInWords).join(", ")),
  ];
  for (let run = before.removed.length; run < after.removed.length; run++) {
    sentences.push(text.completed(text.suits[after.removed[run] as Suit], run + 1));
  }
  for (const { pile, index } of changed) {
    if (!size(pile)) sentences.push(text.emptied(index + 1));
    else if (pile.down < pileAt(before, index).down) {
      sentences.push(text.turned(index + 1, runInWords(pile.up)));
    }
  }
  return sentences.join(" ");
}
