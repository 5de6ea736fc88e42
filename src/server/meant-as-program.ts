// Tells a program with a mistake, which the page shows, from a teacher's notes or a list of pupils, which it must not.
import { parseLine } from "../basic/parser.ts";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { fromBytes } from "../firmware/charset.ts";
import { DEFAULT_TARGET, firmwareOf } from "../firmware/firmware.ts";
import { decodeText } from "../listing/encoding.ts";
import { foldLine } from "../listing/fold.ts";

const SAMPLED_LINES = 200;
const NUMBERED = /^[\s>]*(\d{1,5}) ?(.{1,200})/;
/** As in PRNT "HI" and A=1+. */
const STATEMENT_LIKE = /^([a-z]+ ?"|[a-z] ?=|[A-Z]{2,}\()/i;
/** Unlike a name or a sentence, a mistyped keyword is all in one case. */
const KEYWORD_LIKE = /^([A-Z]{2,}|[a-z]{2,})(?![A-Za-z])/;
/** The unnumbered lines that belong to a program: a slot's heading, and data. */
const PROGRAM_COMMAND = /^(' slot \d+|NEW| *POKE[#\dA-F, ]+)$/;

/** The lines of a file in any encoding, even one that the reader turned down. */
export function roughLines(bytes: Uint8Array): string[] {
  try {
    return decodeText(bytes, "").split(/\r?\n/);
  } catch {
    return fromBytes(bytes.filter((byte) => byte !== 0)).split(/[\r\n]+/);
  }
}

function numbered(line: string): { number: number; text: string } | undefined {
  const [, digits, text] = NUMBERED.exec(line.slice(0, 256).normalize("NFKC")) ?? [];
  return text === undefined ? undefined : { number: Number(digits), text: foldLine(text.trim(), "unicode").bytes };
}

/** Whether a line is numbered and looks like BASIC, among the lines of its file. */
function basicTest(lines: readonly string[]): (line: string) => boolean {
  const numbers = new Set(lines.map((line) => numbered(line)?.number));
  return (line) => {
    const { number, text } = numbered(line) ?? {};
    if (number === undefined || text === undefined) return false;
    const { statements } = parseLine(text, firmwareOf(DEFAULT_TARGET));
    const isSound = statements.length > 0 && statements.every(({ kind }) => kind !== "unreadable");
    // A listing counts in tens, and a list in ones.
    const countsInTens = number % 10 === 0 && !numbers.has(number - 1);
    return isSound || STATEMENT_LIKE.test(text) || (countsInTens && KEYWORD_LIKE.test(text));
  };
}

/** What may be said of a file that failed as a listing: nothing, unless some line of it looks like BASIC. */
export function mistakesToShow(
  lines: readonly string[],
  diagnostics: readonly Diagnostic[],
): readonly Diagnostic[] | undefined {
  const sample = lines.filter(numbered).slice(0, SAMPLED_LINES);
  const looksLikeBasic = basicTest(sample);
  const basicLines = sample.filter(looksLikeBasic).length;
  if (basicLines === 0) return undefined;
  if (basicLines * 2 >= sample.length) return diagnostics;

  // Most of this file is something else, which a finding must not quote.
  const shown = diagnostics.filter(({ place }) => !place || looksLikeBasic(place.lineText));
  const place = diagnostics.find((diagnostic) => !shown.includes(diagnostic))?.place;
  if (!place) return shown;
  return [
    ...shown,
    { severity: "error", message: serverMessages["steps-in-listing"](), place: { ...place, lineText: "" } },
  ];
}

/** What a pupil may have of a listing that failed. Where notes may be numbered too, the findings that are shown tell which lines are not. */
export function linesToEdit(lines: readonly string[], shown?: readonly Diagnostic[]): string[] {
  const looksLikeBasic = basicTest(lines);
  const quoted = new Set(shown?.map(({ place }) => numbered(place?.lineText ?? "")?.text));
  return lines.filter((line) => {
    const text = numbered(line)?.text;
    return text === undefined ? PROGRAM_COMMAND.test(line) : !shown || quoted.has(text) || looksLikeBasic(line);
  });
}

/** Whether TypeScript that does nothing is there for other files to import. */
export function isModule(lines: readonly string[]): boolean {
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  return has(/^\s*export\b/) && !has(/\b(function|const|let) main\b/);
}
