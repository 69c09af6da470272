import { locale } from "../i18n";

/** Puts a race night, which the server wrote in the group's zone, into the visitor's own. */
export function showLocalNights(): void {
  // Whether a clock counts to 12 or to 24 goes by region, which only the browser knows.
  const { hourCycle } = new Intl.DateTimeFormat([], { hour: "numeric" }).resolvedOptions();
  const hour = hourCycle === "h12" ? "numeric" : "2-digit";
  const styles: Record<string, Intl.DateTimeFormatOptions> = {
    month: { month: "short" },
    day: { day: "numeric" },
    full: { weekday: "long", day: "numeric", month: "long", hour, minute: "2-digit", hourCycle },
  };
  for (const time of document.querySelectorAll<HTMLTimeElement>("time[data-night]")) {
    const style = styles[time.dataset.night ?? ""];
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}
