import { isComparison } from "../../basic/comparisons.ts";
import { isBoolean, type Known, magnitude, rangeOf } from "../facts/range.ts";
import { type BinaryExpr, binary, constant, type Expr, unary, ZERO } from "../ir/expression.ts";
import { alike, conflict, isConstant, mapChildren } from "../ir/walk.ts";
import { loosen, negate, simplifyTop } from "./simplify.ts";
import { difference, fromSum, smallest } from "./sum.ts";

// These forms are shorter but hide what they test from the analyses, so they are chosen last of all.

/** The shortest expression with the same value. */
export function polishValue(expression: Expr, known: Known): Expr {
  if (expression.kind === "unary" && expression.operator === "!") {
    return smallest(expression, zeroTest(polishCondition(expression.operand, known)));
  }
  if (!isLogical(expression)) return mapChildren(expression, (child) => polishValue(child, known));
  const condition = polishCondition(expression, known);
  const plain = binary(
    expression.operator,
    polishCondition(expression.left, known),
    polishCondition(expression.right, known),
  );
  return smallest(plain, isBoolean(condition, known) ? condition : undefined);
}

/** The shortest expression with the same truth. */
export function polishCondition(expression: Expr, known: Known): Expr {
  const condition = loosen(expression);
  if (isLogical(condition)) {
    const direct = join(condition, known);
    const opposite = negate(condition, known);
    return smallest(direct, isLogical(opposite) ? zeroTest(join(opposite, known)) : undefined);
  }
  const plain = polishValue(condition, known);
  if (plain.kind !== "binary" || conflict(plain.left, plain.right)) return plain;
  const { operator, left, right } = plain;
  if (operator === "<>") return smallest(plain, fromSum(difference(left, right)), fromSum(difference(right, left)));
  const { min, max } = rangeOf(left, known);
  const testsSign = (operator === ">" && min >= 0) || (operator === "<" && max <= 0);
  return testsSign && isConstant(right, 0) ? left : plain;
}

function isLogical(expression: Expr): expression is BinaryExpr & { operator: "AND" | "OR" } {
  return expression.kind === "binary" && (expression.operator === "AND" || expression.operator === "OR");
}

function zeroTest(value: Expr): Expr {
  return smallest(unary("!", value), binary("=", value, ZERO));
}

function operandsOf(expression: Expr, operator: "AND" | "OR"): Expr[] {
  if (!isLogical(expression) || expression.operator !== operator) return [expression];
  return [...operandsOf(expression.left, operator), ...operandsOf(expression.right, operator)];
}

/** Joins neighbours more tightly than by AND or OR wherever that is shorter. */
function join(expression: BinaryExpr & { operator: "AND" | "OR" }, known: Known): Expr {
  const { operator } = expression;
  const parts: Expr[] = [];
  const operands = operandsOf(expression, operator);
  for (const operand of operator === "OR" ? mergeRangeChecks(operands) : operands) {
    const next = polishCondition(operand, known);
    const last = parts.at(-1);
    const tight = last && (operator === "OR" ? either(last, next, known) : both(last, next, known));
    if (last && tight && tight.size < binary(operator, last, next).size) parts.splice(-1, 1, tight);
    else parts.push(next);
  }
  return parts.reduce((left, right) => binary(operator, left, right));
}

/** `X&-8 OR Y&-8` becomes `(X|Y)&-8`, and `A OR B` becomes `A|B`. */
function either(left: Expr, right: Expr, known: Known): Expr {
  const plain = simplifyTop(binary("|", left, right), known);
  const isMasked = (side: Expr): side is BinaryExpr =>
    side.kind === "binary" && side.operator === "&" && side.right.kind === "constant";
  if (!isMasked(left) || !isMasked(right) || !alike(left.right, right.right)) return plain;
  return smallest(plain, binary("&", binary("|", left.left, right.left), left.right));
}

/** `A AND B` becomes `A*B` where the product cannot wrap to 0. */
function both(left: Expr, right: Expr, known: Known): Expr | undefined {
  const largest = magnitude(rangeOf(left, known)) * magnitude(rangeOf(right, known));
  return largest < 0x10000 ? simplifyTop(binary("*", left, right), known) : undefined;
}

/** `X<0 OR X>7` becomes `X&-8`. */
function mergeRangeChecks(operands: readonly Expr[]): readonly Expr[] {
  if (operands.some(({ writes }) => writes !== 0n)) return operands;
  const tests = operands.map(boundTested);
  for (const [at, below] of tests.entries()) {
    if (below?.below !== 0) continue;
    const partner = tests.findIndex(
      (test) =>
        test?.atLeast && alike(test.value, below.value) && test.atLeast > 0 && !(test.atLeast & (test.atLeast - 1)),
    );
    const limit = tests[partner]?.atLeast;
    if (limit === undefined) continue;
    const merged = binary("&", below.value, constant(-limit));
    return mergeRangeChecks(operands.with(at, merged).toSpliced(partner, 1));
  }
  return operands;
}

function boundTested(test: Expr): { value: Expr; below?: number; atLeast?: number } | undefined {
  if (test.kind !== "binary" || !isComparison(test.operator) || test.right.kind !== "constant") return undefined;
  const { operator, left: value } = test;
  if (operator === "<" || operator === "<=") return { value, below: test.right.value + Number(operator === "<=") };
  return operator === ">" || operator === ">="
    ? { value, atLeast: test.right.value + Number(operator === ">") }
    : undefined;
}
