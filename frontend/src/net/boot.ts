import type { Me } from "./wire";

/** What the server printed into the page: the visitor, and whatever `Extra` this page adds. */
export function boot<Extra extends object = object>(): { me: Me } & Extra {
  const text = document.getElementById("boot")?.textContent;
  if (!text) throw new Error("The page has no boot data.");
  return JSON.parse(text);
}

/** For a page that the server made for nobody. Before any module has read the visitor. */
export function reboot(data: { me: Me }): void {
  const element = document.getElementById("boot");
  if (element) element.textContent = JSON.stringify({ ...boot(), ...data });
}
