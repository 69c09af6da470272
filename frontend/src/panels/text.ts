import { catalogue, counted } from "../i18n";
import { formatDay } from "../i18n/format";
import type { GameInfo } from "../net/wire";

export const text = catalogue({
  en: {
    kinds: { practice: "Practice", daily: "Daily deal", race: "Race" },
    suits: (count: number) => counted(count, "suit", "suits"),
    assisted: "assisted",
    time: "Time",
    moves: "Moves",
    par: "Par",
    difficulty: "Difficulty",
    tools: {
      undo: "Undo",
      redo: "Redo",
      hint: "Hint",
      coach: "Coach",
      pause: "Pause",
      resume: "Resume",
      menu: "Menu",
    },
    home: "Home",
    close: "Close",
    options: "Options",
    keys: "Keys",
    rules: "Rules",
    newGame: "New game",
    preparing: "Preparing a deal…",
    connecting: "Connecting…",
    reconnecting: "Reconnecting… Play on: your moves will follow.",
    paused: "Paused",
    carryOn: "Carry on",
    finish: "Finish",
    canFinish: "Only obvious moves are left: Finish plays them for you.",
    result: "Result",
    keepPlaying: "Keep playing",
    confirm: {
      assist: {
        title: "Take a hint?",
        why: "A hint marks your result as assisted, which keeps it off the main leaderboard.",
        yes: "Take the hint",
      },
      restart: {
        title: "Restart this deal?",
        why: "The cards go back to the start, and that cannot be undone. The clock and the move count carry on.",
        yes: "Restart",
      },
      resign: {
        title: "Give up?",
        why: "This is your one ranked attempt at this deal. It will count as a loss.",
        yes: "Give up",
      },
    },
    coachSees: "Unlike a hint, the coach sees the hidden cards too.",
    coachExplains: {
      winnable: "Looks for a win from this position.",
      next: "The next move of a line that wins.",
      rewind: "Undoes to the last position known to be winnable.",
    },
  },
  it: {
    kinds: { practice: "Allenamento", daily: "Smazzata del giorno", race: "Gara" },
    suits: (count) => counted(count, "seme", "semi"),
    assisted: "con aiuto",
    time: "Tempo",
    moves: "Mosse",
    par: "Par",
    difficulty: "Difficoltà",
    tools: {
      undo: "Annulla",
      redo: "Ripeti",
      hint: "Suggerimento",
      coach: "Allenatore",
      pause: "Pausa",
      resume: "Riprendi",
      menu: "Menu",
    },
    home: "Pagina iniziale",
    close: "Chiudi",
    options: "Opzioni",
    keys: "Tasti",
    rules: "Regole",
    newGame: "Nuova partita",
    preparing: "Preparo una smazzata…",
    connecting: "Connessione…",
    reconnecting: "Riconnessione… Gioca pure: le mosse non si perdono.",
    paused: "In pausa",
    carryOn: "Continua",
    finish: "Concludi",
    canFinish: "Restano solo mosse ovvie: Concludi le gioca per te.",
    result: "Risultato",
    keepPlaying: "Continua a giocare",
    confirm: {
      assist: {
        title: "Vuoi un suggerimento?",
        why: "Con un suggerimento il risultato è segnato «con aiuto» e resta fuori dalla classifica principale.",
        yes: "Suggerisci",
      },
      restart: {
        title: "Ricominciare la smazzata?",
        why: "Le carte tornano all’inizio e non si può annullare. Il tempo e il conto delle mosse proseguono.",
        yes: "Ricomincia",
      },
      resign: {
        title: "Abbandonare?",
        why: "È il tuo unico tentativo valido per questa smazzata. Conterà come una sconfitta.",
        yes: "Abbandona",
      },
    },
    coachSees: "A differenza di un suggerimento, l’allenatore vede anche le carte nascoste.",
    coachExplains: {
      winnable: "Cerca una vittoria da questa posizione.",
      next: "La prossima mossa di una sequenza che vince.",
      rewind: "Annulla fino all’ultima posizione da cui si sa vincere.",
    },
  },
});

/** "2 suits · 14 March · assisted" */
export function gameSubtitle({ suits, day, assisted, kind }: GameInfo): string {
  const parts = [
    text.suits(suits),
    day && formatDay(day),
    assisted && kind === "daily" && text.assisted,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** What the solver knows about the deal, if anything. */
export function dealFacts({ par, difficulty }: GameInfo): string[] {
  return [
    par !== null && `${text.par} ${par}`,
    difficulty !== null && `${text.difficulty} ${difficulty}/5`,
  ].filter((fact) => fact !== false);
}
