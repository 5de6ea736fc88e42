/** A board's characters and screen codes, as an ANSI terminal shows them. */
import { type BoardText, Control, toUnicode } from "../firmware/charset.ts";
import { USUAL_PLATFORM } from "../firmware/platforms.ts";
import { keys, screenCodeLength } from "./screen-codes.ts";

const CSI = "\x1b[";

const ACTIONS: Readonly<Record<number, string>> = {
  [Control.Backspace]: `\b${CSI}P`,
  [Control.NewLine]: "\r\n",
  [Control.ClearBelow]: `${CSI}J`,
  [Control.LineStart]: "\r",
  [Control.Home]: `${CSI}H`,
  [Control.LastRow]: `${CSI}${USUAL_PLATFORM.screen.rows}H`,
  [Control.DeleteLine]: `\r${CSI}K`,
  [Control.Left]: `${CSI}D`,
  [Control.Right]: `${CSI}C`,
  [Control.Up]: `${CSI}A`,
  [Control.Down]: `${CSI}B`,
  [Control.Delete]: `${CSI}P`,
};
/** A terminal cannot scroll sideways. */
const SCROLLS: Readonly<Record<number, string>> = { [Control.Up]: `${CSI}S`, [Control.Down]: `${CSI}T` };
const PLAIN: Readonly<Record<number, string>> = {
  0: " ",
  [Control.Tab]: "  ",
  [Control.NewLine]: "\n",
  [Control.Return]: "",
  [Control.LineEnd]: "",
  [Control.Escape]: "",
};

/** Turns what a board sends into text. No byte reaches the terminal as a control code of the board's choosing. */
export class ScreenTranslator {
  /** The start of a screen code whose end has not arrived. */
  private partial: BoardText = "";

  /** Without `ansi`, screen codes are dropped. */
  constructor(private readonly ansi: boolean) {}

  translate(received: BoardText): string {
    const text = this.partial + received;
    let shown = "";
    let at = 0;
    while (at < text.length) {
      const length = screenCodeLength(text.slice(at, at + 2)) || 1;
      if (at + length > text.length) break;
      shown += length === 1 ? this.character(text.charCodeAt(at)) : this.movement(text.slice(at + 1, at + length));
      at += length;
    }
    this.partial = text.slice(at);
    return shown;
  }

  private character(byte: number): string {
    const action = ACTIONS[byte];
    if (action !== undefined && this.ansi) return action;
    return PLAIN[byte] ?? (action === undefined ? toUnicode(keys(byte)) : "");
  }

  private movement(operands: BoardText): string {
    if (!this.ansi) return "";
    if (operands.length === 1) return SCROLLS[operands.charCodeAt(0)] ?? "";
    const [column, row] = [operands.charCodeAt(0) - 0x1f, operands.charCodeAt(1) - 0x1f];
    // Row -1 is off the board's screen, and what is printed there is meant for the serial port.
    return row < 1 ? "" : `${CSI}${row};${column}H`;
  }
}
