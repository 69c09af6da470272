import "./toast.css";
import { t } from "@lingui/core/macro";
import type { InboxEntry } from "../net/wire";

const SHOWN_MS = 12_000;

/** One item at the edge of the page, until it is followed or closed, or has had its time. */
export function showToast({ text, url }: InboxEntry, onClose: () => void): void {
  document.querySelector(".inbox-toast")?.remove();
  const toast = Object.assign(document.createElement("div"), { className: "inbox-toast" });
  toast.role = "status";
  const link = Object.assign(document.createElement("a"), { href: url, textContent: text });
  const close = Object.assign(document.createElement("button"), { textContent: "×" });
  close.ariaLabel = t`Dismiss`;
  close.addEventListener("click", () => {
    toast.remove();
    onClose();
  });
  // All outside a modal dialog is inert.
  (document.querySelector("dialog:modal") ?? document.body).append(toast);
  // A screen reader speaks what is added to a live region, not a region that comes with text.
  setTimeout(() => toast.append(link, close), 50);
  const leave = setInterval(() => {
    if (toast.matches(":hover, :focus-within")) return;
    toast.remove();
    clearInterval(leave);
  }, SHOWN_MS);
}
