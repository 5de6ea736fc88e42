// Arithmetic on 32 bits, for functions tagged `@int32`, out of the board's on 16.
import { dec } from "ichigo/board";
import { high, isConstant, isShort, low, put, wide } from "./builtins";

/** As numbers with no sign. @inline */
function isBelow(a: number, b: number): boolean {
  return a - -32768 < b - -32768;
}

/** @wide */
export function add(a: number, b: number): number {
  const sum = low(a) + low(b);
  return wide(high(a) + high(b) + Number(isBelow(sum, low(a))), sum);
}

/** @wide */
export function subtract(a: number, b: number): number {
  return wide(high(a) - high(b) - Number(isBelow(low(a), low(b))), low(a) - low(b));
}

/** The low halves are multiplied a byte at a time, so that no product loses a bit. @wide */
export function multiply(a: number, b: number): number {
  const [x, y] = [low(a), low(b)];
  const first = (x >>> 8) * (y & 255) + (((x & 255) * (y & 255)) >>> 8);
  const second = (x & 255) * (y >>> 8) + (first & 255);
  return wide((x >>> 8) * (y >>> 8) + (first >>> 8) + (second >>> 8) + high(a) * y + x * high(b), x * y);
}

/** @wide */
function negatedIf(isNegated: boolean, value: number): number {
  return isNegated ? wide(-high(value) - Number(low(value) !== 0), -low(value)) : value;
}

/** Long division, a bit at a time. The quotient comes in as the dividend goes out. @wide @traps */
export function divide(a: number, b: number): number {
  // This gives `--checked` a divisor to check, and costs nothing otherwise.
  void (1 / (high(b) | low(b)));
  const [dividend, divisor] = [negatedIf(high(a) < 0, a), negatedIf(high(b) < 0, b)];
  let [top, bottom, restTop, restBottom] = [high(dividend), low(dividend), 0, 0];
  for (let i = 0; i < 32; i++) {
    restTop = restTop * 2 + Number(restBottom < 0);
    restBottom = restBottom * 2 + Number(top < 0);
    top = top * 2 + Number(bottom < 0);
    bottom *= 2;
    const over = restTop - high(divisor) - Number(isBelow(restBottom, low(divisor)));
    if (over >= 0) {
      restTop = over;
      restBottom -= low(divisor);
      bottom++;
    }
  }
  return negatedIf((high(a) ^ high(b)) < 0, wide(top, bottom));
}

/** Doubles the bits into groups of four digits, which needs no long division. @wide @writer */
export function decimal(value: number): void {
  const GROUP = 10000;
  if (high(value) < 0) put("-");
  const size = negatedIf(high(value) < 0, value);
  let [top, bottom, first, second, third] = [high(size), low(size), 0, 0, 0];
  for (let i = 0; i < 32; i++) {
    third = third * 2 + Number(top < 0);
    top = top * 2 + Number(bottom < 0);
    bottom *= 2;
    second = second * 2 + third / GROUP;
    first = first * 2 + second / GROUP;
    third %= GROUP;
    second %= GROUP;
  }
  if (first) put(first, dec(second + GROUP, 4));
  else if (second) put(second);
  if (first || second) put(dec(third + GROUP, 4));
  else put(third);
}

/** @wide @inline */
export function remainder(a: number, b: number): number {
  return subtract(a, multiply(divide(a, b), b));
}

/** @wide @inline */
export function and(a: number, b: number): number {
  return wide(high(a) & high(b), low(a) & low(b));
}

/** @wide @inline */
export function or(a: number, b: number): number {
  return wide(high(a) | high(b), low(a) | low(b));
}

/** @wide @inline */
export function xor(a: number, b: number): number {
  return wide(high(a) ^ high(b), low(a) ^ low(b));
}

/** @wide @inline */
export function shiftLeft(a: number, b: number): number {
  const by = low(b) & 15;
  if (low(b) & 16) return wide(low(a) << by, 0);
  return by ? wide((high(a) << by) | (low(a) >>> (16 - by)), low(a) << by) : a;
}

/** @wide @inline */
export function shiftRight(a: number, b: number): number {
  const by = low(b) & 15;
  if (low(b) & 16) return high(a) >> by;
  return by ? wide(high(a) >> by, (low(a) >>> by) | (high(a) << (16 - by))) : a;
}

/** @wide @inline */
export function shiftRightUnsigned(a: number, b: number): number {
  const by = low(b) & 15;
  if (low(b) & 16) return wide(0, high(a) >>> by);
  return by ? wide(high(a) >>> by, (low(a) >>> by) | (high(a) << (16 - by))) : a;
}

/** @wide */
function isLess(a: number, b: number): boolean {
  return high(a) === high(b) ? isBelow(low(a), low(b)) : high(a) < high(b);
}

/** @wide @inline */
export function less(a: number, b: number): boolean {
  if (isConstant(b) && b === 0) return high(a) < 0;
  return isShort(a) && isShort(b) ? low(a) < low(b) : isLess(a, b);
}

/** @wide @inline */
export function greater(a: number, b: number): boolean {
  return less(b, a);
}

/** @wide @inline */
export function atMost(a: number, b: number): boolean {
  return !less(b, a);
}

/** @wide @inline */
export function atLeast(a: number, b: number): boolean {
  return !less(a, b);
}
