import type { Part } from "../basic/parts.ts";
import {
  inPieces,
  type Line,
  LONGEST_STORED_TEXT,
  listedLine,
  type Program,
  programBytes,
  toImage,
} from "../basic/program.ts";
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { lineFailure, programFailure } from "../diagnostics/diagnostic.ts";
import {
  type BoardText,
  Control,
  fromBytes,
  isTypable,
  STAND_IN_OFFSET,
  toBytes,
  toUnicode,
} from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { guessEncoding, RAW_MARK } from "./encoding.ts";
import { foldLine } from "./fold.ts";
import { type Format, hex } from "./listing.ts";

/** Keeps a POKE within the shortest line limit of any firmware. */
const BYTES_PER_POKE = 24;
/** What the fastest add-on types while a board at half speed runs such a POKE. */
const KEYS_DURING_POKE = 5;

/** In a text of several parts, this and a slot's number head each. */
export const PART_HEADING = "' slot ";

function refuseByte(line: Line, index: number, format: Format, other: Format): void {
  if (index < 0) return;
  const byte = hex(line.text.charCodeAt(index));
  throw lineFailure(listingMessages["byte-not-writable"](byte, index + 1, format, other), line.number);
}

/** The direct commands that put a program's data into the spare area. */
export function dataCommands({ data }: Pick<Program, "data">, bytesEach = BYTES_PER_POKE): BoardText[] {
  const pieces = data.flatMap((run) => inPieces(run, bytesEach));
  return pieces.map(({ address, bytes }) => `POKE${hex(address)},${toBytes(bytes).join(",")}`);
}

/** The same, for a typist who does not wait for OK. Old firmware drops the keys that come while a command runs. */
export function unpacedDataCommands(program: Program, firmware: Firmware): BoardText[] {
  const spare = firmware.has("directCommandKeepsKeys") ? "" : " ".repeat(KEYS_DURING_POKE);
  return dataCommands(program).map((command, index) => (index === 0 ? command : spare + command));
}

function textLines(program: Program, format: Format): BoardText[] {
  // A digit at the start of the text would join the line number.
  for (const line of program.lines) refuseByte(line, (/^ *\d/.exec(line.text)?.[0].length ?? 0) - 1, format, "image");
  return program.lines.map(listedLine);
}

/** Byte 80 is U+3000, which outside a string reads back as a space. */
function unicodeLine(line: BoardText): string {
  const text = toUnicode(line);
  if (foldLine(text, "unicode").bytes === line) return text;
  return text.replaceAll(toUnicode("\x80"), String.fromCharCode(STAND_IN_OFFSET + 0x80));
}

/** The program as Unicode text, each line ended by LF. */
export function listingText(program: Program): string {
  return [...textLines(program, "bas"), ...dataCommands(program)].map((line) => `${unicodeLine(line)}\n`).join("");
}

function keystrokes(program: Program, firmware: Firmware): Uint8Array {
  for (const line of program.lines) {
    const untypable = toBytes(line.text).findIndex((byte) => !isTypable(byte, firmware));
    refuseByte(line, untypable, "bin", "image");
  }
  // Text already on the cursor's row would join the first line.
  const clearScreen = firmware.has("screenCodes") ? fromBytes([Control.Home, Control.ClearBelow]) : "CLS\n";
  const keys = `${clearScreen}${["NEW", ...textLines(program, "bin"), ...unpacedDataCommands(program, firmware)].join("\n")}\n`;
  const { encoding, rival } = guessEncoding(toBytes(keys));
  const readsBack = !/[\x80-\xff]/.test(keys) || (encoding === "raw" && !rival);
  return toBytes(readsBack ? keys : keys + RAW_MARK);
}

function image(program: Program, { limits, platform }: Firmware): Uint8Array {
  for (const line of program.lines) {
    refuseByte(line, line.text.indexOf("\0"), "image", "bas");
    if (line.text.length > LONGEST_STORED_TEXT) {
      throw lineFailure(listingMessages["line-not-storable"](line.text.length, LONGEST_STORED_TEXT), line.number);
    }
  }
  const bytes = programBytes(program.lines);
  if (bytes > limits.programBytes) throw programFailure(listingMessages["image-overflow"](bytes, limits.programBytes));
  return toImage(program, platform);
}

/** A file that reads back as exactly this program, or a Failure that names what the form cannot hold. */
export function writeListing(program: Program, format: Format, firmware: Firmware): Uint8Array {
  if (format === "image") return image(program, firmware);
  return format === "bin" ? keystrokes(program, firmware) : new TextEncoder().encode(listingText(program));
}

/**
 * Several parts in one file: as text under a heading each, or as their images in order. A slot that is `named` but
 * skipped stays blank there, so that the later ones keep their places.
 */
export function writeParts(
  parts: readonly Part[],
  format: Exclude<Format, "bin">,
  firmware: Firmware,
  named: readonly number[] = [],
): Uint8Array {
  if (format === "bas") {
    return new TextEncoder().encode(
      parts.map(({ slot, program }) => `${PART_HEADING}${slot}\nNEW\n${listingText(program)}`).join(""),
    );
  }
  const size = firmware.limits.programBytes;
  const places = parts.map(({ slot }, index) => Math.max(index, named.indexOf(slot)));
  const images = new Uint8Array((Math.max(...places) + 1) * size);
  for (const [index, { program }] of parts.entries())
    images.set(image(program, firmware), (places[index] as number) * size);
  return images;
}
