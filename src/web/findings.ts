import { diagnosticsOf } from "../assist/failures.ts";
import { PAGE_ADVICE, pageMessages } from "../diagnostics/catalogue/page.ts";
import { type Diagnostic, type Place, programFailure } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import { element } from "./dom.ts";
import { language, words } from "./words.ts";

/** Characters of a long line shown on each side of the mark. */
const CONTEXT = 80;
const SENTENCE_END = /(?<=\. |。|\n)/;
const FLAG = /(?<![\w)-])--[a-z]{2}/;

function excerpt({ lineText, column, length }: Place): HTMLElement {
  const start = column - 1;
  const end = start + Math.min(length, CONTEXT);
  const before = lineText.slice(Math.max(0, start - CONTEXT), start).trimStart();
  const mark = element("mark", {}, lineText.slice(start, end) || " ");
  return element("pre", { translate: "no" }, before, mark, lineText.slice(end, end + CONTEXT));
}

/** Nobody can give a page a flag. */
function adviceFor({ id, advice }: Message): string {
  const sentences = (PAGE_ADVICE[id] ?? advice)?.[language].split(SENTENCE_END) ?? [];
  return sentences.filter((sentence) => !FLAG.test(sentence)).join("");
}

/** The reader names encodings as its flag spells them. What follows the colon is the user's own text. */
function textFor({ id, text }: Message): string {
  if (!id.endsWith("-encoding")) return text[language];
  const names: Record<string, string> = { raw: words.rawEncoding, shift_jis: "Shift_JIS" };
  return text[language].replace(
    /(?<!: .*)\b(raw|shift_jis|euc-jp|utf-\w+)\b/g,
    (name) => names[name] ?? name.toUpperCase(),
  );
}

function finding({ severity, message, place, basicLine }: Diagnostic): HTMLElement {
  const where = basicLine === undefined ? place && `${place.file}:${place.line}` : words.line(basicLine);
  const advice = adviceFor(message);
  return element(
    "li",
    { class: severity, "data-id": message.id },
    element("p", {}, element("strong", {}, words[severity]), " ", element("small", {}, where)),
    element("p", {}, textFor(message)),
    place && place.lineText !== "" && excerpt(place),
    advice !== "" && element("p", { class: "advice" }, advice),
  );
}

export function findingsList(diagnostics: readonly Diagnostic[]): HTMLElement {
  return element("ul", { class: "findings" }, ...diagnostics.map(finding));
}

export function failureView(error: unknown): HTMLElement {
  return findingsList(diagnosticsOf(error));
}

export function failWith(id: keyof typeof pageMessages): never {
  throw programFailure(pageMessages[id]());
}
