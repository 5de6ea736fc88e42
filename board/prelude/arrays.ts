// The methods of arrays. A callback may change the array, so a loop takes the length first and looks again as it goes.
import { fillAll, isFirstWay, isLeftOut, isNeverResized, isTyped, put, remake, shorten } from "./builtins";
import { ArrayEntries } from "./collections";
import { positionIn } from "./numbers";

type Visit<T, Result> = (item: T, index: number, array: T[]) => Result;

/** @inline */
function isStillAt<T>(array: T[], index: number): boolean {
  return isNeverResized(array) || index < array.length;
}

export function forEach<T>(this: T[], visit: Visit<T, void>): void {
  const { length } = this;
  for (let i = 0; i < length; i++) if (isStillAt(this, i)) visit(this[i], i, this);
}

export function findIndex<T>(this: T[], test: Visit<T, unknown>): number {
  const { length } = this;
  for (let i = 0; i < length; i++) if (isStillAt(this, i) && test(this[i], i, this)) return i;
  return -1;
}

export function findLastIndex<T>(this: T[], test: Visit<T, unknown>): number {
  let i = this.length - 1;
  while (i >= 0 && !test(this[i], i, this)) i--;
  return i;
}

export function find<T>(this: T[], test: Visit<T, unknown>): T | undefined {
  const { length } = this;
  for (let i = 0; i < length && isStillAt(this, i); i++) {
    const item = this[i];
    if (test(item, i, this)) return item;
  }
  return undefined;
}

/** @inline */
export function findLast<T>(this: T[], test: Visit<T, unknown>): T | undefined {
  const index = this.findLastIndex(test);
  return index < 0 ? undefined : this[index];
}

export function some<T>(this: T[], test: Visit<T, unknown>): boolean {
  const { length } = this;
  for (let i = 0; i < length; i++) if (isStillAt(this, i) && test(this[i], i, this)) return true;
  return false;
}

export function every<T>(this: T[], test: Visit<T, unknown>): boolean {
  const { length } = this;
  for (let i = 0; i < length; i++) if (isStillAt(this, i) && !test(this[i], i, this)) return false;
  return true;
}

/** @inline */
export function reduce<T>(this: T[], add: (sum: T, item: T, index: number, array: T[]) => T, first?: T): T {
  const { length } = this;
  let sum = isLeftOut(first) ? this[0] : first;
  for (let i = isLeftOut(first) ? 1 : 0; i < length; i++) if (isStillAt(this, i)) sum = add(sum, this[i], i, this);
  return sum;
}

/** @inline */
export function map<T, U>(this: T[], change: Visit<T, U>): U[] {
  const source = this;
  return remake(source, source.length, (i) => change(source[i], i, this));
}

export function flatMap<T, U>(this: T[], change: Visit<T, U[]>): U[] {
  const all: U[] = [];
  this.forEach((item, i) => {
    for (const part of change(item, i, this)) all.push(part);
  });
  return all;
}

/** @inline */
export function flat<T>(this: T[][]): T[] {
  return this.flatMap((_, i) => this[i]);
}

/** @inline */
export function filter<T>(this: T[], test: Visit<T, unknown>): T[] {
  const source = this;
  const { length } = source;
  const kept = remake<T, T>(source, length);
  let size = 0;
  for (let i = 0; i < length; i++) {
    const item = source[i];
    if (test(item, i, this)) kept[size++] = item;
  }
  shorten(kept, size);
  return kept;
}

/** @inline */
export function slice<T>(this: T[], start?: number, end?: number): T[] {
  const source = this;
  const from = positionIn(source.length, start, 0);
  const to = positionIn(source.length, end, source.length);
  return remake(source, Math.max(to - from, 0), (i) => source[from + i]);
}

export function indexOf<T>(this: T[], value: T, start?: number): number {
  for (let i = positionIn(this.length, start, 0); i < this.length; i++) if (this[i] === value) return i;
  return -1;
}

export function lastIndexOf<T>(this: T[], value: T): number {
  let i = this.length - 1;
  while (i >= 0 && this[i] !== value) i--;
  return i;
}

/** @inline */
export function includes<T>(this: T[], value: T, start?: number): boolean {
  return this.indexOf(value, start) >= 0;
}

/** @inline */
export function at<T>(this: T[], index: number): T | undefined {
  const position = index < 0 ? index + this.length : index;
  return position >= 0 && position < this.length ? this[position] : undefined;
}

export function push<T>(this: T[], item: T): number {
  const { length } = this;
  this.length = length + 1;
  this[length] = item;
  return this.length;
}

export function pushAll<T>(this: T[], items: T[]): number {
  for (let i = 0; i < items.length; i++) this.push(items[i]);
  return this.length;
}

