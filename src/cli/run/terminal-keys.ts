/** A terminal's keys as the board's keyboard would send them. */
import { emitKeypressEvents, type Interface, type Key } from "node:readline";
import { FUNCTION_KEYS } from "../../emulator/function-keys.ts";
import { type BoardText, Control, fromBytes } from "../../firmware/charset.ts";
import { foldLine } from "../../listing/fold.ts";

/** How long a lone ESC waits to see whether an arrow's sequence follows. */
const ESCAPE_TIMEOUT_MS = 40;
const BRACKETED_PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l" } as const;
const INSERT = 0x11;

const CODES: Readonly<Record<string, number>> = {
  return: Control.NewLine,
  enter: Control.NewLine,
  backspace: Control.Backspace,
  delete: Control.Delete,
  tab: Control.Tab,
  escape: Control.Escape,
  left: Control.Left,
  right: Control.Right,
  up: Control.Up,
  down: Control.Down,
  home: Control.LineStart,
  end: Control.LineEnd,
  pageup: Control.Home,
  pagedown: Control.LastRow,
  insert: INSERT,
};

export type InputKey = "next" | "up" | "down";
const INPUT_KEYS: Readonly<Record<string, InputKey>> = { n: "next", u: "up", d: "down" };

export interface KeyListener {
  /** Bytes for the board. A character that it has no code for gives none. */
  keys(bytes: BoardText): void;
  /** Ctrl-C. */
  quit(): void;
  /** F12, which stands for the button on the board. */
  button?(): void;
  /** Ctrl-N, Ctrl-U and Ctrl-D. Without it, they go to the board. */
  input?(key: InputKey): void;
  /** Is offered each key first, and says whether it has used it. */
  take?(key: Key): boolean;
}

function bytesOf({ name = "", sequence = "" }: Key, capitals: boolean): BoardText {
  if (CODES[name] !== undefined) return fromBytes([CODES[name]]);
  const command = FUNCTION_KEYS.get(name.toUpperCase());
  if (command !== undefined) return command;
  // A key struck right after ESC arrives joined to it. Anything longer is a key that the board lacks.
  if (sequence.startsWith("\x1b"))
    return sequence.length === 2 ? `\x1b${bytesOf({ sequence: sequence[1] }, capitals)}` : "";
  if (/^[\0-\x7f]$/.test(sequence)) return capitals ? sequence.toUpperCase() : sequence;
  const { bytes, doubts } = foldLine(sequence, "unicode");
  return doubts.some(({ kind }) => kind === "unknown") ? "" : bytes;
}

/** Letters become capitals, as on the board, until Ctrl-T switches that. Pasted text keeps its case. */
export function keyTranslator(listener: KeyListener): (key: Key) => void {
  let capitals = true;
  let pasting = false;
  let previous: string | undefined;
  return (key) => {
    if (listener.take?.(key)) return;
    const secondOfCrLf = key.name === "enter" && previous === "return";
    previous = key.name;
    const inputKey = key.ctrl && !pasting ? INPUT_KEYS[key.name ?? ""] : undefined;
    if (key.name?.startsWith("paste-")) pasting = key.name === "paste-start";
    else if (key.ctrl && key.name === "c") listener.quit();
    else if (key.ctrl && key.name === "t") capitals = !capitals;
    else if (inputKey && listener.input) listener.input(inputKey);
    else if (key.name === "f12") listener.button?.();
    else if (!secondOfCrLf) listener.keys(bytesOf(key, capitals && !pasting));
  };
}

/** Puts the terminal in raw mode and listens. The function given back stops, and restores the terminal. */
export function listenForKeys(listener: KeyListener): () => void {
  const { stdin, stdout } = process;
  const translate = keyTranslator(listener);
  const onKeypress = (_: unknown, key: Key): void => translate(key);
  // Node reads only the timeout from what it takes to be a readline interface.
  emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_TIMEOUT_MS } as unknown as Interface);
  stdin.setRawMode(true).on("keypress", onKeypress).on("end", listener.quit).resume();
  if (stdout.isTTY) stdout.write(BRACKETED_PASTE.on);
  return () => {
    if (stdout.isTTY) stdout.write(BRACKETED_PASTE.off);
    stdin.off("keypress", onKeypress).off("end", listener.quit).setRawMode(false).pause();
  };
}
