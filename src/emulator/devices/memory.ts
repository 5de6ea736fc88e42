import type { Firmware } from "../../firmware/firmware.ts";
import { GLYPH_BYTES } from "../../firmware/memory.ts";
import { cellAddress, type MemoryMap } from "../../firmware/platforms.ts";
import { ANNEX } from "../../firmware/roomy.ts";
import { GLYPHS } from "../font/glyphs.ts";

/** Zeros that no POKE reaches, so that every scan of text or of lines comes to an end. */
const GUARD_BYTES = 272;
const QUOTE = 0x22;
const PEOPLE = 0xf9 * GLYPH_BYTES;
const LOW_PEOPLE = 0x05 * GLYPH_BYTES;

/** The one flat memory. Glyphs, variables, screen, program and buffers are all stretches of `bytes`. */
export class Memory {
  readonly map: MemoryMap;
  readonly bytes: Uint8Array;
  /** Memory from the array to the program, as numbers. An index into it is a variable's or a cell's place. */
  readonly variables: Int16Array;
  /** The first address that PEEK and POKE do not reach. */
  readonly end: number;
  /** Where a roomy board's annex ends. For any other, 0. */
  readonly annexEnd: number;
  /** Where the program that runs begins. */
  textStart: number;
  /** Set by whatever writes to the program or the line buffer, so that the scanner reads them afresh. */
  textChanged = false;

  constructor(firmware: Firmware) {
    this.map = firmware.platform.memory;
    this.annexEnd = firmware.real ? ANNEX.end : 0;
    this.textStart = this.map.program;
    this.bytes = new Uint8Array(Math.max(this.map.end, this.annexEnd) + GUARD_BYTES);
    this.variables = new Int16Array(this.bytes.buffer, this.map.array, (this.map.program - this.map.array) / 2);
    const withoutLineBuffer = firmware.has("keyBufferInMemory") ? this.map.lineBuffer : this.map.keyCount;
    this.end = firmware.has("lineBufferInMemory") ? this.map.end : withoutLineBuffer;
    this.bytes.set(GLYPHS);
    if (firmware.has("lowPeopleGlyphs")) this.bytes.copyWithin(LOW_PEOPLE, PEOPLE, PEOPLE + 3 * GLYPH_BYTES);
  }

  placeOfCell(cell: number): number {
    return (cellAddress(cell, this.map) - this.map.array) / 2;
  }

  /** As the firmware itself reads, past the end of what PEEK sees. */
  read(address: number): number {
    return this.bytes[address] ?? 0;
  }

  isMapped(address: number): boolean {
    return address < this.end || (address >= ANNEX.start && address < this.annexEnd);
  }

  peek(address: number): number {
    return this.isMapped(address) ? this.read(address) : 0;
  }

  poke(address: number, value: number): void {
    if (address < this.map.writableGlyphs || !this.isMapped(address)) return;
    this.bytes[address] = value;
    if (address >= this.textStart) this.textChanged = true;
  }

  /** A NUL or a quote ends a string, and the glyphs in ROM are never one. */
  isText(address: number): boolean {
    return address >= this.map.writableGlyphs && this.read(address) !== 0 && this.read(address) !== QUOTE;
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
    this.bytes.set(GLYPHS.subarray(this.map.writableGlyphs), this.map.writableGlyphs);
  }
}
