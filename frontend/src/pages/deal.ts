import "../typed/typed.css";
import { enablePreview } from "../typed/form";

const form = document.querySelector<HTMLFormElement>("form.typed");
if (form) enablePreview(form);
