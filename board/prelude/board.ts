// The functions of ichigo/board that are no word of BASIC, and what stands in for a word that a target lacks.
import { chr, inkey, messageMode, peek, poke, print, saveSlot, TARGET, WRITABLE_GLYPHS, write } from "ichigo/board";
import { firstSlot, isLeftOut, isListable, put, savedAt, shorten } from "./builtins";

export function inputLine(prompt = "?"): string {
  const [ENTER, BACKSPACE, DELETE] = [10, 8, 127];
  write(prompt);
  let line = "";
  for (let key = inkey(); key !== ENTER; key = inkey()) {
    if (key >= 32 && key < 256 && key !== DELETE) line += chr(key);
    else if (key === BACKSPACE && line) shorten(line, line.length - 1);
    else continue;
    write(chr(key));
  }
  print();
  return line;
}

export function savedValue(): number {
  firstSlot();
  return peek(savedAt()) | (peek(savedAt() + 1) << 8);
}

export function saveValue(value: number): void {
  const [QUIET, USUAL] = [2, 1];
  if (value === savedValue()) return;
  if (TARGET >= 13) messageMode(QUIET);
  poke(savedAt(), value, value >> 8);
  saveSlot(firstSlot());
  if (TARGET >= 13) messageMode(USUAL);
}

/** `poke(address, ...bytes)`. @inline */
export function pokeAll(address: number, bytes: number[]): void {
  if (isListable(bytes)) poke(address, ...bytes);
  else for (let i = 0; i < bytes.length; i++) poke(address + i, bytes[i]);
}

/** @traps */
export function copy(to: number, from: number, length: number): void {
  for (let i = 0; i < length; i++) poke(to + i, peek(from + i));
}

/** @traps */
export function copyBackward(to: number, from: number, length: number): void {
  for (let i = 0; i < length; i++) poke(to - i, peek(from - i));
}

export function textLength(address: number): number {
  let length = 0;
  if (address >= WRITABLE_GLYPHS) while (peek(address + length) !== 0 && peek(address + length) !== 34) length++;
  return length;
}

/** @writer */
export function str(address: number, length?: number): void {
  if (address < WRITABLE_GLYPHS) return;
  for (let i = 0; (isLeftOut(length) || i !== length) && peek(address + i) !== 0 && peek(address + i) !== 34; i++) {
    put(chr(peek(address + i)));
  }
}

/** @writer */
export function dec(value: number, width: number): void {
  let cells = Number(value < 0);
  let rest = value;
  do {
    cells++;
    rest /= 10;
  } while (rest);
  if (width <= 0 || cells <= width) {
    for (; cells < width; cells++) put(" ");
    put(value);
    return;
  }
  let unit = 1;
  while (--width) unit *= 10;
  for (; unit; unit /= 10) put(Math.abs((value / unit) % 10));
}

/** The low digits of 16 bits, each of so many bits. With no count of them, all but the leading zeros. @writer */
function digitsOf(value: number, bits: number, digits: number): void {
  for (let at = (digits > 0 ? digits : 16 / bits) - 1; at >= 0; at--) {
    const leading = at * bits < 16 ? value >>> (at * bits) : 0;
    const digit = leading & ((1 << bits) - 1);
    if (digits > 0 || leading || !at) put(chr(digit + (digit < 10 ? 48 : 55)));
  }
}

/** @writer */
export function hex(value: number, digits?: number): void {
  put(digitsOf(value, 4, digits ?? 0));
}

/** @writer */
export function bin(value: number, digits?: number): void {
  put(digitsOf(value, 1, digits ?? 0));
}
