/** Short ways to write the BASIC that joins the parts. */
import type { BinaryOperator, Destination, Expression, Statement } from "../basic/syntax.ts";
import { allExpressionsOf, subexpressions } from "../basic/tree.ts";
import type { FlowNode } from "../layout/flow.ts";

type Operand = Expression | number;

export const number = (value: number): Expression => ({ kind: "number", value });
const expressionOf = (operand: Operand): Expression => (typeof operand === "number" ? number(operand) : operand);

export function operation(left: Operand, operator: BinaryOperator, right: Operand): Expression {
  return { kind: "binary", operator, left: expressionOf(left), right: expressionOf(right) };
}

export function plus(left: Expression, right: Operand): Expression {
  const added = expressionOf(right);
  if (added.kind !== "number" || added.value > 0) return operation(left, "+", added);
  return added.value === 0 ? left : operation(left, "-", -added.value);
}

export function command(word: string, ...args: Operand[]): Statement {
  return { kind: "command", word, args: args.map(expressionOf) };
}

export function assignment(destination: Destination, value: Operand): Statement {
  return { kind: "assign", destination, values: [expressionOf(value)] };
}

export function message(text: string): Statement {
  return { kind: "print", items: [{ value: { kind: "string", text } }] };
}

/** The statements in turn, and then `next`, or the last statement as a way out. */
export function inTurn(origin: number, statements: readonly Statement[], next?: FlowNode): FlowNode {
  const steps = next ? statements : statements.slice(0, -1);
  const last: FlowNode = next ?? { kind: "leave", statement: statements.at(-1) as Statement, origin };
  return steps.reduceRight((rest: FlowNode, statement) => ({ kind: "step", statement, next: rest, origin }), last);
}

/** A node's expressions and all inside them. */
export function expressionsIn(node: FlowNode): Expression[] {
  if (node.kind === "branch") return subexpressions(node.condition);
  return "statement" in node ? allExpressionsOf(node.statement) : [];
}

export function wordOf(node: FlowNode): string | undefined {
  return "statement" in node && node.statement.kind === "command" ? node.statement.word : undefined;
}
