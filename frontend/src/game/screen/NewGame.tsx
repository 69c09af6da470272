import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { messageOf, post } from "../../net/api";
import type { GameInfo, GameLink } from "../../net/wire";
import { Words } from "../../ui/Words";

interface NewGameProps {
  like: Pick<GameInfo, "suits" | "layout">;
  class: string;
  children?: ComponentChildren;
}

/** Starts a practice game with the same suits and layout. */
export function NewGame({ like: { suits, layout }, class: look, children }: NewGameProps) {
  const label = useSignal(t`New game`);
  const asked = useSignal(false);
  const fault = useSignal("");

  async function start(): Promise<void> {
    if (asked.value) return;
    asked.value = true;
    const onWait = () => {
      label.value = t`Preparing a deal…`;
    };
    try {
      location.assign((await post<GameLink>("/api/games", { suits, layout }, { onWait })).url);
    } catch (error) {
      fault.value = messageOf(error);
    }
    label.value = t`New game`;
    asked.value = false;
  }

  return (
    <>
      <button type="button" class={look} aria-disabled={asked.value} onClick={start}>
        {children}
        <span aria-live="polite">
          <Words>{label.value}</Words>
        </span>
      </button>
      {fault.value && (
        <p class="sheet-fault" role="alert">
          <Words>{fault.value}</Words>
        </p>
      )}
    </>
  );
}
