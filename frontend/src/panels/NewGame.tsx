import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { messageOf, post } from "../net/api";
import type { GameInfo, GameLink } from "../net/wire";
import { text } from "./text";

interface NewGameProps {
  like: Pick<GameInfo, "suits" | "layout">;
  class: string;
  children?: ComponentChildren;
}

/** Starts a practice game with the same suits and layout. */
export function NewGame({ like: { suits, layout }, class: look, children }: NewGameProps) {
  const label = useSignal(text.newGame);
  const asked = useSignal(false);
  const fault = useSignal("");

  async function start(): Promise<void> {
    if (asked.value) return;
    asked.value = true;
    const onWait = () => {
      label.value = text.preparing;
    };
    try {
      location.assign((await post<GameLink>("/api/games", { suits, layout }, { onWait })).url);
    } catch (error) {
      fault.value = messageOf(error);
    }
    label.value = text.newGame;
    asked.value = false;
  }

  return (
    <>
      <button type="button" class={look} aria-disabled={asked.value} onClick={start}>
        {children}
        <span aria-live="polite">{label}</span>
      </button>
      {fault.value && (
        <p class="sheet-fault" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}
