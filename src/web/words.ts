import { pageWords } from "../diagnostics/catalogue/page.ts";
import type { Language, Phrases } from "../diagnostics/message.ts";

type Spoken<Page extends Phrases> = {
  readonly [Key in keyof Page]: Page[Key] extends (...values: infer Values) => unknown
    ? (...values: Values) => string
    : string;
};

/** `?lang=` decides, and otherwise the first of the browser's languages that we speak. */
function chooseLanguage(): Language {
  const wanted = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  return /^ja/i.test(wanted.find((tag) => /^(en|ja)\b/i.test(tag)) ?? "") ? "ja" : "en";
}

export const language: Language = chooseLanguage();

export function spoken<Page extends Phrases>(page: Page): Spoken<Page> {
  const entries = Object.entries(page).map(([key, phrase]) => [
    key,
    typeof phrase === "function" ? (...values: never[]) => phrase(...values)[language] : phrase[language],
  ]);
  return Object.fromEntries(entries);
}

export const words = spoken(pageWords);
