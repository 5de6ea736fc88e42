/** The assistant for listings. It needs no `Host`, so a page can use it without loading TypeScript. */

import { buildFlow, isAnalysable, MAX_ANALYSED_LINE } from "../analysis/flow.ts";
import { SYNONYMS } from "../basic/dictionary.ts";
import { parseLine, parseProgram } from "../basic/parser.ts";
import { lackedSlot, needsSlots } from "../basic/parts.ts";
import { lineCost } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { BASIC_WORDS } from "../diagnostics/catalogue/basic-words.ts";
import { editorWords } from "../diagnostics/catalogue/editor.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { type Firmware, firstRelease, MAIN_LINE, OLDEST_FIRMWARE } from "../firmware/firmware.ts";
import { ALL_WORDS } from "../firmware/words.ts";
import { fixFile } from "../lint/fix.ts";
import { lintParts } from "../lint/lint.ts";
import { lineStarts } from "../listing/patch.ts";
import { type NumberedRow, OUTSIDE, placeIn, toRow } from "../listing/rows.ts";
import type { Assistant, Completion, Draft, Help, Report } from "./assistant.ts";
import { attempt } from "./failures.ts";
import { spanFinder, toFindings } from "./findings.ts";
import { readDraft, readDraftParts } from "./read-draft.ts";

function checkOrFail(draft: Draft): Report {
  const target = requireFirmware(draft.target);
  const listed = readDraftParts(draft);
  const { program } = listed[0].listing;
  const parts = listed.flatMap(({ slot, listing }) => (slot === undefined ? [] : { slot, program: listing.program }));
  const lacked = lackedSlot(
    parts.map(({ slot }) => slot),
    target,
  );
  if (lacked) throw programFailure(lacked);
  const reports = lintParts(
    { program, parts },
    { target, locate: (line, span, slot) => listed.find((part) => part.slot === slot)?.listing.placeOf(line, span) },
  );
  const found = reports.flatMap(({ diagnostics }) => diagnostics);
  const options = { file: draft.file, encoding: "utf-8", targets: [target], disabled: [] } as const;
  // `lint --fix` holds back where moving text would break the program, and so does an editor.
  const mayFix =
    listed.length === 1 && found.some(({ fix }) => fix) && fixFile(new TextEncoder().encode(draft.text), options).bytes;
  const all = [
    ...listed.flatMap(({ listing }) => listing.diagnostics),
    ...found.map((it) => (mayFix ? it : { ...it, fix: undefined })),
  ];
  return {
    findings: toFindings(draft, all),
    size: {
      bytes: reports.reduce((sum, { usage }) => sum + usage.bytes, 0),
      limit: target.limits.programBytes * listed.length,
    },
    program: all.some(({ severity }) => severity === "error") ? undefined : program,
    parts: needsSlots(parts) ? parts : undefined,
  };
}

function check(draft: Draft): Report {
  return attempt(
    () => checkOrFail(draft),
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
  isProgram: (draft) => !check(draft).findings.some(({ message }) => message.id === "no-program"),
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
      const [listing, target] = [readDraft(draft), requireFirmware(draft.target)];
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
