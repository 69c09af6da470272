import { catalogue } from "../i18n";

const text = catalogue({ en: { copied: "Copied" }, it: { copied: "Copiato" } });

/** A button with `data-copy` copies the field of that id. */
export function enableCopying(): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-copy]")) {
    button.addEventListener("click", async () => {
      const field = document.getElementById(button.dataset.copy ?? "") as HTMLInputElement;
      field.select();
      // A page served over plain HTTP, as on a home network, has no clipboard API.
      if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
      else document.execCommand("copy");
      button.textContent = text.copied;
    });
  }
}
