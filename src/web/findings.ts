import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import { element } from "./dom.ts";
import { language, words } from "./words.ts";

/** Characters of a long line shown on each side of the mark. */
const CONTEXT = 80;

function excerpt({ lineText, column, length }: Place): HTMLElement {
  const start = column - 1;
  const end = start + Math.min(length, CONTEXT);
  const before = lineText.slice(Math.max(0, start - CONTEXT), start).trimStart();
  const mark = element("mark", {}, lineText.slice(start, end) || " ");
  return element("pre", { translate: "no" }, before, mark, lineText.slice(end, end + CONTEXT));
}

function finding({ severity, message, place, basicLine }: Diagnostic): HTMLElement {
  const where = basicLine === undefined ? place && `${place.file}:${place.line}` : words.line(basicLine);
  return element(
    "li",
    { class: severity },
    element(
      "p",
      {},
      element("strong", {}, words.severities[severity]),
      " ",
      element("small", {}, where && `${where} · `, message.id),
    ),
    element("p", {}, message.text[language]),
    place && place.lineText !== "" && excerpt(place),
    message.advice && element("p", { class: "advice" }, message.advice[language]),
  );
}

export function findingsList(diagnostics: readonly Diagnostic[]): HTMLElement {
  return element("ul", { class: "findings" }, ...diagnostics.map(finding));
}
