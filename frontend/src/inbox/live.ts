/** Follows the inbox while the page is in sight. */
import { language } from "../i18n";
import { post } from "../net/api";
import { openSocket, type Socket } from "../net/socket";
import type { InboxEntry, InboxMessage } from "../net/wire";
import { recall, remember } from "./memory";
import { showToast } from "./toast";

const LOGGED_OUT = 4401;
const TOO_MANY = 4429;
/** A banned player's handshake is refused like that of a server which is away. */
const MOST_FAILURES = 30;
const LOOK_AGAIN_MS = 2000;
/** Anything older is only counted on the bell. */
const FRESH_MS = 60 * 60_000;

export function watchInbox(onCount: (unread: number) => void): void {
  let socket: Socket | undefined;
  let waiting: number | undefined;

  function stop(): void {
    socket?.close();
    socket = undefined;
    clearTimeout(waiting);
  }

  function start(): void {
    socket ??= openSocket<InboxMessage>(`/ws/inbox?language=${language}`, {
      heartbeat: true,
      onMessage({ items }) {
        const shown = items.filter(isOnThisPage);
        const others = items.filter((item) => !shown.includes(item));
        if (shown.length > 0) read(shown);
        onCount(others.length);
        announce(others[0]);
      },
      onClose(code, failures) {
        if (code === LOGGED_OUT || code === TOO_MANY || failures > MOST_FAILURES) stop();
      },
    });
  }

  function announce(item: InboxEntry | undefined): void {
    clearTimeout(waiting);
    if (!item || Date.now() - Date.parse(item.created_at) > FRESH_MS) return;
    if (Date.parse(item.created_at) <= recall("announced")) return;
    if (isPlaying()) {
      waiting = window.setTimeout(() => announce(item), LOOK_AGAIN_MS);
      return;
    }
    remember("announced", Date.parse(item.created_at));
    showToast(item, () => read([item]));
  }

  const follow = () => (document.hidden ? stop() : start());
  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  follow();
}

/** A table of one's own that is not over. A race's page gets and loses one as it goes. */
function isPlaying(): boolean {
  return Boolean(document.querySelector(".game:not(.replay, [data-over])"));
}

function isOnThisPage({ url }: InboxEntry): boolean {
  return location.pathname === url || location.pathname === "/inbox";
}

function read(items: InboxEntry[]): void {
  const body = { ids: items.map(({ id }) => id) };
  // On a failure they stay unread, which harms nobody.
  post("/api/me/inbox/read", body).catch(() => {});
  dispatchEvent(new CustomEvent("inbox-read", { detail: items }));
}

declare global {
  interface WindowEventMap {
    /** Items that concern the open page, which may have to be drawn again. */
    "inbox-read": CustomEvent<InboxEntry[]>;
  }
}
