import { existsSync } from "node:fs";
import { Failure } from "../../diagnostics/diagnostic.ts";
import type { Language } from "../../diagnostics/message.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import { readInput } from "../../host/files.ts";
import { helpFileOf, readHelp } from "../../listing/help.ts";
import { bundledPath } from "../../source/bundled.ts";
import { printDiagnostics } from "../console.ts";

/** What the board's screen leaves of an 80-column terminal. */
const PANEL_WIDTH = 14;
/** A word, a number with its counter, or a Japanese character, with the marks that may not begin a row. */
const UNBREAKABLE = /(?:\d+ (?=[^ -~]).|[!-~ｦ-ﾟ]+|.)[。、ーっゃゅょッャュョ]*/gu;

function wrap(text: string): string[] {
  const rows = [""];
  for (const piece of text.match(UNBREAKABLE) ?? []) {
    const longer = rows.at(-1) + piece;
    if (displayWidth(longer.trimEnd()) <= PANEL_WIDTH) rows[rows.length - 1] = longer;
    else rows.push(piece);
  }
  return rows.map((row) => row.trim());
}

/** The start of the help beside a source, in rows for the side panel. A program runs without help that cannot be read. */
export function hintsFor(source: string, language: Language): string | undefined {
  const file = helpFileOf(bundledPath(source) ?? source);
  if (!existsSync(file)) return undefined;
  try {
    const { brief } = readHelp(readInput(file), file)[language];
    const paragraphs = brief.replace(/`|\*\*/g, "").split(/\n+[-*] +|\n\n+/);
    return paragraphs.flatMap((text) => wrap(printable(text.replaceAll("\n", " ")))).join("\n");
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    printDiagnostics(error.diagnostics.map((diagnostic) => ({ ...diagnostic, severity: "warning" })));
    return undefined;
  }
}
