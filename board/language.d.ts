// The part of JavaScript's library that runs on the board. The compiler checks programs against this file in place of
// TypeScript's own libraries, and an editor does the same with `noLib`. The code behind it is in the prelude.
// biome-ignore-all lint: these are the declarations of the language itself, which must be interfaces and globals.

// TypeScript requires these to exist.
interface Object {}
interface Function {}
interface CallableFunction {}
interface NewableFunction {}
interface IArguments {}
interface RegExp {}
interface Symbol {}

declare const Symbol: { readonly iterator: unique symbol };

interface Iterator<T, Return = any, Next = any> {
  next(): { done?: false; value: T } | { done: true; value: Return };
}

/** What `for...of` can go through: an array, a string, a Set or a Map. */
interface Iterable<T, Return = any, Next = any> {
  [Symbol.iterator](): Iterator<T, Return, Next>;
}

interface IterableIterator<T, Return = any, Next = any> extends Iterable<T, Return, Next> {}

interface Boolean {
  toString(): string;
}

interface Number {
  toString(radix?: number): string;
  /** Of a quotient, as in `(n / 16).toFixed(1)`, it shows the true fraction, to at most four digits. */
  toFixed(digits?: number): string;
}

interface String extends Iterable<string> {
  readonly length: number;
  readonly [index: number]: string;
  at(index: number): string | undefined;
  charAt(index: number): string;
  /** For kana and pictures, whose codes differ on the board, use `code` from ichigo/board. */
  charCodeAt(index: number): number;
  concat(...more: string[]): string;
  endsWith(part: string): boolean;
  includes(part: string, start?: number): boolean;
  indexOf(part: string, start?: number): number;
  lastIndexOf(part: string): number;
  padEnd(length: number, filler?: string): string;
  padStart(length: number, filler?: string): string;
  repeat(count: number): string;
  /** `$` means nothing special in the replacement. */
  replace(part: string, replacement: string): string;
  replaceAll(part: string, replacement: string): string;
  slice(start?: number, end?: number): string;
  split(separator: string): string[];
  startsWith(part: string, start?: number): boolean;
  substring(start: number, end?: number): string;
  toLowerCase(): string;
  toString(): string;
  toUpperCase(): string;
  trim(): string;
  trimEnd(): string;
  trimStart(): string;
}

/** What arrays of every kind can do. */
interface Sequence<T, Self> extends Iterable<T> {
  at(index: number): T | undefined;
  entries(): Iterable<[number, T]>;
  every(test: (item: T, index: number, array: Self) => unknown): boolean;
  find<Found extends T>(test: (item: T, index: number, array: Self) => item is Found): Found | undefined;
  find(test: (item: T, index: number, array: Self) => unknown): T | undefined;
  findIndex(test: (item: T, index: number, array: Self) => unknown): number;
  findLast(test: (item: T, index: number, array: Self) => unknown): T | undefined;
  findLastIndex(test: (item: T, index: number, array: Self) => unknown): number;
  forEach(visit: (item: T, index: number, array: Self) => void): void;
  includes(value: T, start?: number): boolean;
  indexOf(value: T, start?: number): number;
  join(separator?: string): string;
  keys(): Iterable<number>;
  lastIndexOf(value: T): number;
  reduce(add: (sum: T, item: T, index: number, array: Self) => T): T;
  reduce(add: (sum: T, item: T, index: number, array: Self) => T, first: T): T;
  reduce<Sum>(add: (sum: Sum, item: T, index: number, array: Self) => Sum, first: Sum): Sum;
  some(test: (item: T, index: number, array: Self) => unknown): boolean;
  values(): Iterable<T>;
}

interface List<T, Self> extends Sequence<T, Self> {
  concat(...more: (T | readonly T[])[]): T[];
  filter<Kept extends T>(test: (item: T, index: number, array: Self) => item is Kept): Kept[];
  filter(test: (item: T, index: number, array: Self) => unknown): T[];
  /** Of an array of arrays. */
  flat<U>(this: readonly (readonly U[])[]): U[];
  flatMap<U>(change: (item: T, index: number, array: Self) => readonly U[]): U[];
  map<U>(change: (item: T, index: number, array: Self) => U): U[];
  slice(start?: number, end?: number): T[];
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
}

interface Changeable<T> {
  fill(value: T, start?: number, end?: number): this;
  reverse(): this;
  /** Without `compare`, a plain array is sorted as strings, as in JavaScript. */
  sort(compare?: (a: T, b: T) => number): this;
}

interface ReadonlyArray<T> extends List<T, readonly T[]> {
  readonly length: number;
  readonly [index: number]: T;
}

interface Array<T> extends List<T, T[]>, Changeable<T> {
  length: number;
  [index: number]: T;
  pop(): T | undefined;
  push(...items: T[]): number;
  shift(): T | undefined;
  splice(start: number, count?: number, ...items: T[]): T[];
  unshift(...items: T[]): number;
}

interface TypedArray<Self> extends Sequence<number, Self>, Changeable<number> {
  readonly length: number;
  [index: number]: number;
  filter(test: (item: number, index: number, array: Self) => unknown): Self;
  map(change: (item: number, index: number, array: Self) => number): Self;
  set(values: ArrayLike<number>, offset?: number): void;
  slice(start?: number, end?: number): Self;
}

