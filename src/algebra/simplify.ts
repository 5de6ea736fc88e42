import { isComparison, OPPOSITE } from "../basic/comparisons.ts";
import { toInt16 } from "../firmware/memory.ts";
import { asBoolean, compare } from "./compare.ts";
import { type BinaryExpr, binary, constant, type Expr, type Range, unary, ZERO } from "./expression.ts";
import { exactly, intersection, isBoolean, type Known, magnitude, NATURAL, rangeOf, truthOf, within } from "./range.ts";
import { fromSum, linear, type Sum, smallest, toSum } from "./sum.ts";
import { alike, conflict, isConstant, mapChildren } from "./walk.ts";

/** The shortest expression that we can find with the same value and the same effects in the same order. */
export function simplify(expression: Expr, known: Known): Expr {
  if (expression.kind === "constant") return expression;
  const simpler = mapChildren(expression, (child) => simplify(child, known));
  // On a path that never runs a divisor may be known to be 0. Written out, that would read as a mistake.
  return dividesByZero(simpler) && !dividesByZero(expression) ? expression : simplifyTop(simpler, known);
}

const dividesByZero = (expression: Expr): boolean =>
  expression.kind === "binary" && /^[/%]$/.test(expression.operator) && isConstant(expression.right, 0);

/** The same, when the children are already as simple as they get. */
export function simplifyTop(expression: Expr, known: Known): Expr {
  if (expression.writes === 0n) {
    const { min, max } = rangeOf(expression, known);
    if (min === max) return constant(min);
  }
  if (expression.kind === "binary") {
    const rewritten = rewriteBinary(expression, known);
    // The rules look for a comparison's constant on its right.
    const isTurned = isComparison(expression.operator) && expression.left.kind === "constant";
    return isTurned && rewritten ? rewritten : smallest(expression, rewritten);
  }
  if (expression.kind === "unary") {
    return smallest(
      expression,
      expression.operator === "!" ? negate(expression.operand, known) : fromSum(toSum(expression)),
    );
  }
  if (expression.kind === "lookup") return alongLine(expression.table.values, expression.index, known) ?? expression;
  const [argument] = expression.kind === "board" && expression.callee.word === "ABS(" ? expression.args : [];
  return argument && rangeOf(argument, known).min >= 0 ? argument : expression;
}

/** `[10, 20, 30][I]` becomes `I*10+10`. Any two entries lie on a line. */
function alongLine(values: readonly number[], index: Expr, known: Known): Expr | undefined {
  const { min, max } = intersection(rangeOf(index, known), { min: 0, max: values.length - 1 }) ?? exactly(0);
  const first = values[min] ?? 0;
  const slope = min === max ? 0 : (values[min + 1] as number) - first;
  for (let at = min + 2; at <= max; at++) if (values[at] !== toInt16(first + slope * (at - min))) return undefined;
  return linear(index, slope, first - slope * min);
}

/** 1 where the value is 0, and 0 elsewhere. */
export function negate(value: Expr, known: Known): Expr {
  const plain = unary("!", value);
  if (value.kind === "unary" && value.operator === "!") return asBoolean(value.operand, known);
  if (value.kind !== "binary") return plain;
  const { operator, left, right } = value;
  if (isComparison(operator)) return compare(OPPOSITE[operator], left, right, known);
  if (operator !== "AND" && operator !== "OR") return compare("=", value, ZERO, known);
  return smallest(binary(operator === "AND" ? "OR" : "AND", negate(left, known), negate(right, known)), plain);
}

/** The same truth without what only makes it 0 or 1: `A<>0` and `!!A` become `A`. */
export function loosen(condition: Expr): Expr {
  if (condition.kind === "binary" && condition.operator === "<>" && isConstant(condition.right, 0))
    return loosen(condition.left);
  const inner = condition.kind === "unary" && condition.operator === "!" ? condition.operand : undefined;
  return inner?.kind === "unary" && inner.operator === "!" ? loosen(inner.operand) : condition;
}

function rewriteBinary(expression: BinaryExpr, known: Known): Expr | undefined {
  const { operator, left, right } = expression;
  if (isComparison(operator)) return compare(operator, left, right, known);
  switch (operator) {
    case "+":
    case "-":
    case "<<":
      return fromSum(toSum(expression));
    case "*":
      return smallest(fromSum(toSum(expression)), swapped(expression), regrouped(expression));
    case "/":
    case "%":
    case ">>":
      return right.kind === "constant"
        ? smallest(
            divide(expression, right.value, known) ?? expression,
            withoutMultiples(expression, right.value, known),
          )
        : undefined;
    case "AND":
    case "OR":
      return logical(expression, known);
    default:
      return smallest(bitwise(expression, known) ?? expression, swapped(expression), regrouped(expression));
  }
}

/** `A*(B/C)` becomes `B/C*A`. */
function swapped({ operator, left, right }: BinaryExpr): Expr | undefined {
  return conflict(left, right) ? undefined : binary(operator, right, left);
}

