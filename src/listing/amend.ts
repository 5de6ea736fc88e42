// The two changes to a line's text that a user may ask of the reader.
import { listingMessages as messages } from "../diagnostics/catalogue/listing.ts";
import { type BoardText, fromBytes, toUnicode } from "../firmware/charset.ts";
import type { ReadChoices } from "./listing.ts";
import type { Remarks } from "./remarks.ts";
import { type NumberedRow, placeIn } from "./rows.ts";

function withBytes(row: NumberedRow, bytes: BoardText, columns: readonly number[] | undefined): NumberedRow {
  return { ...row, bytes, columns, stored: bytes.slice(row.textStart) };
}

/** The mark stays, since a jump may lead to the line. */
function trimComment(row: NumberedRow, remarks: Remarks): NumberedRow {
  const { commentStart } = row;
  if (commentStart === undefined) return row;
  const place = placeIn(row, commentStart);
  const inCode = row.doubts.filter(({ column }) => column < place.column - 1);
  const unknown = row.doubts.slice(inCode.length).find(({ kind }) => kind === "unknown");
  if (!unknown) return row;
  remarks.add("warning", messages["comment-trimmed"](unknown.character), place, row.number);
  return { ...withBytes(row, row.bytes.slice(0, commentStart), row.columns), doubts: inCode };
}

/** Some sharing sites show a graphic as (#F9). Outside a string or a comment that is a number. */
function readHexGlyphs(row: NumberedRow, asGlyphs: boolean, remarks: Remarks): NumberedRow {
  const { commentStart = Infinity } = row;
  const swallowed = new Set<number>();
  let inString = false;
  const bytes = row.bytes.replace(/"|\(#([89A-F][\dA-F])\)/gi, (text, digits: string | undefined, at: number) => {
    if (digits === undefined) inString = !inString;
    if (digits === undefined || !(at < commentStart ? inString : asGlyphs)) return text;
    const byte = fromBytes([Number.parseInt(digits, 16)]);
    if (asGlyphs) {
      for (let offset = 1; offset < text.length; offset++) swallowed.add(at + offset);
      return byte;
    }
    const message = messages["hex-in-brackets"](text, toUnicode(byte));
    remarks.add("warning", message, placeIn(row, at, at + text.length), row.number);
    return text;
  });
  if (swallowed.size === 0) return row;
  const columns = (row.columns ?? [...Array(row.bytes.length + 1).keys()]).filter((_, at) => !swallowed.has(at));
  return withBytes(row, bytes, columns);
}

export function amend(
  row: NumberedRow,
  { trimComments, hexGlyphs = false }: ReadChoices,
  remarks: Remarks,
): NumberedRow {
  return readHexGlyphs(trimComments ? trimComment(row, remarks) : row, hexGlyphs, remarks);
}
