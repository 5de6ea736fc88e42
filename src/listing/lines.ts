// Enters numbered rows as the board's editor does, and remarks on whatever a reader of the file might not expect.
import { MAX_LINE_NUMBER } from "../basic/program.ts";
import { listingMessages as messages } from "../diagnostics/catalogue/listing.ts";
import type { Message } from "../diagnostics/message.ts";
import { toUnicode } from "../firmware/charset.ts";
import { amend } from "./amend.ts";
import type { Doubt } from "./fold.ts";
import { hex, type ReadChoices } from "./listing.ts";
import type { Remarks } from "./remarks.ts";
import { isCode, type NumberedRow, placeIn, type Row } from "./rows.ts";

const YEN = 0xa0;
/** Letters and kana, with none of the signs that a mistyped statement would have. */
const WORDS = /^[A-Z\xa1-\xdf][\w\xa1-\xdf .,!'-]*$/i;

function unicodeName(character: string): string {
  return `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** How to write a byte so that it has one reading. */
function plainSpelling(byte: number): string {
  return byte === YEN ? "￥" : `"${toUnicode(String.fromCharCode(byte))}"`;
}

function reportDoubt(doubt: Doubt, row: NumberedRow, remarks: Remarks): void {
  const { character, column } = doubt;
  const place = { ...placeIn(row), column: column + 1, length: character.length };
  if (doubt.kind === "unknown") {
    const inComment = row.commentStart !== undefined && place.column >= placeIn(row, row.commentStart).column;
    remarks.add(
      "error",
      messages["unknown-character"](character, unicodeName(character), inComment),
      place,
      row.number,
    );
  } else if (doubt.kind === "stand-in") {
    remarks.add("note", messages["stand-in"](character, hex(doubt.byte)), place, row.number);
  } else {
    const shown = character.trim() || unicodeName(character);
    const message = messages["ambiguous-character"](
      shown,
      hex(doubt.byte),
      hex(doubt.other),
      plainSpelling(doubt.other),
    );
    remarks.add("warning", message, place, row.number);
  }
}

function reportCharacters(rows: Iterable<NumberedRow>, remarks: Remarks): void {
  let standInsExplained = false;
  for (const row of rows) {
    for (const doubt of row.doubts) {
      if (doubt.kind !== "stand-in" || !standInsExplained) reportDoubt(doubt, row, remarks);
      standInsExplained ||= doubt.kind === "stand-in";
    }
  }
}

/** "3 in a row" or "2016 Spring issue", above or below a listing, is a line to the board but hardly to its author. */
function reportStrays(rows: readonly Row[], remarks: Remarks): void {
  const [first, last] = [rows.findIndex(isCode), rows.findLastIndex(isCode)];
  if (first < 0) return;
  for (const [index, row] of rows.entries()) {
    if (row.kind !== "numbered" || row.stored === "" || (index >= first && index <= last)) continue;
    const standsApart = rows[index < first ? index + 1 : index - 1]?.kind === "blank";
    if (standsApart || WORDS.test(row.stored))
      remarks.add("warning", messages["doubtful-line"](), placeIn(row), row.number);
  }
}

function remarkOn(row: NumberedRow, previous?: NumberedRow, replaced?: NumberedRow): Message | undefined {
  if (row.bytes.slice(row.start, row.numberEnd).includes(" ")) return messages["split-line-number"](row.number);
  if (row.stored === "") return messages["line-deleted"]();
  if (replaced) return messages["line-replaced"](replaced.line);
  if (previous && previous.number > row.number) return messages["line-out-of-order"](previous.number);
  return previous && previous.block !== row.block ? messages["blocks-joined"]() : undefined;
}

/** The rows that end up stored, by line number. */
export function enterLines(rows: readonly Row[], choices: ReadChoices, remarks: Remarks): Map<number, NumberedRow> {
  const stored = new Map<number, NumberedRow>();
  let previous: NumberedRow | undefined;
  for (const row of rows) {
    if (row.kind !== "numbered") continue;
    const { number } = row;
    const place = placeIn(row, row.start, row.numberEnd);
    if (number < 1 || number > MAX_LINE_NUMBER) {
      remarks.add("error", messages["bad-line-number"](MAX_LINE_NUMBER), place);
      continue;
    }
    const remark = remarkOn(row, previous, stored.get(number));
    if (remark) remarks.add("warning", remark, place, number);
    if (row.stored === "") stored.delete(number);
    else stored.set(number, row);
    previous = row;
  }
  for (const [number, row] of stored) stored.set(number, amend(row, choices, remarks));
  reportCharacters(stored.values(), remarks);
  reportStrays(rows, remarks);
  return stored;
}
