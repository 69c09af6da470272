import { useSignal } from "@preact/signals";
import { changePreferences, preferences } from "../game/preferences";
import { catalogue, type Language, language } from "../i18n";
import { messageOf, post } from "../net/api";
import type { Preferences } from "../net/wire";
import { Dialog } from "./Dialog";
import { text as panelText } from "./text";

const text = catalogue({
  en: {
    switches: {
      four_colour: "Four-colour deck",
      large_indices: "Large indices",
      left_handed: "Stock on the left",
      dim: "Dim cards that cannot move",
      sound: "Sound",
    },
    speed: "Animation",
    speeds: { slow: "Slow", normal: "Normal", fast: "Fast", off: "Off" },
    theme: "Theme",
    themes: { auto: "Automatic", light: "Light", dark: "Dark" },
    language: "Language",
  },
  it: {
    switches: {
      four_colour: "Carte a quattro colori",
      large_indices: "Indici grandi",
      left_handed: "Mazzo a sinistra",
      dim: "Oscura le carte bloccate",
      sound: "Suoni",
    },
    speed: "Animazioni",
    speeds: { slow: "Lente", normal: "Normali", fast: "Veloci", off: "Nessuna" },
    theme: "Tema",
    themes: { auto: "Automatico", light: "Chiaro", dark: "Scuro" },
    language: "Lingua",
  },
});

const LANGUAGES: Record<Language, string> = { en: "English", it: "Italiano" };

export function Options({ onClose }: { onClose(): void }) {
  const chosen = { dim: true, speed: "normal", theme: "auto", ...preferences.value } as const;
  const fault = useSignal("");
  const report = (error: unknown) => {
    fault.value = messageOf(error);
  };
  const change = (part: Preferences) => {
    fault.value = "";
    changePreferences(part).catch(report);
  };
  const speak = (language: Language) =>
    post("/api/me/language", { language }).then(() => location.reload(), report);

  return (
    <Dialog title={panelText.options} onClose={onClose} class="wide">
      <div class="sheet-columns">
        <div>
          {entries(text.switches).map(([name, label]) => (
            <label key={name} class="switch-row">
              {label}
              <input
                type="checkbox"
                checked={chosen[name] ?? false}
                onChange={(event) => change({ [name]: event.currentTarget.checked })}
              />
            </label>
          ))}
        </div>
        <div>
          <Choice
            legend={text.speed}
            labels={text.speeds}
            value={chosen.speed}
            choose={(speed) => change({ speed })}
          />
          <Choice
            legend={text.theme}
            labels={text.themes}
            value={chosen.theme}
            choose={(theme) => change({ theme })}
          />
          <Choice legend={text.language} labels={LANGUAGES} value={language} choose={speak} />
        </div>
      </div>
      <p class="sheet-fault" role="alert">
        {fault}
      </p>
    </Dialog>
  );
}

interface ChoiceProps<Value extends string> {
  legend: string;
  labels: Record<Value, string>;
  value: NoInfer<Value>;
  choose(value: Value): void;
}

function Choice<Value extends string>({ legend, labels, value, choose }: ChoiceProps<Value>) {
  return (
    <fieldset class="segments">
      <legend>{legend}</legend>
      <div>
        {entries(labels).map(([option, label]) => (
          <label key={option}>
            <input
              type="radio"
              name={legend}
              checked={option === value}
              onChange={() => choose(option)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function entries<Key extends string>(labels: Record<Key, string>): [Key, string][] {
  return Object.entries(labels) as [Key, string][];
}
