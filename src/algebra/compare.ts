import { type Comparison, MIRRORED } from "../basic/comparisons.ts";
import { binary, constant, type Expr, unary, ZERO } from "./expression.ts";
import { ANY, holds, isBoolean, type Known, rangeOf, within } from "./range.ts";
import { difference, fromSum, smallest, toSum } from "./sum.ts";
import { conflict, isConstant } from "./walk.ts";

/** The shortest form of a comparison. */
export function compare(operator: Comparison, left: Expr, right: Expr, known: Known): Expr {
  if (left.kind === "constant" && right.kind !== "constant") return compare(MIRRORED[operator], right, left, known);
  const plain = binary(operator, left, right);
  if (conflict(left, right)) return plain;
  const best =
    operator === "=" || operator === "<>"
      ? equality(operator, left, right, known)
      : order(operator, left, right, known);
  return smallest(plain, best, binary(MIRRORED[operator], right, left));
}

/** 1 for any true value. */
export function asBoolean(value: Expr, known: Known): Expr {
  if (isBoolean(value, known)) return value;
  const isNatural = rangeOf(value, known).min >= 0;
  return smallest(unary("!", unary("!", value)), binary(isNatural ? ">" : "<>", value, ZERO));
}

/** `A+1=B+3` becomes `A=B+2`, and `A=0` becomes `!A`. */
function equality(operator: "=" | "<>", left: Expr, right: Expr, known: Known): Expr {
  const { terms, offset } = difference(left, right);
  if (terms.length === 0) return constant(Number((offset === 0) === (operator === "=")));
  const plain = binary(operator, left, right);
  if (plain.writes !== 0n && terms.length > 1) return plain;
  const sign = terms.some(({ factor }) => factor > 0) ? 1 : -1;
  const side = (wanted: number): { factor: number; value: Expr }[] =>
    terms
      .filter(({ factor }) => factor >= 0 === wanted > 0)
      .map(({ factor, value }) => ({ factor: factor * wanted, value }));
  const first = fromSum({ terms: side(sign), offset: 0 });
  const second = fromSum({ terms: side(-sign), offset: -offset * sign });
  const moved = binary(operator, first, second);
  if (isConstant(second, 0)) return operator === "=" ? smallest(unary("!", first), moved) : asBoolean(first, known);
  if (second.kind !== "constant") return moved;
  if (second.value === 1 && isBoolean(first, known)) return operator === "=" ? first : unary("!", first);
  const { min, max } = rangeOf(first, known);
  if (operator === "=") return moved;
  return second.value === min ? binary(">", first, second) : second.value === max ? binary("<", first, second) : moved;
}

/** `A>=9` becomes `A>8`, and `A+1<=B` becomes `A<B` where nothing can wrap. */
function order(operator: Comparison, left: Expr, right: Expr, known: Known): Expr {
  if (operator === ">" || operator === ">=") return ordered(right, left, operator === ">" ? 1 : 0, known, true);
  return ordered(left, right, operator === "<" ? 1 : 0, known, false);
}

/** Tests `low + gap <= high`. With `mirrored`, the higher side is written first. */
function ordered(low: Expr, high: Expr, gap: number, known: Known, mirrored: boolean): Expr {
  const write = (small: Expr, strict: boolean, large: Expr): Expr =>
    mirrored ? binary(strict ? ">" : ">=", large, small) : binary(strict ? "<" : "<=", small, large);
  const [lowBase, lowOffset] = splitOffset(low, known);
  const [highBase, highOffset] = splitOffset(high, known);
  const needed = lowOffset + gap - highOffset;
  const isValid = (value: number): boolean => holds(ANY, value);
  const plain = write(low, gap === 1, high);
  if (isConstant(highBase, 0)) {
    if (needed === 0 && rangeOf(lowBase, known).min >= 0)
      return smallest(unary("!", lowBase), write(lowBase, true, constant(1)));
    return isValid(-needed) && isValid(1 - needed)
      ? smallest(write(lowBase, true, constant(1 - needed)), write(lowBase, false, constant(-needed)))
      : plain;
  }
  if (isConstant(lowBase, 0)) {
    if (needed === 1 && isBoolean(highBase, known)) return highBase;
    return isValid(needed) && isValid(needed - 1)
      ? smallest(write(constant(needed - 1), true, highBase), write(constant(needed), false, highBase))
      : plain;
  }
  return needed === 0 || needed === 1 ? write(lowBase, needed === 1, highBase) : plain;
}

/** A base and a constant whose true sum is the value. */
function splitOffset(value: Expr, known: Known): [Expr, number] {
  const { terms, offset } = toSum(value);
  if (offset === 0) return [value, 0];
  const base = fromSum({ terms, offset: 0 });
  const { min, max } = rangeOf(base, known);
  return within({ min: min + offset, max: max + offset }, ANY) ? [base, offset] : [value, 0];
}
