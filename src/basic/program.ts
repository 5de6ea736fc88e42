import { type BoardText, fromBytes, toBytes } from "../firmware/charset.ts";
import { type Platform, USUAL_PLATFORM } from "../firmware/platforms.ts";

export interface Line {
  readonly number: number;
  /** What follows the number and its one space. */
  readonly text: BoardText;
}

/** Bytes that a program keeps in the spare part of the program area. */
export interface DataRun {
  readonly address: number;
  readonly bytes: BoardText;
}

export interface Program {
  /** In rising order of number. */
  readonly lines: readonly Line[];
  readonly data: readonly DataRun[];
}

export const MAX_LINE_NUMBER = 32767;
/** The line number and the length byte. */
export const LINE_HEADER_BYTES = 3;
/** The length byte holds the text's length rounded up to even. */
export const LONGEST_STORED_TEXT = 254;
/** The zero line number that ends the stored lines. */
export const END_MARK_BYTES = 2;

/** What a line of this many characters takes in memory: its header, the text padded to even, and a NUL. */
export function lineCost(textLength: number): number {
  return LINE_HEADER_BYTES + textLength + (textLength & 1) + 1;
}

export function programBytes(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + lineCost(line.text.length), 0);
}

/** The same for lines that have no numbers yet. */
export function bytesAsLines(texts: readonly BoardText[]): number {
  return texts.reduce((sum, text) => sum + lineCost(text.length), 0);
}

export function dataBytes(data: readonly DataRun[]): number {
  return data.reduce((sum, { bytes }) => sum + bytes.length, 0);
}

/** The line as LIST shows it. Its length is what the line-length limit counts. */
export function listedLine({ number, text }: Line): BoardText {
  return `${number} ${text}`;
}

/** Whether all of the program's data lies in this platform's program area. */
export function dataFits({ data }: Program, { memory }: Platform): boolean {
  return data.every(({ address, bytes }) => address >= memory.program && address + bytes.length <= memory.programEnd);
}

/** The program area's bytes. The program must fit. */
export function toImage({ lines, data }: Program, { capacity, memory }: Platform = USUAL_PLATFORM): Uint8Array {
  const image = new Uint8Array(capacity.programBytes);
  let offset = 0;
  for (const { number, text } of lines) {
    const cost = lineCost(text.length);
    if (offset + cost > image.length) throw new RangeError(`line ${number} is past the end of the program area`);
    image.set([number & 0xff, number >> 8, cost - lineCost(0), ...toBytes(text)], offset);
    offset += cost;
  }
  for (const { address, bytes } of data) image.set(toBytes(bytes), address - memory.program);
  return image;
}

/** Reads the stored form. Undefined when the bytes are not lines as the editor stores them. */
export function fromImage(image: Uint8Array, { capacity, memory }: Platform = USUAL_PLATFORM): Program | undefined {
  const lines: Line[] = [];
  let offset = 0;
  for (;;) {
    const number = (image[offset] ?? 0) | ((image[offset + 1] ?? 0) << 8);
    if (number === 0) break;
    const end = offset + lineCost(image[offset + 2] ?? 0);
    const body = image.subarray(offset + LINE_HEADER_BYTES, end);
    const text = fromBytes(body.subarray(0, Math.max(0, body.indexOf(0))));
    const inOrder = number > (lines.at(-1)?.number ?? 0) && number <= MAX_LINE_NUMBER;
    const exact = text !== "" && image[offset + 2] === lineCost(text.length) - lineCost(0) && !image[end - 1];
    if (!inOrder || !exact || end > capacity.programBytes) return undefined;
    lines.push({ number, text });
    offset = end;
  }
  return { lines, data: dataIn(image.subarray(offset, capacity.programBytes), memory.program + offset) };
}

/** Every byte of a slot. Those that the editor could not have stored come as data alone. */
export function fromSlot(image: Uint8Array, platform: Platform): Program {
  const program = fromImage(image, platform);
  const isExact = program?.lines.length && toImage(program, platform).every((byte, at) => byte === (image[at] ?? 0));
  return isExact ? program : { lines: [], data: dataIn(image, platform.memory.program) };
}

/** Bytes that stand at an address, without the zeros at either end. */
export function dataIn(spare: Uint8Array, address: number): DataRun[] {
  const first = spare.findIndex((byte) => byte !== 0);
  if (first < 0) return [];
  const bytes = fromBytes(spare.subarray(first, spare.findLastIndex((byte) => byte !== 0) + 1));
  return [{ address: address + first, bytes }];
}

/** The same bytes, in runs of at most `size`. */
export function inPieces({ address, bytes }: DataRun, size: number): DataRun[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => ({
    address: address + index * size,
    bytes: bytes.slice(index * size, (index + 1) * size),
  }));
}
