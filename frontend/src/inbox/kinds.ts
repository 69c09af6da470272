/** The inbox page's choice of what is pushed to this device. A tick takes effect at once. */
import { t } from "@lingui/core/macro";
import { messageOf } from "../net/api";
import { blockedInWords, canPush, pushedKinds, pushKinds } from "./push";

export async function chooseKinds(form: HTMLElement): Promise<void> {
  const fields = form.querySelector("fieldset") as HTMLFieldSetElement;
  const status = form.querySelector("[role=status]") as HTMLElement;
  if (!canPush || Notification.permission === "denied") {
    fields.hidden = true;
    status.textContent = canPush
      ? blockedInWords()
      : t`This browser cannot show the site’s notifications. On an iPhone or iPad, add the site to the home screen first.`;
    return;
  }
  const boxes = [...fields.querySelectorAll("input")];
  let saved = await pushedKinds(form);
  const showSaved = () => {
    for (const box of boxes) box.checked = saved.includes(box.value);
  };
  showSaved();
  fields.disabled = false;

  let saving = false;
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  form.addEventListener("change", async () => {
    if (saving) return;
    saving = true;
    status.textContent = "";
    try {
      let wanted: string[];
      do {
        wanted = ticked();
        await pushKinds(wanted);
        saved = wanted;
      } while (String(wanted) !== String(ticked()));
      status.textContent = t`Saved.`;
    } catch (error) {
      showSaved();
      status.textContent = messageOf(error);
    }
    saving = false;
  });
}
