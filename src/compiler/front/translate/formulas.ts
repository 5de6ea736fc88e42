/** Follows arithmetic on 32 bits, so that the back end can warn where a result that may not fit goes back to 16. */
import type { TreeBinaryOperator, TreeExpression } from "../../tree.ts";
import { numberIn } from "../infer/types.ts";
import { constant, isLeaf, operandsOf, ZERO } from "./build.ts";
import type { Frame } from "./frame.ts";
import { onlyCase, single, type Value } from "./values.ts";

const MOST_LEAVES = 32;
const leavesOf = (tree: TreeExpression): number =>
  isLeaf(tree) ? 1 : operandsOf(tree).reduce((sum, it) => sum + leavesOf(it), 0);

function formulaOf(frame: Frame, value: Value): TreeExpression | undefined {
  const one = onlyCase(value);
  if (one?.kind === "wide") return one.formula;
  if (one?.kind === "number" || one?.kind === "boolean") return frame.keep(one.value);
  const known = one?.kind === "constant" ? numberIn(one.atom) : undefined;
  if (known === undefined || Math.abs(known) <= 0x7fff) return known === undefined ? undefined : constant(known);
  return applied(
    frame,
    "+",
    applied(frame, "<<", constant(known >> 16), constant(16)),
    applied(frame, "*", constant((known & 0xffff) >> 1), constant(2)),
  );
}

function applied({ place }: Frame, operator: string, left: TreeExpression, right: TreeExpression): TreeExpression {
  return { kind: "binary", operator: operator as TreeBinaryOperator, left, right, place };
}

/** Nothing is known of what masks or takes a remainder, since that is how a program makes a value fit. */
export function formulaFor(frame: Frame, operator: string, operands: readonly Value[]): TreeExpression | undefined {
  if (!/^([-+*/]|<<|>>)$/.test(operator)) return undefined;
  const [a, b] = operands.map((operand) => formulaOf(frame, operand));
  return a && b && leavesOf(a) + leavesOf(b) <= MOST_LEAVES ? applied(frame, operator, a, b) : undefined;
}

export function withFormula(value: Value, formula: TreeExpression | undefined): Value {
  const one = onlyCase(value);
  return one?.kind === "wide" ? single({ ...one, formula }) : value;
}

export const formulaIn = (value: Value | undefined): TreeExpression | undefined =>
  value?.cases.find((one) => one.kind === "wide")?.formula;

/** The prelude takes numbers apart on purpose. */
export function noteCut(frame: Frame, cut: TreeExpression | undefined): void {
  if (cut && frame.instance.definition.place) frame.emit({ kind: "evaluate", value: ZERO, cut });
}
