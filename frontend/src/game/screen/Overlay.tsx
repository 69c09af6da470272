/** All that floats over the table without blocking it. */

import { t } from "@lingui/core/macro";
import { useComputed } from "@preact/signals";
import { Icon } from "../../ui/Icon";
import type { Game } from "../game";
import { NoticeBoard } from "./NoticeBoard";

function whileCutOff(game: Game): string {
  if (!game.view.value) return t`Connecting…`;
  if (game.outOfTime) return t`Time is up. Reconnecting for the result…`;
  return t`Reconnecting… Play on: your moves will follow.`;
}

export function Overlay({ game, showEnd }: { game: Game; showEnd(): void }) {
  const status = useComputed(() => game.view.value?.status).value;
  const paused = useComputed(() => game.view.value?.paused).value;
  const canFinish = useComputed(() => game.ending.value !== null).value;
  const refusal = game.refusal.value;
  const over = status === "won" || status === "lost";
  const banner = !game.online.value && !refusal && !over && whileCutOff(game);
  return (
    <>
      <div class="game-banner" role="status">
        {banner && <p key={banner}>{banner}</p>}
      </div>
      {refusal && (
        <div class="game-curtain" role="alert">
          <p>{refusal}</p>
          <a class="button primary" href="/">
            {t`Home`}
          </a>
        </div>
      )}
      {paused && !refusal && (
        <div class="game-curtain">
          <h2>{t`Paused`}</h2>
          <button type="button" class="button primary" onClick={() => game.togglePause()}>
            <Icon name="resume" /> {t`Carry on`}
          </button>
        </div>
      )}
      <div class="game-foot">
        <NoticeBoard notices={game.notices} />
        {canFinish && (
          <button type="button" class="button primary" onClick={() => game.finish()}>
            <Icon name="finish" /> {t`Finish`}
          </button>
        )}
        {over && (
          <button type="button" class="button primary" onClick={showEnd}>
            {t`Result`}
          </button>
        )}
      </div>
      <div class="sr-only" role="status">
        {canFinish && t`Only obvious moves are left: Finish plays them for you.`}
      </div>
    </>
  );
}
