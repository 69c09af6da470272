import { language } from "./index";

/** "4:07" or "1:04:07"; with `tenths`, "4:07.3". Rounds down, as a stopwatch does. */
export function formatTime(ms: number, { tenths = false } = {}): string {
  const whole = Math.max(0, ms);
  const seconds = Math.floor(whole / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const two = (part: number) => String(part % 60).padStart(2, "0");
  const time = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
  if (!tenths) return time;
  return `${time}${language === "it" ? "," : "."}${Math.floor(whole / 100) % 10}`;
}

/** A daily's day, "2026-03-14", as "14 March": the same in every time zone. */
export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString(language === "it" ? "it" : "en-GB", {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
}
