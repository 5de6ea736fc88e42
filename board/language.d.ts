// The part of JavaScript's library that runs on the board. The compiler checks programs against this file in place of
// TypeScript's own libraries, and an editor does the same with `noLib`.
// biome-ignore-all lint: these are the declarations of the language itself, which must be interfaces and globals.

// TypeScript requires these to exist.
type Object = {};
type Function = {};
type CallableFunction = {};
type NewableFunction = {};
type IArguments = {};
type RegExp = {};
type Boolean = {};

interface Number {
  /** The number in decimal, to print. For another radix, use `hex` or `bin` from ichigo/board. */
  toString(radix?: number): string;
}

interface String {
  readonly length: number;
  readonly [index: number]: string;
  charAt(index: number): string;
  /** For kana and pictures, whose codes differ on the board, use `code` from ichigo/board. */
  charCodeAt(index: number): number;
  repeat(count: number): string;
}

interface ReadonlyArray<T> {
  readonly length: number;
  readonly [index: number]: T;
  includes(value: T): boolean;
  indexOf(value: T): number;
}

/** An array's length is fixed when the program is built. */
interface Array<T> {
  readonly length: number;
  [index: number]: T;
  fill(value: T, start?: number, end?: number): this;
  includes(value: T): boolean;
  indexOf(value: T): number;
}

interface Int16Array {
  readonly length: number;
  [index: number]: number;
  fill(value: number, start?: number, end?: number): this;
  includes(value: number): boolean;
  indexOf(value: number): number;
}

declare const Array: {
  /** Follow it with `.fill(value)`. */
  new <T = any>(length: number): T[];
  /** Follow it with `.fill(value)`. */
  <T = any>(length: number): T[];
  /** Makes a grid: `Array.from({ length: 8 }, () => new Int16Array(8))`. */
  from<T>(size: { length: number }, make: (value: undefined, index: number) => T): T[];
};

declare const Int16Array: {
  /** An array of so many zeros, or of these values. */
  new (lengthOrValues: number | readonly number[]): Int16Array;
};

declare const Math: {
  abs(x: number): number;
  max(...values: number[]): number;
  min(...values: number[]): number;
  sign(x: number): number;
  /** Does nothing on the board, where `/` already drops the fraction. */
  trunc(x: number): number;
};

/** 1 for true and 0 for false. */
declare function Number(value: number | boolean): number;
/** Whether the value is not 0. */
declare function Boolean(value: number | boolean): boolean;

declare const String: {
  /** The value as text, to print. */
  (value: string | number | boolean): string;
};

type Readonly<T> = { readonly [Key in keyof T]: T[Key] };
