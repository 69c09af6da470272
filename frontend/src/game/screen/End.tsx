/** The end screen: the result, where it stands, and what to do next. */

import { plural, t } from "@lingui/core/macro";
import { signal, useSignal } from "@preact/signals";
import { formatTime } from "../../i18n/format";
import type { GameInfo, Result } from "../../net/wire";
import { Dialog } from "../../ui/Dialog";
import { Words } from "../../ui/Words";
import { dealFacts, gameSubtitle } from "../facts";
import type { Game } from "../game";
import { me } from "../preferences";
import { NameForm } from "./NameForm";
import { NewGame } from "./NewGame";

const VERDICTS = {
  held: t`This win was faster than a hand can play, or the server’s clock changed while you played. It is kept off the leaderboards until a moderator has reviewed it.`,
  void: t`A moderator has voided this result, so it is off the leaderboards.`,
  late: t`The day had closed before you won, so this result is not on the leaderboard.`,
};

/** An assisted win is ranked among all wins, on a board of its own. */
function rankInWords({ assisted, result }: GameInfo): string | false {
  if (!result?.rank) return false;
  const { rank } = result;
  const total = result.out_of ?? 1;
  return assisted
    ? t`Number ${rank} of ${total} on the “With hints” leaderboard`
    : t`Number ${rank} of ${total} on the leaderboard`;
}

/** All that sets the result apart from a plain one. */
function remarks({ assisted, result }: GameInfo, won: boolean): string[] {
  return [
    result?.verdict && VERDICTS[result.verdict],
    won &&
      result?.displaced &&
      t`You played this deal both as a guest and with your account. The earlier attempt is the one that counts, so this win is not ranked.`,
    won &&
      assisted &&
      (result?.rank
        ? t`Assisted: you took a hint, so this result is off the main leaderboard.`
        : t`Assisted: you had help from a hint or the coach.`),
  ].filter((remark): remark is string => Boolean(remark));
}

/** A sentence that the page adds to the result, such as how it compares with a ghost. */
export const endRemark = signal("");

export function End({ game, onClose }: { game: Game; onClose(): void }) {
  const info = game.info.value;
  const { result, board_url } = info;
  const view = game.view.value;
  if (!view) return null;
  const won = view.status === "won";
  const details = [
    ...dealFacts(info),
    result?.streak &&
      t`Streak: ${plural({ days: result.streak }, { one: "# day", other: "# days" })}`,
  ].filter(Boolean);
  const figure = (label: string, value: string | number) => (
    <div>
      <dt>{label}</dt>
      <dd translate={false}>{value}</dd>
    </div>
  );

  return (
    <Dialog title={won ? t`You won!` : t`Game over`} onClose={onClose} class="end wide">
      <div class="sheet-columns">
        <div>
          <p class="sheet-note">{`${info.title} · ${gameSubtitle(info)}`}</p>
          <dl class="end-figures">
            {figure(t`Time`, formatTime(view.elapsed_ms, { tenths: won }))}
            {figure(t`Moves`, view.moves)}
            {won
              ? result && figure(t`Undos`, result.undos)
              : figure(t`Full runs`, `${view.runs}/${view.goal}`)}
          </dl>
          {details.length > 0 && <p class="sheet-note">{details.join(" · ")}</p>}
          {[endRemark.value, rankInWords(info)].map(
            (words) =>
              words && (
                <p key={words} class="end-rank">
                  {words}
                </p>
              ),
          )}
          {remarks(info, won).map((words) => (
            <p key={words} class="end-remark">
              {words}
            </p>
          ))}
        </div>
        <div>
          {won && me.value.guest && <NameForm />}
          <div class="sheet-buttons grid">
            {board_url && (
              <a class="button primary" href={board_url}>
                {t`Leaderboard`}
              </a>
            )}
            <NewGame like={info} class={board_url ? "button" : "button primary"} />
            {result && <Sharing result={result} />}
          </div>
        </div>
      </div>
    </Dialog>
  );
}

function Sharing({ result }: { result: Result }) {
  const copied = useSignal(false);
  const byHand = useSignal("");

  async function share(words: string): Promise<void> {
    try {
      if (navigator.share && matchMedia("(pointer: coarse)").matches) {
        await navigator.share({ text: words });
      } else {
        await navigator.clipboard.writeText(words);
        copied.value = true;
      }
    } catch (error) {
      // Over plain HTTP, as on a home network, a page has neither of the two.
      if ((error as Error).name !== "AbortError") byHand.value = words;
    }
  }

  const challenge = new URL(result.challenge_url, location.href).href;
  return (
    <>
      <a class="button" href={result.replay_url}>
        {t`Review`}
      </a>
      <button type="button" class="button" onClick={() => share(result.share)}>
        {t`Share`}
      </button>
      <button type="button" class="button" onClick={() => share(challenge)}>
        {t`Challenge a friend`}
      </button>
      <p class="sheet-note" role="status">
        <Words>{copied.value && t`Copied: paste it anywhere.`}</Words>
      </p>
      {byHand.value && (
        <textarea
          readOnly
          aria-label={t`Copy this`}
          value={byHand.value}
          ref={(area) => area?.select()}
        />
      )}
    </>
  );
}