interface Int16Array extends TypedArray<Int16Array> {}
interface Uint8Array extends TypedArray<Uint8Array> {}
interface Int8Array extends TypedArray<Int8Array> {}

interface ArrayLike<T> {
  readonly length: number;
  readonly [index: number]: T;
}

declare const Array: {
  /** Follow it with `.fill(value)`, or with a loop that sets every element. */
  new <T = any>(length: number): T[];
  /** Follow it with `.fill(value)`, or with a loop that sets every element. */
  <T = any>(length: number): T[];
  isArray(value: unknown): value is any[];
  of<T>(...items: T[]): T[];
  from<T>(items: Iterable<T>): T[];
  from<T, U>(items: Iterable<T>, change: (item: T, index: number) => U): U[];
  /** Makes a grid: `Array.from({ length: 8 }, () => new Array(8).fill(0))`. */
  from<T>(size: { length: number }, make: (value: undefined, index: number) => T): T[];
};

/** An array of so many zeros, or of these values. */
interface TypedArrayConstructor<Made> {
  new (lengthOrValues: number | Iterable<number>): Made;
  from(values: Iterable<number>): Made;
  of(...values: number[]): Made;
}
declare const Int16Array: TypedArrayConstructor<Int16Array>;
declare const Uint8Array: TypedArrayConstructor<Uint8Array>;
declare const Int8Array: TypedArrayConstructor<Int8Array>;

interface ReadonlySet<T> extends Iterable<T> {
  readonly size: number;
  entries(): Iterable<[T, T]>;
  forEach(visit: (item: T, again: T, set: this) => void): void;
  has(item: T): boolean;
  keys(): Iterable<T>;
  values(): Iterable<T>;
}

interface Set<T> extends ReadonlySet<T> {
  add(item: T): this;
  clear(): void;
  delete(item: T): boolean;
}

interface ReadonlyMap<Key, Value> extends Iterable<[Key, Value]> {
  readonly size: number;
  entries(): Iterable<[Key, Value]>;
  forEach(visit: (value: Value, key: Key, map: this) => void): void;
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  keys(): Iterable<Key>;
  values(): Iterable<Value>;
}

interface Map<Key, Value> extends ReadonlyMap<Key, Value> {
  clear(): void;
  delete(key: Key): boolean;
  set(key: Key, value: Value): this;
}

declare const Set: new <T = any>(items?: Iterable<T>) => Set<T>;
declare const Map: new <Key = any, Value = any>(entries?: Iterable<readonly [Key, Value]>) => Map<Key, Value>;

/** `keys`, `values` and `entries`, like `for...in`, take a constant whose literal lists all its fields. */
declare const Object: {
  assign<T extends object, A>(target: T, source: A): T & A;
  assign<T extends object, A, B>(target: T, first: A, second: B): T & A & B;
  assign<T extends object, A, B, C>(target: T, first: A, second: B, third: C): T & A & B & C;
  freeze<T>(object: T): Readonly<T>;
  keys(object: object): string[];
  values<T>(object: { [name: string]: T }): T[];
  entries<T>(object: { [name: string]: T }): [string, T][];
};

/** It can be kept, compared and printed, as the start of a minimum is, but not computed with. */
declare const Infinity: number;

declare const Math: {
  abs(x: number): number;
  /** Of a quotient, as in `Math.ceil(a / b)`. */
  ceil(x: number): number;
  /** Of a quotient, of `Math.random() * n` or of `Math.sqrt(n)`. */
  floor(x: number): number;
  max(...values: number[]): number;
  min(...values: number[]): number;
  pow(base: number, exponent: number): number;
  /** Only in `Math.floor(Math.random() * n)` and `Math.random() < 0.25`. */
  random(): number;
  /** Of a quotient, as in `Math.round(a / b)`. */
  round(x: number): number;
  sign(x: number): number;
  /** Only in `Math.floor(Math.sqrt(n))`. */
  sqrt(x: number): number;
  /** Does nothing on the board, where `/` already drops the fraction. */
  trunc(x: number): number;
};

/** 1 for true and 0 for false. A string must spell a whole number. */
declare function Number(value: number | boolean | string | null): number;
/** The whole number with which the text starts. */
declare function parseInt(text: string, radix?: number): number;
declare function Boolean(value: unknown): boolean;

declare const String: {
  (value: unknown): string;
  /** Takes the board's codes, 0 to 255. */
  fromCharCode(...codes: number[]): string;
};

type Readonly<T> = { readonly [Key in keyof T]: T[Key] };
type Partial<T> = { [Key in keyof T]?: T[Key] };
type Required<T> = { [Key in keyof T]-?: T[Key] };
type Record<Keys extends keyof any, T> = { [Key in Keys]: T };
type Pick<T, Keys extends keyof T> = { [Key in Keys]: T[Key] };
type Omit<T, Keys extends keyof any> = Pick<T, Exclude<keyof T, Keys>>;
type Exclude<T, Others> = T extends Others ? never : T;
type Extract<T, Wanted> = T extends Wanted ? T : never;
type NonNullable<T> = T & {};
type ReturnType<T> = T extends (...args: any) => infer Result ? Result : never;
type Parameters<T> = T extends (...args: infer Given) => any ? Given : never;
