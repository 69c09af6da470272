/** Shows what the server pushes, and opens it. `games/players/inbox/push.py` writes the message. */

declare const self: ServiceWorkerGlobalScope;

interface Pushed {
  title: string;
  body: string;
  lang: string;
  tag: string;
  url: string;
}

self.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(new URL(event.notification.data, self.location.origin).href));
});

/** Browsers end a subscription whose pushes show nothing, so a player only gets it in silence. */
async function show({ title, body, lang, tag, url }: Pushed): Promise<void> {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const watching = pages.some((page) => page.visibilityState === "visible");
  const icon = "/static/dist/icon-192.png";
  const silent = watching || null;
  await self.registration.showNotification(title, { body, lang, tag, icon, silent, data: url });
}

/** Never in place of another page, which may be a game. */
async function open(url: string): Promise<void> {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (pages.find((page) => page.url === url)?.focus() ?? self.clients.openWindow(url));
}

export {};
