import { openSocket } from "../net/socket";

const REST_MS = 3_000;

/** Redraws the page's `data-live` part whenever a result of that daily comes or goes. */
export function followBoard(suits: number): void {
  let stale = false;
  let busy = false;

  async function refresh(): Promise<void> {
    stale = true;
    if (busy || document.hidden) return;
    busy = true;
    while (stale && !document.hidden) {
      stale = false;
      if (!(await redraw().catch(() => false))) stale = true;
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    busy = false;
  }

  // On opening too: something may have changed since the page was drawn, or during an outage.
  openSocket(`/ws/boards/${suits}`, { onOpen: refresh, onMessage: refresh });
  document.addEventListener("visibilitychange", () => stale && refresh());
}

async function redraw(): Promise<boolean> {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("[data-live]");
  const shown = document.querySelector("[data-live]");
  if (!fresh || !shown) return false;
  if (fresh.innerHTML !== shown.innerHTML) {
    const focused = shown.querySelector(":focus")?.getAttribute("href");
    shown.replaceWith(fresh);
    if (focused) fresh.querySelector<HTMLElement>(`[href="${CSS.escape(focused)}"]`)?.focus();
  }
  return true;
}
