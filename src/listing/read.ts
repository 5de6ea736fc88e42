// The one reader for every command. docs/file-formats.md says what it takes.

import { parseSlots, spellSlots } from "../basic/parts.ts";
import { dataFits, type Program, programBytes } from "../basic/program.ts";
import { installMessages } from "../diagnostics/catalogue/install.ts";
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { partMessages } from "../diagnostics/catalogue/parts.ts";
import { callFailure, type Diagnostic, programFailure } from "../diagnostics/diagnostic.ts";
import { fromBytes, toBytes } from "../firmware/charset.ts";
import { type Platform, USUAL_PLATFORM } from "../firmware/platforms.ts";
import { readUnnumbered } from "./commands.ts";
import { decodeLines, type Guess, guessEncoding, guessUtf16 } from "./encoding.ts";
import { extractRows } from "./extract.ts";
import { chooseSlot, listedPlaces, programsInImage, slotsOf } from "./image.ts";
import { enterLines } from "./lines.ts";
import { EXTENSIONS, hex, type ListedPart, type Listing, type ReadChoices } from "./listing.ts";
import { Remarks } from "./remarks.ts";
import { type NumberedRow, placeIn } from "./rows.ts";
import { chooseProgram } from "./sections.ts";
import { PART_HEADING } from "./write.ts";

export type { Listing } from "./listing.ts";

export interface ReadOptions extends ReadChoices {
  /** The name that diagnostics show. */
  readonly file: string;
  /** Its memory map says which POKEs are the program's data. */
  readonly platform?: Platform;
}

const SIGNATURES: Readonly<Record<string, string>> = {
  "{\\rtf": "RTF",
  "%PDF-": "PDF",
  "PK\x03\x04": "ZIP / Office",
  "\x89PNG": "PNG",
  "\xff\xd8\xff": "JPEG",
  "\xff\xfe\0\0": "UTF-32",
  "\0\0\xfe\xff": "UTF-32",
};

/** Reads a listing in any form to what the board would store. Throws a Failure rather than guess at a program. */
export function readListing(bytes: Uint8Array, options: ReadOptions): Listing {
  const { file, encoding, platform = USUAL_PLATFORM } = options;
  if (encoding !== undefined && encoding !== "image") return readText(bytes, { encoding }, options);
  // Every stored line ends in a NUL, which text holds only as UTF-16 or as padding.
  const firstNul = bytes.indexOf(0);
  const slots = firstNul >= 0 || encoding ? programsInImage(bytes, platform) : undefined;
  if (slots) return fromProgram(chooseSlot(slots, file, options.program), file);
  const head = fromBytes(bytes.subarray(0, 8));
  const kind = Object.entries(SIGNATURES).find(([signature]) => head.startsWith(signature))?.[1];
  if (kind) throw programFailure(listingMessages["not-a-listing"](file, kind));
  const utf16 = encoding ? undefined : guessUtf16(bytes);
  if (utf16) return readText(bytes, { encoding: utf16 }, options);
  if (encoding || (firstNul >= 0 && bytes.findLastIndex((byte) => byte !== 0) > firstNul)) {
    throw programFailure(listingMessages["damaged-image"](file));
  }
  return readText(bytes, guessEncoding(bytes), options);
}

const PART_START = new RegExp(`^(?:\\xef\\xbb\\xbf)?${PART_HEADING}(\\d+)\\r?$`, "gm");
const LATER_PART = new RegExp(`\\n${PART_HEADING}\\d+\\r?\\nNEW\\b`);

/** Without NEW between them, headings may be mere notes in one listing. */
export const isTextOfParts = (bytes: Uint8Array): boolean => LATER_PART.test(fromBytes(bytes));

/** The listing under each heading that `writeParts` wrote. Undefined if there are none. */
export function readPartsAsText(bytes: Uint8Array, options: ReadOptions): ListedPart[] | undefined {
  const text = fromBytes(bytes);
  const headings = [...text.matchAll(PART_START)];
  return parseSlots(headings.map(([, slot]) => slot).join())?.map((slot, at) => {
    const [start, end] = [at && headings[at]?.index, headings[at + 1]?.index];
    // Empty lines stand for the earlier parts, so that places are those of the whole text.
    const own = text.slice(0, start).replace(/[^\r\n]/g, "") + text.slice(start, end);
    return { slot, listing: readListing(toBytes(own), options) };
  });
}

