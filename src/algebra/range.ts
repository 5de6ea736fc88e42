import { rangeGiven, wordNamed } from "../basic/dictionary.ts";
import type { BinaryOperator } from "../basic/syntax.ts";
import { toInt16 } from "../firmware/memory.ts";
import { PLATFORMS } from "../firmware/platforms.ts";
import { ANNEX } from "../firmware/roomy.ts";
import type { CellArray, Expr, Range, Variable } from "./expression.ts";
import { childrenOf } from "./walk.ts";

/** What is known about values at some point of the program. */
export interface Known {
  rangeOf(storage: Variable | CellArray): Range;
  /** Whether every firmware that runs the program does, so that `>>` may be given a negative value. */
  readonly shiftsZerosIn?: boolean;
}

export const ANY: Range = { min: -32768, max: 32767 };
export const NATURAL: Range = { min: 0, max: ANY.max };
const FEW_ENTRIES = 16;
const BOOLEAN: Range = { min: 0, max: 1 };
export const SHIFT_COUNTS: Range = { min: 0, max: 15 };
const MEMORIES = Object.values(PLATFORMS).map(({ memory }) => memory);
/** A string stands in the program, on whichever platform, or on a roomy board. */
const STRING_ADDRESSES: Range = {
  min: Math.min(...MEMORIES.map(({ program }) => program)),
  max: ANNEX.end,
};
export const NOTHING_KNOWN: Known = { rangeOf: () => ANY };

export const exactly = (value: number): Range => ({ min: value, max: value });
export const within = (inner: Range, outer: Range): boolean => inner.min >= outer.min && inner.max <= outer.max;
export const holds = ({ min, max }: Range, value: number): boolean => min <= value && value <= max;
export const magnitude = ({ min, max }: Range): number => Math.max(-min, max);

/** From the least of these to the greatest. */
export function spanOf(values: readonly number[]): Range {
  return values.reduce((span: Range, value) => union(span, exactly(value)), exactly(values[0] ?? 0));
}

