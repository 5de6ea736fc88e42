// Finds the listing in a file that holds more: code fences, quotes, links, titles and numbered steps.
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Spelling } from "./fold.ts";
import { inLinks } from "./links.ts";
import type { Remarks } from "./remarks.ts";
import { type FileLine, hasCommand, isCode, placeIn, type Row, toRow } from "./rows.ts";

const OUTSIDE = 0;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,}(?!.*~))/;
const HTML = /^\s*<(!doctype|html|body|pre|textarea|code)\b/i;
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

/** Steps and dates around the listing, and a title such as 15パズル above it, begin with a number but are not lines. */
function withoutSurroundings(rows: readonly Row[], remarks: Remarks): Row[] {
  const first = rows.findIndex(isCode);
  const last = rows.findLastIndex(isCode);
  return rows.map((row, index) => {
    if (row.kind !== "numbered" || (index >= first && index <= last)) return row;
    const attached = row.bytes.slice(row.numberEnd);
    if (!STEP_OR_DATE.test(attached) && !(index < first && attached.charAt(0) > "~")) return row;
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

/** The rows that may hold a program. `exact` says that the lines were decoded from the board's own bytes. */
export function extractRows(lines: readonly string[], file: string, exact: boolean, remarks: Remarks): Row[] {
  const fileLines = inFences(lines, file);
  const spelling = exact ? "exact" : spellingOf(fileLines);
  const rows = fileLines.map((line) => toRow(line, spelling));
  const fenced = rows.filter(({ block }) => block !== OUTSIDE);
  if (fenced.some(isCode)) {
    for (const row of rows) {
      if (row.block === OUTSIDE && isCode(row))
        remarks.add("warning", listingMessages["line-left-out"](), placeIn(row));
    }
    const blocksWithCode = new Set(
      fenced.filter((row) => isCode(row) || row.kind === "command").map((row) => row.block),
    );
    return withoutSurroundings(withoutAnswers(fenced.filter(({ block }) => blocksWithCode.has(block))), remarks);
  }
  const linked = rows.some(isCode) ? [] : inLinks(fileLines);
  const linkSpelling = spellingOf(linked);
  if (linked.length > 0) return linked.map((line) => toRow(line, linkSpelling));
  if (!rows.some(isCode) && lines.some((line) => QUOTED.test(line))) {
    const unquoted = lines.map((line) => line.replace(QUOTED, (marks) => " ".repeat(marks.length)));
    return extractRows(unquoted, file, exact, remarks);
  }
  // A page hides its first line behind a tag, and writes < as &lt;.
  if (lines.some((line) => HTML.test(line))) throw programFailure(listingMessages["not-a-listing"](file, "HTML"));
  return withoutSurroundings(withoutAnswers(rows), remarks);
}
