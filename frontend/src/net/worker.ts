/** The page's side of the service worker. */
import { type Greeting, TAKE_OVER } from "./greeting";

const NUDGE_EVERY_MS = 2000;

let started: Promise<boolean> | undefined;

/** Whether there is one. Over plain HTTP there is none, and a stranger to a closed site gets none. */
export function startWorker(): Promise<boolean> {
  started ??= start().catch(() => false);
  return started;
}

async function start(): Promise<boolean> {
  const { serviceWorker } = navigator;
  // The page's own files come first.
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve, { once: true }));
  }
  const registration = await serviceWorker.register("/sw.js");
  if (!registration) return false;
  // Chromium leaves a new release waiting for minutes if a request meets it as it takes over.
  const nudge = () => {
    registration.waiting?.postMessage(TAKE_OVER);
    if (registration.installing ?? registration.waiting) setTimeout(nudge, NUDGE_EVERY_MS);
  };
  registration.addEventListener("updatefound", nudge);
  nudge();
  const greet = () =>
    serviceWorker.controller?.postMessage({
      language: document.documentElement.lang,
      script: import.meta.url,
      files: performance.getEntriesByType("resource").map(({ name }) => name),
    } satisfies Greeting);
  serviceWorker.addEventListener("controllerchange", greet);
  greet();
  return true;
}
