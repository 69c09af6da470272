import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { catalogue } from "../i18n";
import { Dialog } from "./Dialog";
import { text as panelText } from "./text";

const text = catalogue({
  en: {
    enter: "Enter",
    digits:
      "Pick a pile, then its target. 0 is pile 10. The same digit twice finds the best place.",
    across: "Go from pile to pile",
    choose: "Pick up, or put down",
    along: "Hold more or fewer cards, for a space",
    cancel: "Put the cards back",
    letters: {
      KeyD: "Deal a row",
      KeyU: "Undo",
      KeyR: "Redo",
      KeyH: "Hint",
      KeyG: "Play the hint",
      KeyC: "Coach",
      KeyF: "Finish",
      KeyP: "Pause",
      KeyO: "Options",
      KeyN: "Menu",
    },
  },
  it: {
    enter: "Invio",
    digits:
      "Scegli una colonna, poi la destinazione. 0 è la colonna 10. La stessa cifra due volte trova il posto migliore.",
    across: "Passa da una colonna all’altra",
    choose: "Prendi o posa le carte",
    along: "Prendi più o meno carte, per uno spazio",
    cancel: "Rimetti le carte a posto",
    letters: {
      KeyD: "Distribuisci",
      KeyU: "Annulla",
      KeyR: "Ripeti",
      KeyH: "Suggerimento",
      KeyG: "Gioca il suggerimento",
      KeyC: "Allenatore",
      KeyF: "Concludi",
      KeyP: "Pausa",
      KeyO: "Opzioni",
      KeyN: "Menu",
    },
  },
});

/** Only some browsers can say what is printed on a key. */
type WithKeyboard = { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };

export function Keys({ onClose }: { onClose(): void }) {
  const printed = useSignal<ReadonlyMap<string, string>>(new Map());
  useEffect(() => {
    (navigator as WithKeyboard).keyboard?.getLayoutMap().then(
      (layout) => {
        printed.value = layout;
      },
      () => "the US names will do",
    );
  }, [printed]);

  const row = (keys: string[], meaning: string) => (
    <div key={meaning}>
      <dt>
        {keys.map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </dt>
      <dd>{meaning}</dd>
    </div>
  );
  return (
    <Dialog title={panelText.keys} onClose={onClose} class="wide">
      <dl class="key-list moving">
        {row(["1 … 0"], text.digits)}
        {row(["←", "→"], text.across)}
        {row([text.enter], text.choose)}
        {row(["↑", "↓"], text.along)}
        {row(["Esc"], text.cancel)}
      </dl>
      <dl class="key-list letters">
        {Object.entries(text.letters).map(([code, meaning]) =>
          row([(printed.value.get(code) ?? code.slice(-1)).toUpperCase()], meaning),
        )}
      </dl>
    </Dialog>
  );
}