/** `A*(B*C)` becomes `A*B*C`. */
function regrouped({ operator, left, right }: BinaryExpr): Expr | undefined {
  if (right.kind !== "binary" || right.operator !== operator) return undefined;
  const front = binary(operator, left, right.left) as BinaryExpr;
  return binary(operator, regrouped(front) ?? front, right.right);
}

const isPowerOfTwo = (value: number): boolean => value > 0 && (value & (value - 1)) === 0;

function divide({ operator, left }: BinaryExpr, by: number, known: Known): Expr | undefined {
  const range = rangeOf(left, known);
  if (operator === ">>") {
    if (by === 0) return left;
    return range.min >= 0 && by > 0 && by < 15 ? binary("/", left, constant(1 << by)) : undefined;
  }
  if (operator === "%") return magnitude(range) < Math.abs(by) ? left : undefined;
  if (Math.abs(by) === 1) return by === 1 ? left : unary("-", left);
  if (left.kind === "binary" && left.right.kind === "constant") {
    const inner = left.right.value;
    // The mask that makes a division round down, as `>>` does, is not needed without a sign.
    if (left.operator === "&" && inner === -by && isPowerOfTwo(by) && rangeOf(left.left, known).min >= 0) {
      return binary("/", left.left, constant(by));
    }
    if (left.operator === "/" && inner > 0 && by > 0 && inner * by < 0x8000)
      return binary("/", left.left, constant(inner * by));
  }
  return range.min >= 0 && isPowerOfTwo(by) ? binary(">>", left, constant(Math.log2(by))) : undefined;
}

/** `(A*6+B+3)/3` becomes `A*2+B/3+1`, and `(A%9+B+9)%9` becomes `(A+B)%9`, where nothing is negative. */
function withoutMultiples({ operator, left, right }: BinaryExpr, by: number, known: Known): Expr | undefined {
  if (operator === ">>" || by < 2 || left.kind !== "binary" || left.writes !== 0n) return undefined;
  const bounds = ({ terms, offset }: Sum): Range =>
    terms.reduce((total, { factor, value }) => {
      const { min, max } = rangeOf(value, known);
      return { min: total.min + factor * (factor > 0 ? min : max), max: total.max + factor * (factor > 0 ? max : min) };
    }, exactly(offset));
  const whole = toSum(left);
  if (!within(bounds(whole), NATURAL)) return undefined;
  const multiples = whole.terms.filter(({ factor }) => factor % by === 0);
  const terms = whole.terms
    .filter((term) => !multiples.includes(term))
    .map(({ factor, value }) => {
      const isInner =
        operator === "%" && value.kind === "binary" && value.operator === "%" && alike(value.right, right);
      return { factor, value: isInner ? value.left : value };
    });
  const { min } = bounds({ terms, offset: whole.offset });
  const taken = Math.min(Math.floor(min / by), Math.floor(whole.offset / by));
  const rest = { terms, offset: whole.offset - taken * by };
  if (!within(bounds(rest), NATURAL)) return undefined;
  const part = binary(operator, fromSum(rest), right);
  const isSmall = bounds(rest).max < by;
  if (operator === "%") return isSmall ? fromSum(rest) : part;
  const quotients = multiples.map(({ factor, value }) => ({ factor: factor / by, value }));
  return fromSum({ terms: isSmall ? quotients : [...quotients, { factor: 1, value: part }], offset: taken });
}

const BIT_OPERATIONS = {
  "&": (a: number, b: number): number => a & b,
  "|": (a: number, b: number): number => a | b,
  "^": (a: number, b: number): number => a ^ b,
};

function bitwise({ operator, left, right }: BinaryExpr, known: Known): Expr | undefined {
  if (left.kind === "constant")
    return right.kind === "constant" ? undefined : bitwise(binary(operator, right, left) as BinaryExpr, known);
  if (alike(left, right)) return operator === "^" ? ZERO : left;
  if (right.kind !== "constant") return undefined;
  const mask = right.value;
  if (mask === (operator === "&" ? -1 : 0)) return left;
  if (operator === "^" && mask === -1) return unary("~", left);
  if (operator === "^" && mask === 1 && isBoolean(left, known)) return negate(left, known);
  if (operator === "&" && isPowerOfTwo(mask + 1) && within(rangeOf(left, known), { min: 0, max: mask })) return left;
  if (left.kind !== "binary" || left.operator !== operator || left.right.kind !== "constant") return undefined;
  const combined = BIT_OPERATIONS[operator as keyof typeof BIT_OPERATIONS](left.right.value, mask);
  return binary(operator, left.left, constant(combined));
}

function logical({ operator, left, right }: BinaryExpr, known: Known): Expr {
  const isNeutral = (side: Expr): boolean => side.writes === 0n && truthOf(side, known) === (operator === "AND");
  if (isNeutral(left) || alike(left, right)) return asBoolean(right, known);
  if (isNeutral(right)) return asBoolean(left, known);
  // `A AND (B AND C)` needs no brackets.
  if (right.kind === "binary" && right.operator === operator) {
    return binary(operator, simplifyTop(binary(operator, left, right.left), known), right.right);
  }
  return binary(operator, loosen(left), loosen(right));
}
