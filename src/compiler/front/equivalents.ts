/**
 * What stands in for a word that the target lacks, or a method that the board has no word for. It is compiled like a
 * user's own code, and only what is called costs bytes.
 */
export const EQUIVALENTS = `
import { chr, peek, poke, write } from "ichigo/board";

function copy(to: number, from: number, length: number): void {
  for (let i = 0; i < length; i++) poke(to + i, peek(from + i));
}

function copyBackward(to: number, from: number, length: number): void {
  for (let i = 0; i < length; i++) poke(to - i, peek(from - i));
}

function textLength(address: number): number {
  let length = 0;
  if (address >= 0x700) while (peek(address + length) !== 0 && peek(address + length) !== 34) length++;
  return length;
}

function str(address: number, length = -1): void {
  if (address < 0x700) return;
  for (; length !== 0 && peek(address) !== 0 && peek(address) !== 34; length--) write(chr(peek(address++)));
}

function dec(value: number, width: number): void {
  let cells = Number(value < 0);
  let rest = value;
  do cells++;
  while ((rest /= 10));
  if (width <= 0 || cells <= width) {
    for (; cells < width; cells++) write(" ");
    write(value);
    return;
  }
  let unit = 1;
  while (--width) unit *= 10;
  for (; unit; unit /= 10) write(Math.abs((value / unit) % 10));
}

function repeat(text: string, count: number): void {
  for (let i = 0; i < count; i++) write(text);
}

function fill<T>(array: T[], value: T, start: number, end: number): void {
  for (let i = start; i < end; i++) array[i] = value;
}

function fillClamped<T>(array: T[], value: T, start: number, end: number): void {
  if (start < 0) start += array.length;
  if (end < 0) end += array.length;
  for (let i = 0; i < array.length; i++) if (i >= start && i < end) array[i] = value;
}

function indexOf<T>(array: readonly T[], value: T): number {
  for (let i = 0; i < array.length; i++) if (array[i] === value) return i;
  return -1;
}
`;
