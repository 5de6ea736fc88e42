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

/** The lines of a file in any encoding, even one that the reader turned down. */
export function roughLines(bytes: Uint8Array): string[] {
  try {
    return decodeText(bytes, "").split("\n");
  } catch {
    return fromBytes(bytes.filter((byte) => byte !== 0)).split(/[\r\n]+/);
  }
}

function numbered(line: string): { number: number; text: string } | undefined {
  const [, digits, text] = NUMBERED.exec(line.slice(0, 256).normalize("NFKC")) ?? [];
  return text === undefined ? undefined : { number: Number(digits), text: foldLine(text.trim(), "unicode").bytes };
}

/** What may be said of a file that failed as a listing: nothing, unless some line of it looks like BASIC. */
export function mistakesToShow(
  lines: readonly string[],
  diagnostics: readonly Diagnostic[],
): readonly Diagnostic[] | undefined {
  const sample = lines.flatMap((line) => numbered(line) ?? []).slice(0, SAMPLED_LINES);
  const looksLikeBasic = ({ number, text }: (typeof sample)[number]): boolean => {
    const { statements } = parseLine(text, firmwareOf(DEFAULT_TARGET));
    const isSound = statements.length > 0 && statements.every(({ kind }) => kind !== "unreadable");
    // A listing counts in tens, and a list in ones.
    const countsInTens = number % 10 === 0 && !sample.some((other) => other.number === number - 1);
    return isSound || STATEMENT_LIKE.test(text) || (countsInTens && KEYWORD_LIKE.test(text));
  };
  const basicLines = sample.filter(looksLikeBasic).length;
  if (basicLines === 0) return undefined;
  if (basicLines * 2 >= sample.length) return diagnostics;

  // Most of this file is something else, which a finding must not quote.
  const isAboutBasic = ({ place }: Diagnostic): boolean => {
    const line = place && numbered(place.lineText);
    return !place || (line !== undefined && looksLikeBasic(line));
  };
  const place = diagnostics.find((diagnostic) => !isAboutBasic(diagnostic))?.place;
  const shown = diagnostics.filter(isAboutBasic);
  if (!place) return shown;
  return [
    ...shown,
    { severity: "error", message: serverMessages["steps-in-listing"](), place: { ...place, lineText: "" } },
  ];
}

/** Whether TypeScript that does nothing is there for other files to import. */
export function isModule(lines: readonly string[]): boolean {
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  return has(/^\s*export\b/) && !has(/\b(function|const|let) main\b/);
}
