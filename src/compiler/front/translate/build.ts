/** Makes pieces of the checked tree, folding constants as the board's 16-bit arithmetic would. */
import { wordNamed } from "../../../basic/dictionary.ts";
import type { Place } from "../../../diagnostics/diagnostic.ts";
import { toInt16 } from "../../../firmware/memory.ts";
import {
  type TreeBinaryOperator,
  type TreeExpression,
  type TreeStatement,
  type TreeTable,
  type TreeUnaryOperator,
  type TreeVariable,
  WIDE,
} from "../../tree.ts";
import { fold } from "../fold.ts";

export const constant = (value: number): TreeExpression => ({ kind: "constant", value: toInt16(value) });
export const read = (variable: TreeVariable): TreeExpression => ({ kind: "variable", variable });
export const ZERO = constant(0);
export const ONE = constant(1);

export function constantOf(tree: TreeExpression | undefined): number | undefined {
  return tree?.kind === "constant" ? tree.value : undefined;
}

export function binary(
  operator: TreeBinaryOperator,
  left: TreeExpression,
  right: TreeExpression,
  place: Place,
): TreeExpression {
  const [a, b] = [constantOf(left), constantOf(right)];
  const folded = a === undefined || b === undefined ? undefined : fold(operator, a, b);
  if (folded !== undefined) return constant(Number(folded));
  if (operator === "+" && a === 0) return right;
  if (((operator === "+" || operator === "-") && b === 0) || (operator === "*" && b === 1)) return left;
  if (operator === "*" && a === 0 && isLeaf(right)) return left;
  return { kind: "binary", operator, left, right, place };
}

export function unary(operator: TreeUnaryOperator, operand: TreeExpression): TreeExpression {
  const value = constantOf(operand);
  if (value === undefined) return { kind: "unary", operator, operand };
  return constant({ "-": -value, "~": ~value, "!": Number(!value) }[operator]);
}

/** Only whether the result is 0 is meant, unless both operands are 0 or 1. */
export function logical(operator: "&&" | "||", left: TreeExpression, right: TreeExpression): TreeExpression {
  const decides = (value: number): boolean => (value !== 0) === (operator === "||");
  if (left.kind === "constant") return decides(left.value) ? left : right;
  if (right.kind === "constant" && !decides(right.value)) return left;
  if (right.kind === "constant" && isPlain(left)) return right;
  return { kind: "logical", operator, left, right };
}

export function conditional(
  condition: TreeExpression,
  whenTrue: TreeExpression,
  whenFalse: TreeExpression,
): TreeExpression {
  if (condition.kind === "constant") return condition.value ? whenTrue : whenFalse;
  return { kind: "conditional", condition, whenTrue, whenFalse };
}

export function lookup(table: TreeTable, index: TreeExpression): TreeExpression {
  const value = table.values[constantOf(index) ?? -1];
  return value === undefined ? { kind: "lookup", table, index } : constant(value);
}

export function sequence(statements: readonly TreeStatement[], value: TreeExpression): TreeExpression {
  return statements.length === 0 ? value : { kind: "sequence", statements, value };
}

export function isLeaf(tree: TreeExpression): boolean {
  return tree.kind === "constant" || tree.kind === "variable" || tree.kind === "capacity";
}

/** Whether it changes nothing, cannot be trapped, and depends on variables and arrays alone. */
export function isPlain(tree: TreeExpression): boolean {
  if (tree.kind === "call" || tree.kind === "sequence" || tree.kind === "within") return false;
  const asksBoard = tree.kind === "board" && !tree.word.startsWith(WIDE) && wordNamed(tree.word).reads.length > 0;
  return !asksBoard && operandsOf(tree).every(isPlain);
}

/** In the order of evaluation. A sequence's statements are not included. */
export function operandsOf(tree: TreeExpression): readonly TreeExpression[] {
  switch (tree.kind) {
    case "constant":
    case "variable":
    case "string":
    case "capacity":
    case "address":
      return [];
    case "element":
    case "lookup":
      return [tree.index];
    case "within":
      return [tree.index, tree.length];
    case "unary":
      return [tree.operand];
    case "binary":
    case "logical":
      return [tree.left, tree.right];
    case "conditional":
      return [tree.condition, tree.whenTrue, tree.whenFalse];
    case "call":
    case "board":
      return tree.args;
    case "sequence":
      return [tree.value];
  }
}
