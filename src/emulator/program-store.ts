import { type BoardText, fromBytes } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { toInt16 } from "../firmware/memory.ts";
import type { MemoryMap } from "../firmware/platforms.ts";
import { realOf } from "../firmware/roomy.ts";
import { type Clock, Cost } from "./devices/clock.ts";
import type { Memory } from "./devices/memory.ts";

/** A line's number and length byte stand before its text. */
export const HEADER_BYTES = 3;

/** The stored lines, each known by the address of its header. Nothing is cached: a program may POKE itself. */
export class ProgramStore {
  /** The firmware's own count of the bytes in use, which POKE does not change. */
  size = 0;
  start = 0;
  /** A full program is ended by the two zero bytes that follow its area. */
  private areaEnd = 0;
  /** The real board's area, which is what SAVE and LOAD see. */
  private readonly own: MemoryMap;
  /** The size of the program there, while another runs in its place from the annex. */
  private ownSize: number | undefined;

  constructor(
    private readonly memory: Memory,
    private readonly clock: Clock,
    firmware: Firmware,
  ) {
    this.own = realOf(firmware).platform.memory;
    this.moveTo(memory.map);
  }

  private moveTo({ program, programEnd }: MemoryMap): void {
    this.start = this.memory.textStart = program;
    this.areaEnd = programEnd + 2;
  }

  get ownBytes(): number {
    return this.ownSize ?? this.size;
  }

  get free(): number {
    return Math.max(0, this.own.programEnd - this.own.program - this.ownBytes);
  }

  contains(address: number): boolean {
    return address >= this.start && address < this.areaEnd;
  }

  get end(): number {
    return this.start + this.size;
  }

  /** 0 where the program ends. */
  numberAt(line: number): number {
    return toInt16(this.memory.read(line) | (this.memory.read(line + 1) << 8));
  }

  setNumber(line: number, number: number): void {
    this.memory.bytes[line] = number;
    this.memory.bytes[line + 1] = number >> 8;
    this.memory.textChanged = true;
  }

  after(line: number): number {
    return line + HEADER_BYTES + this.memory.read(line + 2) + 1;
  }

  textLength(line: number): number {
    return this.memory.findNul(line + HEADER_BYTES) - line - HEADER_BYTES;
  }

  textOf(number: number): BoardText | undefined {
    const text = ([...this.lines()].find((line) => this.numberAt(line) === number) ?? NaN) + HEADER_BYTES;
    return text ? fromBytes(this.memory.bytes.subarray(text, this.memory.findNul(text))) : undefined;
  }

  *lines(): Generator<number> {
    for (let line = this.start; this.numberAt(line) !== 0; line = this.after(line)) yield line;
  }

  /** The first line with this number or a higher one, or else the program's end. */
  seek(number: number): number {
    let line = this.start;
    for (let found = this.numberAt(line); found !== 0 && found < number; found = this.numberAt(line)) {
      line = this.after(line);
      this.clock.work += Cost.line;
    }
    return line;
  }

  find(number: number): number | undefined {
    const line = this.seek(number);
    return this.numberAt(line) === number ? line : undefined;
  }

  /** The line that holds an address, or else the program's end. */
  lineHolding(address: number): number {
    let line = this.start;
    while (this.numberAt(line) !== 0 && address >= this.after(line)) {
      line = this.after(line);
      this.clock.work += Cost.line;
    }
    return line;
  }

  /** For a debugger, so it costs the board no time. */
  placeOf(address: number): { readonly line: number; readonly offset: number } | undefined {
    if (!this.contains(address)) return undefined;
    const { work } = this.clock;
    const header = this.lineHolding(address);
    this.clock.work = work;
    return { line: this.numberAt(header), offset: address - header - HEADER_BYTES };
  }

  clear(): void {
    this.memory.bytes.fill(0, this.start, this.areaEnd);
    this.memory.textChanged = true;
    this.size = 0;
  }

  /** Fills the area and counts its lines. False, with a size of 0, when their numbers do not rise. */
  load(image: Uint8Array, area = this.own): boolean {
    this.ownSize = area === this.own ? undefined : this.size || undefined;
    this.moveTo(area);
    this.clear();
    this.memory.bytes.set(image.subarray(0, area.programEnd - this.start), this.start);
    let line = this.start;
    for (let previous = 0; this.numberAt(line) !== 0; line = this.after(line)) {
      if (this.numberAt(line) <= previous) return false;
      previous = this.numberAt(line);
    }
    this.size = line - this.start;
    return true;
  }

  image(): Uint8Array {
    return this.memory.bytes.slice(this.own.program, this.own.programEnd);
  }

  /** Replaces a line with the text at an address. False when it does not fit, and the old line is gone even so. */
  store(number: number, text: number): boolean {
    const { bytes } = this.memory;
    const line = this.seek(number);
    if (this.numberAt(line) === number) this.moveTail(this.after(line), line);
    const length = this.memory.findNul(text) - text;
    if (length === 0) return true;
    const padded = length + (length & 1);
    const room = HEADER_BYTES + padded + 1;
    if (this.end + room > this.areaEnd - 2) return false;
    this.moveTail(line, line + room);
    this.setNumber(line, number);
    bytes[line + 2] = padded;
    bytes.copyWithin(line + HEADER_BYTES, text, text + length);
    bytes.fill(0, line + HEADER_BYTES + length, line + room);
    return true;
  }

  private moveTail(from: number, to: number): void {
    this.memory.bytes.copyWithin(to, from, this.end);
    this.clock.work += Math.max(0, this.end - from) * Cost.move;
    this.size = Math.max(0, this.size + to - from);
    this.setNumber(this.end, 0);
  }
}