export function pop<T>(this: T[]): T | undefined {
  if (!this.length) return undefined;
  shorten(this, this.length - 1);
  return this[this.length];
}

/** Takes out elements that are all there. */
export function remove<T>(array: T[], start: number, size: number): void {
  shorten(array, array.length - size);
  for (let i = start; i < array.length; i++) array[i] = array[i + size];
}

/** Moves elements up to leave a gap. */
function open<T>(array: T[], start: number, size: number): void {
  array.length += size;
  for (let i = array.length - 1; i >= start + size; i--) array[i] = array[i - size];
}

export function shift<T>(this: T[]): T | undefined {
  if (!this.length) return undefined;
  const first = this[0];
  remove(this, 0, 1);
  return first;
}

export function unshift<T>(this: T[], item: T): number {
  open(this, 0, 1);
  this[0] = item;
  return this.length;
}

/** @inline */
export function unshiftAll<T>(this: T[], items: T[]): number {
  open(this, 0, items.length);
  overwrite(this, items, 0);
  return this.length;
}

/** @inline */
export function splice<T>(this: T[], start: number, most: number, items: T[] | undefined, isUsed: boolean) {
  const from = positionIn(this.length, start, 0);
  const size = most > 0 ? Math.min(most, this.length - from) : 0;
  const removed = isUsed ? Array.from({ length: size }, (_, i) => this[from + i]) : undefined;
  if (most > 0) remove(this, from, size);
  if (items) {
    open(this, from, items.length);
    overwrite(this, items, from);
  }
  return removed;
}

/** @inline */
function overwrite<T>(array: T[], items: readonly T[], offset: number): void {
  for (let i = items.length - 1; i >= 0; i--) array[offset + i] = items[i];
}

/** @inline */
export function set<T>(this: T[], items: readonly T[], offset = 0): void {
  overwrite(this, items, offset);
}

function fillBetween<T>(array: T[], value: T, from: number, to: number): void {
  for (let i = from; i < to; i++) array[i] = value;
}

/** The bounds need not lie inside the array. */
function fillWhere<T>(array: T[], value: T, start: number, end: number): void {
  const from = start < 0 ? start + array.length : start;
  const to = end < 0 ? end + array.length : end;
  for (let i = 0; i < array.length; i++) if (i >= from && i < to) array[i] = value;
}

/** @inline */
export function fill<T>(this: T[], value: T, start?: number, end?: number): T[] {
  if (isLeftOut(start) && isLeftOut(end)) fillAll(this, value);
  else if (!isFirstWay()) fillWhere(this, value, start ?? 0, end ?? this.length);
  else fillBetween(this, value, positionIn(this.length, start, 0), positionIn(this.length, end, this.length));
  return this;
}

export function reverse<T>(this: T[]): T[] {
  for (let i = 0; i < this.length / 2; i++) {
    const item = this[i];
    this[i] = this[this.length - 1 - i];
    this[this.length - 1 - i] = item;
  }
  return this;
}

/** @inline */
function comesAfter<T>(array: T[], a: T, b: T, compare?: (a: T, b: T) => number): boolean {
  return compare ? compare(a, b) > 0 : isTyped(array) ? a > b : `${a}` > `${b}`;
}

/** By insertion, which is stable, as JavaScript's must be, and short. */
export function sort<T>(this: T[], compare?: (a: T, b: T) => number): T[] {
  for (let i = 1; i < this.length; i++) {
    const item = this[i];
    let j = i;
    for (; j > 0 && comesAfter(this, this[j - 1], item, compare); j--) this[j] = this[j - 1];
    this[j] = item;
  }
  return this;
}

/** @inline */
export function toSorted<T>(this: T[], compare?: (a: T, b: T) => number): T[] {
  return this.slice().sort(compare);
}

/** @inline */
export function toReversed<T>(this: T[]): T[] {
  return this.slice().reverse();
}

/** @writer */
export function join<T>(this: T[], separator = ","): void {
  for (let i = 0; i < this.length; i++) {
    if (i > 0) put(separator);
    put(this[i] ?? "");
  }
}

/** @inline */
export function entries<T>(this: T[]): ArrayEntries<T> {
  return new ArrayEntries(this);
}

/** @inline */
export function keys<T>(this: T[]): number[] {
  return Array.from({ length: this.length }, (_, i) => i);
}

/** @inline */
export function values<T>(this: T[]): T[] {
  return this;
}

// An array is its own cursor, for a loop whose types do not say that it is an array.

/** @inline */
export function cursor<T>(this: T[]): T[] {
  return this;
}

/** @inline */
export function count<T>(this: T[]): number {
  return this.length;
}

/** @inline */
export function item<T>(this: T[], index: number): T {
  return this[index];
}

/** @inline */
export function after(index: number): number {
  return index + 1;
}
