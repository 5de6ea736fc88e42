// The methods of strings. Those that give a string write it when it is printed, and so need no room for it.
import { chr, code, dec } from "ichigo/board";
import {
  count as bytesIn,
  checkedAt,
  isCharacter,
  isConstant,
  isLeftOut,
  isSpelledNumber,
  plainCode,
  put,
  spelledNumber,
} from "./builtins";
import { positionIn } from "./numbers";

/** @inline */
export function charAt(this: string, index: number): string {
  return checkedAt(this, index);
}

/** @inline */
export function charCodeAt(this: string, index: number): number {
  return plainCode(this, index);
}

/** @inline */
export function at(this: string, index: number): string | undefined {
  const position = index < 0 ? index + this.length : index;
  return position >= 0 && position < this.length ? this[position] : undefined;
}

/** @writer */
function between(text: string, from: number, to: number): void {
  for (let i = from; i < to; i++) put(text[i]);
}

/** @inline */
export function slice(this: string, start?: number, end?: number) {
  return between(this, positionIn(this.length, start, 0), positionIn(this.length, end, this.length));
}

/** @inline */
export function substring(this: string, start: number, end?: number) {
  const from = Math.min(Math.max(start, 0), this.length);
  const to = isLeftOut(end) ? this.length : Math.min(Math.max(end, 0), this.length);
  return between(this, Math.min(from, to), Math.max(from, to));
}

/** Whether the part stands at a position, from which the text must be long enough. */
function standsAt(text: string, part: string, position: number): boolean {
  for (let i = 0; i < bytesIn(part); i++) if (text[position + i] !== part[i]) return false;
  return true;
}

function search(text: string, part: string, from: number): number {
  for (let i = from; i <= bytesIn(text) - bytesIn(part); i++) {
    if (isCharacter(part) ? text[i] === part : standsAt(text, part, i)) return i;
  }
  return -1;
}

/** @inline */
export function indexOf(this: string, part: string, start = 0): number {
  return search(this, part, Math.min(Math.max(start, 0), this.length));
}

export function lastIndexOf(this: string, part: string): number {
  let i = Math.max(this.length - part.length, -1);
  while (i >= 0 && !standsAt(this, part, i)) i--;
  return i;
}

/** @inline */
export function includes(this: string, part: string, start?: number): boolean {
  if (!isLeftOut(start)) return this.indexOf(part, start) >= 0;
  if (!isCharacter(part) || !isConstant(this) || bytesIn(this) > 3) return search(this, part, 0) >= 0;
  const size = bytesIn(this);
  return (size > 0 && part === this[0]) || (size > 1 && part === this[1]) || (size > 2 && part === this[2]);
}

/** @inline */
export function startsWith(this: string, part: string, start?: number): boolean {
  const from = isLeftOut(start) ? 0 : Math.min(Math.max(start, 0), this.length);
  return bytesIn(this) - from >= bytesIn(part) && standsAt(this, part, from);
}

/** @inline */
export function endsWith(this: string, part: string): boolean {
  return bytesIn(this) >= bytesIn(part) && standsAt(this, part, bytesIn(this) - bytesIn(part));
}

/** @inline */
export function isSame(a: string, b: string): boolean {
  return bytesIn(a) === bytesIn(b) && standsAt(a, b, 0);
}

/** Which of a record's names a key is, or -1. Each name comes after its length, counted from the code of "0". */
export function positionAmong(key: string, names: string): number {
  for (let [i, position] = [0, 0]; i < bytesIn(names); position++) {
    const size = code(names, i++) - code("0");
    if (size === bytesIn(key) && standsAt(names, key, i)) return position;
    i += size;
  }
  return -1;
}

/** Negative if `a` comes first. */
export function compare(a: string, b: string): number {
  for (let i = 0; i < bytesIn(a) && i < bytesIn(b); i++) if (a[i] !== b[i]) return code(a, i) - code(b, i);
  return bytesIn(a) - bytesIn(b);
}

/** @inline */
function inOtherCase(letter: string, first: number): string {
  return code(letter) >= first && code(letter) < first + 26 ? chr(code(letter) ^ 32) : letter;
}

