import { type BoardText, Control, fromBytes } from "../../firmware/charset.ts";
import type { ScreenSize } from "../../firmware/platforms.ts";
import { type Clock, Cost } from "./clock.ts";
import type { Memory } from "./memory.ts";

/** The cursor's row after `LC 0,-1`, where printing reaches the serial port alone. */
export const HIDDEN_ROW = -1;
/** What SCROLL 0 to 3 stand for. */
const DIRECTIONS: readonly number[] = [Control.Up, Control.Right, Control.Down, Control.Left];

/** The grid of cells and its cursor. Positions are addresses, because the firmware's slips past either end are real. */
export class Screen {
  x = 0;
  y = 0;
  width: number;
  height: number;
  readonly start: number;
  on = true;
  inverted = false;
  cursorShown = false;

  constructor(
    private readonly memory: Memory,
    private readonly clock: Clock,
    size: ScreenSize,
  ) {
    this.width = size.columns;
    this.height = size.rows;
    this.start = memory.map.screen;
  }

  get cursor(): number {
    return this.rowStart(this.y) + this.x;
  }

  set cursor(address: number) {
    this.x = this.columnOf(address);
    this.y = this.rowOf(address);
  }

  get end(): number {
    return this.rowStart(this.height);
  }

  get onLastRow(): boolean {
    return this.y === this.height - 1;
  }

  rowStart(row: number): number {
    return this.start + row * this.width;
  }

  rowOf(address: number): number {
    return Math.floor((address - this.start) / this.width);
  }

  columnOf(address: number): number {
    return (address - this.start) % this.width;
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  cell(x: number, y: number): number {
    return this.contains(x, y) ? this.memory.read(this.rowStart(y) + x) : 0;
  }

  /** Without trailing empty cells or rows. */
  rows(): BoardText[] {
    const { bytes } = this.memory;
    const rows: BoardText[] = [];
    for (let start = this.start; start < this.end; start += this.width) {
      let end = start + this.width;
      while (end > start && bytes[end - 1] === 0) end--;
      rows.push(end > start ? fromBytes(bytes.subarray(start, end)) : "");
    }
    while (rows.at(-1) === "") rows.pop();
    return rows;
  }

  locate(x: number, y: number): void {
    this.x = Math.max(0, Math.min(x, this.width - 1));
    this.y = Math.max(HIDDEN_ROW, Math.min(y, this.height - 1));
  }

  clear(): void {
    this.locate(0, 0);
    this.erase(this.start, this.end);
  }

  erase(from: number, to: number): void {
    this.memory.bytes.fill(0, from, to);
    this.clock.work += (to - from) * Cost.move;
  }

  /** Copies the cells `from` to `to` so that they stand `distance` cells later. */
  slide(from: number, to: number, distance: number): void {
    if (to <= from) return;
    this.memory.bytes.copyWithin(from + distance, from, to);
    if (to + distance > this.memory.textStart) this.memory.textChanged = true;
    this.clock.work += (to - from) * Cost.move;
  }

  /** Takes 0 to 3 or an arrow's code, and gives the arrow. Any other number does nothing. */
  scroll(direction: number): number | undefined {
    const arrow = DIRECTIONS[direction] ?? direction;
    if (arrow === Control.Up) {
      this.slide(this.rowStart(1), this.end, -this.width);
      this.erase(this.end - this.width, this.end);
    } else if (arrow === Control.Down) this.openRow(0);
    else if (arrow === Control.Left) this.scrollSideways(this.start + 1, this.end, -1, this.width - 1);
    else if (arrow === Control.Right) this.scrollSideways(this.start, this.end - 1, 1, 0);
    else return undefined;
    return arrow;
  }

  /** Makes an empty row. The rows from there on move down, and the last is lost. */
  openRow(row: number): void {
    if (row >= this.height) return;
    this.slide(this.rowStart(row), this.end - this.width, this.width);
    this.erase(this.rowStart(row), this.rowStart(row + 1));
  }

  nextRow(): void {
    if (this.onLastRow) this.scroll(Control.Up);
    else this.y++;
    this.x = 0;
  }

  private scrollSideways(from: number, to: number, distance: number, emptiedColumn: number): void {
    this.slide(from, to, distance);
    for (let row = 0; row < this.height; row++) this.memory.bytes[this.rowStart(row) + emptiedColumn] = 0;
  }
}
