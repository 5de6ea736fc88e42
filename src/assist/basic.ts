/** The assistant for listings. It needs no `Host`, so a page can use it without loading TypeScript. */
import { buildFlow, isAnalysable, MAX_ANALYSED_LINE } from "../analysis/flow.ts";
import { SYNONYMS } from "../basic/dictionary.ts";
import { parseLine, parseProgram } from "../basic/parser.ts";
import { lineCost } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { BASIC_WORDS } from "../diagnostics/catalogue/basic-words.ts";
import { editorWords } from "../diagnostics/catalogue/editor.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { type Firmware, firstRelease, MAIN_LINE, OLDEST_FIRMWARE } from "../firmware/firmware.ts";
import { ALL_WORDS } from "../firmware/words.ts";
import { fixFile } from "../lint/fix.ts";
import { lint } from "../lint/lint.ts";
import { lineStarts } from "../listing/patch.ts";
import { type Listing, readListing, requireDataFits } from "../listing/read.ts";
import { type NumberedRow, OUTSIDE, placeIn, toRow } from "../listing/rows.ts";
import type { Assistant, Completion, Draft, Help, Report } from "./assistant.ts";
import { attempt, spanFinder, toFindings } from "./findings.ts";

const bytesOf = ({ text }: Draft): Uint8Array => new TextEncoder().encode(text);

/** Throws a Failure if the draft holds no listing. */
export function readDraft(draft: Draft): { listing: Listing; target: Firmware } {
  const target = requireFirmware(draft.target);
  const listing = readListing(bytesOf(draft), { file: draft.file, encoding: "utf-8", platform: target.platform });
  requireDataFits(listing, target.platform);
  return { listing, target };
}

function check(draft: Draft): Report {
  return attempt<Report>(
    () => {
      const { listing, target } = readDraft(draft);
      const { diagnostics, usage } = lint(listing.program, { target, locate: listing.placeOf });
      const options = { file: draft.file, encoding: "utf-8", targets: [target], disabled: [] } as const;
      // `lint --fix` holds back where moving text would break the program, and so does an editor.
      const mayFix = diagnostics.some(({ fix }) => fix) && fixFile(bytesOf(draft), options).bytes !== undefined;
      const all = [...listing.diagnostics, ...diagnostics.map((it) => (mayFix ? it : { ...it, fix: undefined }))];
      return {
        findings: toFindings(draft, all),
        size: { bytes: usage.bytes, limit: target.limits.programBytes },
        program: all.some(({ severity }) => severity === "error") ? undefined : listing.program,
      };
    },
    ({ diagnostics }) => ({ findings: toFindings(draft, diagnostics) }),
  );
}

function helpFor(word: string): Help | undefined {
  const name = (SYNONYMS.get(word) ?? word).replace(/\(\)?$|(?<=^PC\.).*/, "");
  const row = BASIC_WORDS[name];
  if (!row) return undefined;
  const [signature, en, ja] = row;
  const first = firstRelease((firmware) => firmware.hasWord(word));
  const about = first && first !== OLDEST_FIRMWARE ? editorWords.since({ en, ja }, first.name) : { en, ja };
  return { signature, about };
}

/** One line is read on its own, so that help still works while another line stops the reader. */
function lineAt({ file, text }: Draft, offset: number): { row?: NumberedRow; start: number } {
  const starts = lineStarts(text);
  const index = starts.findLastIndex((start) => start <= offset);
  const start = starts[index] ?? 0;
  const lineText = text.slice(start, starts[index + 1]).trimEnd();
  if (lineText.length > MAX_ANALYSED_LINE) return { start };
  const row = toRow({ file, line: index + 1, text: lineText, block: OUTSIDE }, "unicode");
  return { start, row: row.kind === "numbered" ? row : undefined };
}

const covers = (span: Span | undefined, offset: number): boolean => !!span && span.start <= offset && offset < span.end;

/** The target, or while the name is wrong, the newest firmware. */
const readerOf = ({ target }: Draft): Firmware =>
  attempt(
    () => requireFirmware(target),
    () => MAIN_LINE.at(-1) as Firmware,
  );

export const BASIC_ASSISTANT: Assistant = {
  check,
  build: check,

  complete(draft, offset) {
    const before = draft.text.slice(lineAt(draft, offset).start, offset).slice(-MAX_ANALYSED_LINE);
    const code = before.normalize("NFKC").toUpperCase();
    const isInText = /["']|REM/.test(code.replace(/"[^"]*"/g, ""));
    const words = isInText ? [] : ALL_WORDS.filter((word) => /^[A-Z]/.test(word) && readerOf(draft).hasWord(word));
    const options = words.map((word): Completion => {
      return { label: word, kind: word.includes("(") ? "function" : "keyword", ...helpFor(word) };
    });
    // Nothing need part a word from the one before, as in THENPRI.
    let typed = /[A-Z][A-Z\d.$]*$/.exec(code)?.[0] ?? "";
    while (typed !== "" && !words.some((word) => word.startsWith(typed))) typed = typed.slice(1);
    return { start: offset - typed.length, end: offset, options };
  },

  hover(draft, offset) {
    const { row, start } = lineAt(draft, offset);
    if (!row) return undefined;
    const spanOf = (from: number, to: number): Span => {
      const { column, length } = placeIn(row, from, to);
      return { start: start + column - 1, end: start + column - 1 + length };
    };
    const number = spanOf(row.start, row.numberEnd);
    if (covers(number, offset))
      return { ...number, signature: String(row.number), about: editorWords.lineBytes(lineCost(row.stored.length)) };
    // A word that the target lacks is the one that most needs its help.
    for (const reader of [readerOf(draft), MAIN_LINE.at(-1) as Firmware]) {
      for (const token of parseLine(row.stored, reader).tokens) {
        const span = spanOf(row.textStart + token.start, row.textStart + token.end);
        const help = token.kind === "word" && covers(span, offset) && helpFor(token.text);
        if (help) return { ...span, ...help };
      }
    }
    return undefined;
  },
};

/** The number of the line that the GOTO or GOSUB at this offset leads to. */
export function jumpTarget(draft: Draft, offset: number): Span | undefined {
  return attempt(
    () => {
      const { listing, target } = readDraft(draft);
      const { lines } = listing.program;
      const spanOf = spanFinder(draft);
      const { steps } = buildFlow(isAnalysable(lines) ? parseProgram(lines, target) : [], target);
      const jump = steps.find(({ line, statement, jump }) => {
        const span = jump && spanOf(listing.placeOf(line.number, statement.span));
        return covers(span, offset) || span?.end === offset;
      })?.jump;
      return jump?.kind === "known" ? spanOf(listing.placeOf(jump.line)) : undefined;
    },
    () => undefined,
  );
}
