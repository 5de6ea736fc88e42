/** The AQM0802 character display, and its wider twin the AQM1602, by the datasheet of their ST7032 controller. */
import { toUnicode } from "../../firmware/charset.ts";
import { configure, type Device } from "./device.ts";

const ROW_CELLS = 40;
const SECOND_ROW = 0x40;
const SPACE = 0x20;
/** In the byte that says what follows. */
const Control = { OnlyOne: 0x80, Data: 0x40 } as const;
const OWN_SYMBOLS: Readonly<Record<number, string>> = { 92: "¥", 126: "→", 127: "←", 223: "°" };

function character(code: number): string {
  const isAsOnTheBoard = (code >= SPACE && code < 0x80) || (code > 0xa0 && code < 0xe0);
  return OWN_SYMBOLS[code] ?? (isAsOnTheBoard ? toUnicode(String.fromCharCode(code)) : "▒");
}

const wrap = (value: number, count: number): number => (value + count) % count;

class Aqm0802 implements Device {
  readonly name = "aqm0802";
  readonly address = 0x3e;
  columns = 8;
  private readonly cells = new Uint8Array(2 * ROW_CELLS).fill(SPACE);
  private cursor = 0;
  private shift = 0;
  private step = 1;
  private shiftsOnWrite = false;
  private on = false;
  /** The circuit that drives the glass. Until it is started, nothing shows. */
  private follower = false;
  private twoRows = false;
  private extended = false;
  /** Data goes to the user's own glyphs or the icons, which are not drawn. */
  private drawing = false;

  get rows(): string[] {
    return [0, 1].map((row) => {
      const lit = this.on && this.follower && (row === 0 || this.twoRows);
      const cell = (column: number): number =>
        this.cells[row * ROW_CELLS + wrap(column + this.shift, ROW_CELLS)] ?? SPACE;
      return Array.from({ length: this.columns }, (_, column) => character(lit ? cell(column) : SPACE)).join("");
    });
  }

  /** Over I2C the controller cannot be read. */
  transfer(_: number, written: Uint8Array, readLength: number): boolean {
    let control: number | undefined;
    for (const byte of written) {
      if (control === undefined) {
        control = byte;
        continue;
      }
      if (control & Control.Data) this.put(byte);
      else this.obey(byte);
      if (control & Control.OnlyOne) control = undefined;
    }
    return readLength === 0;
  }

  private put(byte: number): void {
    if (this.drawing) return;
    this.cells[this.cursor] = byte;
    this.cursor = wrap(this.cursor + this.step, this.cells.length);
    if (this.shiftsOnWrite) this.shift = wrap(this.shift + this.step, ROW_CELLS);
  }

  /** An instruction is known by its highest bit. */
  private obey(code: number): void {
    const has = (bit: number): boolean => (code & bit) !== 0;
    if (has(0x80)) this.moveTo((has(SECOND_ROW) ? ROW_CELLS : 0) + ((code & 0x3f) % ROW_CELLS));
    else if (has(0x40)) {
      if (!this.extended || code >> 4 === 4) this.drawing = true;
      else if (code >> 4 === 6) this.follower = has(0x08);
    } else if (has(0x20)) [this.twoRows, this.extended] = [has(0x08), has(0x01)];
    else if (has(0x10)) {
      // Extended, this sets the oscillator.
      const rightwards = this.extended ? 0 : has(0x04) ? 1 : -1;
      if (has(0x08)) this.shift = wrap(this.shift - rightwards, ROW_CELLS);
      else this.cursor = wrap(this.cursor + rightwards, this.cells.length);
    } else if (has(0x08)) this.on = has(0x04);
    else if (has(0x04)) [this.step, this.shiftsOnWrite] = [has(0x02) ? 1 : -1, has(0x01)];
    else if (code !== 0) {
      this.moveTo(0);
      this.shift = 0;
      if (has(0x02)) return;
      this.cells.fill(SPACE);
      this.step = 1;
    }
  }

  private moveTo(cell: number): void {
    this.cursor = cell;
    this.drawing = false;
  }
}

export function aqm0802(options: { readonly columns?: number } = {}): Aqm0802 {
  return configure(new Aqm0802(), { columns: [8, 16] }, options);
}
