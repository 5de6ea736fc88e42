import { type BinaryExpr, binary, constant, type Expr, unary, writesOf, ZERO } from "./expression.ts";
import { boundTested, mergeTests } from "./merge-tests.ts";
import { ANY, isBoolean, type Known, magnitude, rangeOf, within } from "./range.ts";
import { loosen, negate, simplifyTop } from "./simplify.ts";
import { difference, fromSum, smallest, toSum } from "./sum.ts";
import { alike, conflict, isConstant, mapChildren } from "./walk.ts";

// These forms are shorter but hide what they test from the analyses, so they are chosen last of all.

type Logical = "AND" | "OR";

/** The shortest expression with the same value. */
export function polishValue(expression: Expr, known: Known): Expr {
  if (expression.kind === "unary" && expression.operator === "!") {
    return smallest(expression, zeroTest(polishCondition(expression.operand, known)));
  }
  if (!isLogical(expression)) {
    const polished = mapChildren(expression, (child) => polishValue(child, known));
    return smallest(polished, withDivisions(polished, known));
  }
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
  if (isLogical(condition))
    return polishChain(condition.operator, operandsOf(condition, condition.operator, known), known);
  const plain = smallest(polishValue(condition, known), throughNegation(condition, known));
  if (plain.kind !== "binary" || conflict(plain.left, plain.right)) return plain;
  const { operator, left, right } = plain;
  if (operator === "<>") return smallest(plain, fromSum(difference(left, right)), fromSum(difference(right, left)));
  const { min, max } = rangeOf(left, known);
  const testsSign = (operator === ">" && min >= 0) || (operator === "<" && max <= 0);
  return testsSign && isConstant(right, 0) ? left : plain;
}

/** `(Y<6)*64-32` becomes `32-Y/6*64` where Y is 0 to 11: a division needs no brackets. */
function withDivisions(expression: Expr, known: Known): Expr | undefined {
  if (expression.kind !== "binary" || !"+-*".includes(expression.operator)) return undefined;
  const { terms, offset } = toSum(expression);
  let shifted = offset;
  const divided = terms.map((term) => {
    const { value, below, atLeast } = boundTested(term.value) ?? {};
    const threshold = below ?? atLeast ?? 0;
    if (
      !value ||
      !within(rangeOf(value, known), { min: 0, max: Math.min(ANY.max, 2 * threshold - 1) }) ||
      threshold > ANY.max
    )
      return term;
    if (below) shifted += term.factor;
    return { factor: below ? -term.factor : term.factor, value: binary("/", value, constant(threshold)) };
  });
  return divided.some((term, index) => term !== terms[index])
    ? fromSum({ terms: divided, offset: shifted })
    : undefined;
}

function throughNegation(condition: Expr, known: Known): Expr | undefined {
  if (condition.kind !== "unary" || condition.operator !== "!" || !isLogical(condition.operand)) return undefined;
  const operator = DUAL[condition.operand.operator];
  const operands = operandsOf(condition, operator, known);
  return operands.some((operand) => isLogical(loosen(operand))) ? undefined : polishChain(operator, operands, known);
}

function isLogical(expression: Expr): expression is BinaryExpr & { operator: Logical } {
  return expression.kind === "binary" && (expression.operator === "AND" || expression.operator === "OR");
}

function zeroTest(value: Expr): Expr {
  const sides = value.kind === "binary" && value.operator === "-" ? binary("=", value.left, value.right) : undefined;
  return smallest(unary("!", value), binary("=", value, ZERO), sides);
}

const DUAL = { AND: "OR", OR: "AND" } as const;

/** The operands of a chain, looking through negations: `!(A OR B)` is two operands of AND. */
function operandsOf(expression: Expr, operator: Logical, known: Known): Expr[] {
  if (isLogical(expression) && expression.operator === operator) {
    return [...operandsOf(expression.left, operator, known), ...operandsOf(expression.right, operator, known)];
  }
  const negated = expression.kind === "unary" && expression.operator === "!" ? expression.operand : undefined;
  if (!negated || !isLogical(negated) || negated.operator === operator) return [expression];
  return operandsOf(negated, DUAL[operator], known).map((operand) => negate(operand, known));
}

/** Operands that are shorter negated may share one negation: `A AND !B AND !C` becomes `A*!(B|C)`. */
function polishChain(operator: Logical, operands: readonly Expr[], known: Known): Expr {
  const direct = join(operator, operands, known);
  // Trying both ways at every level would take exponential time.
  const flippable = operands.filter((operand) => !isLogical(loosen(operand)));
  const withFlipped = (flipped: readonly Expr[]): Expr | undefined => {
    if (flipped.length < 2 || (writesOf(operands) !== 0n && flipped.length < operands.length)) return undefined;
    const group = zeroTest(
      join(
        DUAL[operator],
        flipped.map((operand) => negate(operand, known)),
        known,
      ),
    );
    const rest = operands.filter((operand) => !flipped.includes(operand));
    return rest.length === 0 ? group : tighten(operator, [join(operator, rest, known), group], known);
  };
  const shorterNegated = flippable.filter((operand) => loosen(negate(operand, known)).size < loosen(operand).size);
  return smallest(direct, withFlipped(flippable), withFlipped(shorterNegated));
}

function join(operator: Logical, operands: readonly Expr[], known: Known): Expr {
  const merged = operator === "OR" ? mergeTests(operands, known) : operands;
  return tighten(
    operator,
    merged.map((operand) => polishCondition(operand, known)),
    known,
  );
}

/** Joins neighbours more tightly than by AND or OR wherever that is shorter. */
function tighten(operator: Logical, conditions: readonly Expr[], known: Known): Expr {
  const parts: Expr[] = [];
  for (const next of conditions) {
    const last = parts.at(-1);
    const tight = last && (operator === "OR" ? either(last, next, known) : both(last, next, known));
    if (last && tight && tight.size < binary(operator, last, next).size) parts.splice(-1, 1, tight);
    else parts.push(next);
  }
  return parts.reduce((left, right) => binary(operator, left, right));
}

/** `X&-8 OR Y&-8` becomes `(X|Y)&-8`, and `A OR B` becomes `A|B`. */
function either(left: Expr, right: Expr, known: Known): Expr {
  const plain = smallest(
    simplifyTop(binary("|", left, right), known),
    simplifyTop(binary("|", byXor(left), byXor(right)), known),
  );
  const isMasked = (side: Expr): side is BinaryExpr =>
    side.kind === "binary" && side.operator === "&" && side.right.kind === "constant";
  if (!isMasked(left) || !isMasked(right) || !alike(left.right, right.right)) return plain;
  return smallest(plain, binary("&", binary("|", left.left, right.left), left.right));
}

/** `A^B` is as true as `A-B`, and binds tighter. */
function byXor(condition: Expr): Expr {
  return condition.kind === "binary" && condition.operator === "-"
    ? binary("^", condition.left, condition.right)
    : condition;
}

/** `A AND B` becomes `A*B` where the product cannot wrap to 0. */
function both(left: Expr, right: Expr, known: Known): Expr | undefined {
  const largest = magnitude(rangeOf(left, known)) * magnitude(rangeOf(right, known));
  return largest < 0x10000 ? simplifyTop(binary("*", left, right), known) : undefined;
}
