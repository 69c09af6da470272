/** Small facts that outlive the page. Without storage they are simply forgotten. */

const PREFIX = "spider.inbox.";

export function recall(name: string): number {
  try {
    return Number(localStorage.getItem(PREFIX + name));
  } catch {
    return 0;
  }
}

export function remember(name: string, value: number): void {
  try {
    localStorage.setItem(PREFIX + name, String(value));
  } catch {}
}