/** @writer */
function allInOtherCase(text: string, first: number): void {
  for (let i = 0; i < bytesIn(text); i++) put(inOtherCase(text[i], first));
}

/** @inline */
export function toUpperCase(this: string) {
  return isCharacter(this) ? inOtherCase(this, code("a")) : allInOtherCase(this, code("a"));
}

/** @inline */
export function toLowerCase(this: string) {
  return isCharacter(this) ? inOtherCase(this, code("A")) : allInOtherCase(this, code("A"));
}

/** @writer */
export function repeat(this: string, times: number): void {
  for (let i = 0; i < times; i++) put(this);
}

/** @writer */
function padding(filler: string, size: number): void {
  for (let i = 0; i < size; i++) if (filler.length > 0) put(isCharacter(filler) ? filler : filler[i % filler.length]);
}

/** The cells that a number takes, or `least` if that is more. @inline */
function cellsFor(value: number, least: number): number {
  return (
    Math.max(least, 1) +
    Number(least < 2 && (value > 9 || value < 0)) +
    Number(least < 3 && (value > 99 || value < -9)) +
    Number(least < 4 && (value > 999 || value < -99)) +
    Number(least < 5 && (value > 9999 || value < -999)) +
    Number(least < 6 && value < -9999)
  );
}

/** @inline */
function shortfall(text: string, size: number): number {
  return size - (isSpelledNumber(text) ? cellsFor(spelledNumber(text), 1) : text.length);
}

/** @inline */
export function padStart(this: string, size: number, filler?: string): string {
  if (isLeftOut(filler) && isSpelledNumber(this)) return dec(spelledNumber(this), cellsFor(spelledNumber(this), size));
  return `${padding(filler ?? " ", shortfall(this, size))}${this}`;
}

/** @inline */
export function padEnd(this: string, size: number, filler = " "): string {
  return `${this}${padding(filler, shortfall(this, size))}`;
}

/** @inline */
function isBlank(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

function firstMark(text: string): number {
  let i = 0;
  while (i < bytesIn(text) && isBlank(code(text, i))) i++;
  return i;
}

function endOfMarks(text: string): number {
  let i = bytesIn(text);
  while (i > 0 && isBlank(code(text, i - 1))) i--;
  return i;
}

/** @inline */
export function trim(this: string) {
  return between(this, firstMark(this), endOfMarks(this));
}

/** @inline */
export function trimStart(this: string) {
  return between(this, firstMark(this), bytesIn(this));
}

/** @inline */
export function trimEnd(this: string) {
  return between(this, 0, endOfMarks(this));
}

/** @inline */
export function split(this: string, separator: string): unknown[] {
  if (isConstant(separator) && bytesIn(separator) === 0) return Array.from({ length: this.length }, (_, i) => this[i]);
  const parts = [];
  for (let from = 0; from <= bytesIn(this); ) {
    const found = bytesIn(separator) ? search(this, separator, from) : from + 1;
    const to = found < 0 ? bytesIn(this) : found;
    if (to <= bytesIn(this)) parts.push(between(this, from, to));
    from = to + bytesIn(separator);
  }
  return parts;
}

/** @writer */
function replacing(text: string, part: string, other: string, isAll: boolean): void {
  let isLooking = true;
  for (let i = 0; i <= bytesIn(text); ) {
    const isFound = isLooking && i + bytesIn(part) <= bytesIn(text) && standsAt(text, part, i);
    if (isFound) put(other);
    if (isFound) isLooking = isAll;
    if (isFound && bytesIn(part)) i += bytesIn(part);
    else if (i++ < bytesIn(text)) put(text[i - 1]);
  }
}

/** @inline */
export function replace(this: string, part: string, other: string) {
  return replacing(this, part, other, false);
}

/** @inline */
export function replaceAll(this: string, part: string, other: string) {
  return replacing(this, part, other, true);
}

/** @inline */
export function toString(this: string): string {
  return this;
}

// A string is its own cursor, for a loop whose types do not say that it is a string.

/** @inline */
export function cursor(this: string): string {
  return this;
}

/** @inline */
export function count(this: string): number {
  return bytesIn(this);
}

/** @inline */
export function item(this: string, index: number): string {
  return this[index];
}

/** @inline */
export function after(index: number): number {
  return index + 1;
}
