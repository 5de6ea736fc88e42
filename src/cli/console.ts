import { styleText } from "node:util";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Language, Text } from "../diagnostics/message.ts";
import { type Painter, renderDiagnostic, type Style } from "../diagnostics/render.ts";

/** Read before the arguments are parsed, because the help is written in it. */
function chooseLanguage(argv: readonly string[], env: NodeJS.ProcessEnv): Language {
  const flag = argv.findLastIndex((argument) => /^--lang(=|$)/.test(argument));
  const asked = flag < 0 ? undefined : (argv[flag]?.split("=")[1] ?? argv[flag + 1]);
  const systemLocale = (): string =>
    process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "en";
  return (asked || env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale()).startsWith("ja") ? "ja" : "en";
}

export const language: Language = chooseLanguage(process.argv, process.env);

export function say(text: Text): string {
  return text[language];
}

const COLOURS: Record<Style, Parameters<typeof styleText>[0]> = {
  error: "red",
  warning: "yellow",
  note: "cyan",
  good: "green",
  strong: "bold",
  faint: "dim",
};

/** Colours only on a terminal, and never under NO_COLOR. */
export function hasColours(stream: { readonly isTTY?: boolean }): boolean {
  return Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

export function painterFor(stream: { readonly isTTY?: boolean }): Painter {
  const colours = hasColours(stream);
  return (style, text) => (colours && text ? styleText(COLOURS[style], text, { validateStream: false }) : text);
}

/** A result, on stdout. */
export function printResult(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  // JSON leaves DEL and the C1 controls bare, and a terminal acts on them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  printResult(JSON.stringify(value).replace(/[\x7f-\x9f]/g, escaped));
}

/** Progress or a remark, on stderr. */
export function printNotice(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const paint = painterFor(process.stderr);
  for (const diagnostic of diagnostics) printNotice(renderDiagnostic(diagnostic, language, paint));
}
