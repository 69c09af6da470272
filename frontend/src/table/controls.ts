/** Makes a table playable by pointer, keyboard and screen reader. */

import { plural, t } from "@lingui/core/macro";
import { PILES } from "../rules/position";
import { Hand, type Player } from "./hand";
import { attachKeyboard } from "./keyboard";
import { stockBox } from "./layout";
import { attachPointer } from "./pointer";
import { translate } from "./sprite";
import type { Table } from "./table";

/** A second tap on the stock within this time is the same tap. */
const DOUBLE_TAP_MS = 450;

/** The controls work until `signal` aborts. */
export function attachControls(table: Table, player: Player, signal: AbortSignal): Hand {
  const hand = new Hand(table, player);
  table.root.classList.add("playable");
  attachPointer(hand, signal);
  attachKeyboard(hand, signal);
  addStockButton(hand);
  return hand;
}

function addStockButton(hand: Hand): void {
  const { table } = hand;
  const button = table.root.appendChild(document.createElement("button"));
  button.className = "stock-button";
  let dealtAt = Number.NEGATIVE_INFINITY;
  button.onclick = ({ timeStamp }) => {
    if (timeStamp - dealtAt < DOUBLE_TAP_MS) return;
    dealtAt = timeStamp;
    hand.attempt({ type: "deal" });
  };

  function refresh(): void {
    const box = stockBox(table.geometry);
    const rows = Math.ceil(table.position.stock / PILES);
    button.ariaLabel = rows
      ? t`Deal a row, ${plural(rows, { one: "# row left", other: "# rows left" })}`
      : t`The stock is empty`;
    button.style.transform = translate(box);
    button.style.width = `${box.width}px`;
    button.style.height = `${box.height}px`;
  }
  table.onDraw.add(refresh);
  refresh();
}
