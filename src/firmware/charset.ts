import type { Firmware } from "./firmware.ts";

/** Text as the board holds it: one byte, 00 to FF, per character of the string. */
export type BoardText = string;

// The Unicode that the vendor's web emulator uses, so that listings pass between the two.
const BLOCKS_AND_BOXES = "\u3000▘▝▀▖▌▞▛▗▚▐▜▄▙▟█・━┃╋┫┣┻┳┏┓┗┛◤◥◣◢";
const PICTURES = "←→↑↓♠♥♣♦⚫⚪🔟🍙🐱👾♪🌀🚀🛸⌇🚁💥💰🧰📶🚪🕴🕺💃🏌🏃🚶🍓";
const HALF_WIDTH_KANA = 0xff61;
/** A control code has no picture, so U+0100 plus the byte stands for it, as in published listings. */
export const STAND_IN_OFFSET = 0x100;

function characterFor(byte: number): string {
  if (byte < 0x20 || byte === 0x7f) return String.fromCodePoint(STAND_IN_OFFSET + byte);
  if (byte < 0x80) return String.fromCodePoint(byte);
  if (byte < 0xa0) return BLOCKS_AND_BOXES.charAt(byte - 0x80);
  if (byte === 0xa0) return "¥";
  if (byte < 0xe0) return String.fromCodePoint(HALF_WIDTH_KANA + byte - 0xa1);
  return [...PICTURES][byte - 0xe0] as string;
}

const CHARACTERS: readonly string[] = Array.from({ length: 256 }, (_, byte) => characterFor(byte));
const BYTES: ReadonlyMap<string, number> = new Map(CHARACTERS.map((character, byte) => [character, byte]));

/** Board text in Unicode, one code point a byte. The result holds no control character. */
export function toUnicode(text: BoardText): string {
  return Array.from(text, (byte) => CHARACTERS[byte.charCodeAt(0)]).join("");
}

/** The byte that `toUnicode` writes as this code point. */
export function byteOfCharacter(character: string): number | undefined {
  return BYTES.get(character);
}

export function toBytes(text: BoardText): Uint8Array {
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

/** `String.fromCharCode` takes its codes on the stack. */
const CHUNK_BYTES = 4096;

export function fromBytes(bytes: Iterable<number>): BoardText {
  const all = bytes instanceof Uint8Array ? bytes : Uint16Array.from(bytes);
  let text = "";
  for (let from = 0; from < all.length; from += CHUNK_BYTES) {
    text += Reflect.apply(
      String.fromCharCode,
      undefined,
      all.length > CHUNK_BYTES ? all.subarray(from, from + CHUNK_BYTES) : all,
    );
  }
  return text;
}

/** The codes that the screen editor acts on. */
export const Control = {
  Backspace: 0x08,
  Tab: 0x09,
  NewLine: 0x0a,
  VerticalTab: 0x0b,
  ClearBelow: 0x0c,
  Return: 0x0d,
  LineStart: 0x12,
  Home: 0x13,
  LastRow: 0x14,
  Locate: 0x15,
  LineEnd: 0x17,
  DeleteLine: 0x18,
  Escape: 0x1b,
  Left: 0x1c,
  Right: 0x1d,
  Up: 0x1e,
  Down: 0x1f,
  Delete: 0x7f,
} as const;

/** Whether a program line can hold this byte, or the editor would act on it instead. */
export function isTypable(byte: number, firmware: Firmware): boolean {
  if (byte >= 0x20) return byte !== Control.Delete;
  if (byte === Control.VerticalTab) return !firmware.has("verticalTab");
  return (byte >= 0x01 && byte <= 0x07) || byte === 0x16 || byte === 0x19 || byte === 0x1a;
}
