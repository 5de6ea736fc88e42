/** Makes pieces of the checked tree, folding constants as the board's 16-bit arithmetic would. */
import { wordNamed } from "../../basic/dictionary.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { toInt16 } from "../../firmware/memory.ts";
import type {
  TreeBinaryOperator,
  TreeExpression,
  TreeStatement,
  TreeTable,
  TreeUnaryOperator,
  TreeVariable,
} from "../tree.ts";

export const constant = (value: number): TreeExpression => ({ kind: "constant", value: toInt16(value) });
export const read = (variable: TreeVariable): TreeExpression => ({ kind: "variable", variable });
export const ZERO = constant(0);
export const ONE = constant(1);

export function constantOf(tree: TreeExpression): number | undefined {
  return tree.kind === "constant" ? tree.value : undefined;
}

const isShift = (count: number): boolean => count >= 0 && count <= 15;

/** What has no defined result is left unfolded, for the back end to refuse. */
const FOLDS: Record<TreeBinaryOperator, (a: number, b: number) => number | boolean | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0 ? undefined : Math.trunc(a / b)),
  "%": (a, b) => (b === 0 ? undefined : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => (isShift(b) ? a << b : undefined),
  ">>": (a, b) => (isShift(b) ? a >> b : undefined),
  ">>>": (a, b) => (isShift(b) ? (a & 0xffff) >>> b : undefined),
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function binary(
  operator: TreeBinaryOperator,
  left: TreeExpression,
  right: TreeExpression,
  place: Place,
): TreeExpression {
  const [a, b] = [constantOf(left), constantOf(right)];
  const folded = a === undefined || b === undefined ? undefined : FOLDS[operator](a, b);
  if (folded !== undefined) return constant(Number(folded));
  if (operator === "+" && a === 0) return right;
  if ((operator === "+" && b === 0) || (operator === "*" && b === 1)) return left;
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

export function lookup(table: TreeTable, index: TreeExpression, place: Place): TreeExpression {
  const value = index.kind === "constant" ? table.values[index.value] : undefined;
  return value === undefined ? { kind: "lookup", table, index, place } : constant(value);
}

export function sequence(statements: readonly TreeStatement[], value: TreeExpression): TreeExpression {
  return statements.length === 0 ? value : { kind: "sequence", statements, value };
}

export function assign(variable: TreeVariable, value: TreeExpression, place: Place): TreeStatement {
  return { kind: "assign", variable, value, place };
}

export function branch(
  condition: TreeExpression,
  whenTrue: readonly TreeStatement[],
  whenFalse: readonly TreeStatement[],
  place: Place,
): TreeStatement[] {
  if (condition.kind === "constant") return [...(condition.value ? whenTrue : whenFalse)];
  return [{ kind: "if", condition, whenTrue, whenFalse, place }];
}

/** Runs an expression for what it does. */
export function evaluate(value: TreeExpression, place: Place): TreeStatement[] {
  if (value.kind === "sequence") return [...value.statements, ...evaluate(value.value, place)];
  return isLeaf(value) ? [] : [{ kind: "evaluate", value, place }];
}

export function isLeaf(tree: TreeExpression): boolean {
  return tree.kind === "constant" || tree.kind === "variable";
}

/** Whether it changes nothing, and depends on variables and arrays alone. */
export function isPlain(tree: TreeExpression): boolean {
  switch (tree.kind) {
    case "call":
    case "sequence":
      return false;
    case "board":
      return wordNamed(tree.word).reads.length === 0 && tree.args.every(isPlain);
    default:
      return operandsOf(tree).every(isPlain);
  }
}

/** In the order of evaluation. A sequence's statements are not included. */
export function operandsOf(tree: TreeExpression): readonly TreeExpression[] {
  switch (tree.kind) {
    case "element":
    case "lookup":
      return [tree.index];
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
    default:
      return [];
  }
}

export function endsInJump(statements: readonly TreeStatement[]): boolean {
  return ["break", "continue", "return", "exit"].includes(statements.at(-1)?.kind ?? "");
}

/** What is compared by identity, and so must not be copied. */
const IDENTITIES = ["variable", "array", "readsArray", "table", "callee", "label"];

/** A copy of part of the tree in which every place is `place`. */
export function movedTo<Part>(place: Place, part: Part): Part {
  if (Array.isArray(part)) return part.map((item) => movedTo(place, item)) as Part;
  if (typeof part !== "object" || part === null) return part;
  const moved = (key: string, value: unknown): unknown =>
    key === "place" ? place : IDENTITIES.includes(key) ? value : movedTo(place, value);
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, moved(key, value)])) as Part;
}
