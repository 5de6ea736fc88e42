/** Arithmetic on constants, as the board does it. */
import { toInt16 } from "../../firmware/memory.ts";
import type { TreeBinaryOperator } from "../tree.ts";

export type Foldable = TreeBinaryOperator | "**";

function power(base: number, exponent: number): number {
  let result = 1;
  for (let [factor, rest] = [base, exponent]; rest > 0; [factor, rest] = [Math.imul(factor, factor), rest >> 1]) {
    if (rest & 1) result = Math.imul(result, factor);
  }
  return result;
}

const FOLDS: Record<Foldable, (a: number, b: number, bits: number) => number | boolean | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": Math.imul,
  "/": (a, b) => (b === 0 ? undefined : Math.trunc(a / b)),
  "%": (a, b) => (b === 0 ? undefined : a % b),
  "**": (a, b) => (b < 0 ? undefined : power(a, b)),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b, bits) => (bits === 16 ? a & 0xffff : a) >>> b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export const isOrdering = (operator: Foldable): boolean => /^[<>]=?$/.test(operator);

/** What has no defined result is left unfolded, for the back end to refuse. */
export function fold(operator: Foldable, a: number, b: number, bits: 16 | 32 = 16): number | boolean | undefined {
  const wrap = bits === 16 ? toInt16 : (value: number): number => value | 0;
  if (/^(<<|>>)/.test(operator) && (b < 0 || b >= bits)) return undefined;
  const result = FOLDS[operator](wrap(a), wrap(b), bits);
  return typeof result === "number" ? wrap(result) : result;
}
