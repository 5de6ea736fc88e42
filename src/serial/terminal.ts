/** Between a board and an ANSI terminal: the board's characters and screen codes one way, keys the other. */
import { type BoardText, Control, toUnicode } from "../firmware/charset.ts";
import { SCREEN_HEIGHT } from "../firmware/memory.ts";
import { foldLine } from "../listing/fold.ts";
import { keys, screenCodeLength } from "./screen-codes.ts";

const CSI = "\x1b[";

const ACTIONS: Readonly<Record<number, string>> = {
  [Control.Backspace]: `\b${CSI}P`,
  [Control.NewLine]: "\r\n",
  [Control.ClearBelow]: `${CSI}J`,
  [Control.LineStart]: "\r",
  [Control.Home]: `${CSI}H`,
  [Control.LastRow]: `${CSI}${SCREEN_HEIGHT}H`,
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

/** By what follows ESC [ or ESC O. */
const SPECIAL_KEYS: Readonly<Record<string, number>> = {
  A: Control.Up,
  B: Control.Down,
  C: Control.Right,
  D: Control.Left,
  H: Control.LineStart,
  F: Control.LineEnd,
  "1~": Control.LineStart,
  "4~": Control.LineEnd,
  "3~": Control.Delete,
  "5~": Control.Home,
  "6~": Control.LastRow,
};

/** What a terminal sent, as the board's keys. Keys and characters that the board lacks are left out. */
export function translateKeys(typed: string): BoardText {
  const [first = "", ...escaped] = typed.replace(/\r\n?/g, "\n").replaceAll("\x7f", "\b").split("\x1b");
  const afterEscapes = escaped.map((rest) => {
    const [sequence, name = ""] = /^[[O]([\d;]*[A-Za-z~])/.exec(rest) ?? [];
    if (sequence === undefined) return keys(Control.Escape) + toBoardText(rest);
    const key = SPECIAL_KEYS[name];
    return (key === undefined ? "" : keys(key)) + toBoardText(rest.slice(sequence.length));
  });
  return toBoardText(first) + afterEscapes.join("");
}

function toBoardText(text: string): BoardText {
  return text.replace(/[\u0080-\u{10ffff}]+/gu, (run) => {
    const known = [...run].filter(
      (character) => !foldLine(character, "unicode").doubts.some(({ kind }) => kind === "unknown"),
    );
    return foldLine(known.join(""), "unicode").bytes;
  });
}
