import { catalogue } from "../i18n";

export const text = catalogue({
  en: {
    step: (step: number, of: number) => `Step ${step} of ${of}`,
    lessons: {
      build: "A card goes on one that is a rank higher. Tap the 8♠ to put it on the 9♠.",
      run: "The card under it turned up. Cards of one suit, in order, are a run and move together: drag the 7♠ to the 8♠.",
      anySuit: "Any suit will do to build on. Put the 2♠ on the 3♥, to free the 4♠.",
      empty: "Now move the 4♠ to the 5♠. Its pile becomes a space.",
      space: "A space takes anything, and is the only place for a King. Move the K♥ there.",
      deal: "With every space filled, you may deal a row. Tap the stock.",
      fullRun: "Take the 2♠ and its Ace to the 3♠. A run from King to Ace leaves the table.",
      alone: "Eight full runs win, and you have seven. Gather the hearts, or press Finish.",
      won: "You won, and that is all of Spider. One suit is the gentlest start.",
    },
    done: "Well played",
    notNow: "That move is allowed, but try the marked one first.",
    byKeys: (from: number, to: number) => `Keys: ${from}, then ${to}.`,
    dealByKey: "Key: D.",
  },
  it: {
    step: (step, of) => `Passo ${step} di ${of}`,
    lessons: {
      build: "Una carta va su quella di un valore più alto. Tocca l’8♠ per metterlo sul 9♠.",
      run: "La carta sotto si è scoperta. Carte in ordine dello stesso seme sono una scala e si spostano insieme: trascina il 7♠ sull’8♠.",
      anySuit: "Puoi appoggiarti a qualunque seme. Metti il 2♠ sul 3♥ per liberare il 4♠.",
      empty: "Ora sposta il 4♠ sul 5♠. La sua colonna diventa uno spazio.",
      space: "Uno spazio accoglie tutto, ed è l’unico posto per un re. Spostaci il K♥.",
      deal: "Quando non ci sono spazi puoi distribuire una fila. Tocca il mazzo.",
      fullRun: "Porta il 2♠ e il suo asso sul 3♠. Una scala dal re all’asso lascia il tavolo.",
      alone:
        "Si vince con otto scale complete, e ne hai sette. Riunisci i cuori, o premi Concludi.",
      won: "Hai vinto, e Spider è tutto qui. Con un seme si comincia con calma.",
    },
    done: "Ben giocato",
    notNow: "La mossa è permessa, ma prova prima quella indicata.",
    byKeys: (from, to) => `Tasti: ${from}, poi ${to}.`,
    dealByKey: "Tasto: D.",
  },
});
