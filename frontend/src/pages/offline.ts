import "../styles/tokens.css";
import "../styles/base.css";
import { reboot } from "../net/boot";
import { note } from "../net/device";
import { insistOnDeals } from "../net/upkeep";

/** This page is the same for everybody, so the device says who is here before the table loads. */
async function open(): Promise<void> {
  const stocked = insistOnDeals();
  if (!(await note("me"))) await stocked;
  const me = await note("me");
  if (me) reboot({ me });
  const { start } = await import("../offline/start");
  await start(document.querySelector("main") as HTMLElement, stocked);
}

open();
