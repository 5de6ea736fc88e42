import { Control } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Memory } from "./memory.ts";
import { HIDDEN_ROW, type Screen } from "./screen.ts";

const SPACE = 0x20;
/** The keyboard's own editing keys. */
const Key = { InsertSpace: 0x0e, Kana: 0x0f, SplitLine: 0x10, Insert: 0x11 } as const;
const LATER_CODES: readonly number[] = [Control.ClearBelow, Control.Home, Control.Locate];

/**
 * What a byte does to the screen, whether typed or printed. A line is a run of filled cells: it wraps over rows and
 * ends at an empty cell.
 */
export class ScreenEditor {
  /** The Insert key's setting. It governs typing; printing always overwrites. */
  private keysOverwrite = false;
  /** What is still to come of the sequence 15 x y. */
  private awaited: "column" | "row" | undefined;

  constructor(
    private readonly screen: Screen,
    private readonly memory: Memory,
    private readonly firmware: Firmware,
  ) {}

  put(byte: number, typed: boolean): void {
    if (this.awaited) this.continueLocate(byte);
    else if (this.screen.y !== HIDDEN_ROW) {
      const overwrites = !typed || this.keysOverwrite;
      const isControl = byte < SPACE || byte === Control.Delete;
      if (typed && byte === Key.Insert) this.keysOverwrite = !this.keysOverwrite;
      if (!isControl || !this.obey(byte, overwrites)) this.place(byte, overwrites);
    }
  }

  /** Where the line begins that Enter has just left. */
  enteredLine(): number {
    if (this.screen.y === HIDDEN_ROW) this.screen.locate(0, 0);
    const row = this.screen.rowStart(this.screen.y - 1);
    // A line that fills its last row exactly has already sent the cursor one row further.
    const inside = !this.filled(row) && this.filled(row - 1) ? row - this.screen.width : row;
    return inside < this.screen.start ? inside + 1 : this.lineStart(inside + 1);
  }

  private continueLocate(byte: number): void {
    const { screen, awaited } = this;
    this.awaited = undefined;
    if (awaited === "row") screen.locate(screen.x, byte - SPACE);
    else if (byte < SPACE) screen.scroll(byte);
    else {
      screen.locate(byte - SPACE, screen.y);
      this.awaited = "row";
    }
  }

  /** False when the code is only a picture. */
  private obey(code: number, overwrites: boolean): boolean {
    const { screen } = this;
    if (LATER_CODES.includes(code) && !this.firmware.has("screenCodes")) return false;
    switch (code) {
      case Control.NewLine:
        this.leaveLine();
        break;
      case Control.Tab:
        this.place(SPACE, overwrites);
        this.place(SPACE, overwrites);
        break;
      case Control.Backspace:
        if (this.stepBack(false)) this.deleteCell();
        break;
      case Control.Delete:
        this.deleteCell();
        break;
      case Control.Left:
        this.stepBack(overwrites);
        break;
      case Control.Right:
        if (screen.cursor < screen.end - 1 && (overwrites || this.filled(screen.cursor))) screen.cursor++;
        break;
      case Control.VerticalTab:
        if (!this.firmware.has("verticalTab")) return false;
        this.changeRow(1, true);
        break;
      case Control.Up:
      case Control.Down:
        this.changeRow(code === Control.Up ? -1 : 1, overwrites);
        break;
      case Control.LineStart:
        screen.cursor = this.lineStart(screen.cursor);
        break;
      case Control.LineEnd:
        screen.cursor = Math.min(this.lineEnd(), screen.end - 1);
        break;
      case Control.Home:
      case Control.LastRow:
        screen.locate(0, code === Control.Home ? 0 : screen.height);
        break;
      case Control.Locate:
        this.awaited = "column";
        break;
      case Control.ClearBelow:
        screen.erase(screen.cursor, screen.end);
        break;
      case Control.DeleteLine:
        screen.cursor = this.lineStart(screen.cursor);
        screen.erase(screen.cursor, this.lineEnd());
        break;
      case Key.InsertSpace:
        this.place(SPACE, false);
        this.stepBack(false);
        break;
      case Key.SplitLine:
        this.splitLine();
        break;
      default:
        return code === Control.Return || code === Key.Kana || code === Key.Insert;
    }
    return true;
  }

