/** All that floats over the table without blocking it. */
import { useComputed } from "@preact/signals";
import type { Game } from "../game/game";
import { Icon } from "./Icon";
import { NoticeBoard } from "./NoticeBoard";
import { text } from "./text";

export function Overlay({ game, showEnd }: { game: Game; showEnd(): void }) {
  const status = useComputed(() => game.view.value?.status).value;
  const paused = useComputed(() => game.view.value?.paused).value;
  const canFinish = useComputed(() => game.ending.value !== null).value;
  const refusal = game.refusal.value;
  const over = status === "won" || status === "lost";
  return (
    <>
      <div class="game-banner" role="status">
        {!game.online.value && !refusal && !over && (
          <p>{status ? text.reconnecting : text.connecting}</p>
        )}
      </div>
      {refusal && (
        <div class="game-curtain" role="alert">
          <p>{refusal}</p>
          <a class="button primary" href="/">
            {text.home}
          </a>
        </div>
      )}
      {paused && !refusal && (
        <div class="game-curtain">
          <h2>{text.paused}</h2>
          <button type="button" class="button primary" onClick={() => game.togglePause()}>
            <Icon name="resume" /> {text.carryOn}
          </button>
        </div>
      )}
      <div class="game-foot">
        <NoticeBoard notices={game.notices} />
        {canFinish && (
          <button type="button" class="button primary" onClick={() => game.finish()}>
            <Icon name="finish" /> {text.finish}
          </button>
        )}
        {over && (
          <button type="button" class="button primary" onClick={showEnd}>
            {text.result}
          </button>
        )}
      </div>
      <div class="sr-only" role="status">
        {canFinish && text.canFinish}
      </div>
    </>
  );
}
