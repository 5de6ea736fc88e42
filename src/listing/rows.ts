// What each line of a text file is: a program line, a direct command, or something around the listing.
import { parseLine } from "../basic/parser.ts";
import type { Statement } from "../basic/syntax.ts";
import type { Place } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";
import { type Firmware, firmwareOf, MAIN_LINE } from "../firmware/firmware.ts";
import { type Folded, foldLine, type Spelling } from "./fold.ts";

/** The block of what stands in no code block. */
export const OUTSIDE = 0;

/** A line of a file. For a program held in a link, `text` is one of the lines that the link spells. */
export interface FileLine {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** Which code block or link it is in. */
  readonly block: number;
}

interface RowBase extends FileLine, Folded {
  /** Where the row starts in `bytes`, after any indent. */
  readonly start: number;
}

interface Numbered {
  readonly kind: "numbered";
  readonly number: number;
  readonly numberEnd: number;
  readonly textStart: number;
  /** Empty for a bare number. */
  readonly stored: BoardText;
}

interface Direct {
  readonly kind: "command";
  readonly statements: readonly Statement[];
}

interface Unnumbered {
  /** A `note` is marked as one; `prose` is any other text. */
  readonly kind: "blank" | "note" | "prose";
}

export type NumberedRow = RowBase & Numbered;
export type CommandRow = RowBase & Direct;
export type Row = NumberedRow | CommandRow | (RowBase & Unnumbered);

/** A file is read once for all targets, as the firmware with the most words would. */
const NEWEST = MAIN_LINE.at(-1) as Firmware;
const CAKE = firmwareOf("cake");
/** Longer than any board takes. Parsing no further keeps the reader linear. */
const LONGEST_PARSED = 1024;
const NOTE = /^('|REM|\/\/|#|OK *$)/i;
/** Spares many lines a parse. */
const SURELY_BASIC = /^ *($|[?']|[A-Z]=)/;
const LOCATE = "\x15";

/** Skips an indent, and the screen codes in a terminal's log. */
function startOf(bytes: BoardText): number {
  let at = 0;
  while (at < bytes.length && bytes.charAt(at) <= " ") {
    at += bytes[at] === LOCATE && bytes.charAt(at + 1) >= " " ? 3 : 1;
  }
  return at;
}

function statementsOf(text: BoardText): readonly Statement[] {
  return parseLine(text.slice(0, LONGEST_PARSED), /^ *PC\./i.test(text) ? CAKE : NEWEST).statements;
}

export function toRow(fileLine: FileLine, spelling: Spelling): Row {
  const { bytes, columns, doubts, commentStart } = foldLine(fileLine.text, spelling);
  const { file, line, text, block } = fileLine;
  const start = startOf(bytes);
  // Spreading one row into another is ten times slower, which a megabyte of short lines shows.
  const base = { file, line, text, block, bytes, columns, doubts, commentStart, start };
  return Object.assign(base, classify(bytes, start));
}

function classify(bytes: BoardText, start: number): Numbered | Direct | Unnumbered {
  const rest = bytes.slice(start);
  if (rest === "") return { kind: "blank" };
  // As on the board, spaces do not end a number.
  const digits = /^\d[\d ]*/.exec(rest)?.[0].trimEnd();
  if (digits !== undefined) {
    const numberEnd = start + digits.length;
    const textStart = bytes[numberEnd] === " " ? numberEnd + 1 : numberEnd;
    const stored = bytes.slice(textStart);
    return { kind: "numbered", number: Number(digits.replaceAll(" ", "")), numberEnd, textStart, stored };
  }
  if (NOTE.test(rest)) return { kind: "note" };
  if (!/^([A-Z]{2}|[A-Z] *=|[?[])/i.test(rest) || rest.length > LONGEST_PARSED) return { kind: "prose" };
  // NEW parts two programs even with a note behind it.
  const statements = statementsOf(/^NEW *('|\/\/)/i.test(rest) ? "NEW" : rest);
  return statements.some(({ kind }) => kind === "unreadable") ? { kind: "prose" } : { kind: "command", statements };
}

/** Whether a numbered row starts with a statement. Only for telling programs from notes: the linter judges syntax. */
export function startsAsBasic({ stored }: NumberedRow): boolean {
  return SURELY_BASIC.test(stored) || statementsOf(stored)[0]?.kind !== "unreadable";
}

export function isCode(row: Row): boolean {
  return row.kind === "numbered" && row.stored !== "" && startsAsBasic(row);
}

export function hasCommand(row: Row, ...words: string[]): boolean {
  return row.kind === "command" && row.statements.some((each) => each.kind === "command" && words.includes(each.word));
}

/** The place of `bytes[from..to]`; by default, of the whole row. */
export function placeIn(row: Row, from = row.start, to = row.bytes.length): Place {
  const columnOf = (at: number): number => (at >= row.bytes.length ? row.text.length : (row.columns?.[at] ?? at));
  const [start, end] = [columnOf(from), columnOf(to)];
  return { file: row.file, line: row.line, column: start + 1, length: Math.max(1, end - start), lineText: row.text };
}
