export type Language = "en" | "it";

/** The server chooses the language and writes it into `<html lang>`. */
export const language: Language = globalThis.document?.documentElement.lang.startsWith("it")
  ? "it"
  : "en";

/**
 * One feature's texts in the page's language. A text with blanks is a function. The Italian must
 * have the very shape of the English, so a missing translation is a type error.
 */
export function catalogue<Texts>(texts: { en: Texts; it: NoInfer<Texts> }): Texts {
  return texts[language];
}

/** "1 move", "2 moves": both languages use the singular for one alone. */
export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}
