import "../styles/tokens.css";
import "../styles/base.css";
import { reboot } from "../net/boot";
import { keptDeals, keptGames, note } from "../net/device";
import { insistOnDeals } from "../net/upkeep";

/** This page is the same for everybody, so the device says who is here before the table loads. */
async function open(): Promise<void> {
  const stocked = insistOnDeals();
  const empty = !(await keptDeals()).length && !(await keptGames()).length;
  if (empty) await stocked;
  const me = await note("me");
  if (me) reboot({ me });
  const { start } = await import("../offline/start");
  await start(document.querySelector("main") as HTMLElement);
}

open();