export function union(a: Range, b: Range): Range {
  return within(b, a) ? a : { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

export function intersection(a: Range, b: Range): Range | undefined {
  const both = { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) };
  return both.min <= both.max ? both : undefined;
}

/** Between two true bounds, or anything if the arithmetic may have wrapped. */
function between(min: number, max: number): Range {
  if (min === max) return exactly(toInt16(min));
  return min < ANY.min || max > ANY.max ? ANY : { min: min | 0, max: max | 0 };
}

function corners(a: Range, b: Range, operate: (x: number, y: number) => number): Range {
  const values = [operate(a.min, b.min), operate(a.min, b.max), operate(a.max, b.min), operate(a.max, b.max)];
  return between(Math.min(...values), Math.max(...values));
}

const decided = (always: boolean, never: boolean): Range => (always ? exactly(1) : never ? exactly(0) : BOOLEAN);
const isZero = ({ min, max }: Range): boolean => min === 0 && max === 0;
const isOneValue = (a: Range, b: Range): boolean => a.min === a.max && b.min === b.max;

function bitwise(a: Range, b: Range, operate: (x: number, y: number) => number): Range {
  if (isOneValue(a, b)) return exactly(operate(a.min, b.min));
  const ones = 2 ** (32 - Math.clz32(Math.max(a.max, b.max, ~a.min, ~b.min))) - 1;
  return { min: a.min < 0 || b.min < 0 ? ~ones : 0, max: ones };
}

const BINARY_RANGES: Readonly<Record<BinaryOperator, (a: Range, b: Range) => Range>> = {
  "+": (a, b) => between(a.min + b.min, a.max + b.max),
  "-": (a, b) => between(a.min - b.max, a.max - b.min),
  "*": (a, b) => corners(a, b, (x, y) => x * y),
  "/": (a, b) => {
    if (!holds(b, 0)) return corners(a, b, (x, y) => Math.trunc(x / y));
    if (isZero(b)) return ANY;
    return a.min >= 0 && b.min >= 0 ? between(0, a.max) : between(-magnitude(a), magnitude(a));
  },
  "%": (a, b) => {
    if (isZero(b)) return ANY;
    if (isOneValue(a, b)) return between(a.min % b.min, a.min % b.min);
    const most = magnitude(b) - 1;
    return between(Math.max(-most, Math.min(0, a.min)), Math.min(most, Math.max(0, a.max)));
  },
  "&": (a, b) => {
    if (isOneValue(a, b) || (a.min < 0 && b.min < 0)) return bitwise(a, b, (x, y) => x & y);
    return { min: 0, max: Math.min(a.min < 0 ? ANY.max : a.max, b.min < 0 ? ANY.max : b.max) };
  },
  "|": (a, b) => bitwise(a, b, (x, y) => x | y),
  "^": (a, b) => bitwise(a, b, (x, y) => x ^ y),
  "<<": (a, b) => (within(b, SHIFT_COUNTS) ? corners(a, b, (x, y) => x * 2 ** y) : ANY),
  ">>": (a, b) => {
    if (!within(b, SHIFT_COUNTS)) return ANY;
    const unsigned = a.min >= 0 || a.max < 0 ? { min: a.min & 0xffff, max: a.max & 0xffff } : { min: 0, max: 0xffff };
    return corners(unsigned, b, (x, y) => x >> y);
  },
  "=": (a, b) => decided(isOneValue(a, b) && a.min === b.min, !intersection(a, b)),
  "<>": (a, b) => decided(!intersection(a, b), isOneValue(a, b) && a.min === b.min),
  "<": (a, b) => decided(a.max < b.min, a.min >= b.max),
  "<=": (a, b) => decided(a.max <= b.min, a.min > b.max),
  ">": (a, b) => decided(a.min > b.max, a.max <= b.min),
  ">=": (a, b) => decided(a.min >= b.max, a.max < b.min),
  AND: (a, b) => decided(!holds(a, 0) && !holds(b, 0), isZero(a) || isZero(b)),
  OR: (a, b) => decided(!holds(a, 0) || !holds(b, 0), isZero(a) && isZero(b)),
};

export function rangeOfOperation(operator: BinaryOperator, left: Range, right: Range): Range {
  return BINARY_RANGES[operator](left, right);
}

/** Exact on constants, so this is also how they are folded. */
export function rangeOf(expression: Expr, known: Known): Range {
  switch (expression.kind) {
    case "constant":
      return exactly(expression.value);
    case "string":
      return STRING_ADDRESSES;
    case "variable":
      return known.rangeOf(expression.variable);
    case "element":
      return known.rangeOf(expression.array);
    case "lookup": {
      const { values, range } = expression.table;
      const { min, max } = rangeOf(expression.index, known);
      const isPart = max >= 0 && min < values.length && (min > 0 || max < values.length - 1) && max - min < FEW_ENTRIES;
      return isPart ? spanOf(values.slice(Math.max(0, min), max + 1)) : range;
    }
    case "unary": {
      const operand = rangeOf(expression.operand, known);
      if (expression.operator === "!") return decided(isZero(operand), !holds(operand, 0));
      return expression.operator === "-" ? between(-operand.max, -operand.min) : between(~operand.max, ~operand.min);
    }
    case "binary":
      return BINARY_RANGES[expression.operator](rangeOf(expression.left, known), rangeOf(expression.right, known));
    case "board": {
      const { callee, args } = expression;
      const range = callee.range ?? rangeGiven(wordNamed(callee.word), () => args[0] && rangeOf(args[0], known));
      return range ? between(range.min, range.max) : ANY;
    }
  }
}

export function isBoolean(expression: Expr, known: Known): boolean {
  return within(rangeOf(expression, known), BOOLEAN);
}

/** True or false if that is certain. */
export function truthOf(expression: Expr, known: Known): boolean | undefined {
  const range = rangeOf(expression, known);
  return isZero(range) ? false : holds(range, 0) ? undefined : true;
}

/** Whether it may be evaluated where the source would not: it changes nothing and cannot fail. */
export function isHarmless(expression: Expr, known: Known): boolean {
  if (expression.writes !== 0n || !childrenOf(expression).every((child) => isHarmless(child, known))) return false;
  if (expression.kind === "element" || expression.kind === "lookup") {
    const length = expression.kind === "element" ? expression.array.length : expression.table.values.length;
    return within(rangeOf(expression.index, known), { min: 0, max: length - 1 });
  }
  if (expression.kind !== "binary") return true;
  const { operator, right } = expression;
  if (operator === "/" || operator === "%") return !holds(rangeOf(right, known), 0);
  return (operator !== "<<" && operator !== ">>") || within(rangeOf(right, known), SHIFT_COUNTS);
}
