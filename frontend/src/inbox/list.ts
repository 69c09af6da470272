/** The inbox page's list. */
import { locale } from "../i18n";
import type { InboxEntry } from "../net/wire";

const MINUTE = 60_000;
const UNITS = [
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

export function keepList(list: HTMLElement): void {
  showAges(list);
  setInterval(() => showAges(list), MINUTE);
  addEventListener("inbox-read", ({ detail: items }) => {
    const added = items.filter(({ id }) => !list.querySelector(`[data-id="${id}"]`));
    if (added.length === 0) return;
    list.querySelector(".empty")?.remove();
    list.prepend(...added.map(row));
    showAges(list);
  });
}

function row({ id, text, url, created_at }: InboxEntry): HTMLElement {
  const item = Object.assign(document.createElement("li"), { className: "unread" });
  item.dataset.id = String(id);
  const link = item.appendChild(Object.assign(document.createElement("a"), { href: url }));
  link.append(
    Object.assign(document.createElement("span"), { textContent: text }),
    " ",
    Object.assign(document.createElement("time"), { dateTime: created_at }),
  );
  return item;
}

function showAges(list: HTMLElement): void {
  const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  for (const time of list.querySelectorAll("time")) {
    const age = Date.now() - Date.parse(time.dateTime);
    const [unit, length] = UNITS.find(([, length]) => age >= length) ?? [];
    time.textContent = unit
      ? words.format(-Math.floor(age / length), unit)
      : words.format(0, "second");
  }
}
