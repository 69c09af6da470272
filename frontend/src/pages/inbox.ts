import "../inbox/inbox.css";
import { chooseKinds } from "../inbox/kinds";
import { keepList } from "../inbox/list";

keepList(document.querySelector(".inbox-items") as HTMLElement);

const form = document.querySelector<HTMLElement>(".push-kinds");
if (form) chooseKinds(form);
