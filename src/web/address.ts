import { element } from "./dom.ts";
import { language, words } from "./words.ts";

/** The address of the list, or with `edit` of the playground. A language that was asked for is kept. */
export function pageAddress(query: Readonly<Record<string, string>> = {}): string {
  const lang = new URLSearchParams(location.search).get("lang");
  const search = String(new URLSearchParams({ ...(lang && { lang }), ...query })).replace(/=(?=&|$)/g, "");
  return location.pathname + (search && `?${search}`);
}

/** Leads to the same place in the other language. */
export function languageLink(query: Readonly<Record<string, string>> = {}): HTMLElement {
  const lang = language === "ja" ? "en" : "ja";
  return element("a", { href: pageAddress({ ...query, lang }), lang }, words.otherLanguage);
}
