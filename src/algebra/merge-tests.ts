import { isComparison } from "../basic/comparisons.ts";
import { binary, board, boardFunction, constant, type Expr } from "./expression.ts";
import { ANY, type Known, rangeOf, within } from "./range.ts";
import { linear, smallest } from "./sum.ts";
import { alike } from "./walk.ts";

interface Test {
  readonly value: Expr;
  readonly below?: number;
  readonly atLeast?: number;
  readonly equals?: number;
}

export function boundTested(test: Expr): Test | undefined {
  if (test.kind !== "binary" || !isComparison(test.operator) || test.right.kind !== "constant") return undefined;
  const { operator, left: value } = test;
  const bound = test.right.value;
  if (operator === "<" || operator === "<=") return { value, below: bound + Number(operator === "<=") };
  if (operator === ">" || operator === ">=") return { value, atLeast: bound + Number(operator === ">") };
  return operator === "=" ? { value, equals: bound } : undefined;
}

/** Among the operands of an OR, two tests of one value become one where that is shorter. */
export function mergeTests(operands: readonly Expr[], known: Known): readonly Expr[] {
  if (operands.some(({ writes }) => writes !== 0n)) return operands;
  const tests = operands.map(boundTested);
  for (const [at, first] of tests.entries()) {
    for (const [partner, second] of first ? tests.entries() : []) {
      const merged = first && second && alike(first.value, second.value) ? either(first, second, known) : undefined;
      if (merged && merged.size < binary("OR", operands[at] as Expr, operands[partner] as Expr).size)
        return mergeTests(operands.with(at, merged).toSpliced(partner, 1), known);
    }
  }
  return operands;
}

function either({ value, below, equals }: Test, second: Test, known: Known): Expr | undefined {
  // `K=28 OR K=29` is `K/2=14`.
  if (equals !== undefined && equals > 0 && equals % 2 === 0 && second.equals === equals + 1)
    return binary("=", binary("/", value, constant(2)), constant(equals / 2));
  const { atLeast } = second;
  if (below === undefined || atLeast === undefined || atLeast <= below || atLeast - below > ANY.max) return undefined;
  const count = atLeast - below;
  const shifted = linear(value, 1, -below);
  const twos = Math.log2(count & -count);
  const { min, max } = rangeOf(value, known);
  const middle = below + (count - 1) / 2;
  const [first, ...others] = [
    // `X<0 OR X>7` is `X&-8`.
    count === 2 ** twos && binary("&", shifted, constant(-count)),
    // `K<28 OR K>31` is `K/4<>7`.
    below > 0 && below % count === 0 && binary("<>", binary("/", value, constant(count)), constant(below / count)),
    // `X<0 OR X>9` is `X>>1>4`, since a negative number comes out large.
    twos > 0 &&
      known.shiftsZerosIn &&
      binary(">", binary(">>", shifted, constant(twos)), constant((count >> twos) - 1)),
    // `X<-3 OR X>3` is `ABS(X)>3`.
    twos === 0 &&
      within({ min: min - middle - 1, max: max - middle }, ANY) &&
      binary(">", board(boardFunction("ABS("), [linear(value, 1, -middle)]), constant(middle - below)),
  ].filter((form) => !!form);
  return first && smallest(first, ...others);
}