/** An image or a text of several slots, as the parts of one program. Undefined for anything else. */
export function readParts(bytes: Uint8Array, slots: readonly number[], options: ReadOptions): ListedPart[] | undefined {
  const { file, encoding = "image", program: choice, platform = USUAL_PLATFORM } = options;
  const written = choice === undefined && isTextOfParts(bytes) ? readPartsAsText(bytes, options) : undefined;
  const own = written?.map(({ slot }) => slot) ?? [];
  if (slots.length > 0 && own.length > 1 && own.some((slot, index) => slot !== slots[index]))
    throw programFailure(partMessages["parts-for-slots"](file, spellSlots(own)));
  if (own.length > 1) return written;
  if (slots.length === 0 || encoding !== "image" || typeof choice === "number") return undefined;
  // A slot may hold data or machine code. Only the file's name tells such bytes from something that is no image.
  const isNamedImage = options.encoding === "image" || file.toLowerCase().endsWith(EXTENSIONS.image);
  const hasData = isNamedImage && !programsInImage(bytes, platform);
  // Four usual slots can pass for one of IchigoCake's, with all but the first program as its data.
  const usual = slots.length > 1 ? slotsOf(bytes, USUAL_PLATFORM) : undefined;
  const held = usual && usual.filter(Boolean).length > 1 ? usual : slotsOf(bytes, platform, hasData);
  const count = (held?.findLastIndex((program) => program !== undefined) ?? 0) + 1;
  if (!held || count < (hasData ? 1 : 2)) return undefined;
  if (count > slots.length) throw callFailure(partMessages["too-few-slots"](count, slots.length));
  return slots.flatMap((slot, index) => {
    const program = held[index];
    if (!program) return [];
    const diagnostics: Diagnostic[] =
      program.lines.length === 0 ? [{ severity: "warning", message: installMessages["slot-is-data"](file, slot) }] : [];
    return [{ slot, listing: { ...fromProgram(program, `${file} (slot ${slot})`), diagnostics } }];
  });
}

/** An image may come from a board with another memory map. */
export function requireDataFits({ program }: Listing, platform: Platform): void {
  if (dataFits(program, platform)) return;
  throw programFailure(listingMessages["data-for-other-board"](hex(program.data[0]?.address ?? 0), platform.name));
}

/** A program that came from no text, such as an image's or a compiler's, as a listing. */
export function fromProgram(program: Program, file: string): Listing {
  return { file, program, diagnostics: [], placeOf: listedPlaces(program, file) };
}

function reportRival(
  bytes: Uint8Array,
  { encoding, rival }: Guess,
  rows: readonly NumberedRow[],
  remarks: Remarks,
): void {
  if (!rival) return;
  const other = decodeLines(bytes, rival, "");
  const row = rows.find(({ line, text }) => /[^\0-\x7f]/.test(text) && other[line - 1] !== text);
  if (!row) return;
  const message = listingMessages["ambiguous-encoding"](encoding, rival, other[row.line - 1]?.slice(0, 80) ?? "");
  remarks.add("warning", message, placeIn(row), row.number);
}

function readText(bytes: Uint8Array, guess: Guess, options: ReadOptions): Listing {
  const { file, program: choice, platform = USUAL_PLATFORM } = options;
  const { encoding } = guess;
  const remarks = new Remarks();
  const rows = chooseProgram(
    extractRows(decodeLines(bytes, encoding, file), file, encoding === "raw", remarks),
    choice,
  );
  const stored = enterLines(rows, options, remarks);
  const inOrder = [...stored.values()].sort((a, b) => a.number - b.number);
  const lines = inOrder.map(({ number, stored: text }) => ({ number, text }));
  const data = readUnnumbered(rows, programBytes(lines), platform.memory, remarks);
  reportRival(bytes, guess, inOrder, remarks);
  if (lines.length === 0 && !remarks.hasErrors) remarks.add("error", listingMessages["no-program"](file));
  return {
    file,
    encoding,
    program: { lines, data },
    diagnostics: remarks.finish(),
    placeOf(lineNumber, span) {
      const row = stored.get(lineNumber);
      if (!row) return undefined;
      return span
        ? placeIn(row, row.textStart + span.start, row.textStart + span.end)
        : placeIn(row, row.start, row.numberEnd);
    },
  };
}
