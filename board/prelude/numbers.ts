// Math, and numbers as text. A function tagged `@int32` gets a copy of these whose arithmetic has 32 bits.
import { chr, code, dec } from "ichigo/board";
import { absolute, asNumber, count, isConstant, isLeftOut, isWide, put } from "./builtins";

/** @inline */
export function abs(x: number): number {
  return isWide() ? (x < 0 ? -x : x) : absolute(x);
}

/** @inline */
export function sign(x: number): number {
  return Number(x > 0) - Number(x < 0);
}

/** @inline */
export function min(a: number, b: number): number {
  return a < b ? a : b;
}

/** @inline */
export function max(a: number, b: number): number {
  return a > b ? a : b;
}

/** Of no values, it is the greatest number, where JavaScript has Infinity. */
export function minOf(values: number[]): number {
  let least = 32767;
  for (let i = 0; i < values.length; i++)
    least = values[i] === Infinity && i === 0 ? Infinity : Math.min(least, values[i]);
  return least;
}

export function maxOf(values: number[]): number {
  let most = -32768;
  for (let i = 0; i < values.length; i++)
    most = values[i] === -Infinity && i === 0 ? -Infinity : Math.max(most, values[i]);
  return most;
}

/** @inline */
export function power(base: number, exponent: number): number {
  if (isConstant(base) && isConstant(exponent) && exponent >= 0) return base ** exponent;
  if (isConstant(exponent) && exponent === 2) return base * base;
  let result = 1;
  for (let i = 0; i < exponent; i++) result *= base;
  return result;
}

export function squareRoot(value: number): number {
  let root = 0;
  while (root + 1 <= value / (root + 1)) root++;
  return root;
}

/** A position that may count from the end, as `slice` takes it. @inline */
export function positionIn(length: number, position: number | undefined, usual: number): number {
  if (isLeftOut(position)) return usual;
  return position < 0 ? Math.max(position + length, 0) : Math.min(position, length);
}

/** `Math.floor(a / b)`. Dividing 32 bits is slow, so these do it once. @inline */
export function floor(a: number, b: number): number {
  if (isConstant(b) && b === 1) return a;
  const quotient = a / b;
  const rest = isWide() ? a - quotient * b : a % b;
  return quotient - Number(b > 0 ? rest < 0 : rest > 0);
}

/** @inline */
export function ceil(a: number, b: number): number {
  if (isConstant(b) && b === 1) return a;
  const quotient = a / b;
  const rest = isWide() ? a - quotient * b : a % b;
  return quotient + Number(b > 0 ? rest > 0 : rest < 0);
}

/** A half goes up. @inline */
export function round(a: number, b: number): number {
  if (isConstant(b) && b === 1) return a;
  const quotient = a / b;
  const rest = isWide() ? a - quotient * b : a % b;
  if (b > 0) return quotient + Number(rest > (b - 1) >> 1) - Number(rest < -(b >> 1));
  return quotient + Number(rest < (b >> 1) + 1) - Number(rest > -((b + 1) >> 1));
}

/**
 * JavaScript rounds the nearest binary fraction and not the true one, so it makes 0.15 "0.1" and 0.45 "0.5". This tells
 * whether that lies at or above whole + rest / size, by working out its 53 bits. Both `rest` and `size` are negated.
 */
function isStoredAbove(whole: number, rest: number, size: number): boolean {
  let bits = 0;
  for (; whole; whole /= 2) bits++;
  for (;;) {
    const isOne = rest <= size - rest;
    if (!rest || bits === 53) return isOne || !rest;
    rest = isOne ? rest - (size - rest) : rest + rest;
    if (isOne || bits) bits++;
  }
}

/**
 * `(a / b).toFixed(digits)`, for up to four digits. Sizes are negated, so that -32768 needs no opposite.
 * @writer @traps
 */
export function toFixed(a: number, b: number, digits: number): void {
  const scale = 10 ** digits;
  const size = -Math.abs(b);
  const first = -Math.abs(a % b);
  let [rest, fraction] = [first, 0];
  if (isConstant(b) && isConstant(digits) && size > -32767 / scale) {
    fraction = (rest * scale) / size;
    rest = (rest * scale) % size;
  } else {
    for (let place = 0; place < digits; place++) {
      const part = rest;
      rest = 0;
      fraction *= 10;
      for (let i = 0; i < 10; i++) {
        const carries = rest <= size - part;
        rest = carries ? rest - (size - part) : rest + part;
        fraction += Number(carries);
      }
    }
  }
  const isExact = isConstant(b) && (!(-size & (-size - 1)) || !(scale % size));
  const isUp = rest <= size - rest && (isExact || rest < size - rest || isStoredAbove(a / b, first, size));
  fraction += Number(isUp);
  const isNegative = a !== 0 && a < 0 !== b < 0;
  const whole = a / b + (isNegative ? -(fraction / scale) : fraction / scale);
  if (isNegative && !whole) put("-");
  // The one quotient that 16 bits cannot hold.
  if (b === -1 && a === -32768) put("32768");
  else put(whole);
  if (digits > 0) put(".", isConstant(digits) && digits === 1 ? fraction % 10 : dec(fraction + scale, digits));
}

/** @writer */
export function decimal(value: number): void {
  if (value < 0) put("-");
  for (let unit = 10000; unit > 0; unit /= 10) {
    const leading = value / unit;
    if (leading || unit === 1) put(chr(code("0") + Math.abs(leading % 10)));
  }
}

/** @writer */
function inRadix(value: number, radix: number): void {
  if (value < 0) put("-");
  let unit = 1;
  while (value / unit / radix && unit * radix > 0) unit *= radix;
  if (value / unit / radix) put("1");
  for (; unit > 0; unit /= radix) {
    const digit = Math.abs((value / unit) % radix);
    put(chr(digit + (digit < 10 ? code("0") : code("a") - 10)));
  }
}

/** @inline */
export function toString(this: number, radix?: number) {
  return isLeftOut(radix) ? `${this}` : inRadix(this, radix);
}

/** @inline */
export function toText(value: unknown): string {
  return `${value}`;
}

/** @inline */
export function toBoolean(value: unknown): boolean {
  return !!value;
}

/** Where JavaScript would give NaN, it gives 0. */
export function parseInteger(text: string, radix = 10): number {
  let [i, value] = [0, 0];
  while (i < count(text) && text[i] === " ") i++;
  const isNegative = i < count(text) && text[i] === "-";
  if (isNegative || (i < count(text) && text[i] === "+")) i++;
  for (; i < count(text); i++) {
    const byte = code(text, i);
    const digit = radix > 10 && byte >= code("A") ? (byte | 32) - code("a") + 10 : byte - code("0");
    if (digit < 0 || digit >= radix || (byte > code("9") && byte < code("A"))) break;
    value = value * radix + digit;
  }
  return isNegative ? -value : value;
}

/** @inline */
export function toNumber(value: unknown): number {
  return typeof value === "string" ? parseInteger(value) : asNumber(value);
}
