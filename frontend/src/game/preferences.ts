/** The player's options. They take effect at once, and the server keeps them for other devices. */
import { signal } from "@preact/signals";
import { post } from "../net/api";
import { boot } from "../net/boot";
import type { Preferences } from "../net/wire";

export const me = signal(boot().me);
export const preferences = signal(me.value.preferences);

let saving: Promise<unknown> = Promise.resolve();

export function changePreferences(change: Preferences): Promise<unknown> {
  preferences.value = { ...preferences.value, ...change };
  const { dataset } = document.documentElement;
  if (change.theme === "auto") delete dataset.theme;
  else if (change.theme) dataset.theme = change.theme;
  // One at a time, so that the last choice is also the last stored.
  const save = () => post("/api/me/preferences", change);
  saving = saving.then(save, save);
  return saving;
}
