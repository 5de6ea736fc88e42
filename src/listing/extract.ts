// Finds the listing in a file that holds more: code fences, links, titles and numbered steps.
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import { splitLines } from "./encoding.ts";
import type { Spelling } from "./fold.ts";
import type { Remarks } from "./remarks.ts";
import { type FileLine, type NumberedRow, placeIn, type Row, startsAsBasic, toRow } from "./rows.ts";

const OUTSIDE = 0;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,}(?!.*~))/;
const HTML = /^\s*<(!doctype|html|body|pre|textarea|code)\b/i;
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

/** Links are written by `encodeURIComponent`, and older ones by `escape`. */
function unescapeLink(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    const character = (code: string): string => String.fromCharCode(Number.parseInt(code.replace(/%u?/, ""), 16));
    return fragment.replace(/%(u[\da-f]{4}|[\da-f]{2})/gi, character);
  }
}

/** The lines of each program that a link holds after its `#`. */
function inLinks(lines: readonly FileLine[]): FileLine[] {
  let block = 0;
  return lines.flatMap((line) =>
    line.text.split(/[\s"]/).flatMap((word) => {
      const start = word.search(/https?:\/\//);
      const hash = word.indexOf("#", start);
      if (start < 0 || hash < 0) return [];
      const closer = { "(": ")", "<": ">" }[word.charAt(start - 1)];
      const end = closer ? word.lastIndexOf(closer) : -1;
      const program = unescapeLink(word.slice(hash + 1, end > hash ? end : undefined));
      // An ordinary anchor such as #1-setup is not a program.
      if (!/^\d+ *[A-Z?'@[]/im.test(program) || !/[\s?=:]/.test(program)) return [];
      block++;
      return splitLines(program).map((text) => ({ ...line, text, block }));
    }),
  );
}

const isNumbered = (row: Row): row is NumberedRow => row.kind === "numbered";
const isCode = (row: Row): boolean => isNumbered(row) && row.stored !== "" && startsAsBasic(row);

/** Steps and dates around the listing, and a title such as 15パズル above it, begin with a number but are not lines. */
function withoutSurroundings(rows: readonly Row[], remarks: Remarks): Row[] {
  const first = rows.findIndex(isCode);
  const last = rows.findLastIndex(isCode);
  return rows.map((row, index) => {
    if (!isNumbered(row) || (index >= first && index <= last)) return row;
    const attached = row.bytes.slice(row.numberEnd);
    if (!STEP_OR_DATE.test(attached) && !(index < first && attached.charAt(0) > "~")) return row;
    remarks.add("warning", listingMessages["line-left-out"](), placeIn(row));
    return { ...row, kind: "note" };
  });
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
    return withoutSurroundings(
      fenced.filter(({ block }) => blocksWithCode.has(block)),
      remarks,
    );
  }
  const linked = rows.some(isCode) ? [] : inLinks(fileLines);
  const linkSpelling = spellingOf(linked);
  if (linked.length > 0) return linked.map((line) => toRow(line, linkSpelling));
  // A page hides its first line behind a tag, and writes < as &lt;.
  if (lines.some((line) => HTML.test(line))) throw programFailure(listingMessages["not-a-listing"](file, "HTML"));
  return withoutSurroundings(rows, remarks);
}
