import "../styles/tokens.css";
import "../styles/base.css";
import "../styles/site.css";
import "../styles/site-home.css";
import "../styles/site-boards.css";
import { boot } from "../net/boot";
import { enableForms } from "../site/forms";
import { enableCopying } from "../ui/copy";

enableForms();
enableCopying();

const { live } = boot<{ live?: number | null }>();
if (live) import("../site/live").then(({ followBoard }) => followBoard(live));

// Going back must not show a game as unplayed, or a button as still busy.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