  private filled(address: number): boolean {
    return this.memory.read(address) !== 0;
  }

  /** The start of the filled cells just before an address. */
  private lineStart(address: number): number {
    return Math.max(this.screen.start, this.memory.bytes.lastIndexOf(0, address - 1) + 1);
  }

  /** The first empty cell from the cursor on, or the end of the screen. */
  private lineEnd(): number {
    return Math.min(this.memory.findNul(this.screen.cursor), this.screen.end);
  }

  private place(byte: number, overwrites: boolean): void {
    const { screen } = this;
    const grownTo = overwrites ? undefined : this.makeRoom();
    this.memory.bytes[screen.cursor] = byte;
    if (++screen.x === screen.width) screen.nextRow();
    // A line that has grown to the right edge must not join the one below.
    if (grownTo !== undefined && screen.columnOf(grownTo) === screen.width - 1 && this.filled(grownTo + 1)) {
      screen.openRow(screen.rowOf(grownTo) + 1);
    }
  }

  /** Pushes the rest of the line right by a cell, and gives the cell that it grew into. */
  private makeRoom(): number {
    const { screen } = this;
    if (this.lineEnd() === screen.end && screen.y > 0) {
      screen.scroll(Control.Up);
      screen.y--;
    }
    const last = Math.min(this.lineEnd(), screen.end - 1);
    screen.slide(screen.cursor, last, 1);
    return last;
  }

  private deleteCell(): void {
    const { screen } = this;
    const end = this.lineEnd();
    if (end === screen.cursor) return;
    screen.slide(screen.cursor + 1, end, -1);
    screen.erase(end - 1, end);
  }

  private stepBack(overEmptyCells: boolean): boolean {
    const { screen } = this;
    const free = screen.x > 0 || (screen.y > 0 && (overEmptyCells || this.filled(screen.cursor - 1)));
    if (free) screen.cursor--;
    return free;
  }

  /** While inserting, the cursor falls back to the end of the text on its new row. */
  private changeRow(by: number, overEmptyCells: boolean): void {
    const { screen } = this;
    if (!screen.contains(screen.x, screen.y + by)) return;
    screen.y += by;
    if (overEmptyCells || this.filled(screen.cursor)) return;
    while (screen.x > 0 && !this.filled(screen.cursor - 1)) screen.x--;
  }

  private leaveLine(): void {
    const { screen } = this;
    while (this.filled(screen.rowStart(screen.y + 1) - 1)) {
      const scrolls = screen.onLastRow;
      screen.nextRow();
      if (scrolls) break;
    }
    screen.nextRow();
  }

  /** Shift+Enter: the text from the cursor on moves to the start of a new row. */
  private splitLine(): void {
    const { screen } = this;
    const { cursor, x, width } = screen;
    const last = Math.min(this.lineEnd(), screen.end - 1);
    const gap = width - x;
    const needsRow = screen.onLastRow || screen.columnOf(last) >= x;
    const noRowBelow = (screen.y > 0 && this.filled(screen.end - width)) || (screen.onLastRow && x === 0);
    screen.x = 0;
    if (needsRow && noRowBelow) {
      screen.slide(screen.rowStart(1), cursor, -width);
      screen.erase(cursor - width, cursor - width + gap);
      screen.slide(cursor, last + 1, -x);
      screen.erase(last + 1 - x, screen.rowStart(screen.rowOf(last - x) + 1));
      return;
    }
    if (needsRow) screen.openRow(screen.rowOf(last) + 1);
    // On the last row this writes past the screen and into the program, as the firmware does.
    screen.slide(cursor, last, gap);
    screen.erase(cursor, cursor + gap);
    if (!screen.onLastRow) screen.y++;
  }
}
