import { eastAsianWidth } from "get-east-asian-width";
import { diagnosticWords } from "./catalogue/common.ts";
import type { Diagnostic, Place, Severity } from "./diagnostic.ts";
import type { Language } from "./message.ts";

export type Style = Severity | "strong" | "faint" | "good";
export type Painter = (style: Style, text: string) => string;

/** Characters of a long line shown on each side of the caret. */
const FRAME_CONTEXT = 60;

/** Replaces what a terminal would act on, keeping the length, so that users' text stays text. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (control) => (control === "\t" ? " " : "\ufffd"));
}

/** Terminal columns. */
export function displayWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    if (!/[\p{Mn}\p{Cf}]/u.test(character)) width += eastAsianWidth(character.codePointAt(0) as number);
  }
  return width;
}

function codeFrame({ line, column, length, lineText }: Place, severity: Severity, paint: Painter): string[] {
  const start = column - 1;
  const piece = (from: number, to?: number): string[] => [...printable(lineText.slice(from, to))];
  const lead = piece(0, start);
  const rest = piece(start);
  const before = lead.length > FRAME_CONTEXT ? `...${lead.slice(-FRAME_CONTEXT).join("")}` : lead.join("");
  const after = rest.length > FRAME_CONTEXT ? `${rest.slice(0, FRAME_CONTEXT).join("")}...` : rest.join("");
  const marked = piece(start, start + length).slice(0, FRAME_CONTEXT);
  const carets = "^".repeat(Math.max(1, displayWidth(marked.join(""))));
  const gutter = " ".repeat(String(line).length);
  return [
    `  ${paint("faint", `${line} |`)} ${before}${after}`,
    `  ${paint("faint", `${gutter} |`)} ${" ".repeat(displayWidth(before))}${paint(severity, carets)}`,
  ];
}

/** The place, the message, a code frame and the advice, as lines for a terminal. */
export function renderDiagnostic(diagnostic: Diagnostic, language: Language, paint: Painter = (_, t) => t): string {
  const { severity, message, place, basicLine } = diagnostic;
  const where = place ? `${printable(place.file)}:${place.line}:${place.column}: ` : "";
  const inLine = basicLine === undefined ? "" : diagnosticWords.inLine(basicLine)[language];
  const heading = `${paint("strong", where)}${paint(severity, diagnosticWords[severity][language])}`;
  return [
    `${heading}: ${inLine}${printable(message.text[language])} ${paint("faint", `[${message.id}]`)}`,
    ...(place?.lineText ? codeFrame(place, severity, paint) : []),
    ...(message.advice?.[language].split("\n") ?? []).map((line) => `  ${printable(line)}`),
  ].join("\n");
}
