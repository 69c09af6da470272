import "../learn/rules.css";
import { drawDiagram } from "../learn/diagram";

for (const diagram of document.querySelectorAll<HTMLElement>("[data-piles]")) drawDiagram(diagram);
