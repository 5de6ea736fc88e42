import type { Firmware } from "../../firmware/firmware.ts";
import {
  ARRAY_START,
  GLYPH_BYTES,
  KEY_COUNT,
  LINE_BUFFER,
  MEMORY_END,
  PROGRAM_START,
  SCREEN_START,
  WRITABLE_GLYPHS,
} from "../../firmware/memory.ts";
import { GLYPHS } from "../font/glyphs.ts";

/** Zeros that no POKE reaches, so that every scan of text or of lines comes to an end. */
const GUARD_BYTES = 272;
const QUOTE = 0x22;
const PEOPLE = 0xf9 * GLYPH_BYTES;
const LOW_PEOPLE = 0x05 * GLYPH_BYTES;

/** The one flat memory. Glyphs, variables, screen, program and buffers are all stretches of `bytes`. */
export class Memory {
  readonly bytes = new Uint8Array(MEMORY_END + GUARD_BYTES);
  /** The array's cells, then A to Z. */
  readonly variables = new Int16Array(this.bytes.buffer, ARRAY_START, (SCREEN_START - ARRAY_START) / 2);
  /** The first address that PEEK and POKE do not reach. */
  readonly end: number;
  /** Set by whatever writes to the program or the line buffer, so that the scanner reads them afresh. */
  textChanged = false;

  constructor(firmware: Firmware) {
    const withoutLineBuffer = firmware.has("keyBufferInMemory") ? LINE_BUFFER : KEY_COUNT;
    this.end = firmware.has("lineBufferInMemory") ? MEMORY_END : withoutLineBuffer;
    this.bytes.set(GLYPHS);
    if (firmware.has("lowPeopleGlyphs")) this.bytes.copyWithin(LOW_PEOPLE, PEOPLE, PEOPLE + 3 * GLYPH_BYTES);
  }

  /** As the firmware itself reads, past the end of what PEEK sees. */
  read(address: number): number {
    return this.bytes[address] ?? 0;
  }

  peek(address: number): number {
    return address < this.end ? this.read(address) : 0;
  }

  poke(address: number, value: number): void {
    if (address < WRITABLE_GLYPHS || address >= this.end) return;
    this.bytes[address] = value;
    if (address >= PROGRAM_START) this.textChanged = true;
  }

  /** A NUL or a quote ends a string, and the glyphs in ROM are never one. */
  isText(address: number): boolean {
    return address >= WRITABLE_GLYPHS && this.read(address) !== 0 && this.read(address) !== QUOTE;
  }

  stringLength(address: number): number {
    let end = address;
    while (this.isText(end)) end++;
    return end - address;
  }

  /** The address of the first NUL from here on. */
  findNul(address: number): number {
    return this.bytes.indexOf(0, address);
  }

  restoreGlyphs(): void {
    this.bytes.set(GLYPHS.subarray(WRITABLE_GLYPHS), WRITABLE_GLYPHS);
  }
}
