// Finds the listing in a file that holds more: code fences, tags, quotes, links, titles and numbered steps.
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import type { Spelling } from "./fold.ts";
import { isPage, pageLines } from "./html.ts";
import { inLinks } from "./links.ts";
import type { Remarks } from "./remarks.ts";
import { type FileLine, hasCommand, isCode, type NumberedRow, OUTSIDE, placeIn, type Row, toRow } from "./rows.ts";

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,}(?!.*~))/;
/** As Markdown and mail quote a listing. */
const QUOTED = /^ *>[> ]*/;
/** "1. Connect", "2) Type", "2016/3/1", "2016-03-01", "12:30", "1,024". */
const STEP_OR_DATE = /^(\.|\)|[-/:,]\d|\xa1|\xa4)/;

function inFences(lines: readonly string[], file: string): FileLine[] {
  let fence: string | undefined;
  let blocks = 0;
  return lines.map((text, index) => {
    const mark = FENCE.exec(text.slice(0, 80))?.[1];
    const opens = mark !== undefined && fence === undefined;
    if (opens) blocks++;
    if (opens) fence = mark;
    else if (fence !== undefined && mark?.startsWith(fence)) fence = undefined;
    return { file, line: index + 1, text, block: fence === undefined || opens ? OUTSIDE : blocks };
  });
}

/**
 * "50m race", "2048 GAME". A mistyped first line must stay, to be reported, so words alone do not make a title: its
 * number is too high for a first line, or it stands apart and is not written as BASIC is.
 */
function isTitle(row: NumberedRow, below: readonly Row[]): boolean {
  const attached = row.bytes.slice(row.numberEnd);
  if (row.stored === "" || /["=]/.test(attached)) return false;
  const code = below.at(-1) as NumberedRow;
  const isProse =
    /^[A-Z]{1,2} [A-Z]{2}|[\xa1-\xff]/.test(attached) || (/[a-z]{2}/.test(attached) && !/^[a-z]{2}/.test(code.stored));
  return row.number >= code.number || (isProse && below.some(({ kind }) => kind === "blank"));
}

/** Steps and dates around the listing, and a title such as 15パズル above it, begin with a number but are not lines. */
function withoutSurroundings(rows: readonly Row[], remarks: Remarks): Row[] {
  const first = rows.findIndex(isCode);
  const last = rows.findLastIndex(isCode);
  const isStep = (row: NumberedRow): boolean => STEP_OR_DATE.test(row.bytes.slice(row.numberEnd));
  const above = rows.slice(0, Math.max(0, first)).filter((row) => row.kind === "numbered" && !isStep(row));
  return rows.map((row, index) => {
    if (row.kind !== "numbered" || (index >= first && index <= last)) return row;
    const heads =
      index < first &&
      (row.bytes.charAt(row.numberEnd) > "~" ||
        (above.length === 1 && above[0] === row && isTitle(row, rows.slice(index + 1, first + 1))));
    if (!isStep(row) && !heads) return row;
    remarks.add("warning", listingMessages["line-left-out"](), placeIn(row));
    return { ...row, kind: "note" };
  });
}

/** In a terminal's log, the numbers between a command and its OK are the board's answer, and not lines. */
function withoutAnswers(rows: readonly Row[]): Row[] {
  const kept = [...rows];
  let asked: number | undefined;
  for (const [index, row] of rows.entries()) {
    if (row.kind === "command")
      asked = hasCommand(row, "RUN", "FILES") || row.statements[0]?.kind === "print" ? index : undefined;
    if (asked === undefined || row.text.trim() !== "OK") continue;
    const listsSlots = hasCommand(rows[asked] as Row, "FILES");
    for (let at = asked + 1; at < index; at++) {
      const answer = rows[at] as Row;
      const isFigures = answer.kind === "numbered" && /^[-\d ]*$/.test(answer.stored);
      if (listsSlots || isFigures) kept[at] = { ...answer, kind: "note" };
    }
    asked = undefined;
  }
  return kept;
}

function spellingOf(lines: readonly FileLine[]): Spelling {
  return lines.some(({ text }) => /^\s*\d/.test(text) && /[\x80-\x9f\xa1-\xa4\xa6-\xff]/.test(text))
    ? "latin1"
    : "unicode";
}

function toRows(lines: readonly FileLine[], exact: boolean): Row[] {
  const spelling = exact ? "exact" : spellingOf(lines);
  return lines.map((line) => toRow(line, spelling));
}

const isFencedCode = (row: Row): boolean => row.block !== OUTSIDE && isCode(row);

/** If any block holds code, only such blocks count. */
function listingIn(rows: readonly Row[], remarks: Remarks): Row[] {
  if (!rows.some(isFencedCode)) return withoutSurroundings(withoutAnswers(rows), remarks);
  for (const row of rows) {
    if (row.block === OUTSIDE && isCode(row)) remarks.add("warning", listingMessages["line-left-out"](), placeIn(row));
  }
  const withCode = new Set(rows.filter((row) => isCode(row) || row.kind === "command").map(({ block }) => block));
  const fenced = rows.filter(({ block }) => block !== OUTSIDE && withCode.has(block));
  return withoutSurroundings(withoutAnswers(fenced), remarks);
}

/** The rows that may hold a program. `exact` says that the lines were decoded from the board's own bytes. */
export function extractRows(lines: readonly string[], file: string, exact: boolean, remarks: Remarks): Row[] {
  const fileLines = inFences(lines, file);
  const rows = toRows(fileLines, exact);
  if (!rows.some(isCode)) {
    const linked = inLinks(fileLines);
    if (linked.length > 0) return toRows(linked, false);
    if (lines.some((line) => QUOTED.test(line))) {
      const unquoted = lines.map((line) => line.replace(QUOTED, (marks) => " ".repeat(marks.length)));
      return extractRows(unquoted, file, exact, remarks);
    }
  }
  return listingIn(!rows.some(isFencedCode) && isPage(lines) ? toRows(pageLines(lines, file), exact) : rows, remarks);
}
