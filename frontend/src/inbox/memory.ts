/** Small facts that outlive the page. Without storage they are simply forgotten. */

import { withStorage } from "../net/storage";

const PREFIX = "spider.inbox.";

export function recall(name: string): number {
  return withStorage((storage) => Number(storage.getItem(PREFIX + name))) ?? 0;
}

export function remember(name: string, value: number): void {
  withStorage((storage) => storage.setItem(PREFIX + name, String(value)));
}
