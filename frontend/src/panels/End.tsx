/** The end screen: the result, where it stands, and what to do next. */
import { signal, useSignal } from "@preact/signals";
import type { Game } from "../game/game";
import { me } from "../game/preferences";
import { catalogue, counted } from "../i18n";
import { formatTime } from "../i18n/format";
import type { Result } from "../net/wire";
import { Dialog } from "./Dialog";
import { NameForm } from "./NameForm";
import { NewGame } from "./NewGame";
import { dealFacts, gameSubtitle, text as panelText } from "./text";

const text = catalogue({
  en: {
    won: "You won!",
    lost: "Game over",
    runs: "Full runs",
    undos: "Undos",
    rank: (rank: number, of: number) => `Number ${rank} of ${of} on the leaderboard`,
    streak: (days: number) => `Streak: ${counted(days, "day", "days")}`,
    assisted: "Assisted: you took a hint, so this result is off the main leaderboard.",
    verdicts: {
      held: "This win was faster than a hand can play, so it is kept off the leaderboards until a moderator has reviewed it.",
      void: "A moderator has voided this result.",
      late: "The day had closed before you won, so this result is not on the leaderboard.",
    },
    board: "Leaderboard",
    review: "Review",
    share: "Share",
    challenge: "Challenge a friend",
    copied: "Copied: paste it anywhere.",
    copyThis: "Copy this",
  },
  it: {
    won: "Hai vinto!",
    lost: "Partita finita",
    runs: "Scale complete",
    undos: "Annullate",
    rank: (rank, of) => `${rank}º posto su ${of} in classifica`,
    streak: (days) => `Serie: ${counted(days, "giorno", "giorni")}`,
    assisted: "Con aiuto: hai usato un suggerimento, quindi sei fuori dalla classifica principale.",
    verdicts: {
      held: "Questa vittoria è più veloce di quanto possa giocare una mano: resta fuori dalle classifiche finché un moderatore non l’avrà esaminata.",
      void: "Un moderatore ha invalidato questo risultato.",
      late: "La giornata si era chiusa prima della tua vittoria, quindi il risultato non è in classifica.",
    },
    board: "Classifica",
    review: "Rivedi",
    share: "Condividi",
    challenge: "Sfida un amico",
    copied: "Copiato: incollalo dove vuoi.",
    copyThis: "Copia questo testo",
  },
});

/** A sentence that the page adds to the result, such as how it compares with a ghost. */
export const endRemark = signal("");

export function End({ game, onClose }: { game: Game; onClose(): void }) {
  const info = game.info.value;
  const { result, board_url } = info;
  const view = game.view.value;
  if (!view) return null;
  const won = view.status === "won";
  const details = [...dealFacts(info), result?.streak && text.streak(result.streak)].filter(
    Boolean,
  );
  const figure = (label: string, value: string | number) => (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );

  return (
    <Dialog title={won ? text.won : text.lost} onClose={onClose} class="end wide">
      <div class="sheet-columns">
        <div>
          <p class="sheet-note">{`${panelText.kinds[info.kind]} · ${gameSubtitle(info)}`}</p>
          <dl class="end-figures">
            {figure(panelText.time, formatTime(view.elapsed_ms, { tenths: won }))}
            {figure(panelText.moves, view.moves)}
            {won ? result && figure(text.undos, result.undos) : figure(text.runs, `${view.runs}/8`)}
          </dl>
          {details.length > 0 && <p class="sheet-note">{details.join(" · ")}</p>}
          {endRemark.value && <p class="end-rank">{endRemark}</p>}
          {result?.rank && <p class="end-rank">{text.rank(result.rank, result.out_of ?? 1)}</p>}
          {result?.verdict && <p class="end-remark">{text.verdicts[result.verdict]}</p>}
          {won && info.assisted && info.kind === "daily" && (
            <p class="end-remark">{text.assisted}</p>
          )}
        </div>
        <div>
          {won && me.value.guest && <NameForm />}
          <div class="sheet-buttons grid">
            {board_url && (
              <a class="button primary" href={board_url}>
                {text.board}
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
        {text.review}
      </a>
      <button type="button" class="button" onClick={() => share(result.share)}>
        {text.share}
      </button>
      <button type="button" class="button" onClick={() => share(challenge)}>
        {text.challenge}
      </button>
      <p class="sheet-note" role="status">
        {copied.value && text.copied}
      </p>
      {byHand.value && (
        <textarea
          readOnly
          aria-label={text.copyThis}
          value={byHand.value}
          ref={(area) => area?.select()}
        />
      )}
    </>
  );
}
