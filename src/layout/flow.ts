import { isComparison, OPPOSITE } from "../basic/comparisons.ts";
import type { Expression, Statement } from "../basic/syntax.ts";

/**
 * A program as BASIC statements joined by control flow, with no lines yet. FOR and NEXT are plain steps: the board
 * pairs them as it runs, so the step after FOR is the loop's body and the step after NEXT is what follows the loop.
 */
export type FlowNode = Step | Branch | Call | Jump | Terminal;

interface Traced {
  /** The caller's own number for where this came from. It comes back with the lines. */
  readonly origin: number;
}

/** Any statement but IF, ELSE, GOTO, GOSUB, RETURN, END, CONT, a label or a comment. */
export interface Step extends Traced {
  readonly kind: "step";
  statement: Statement;
  next: FlowNode;
}

export interface Branch extends Traced {
  readonly kind: "branch";
  condition: Expression;
  /** True exactly when the condition is false, if the caller has such a form. See `opposite`. */
  opposite: Expression | undefined;
  whenTrue: FlowNode;
  whenFalse: FlowNode;
}

export interface Call extends Traced {
  readonly kind: "call";
  callee: FlowNode;
  next: FlowNode;
}

/** Does nothing. Make one for each place to jump to first and point it onward later, to build loops. */
export interface Jump extends Traced {
  readonly kind: "jump";
  next: FlowNode;
}

export interface Terminal extends Traced {
  readonly kind: "return" | "end";
}

export function isTerminal(node: FlowNode): node is Terminal {
  return node.kind === "return" || node.kind === "end";
}

/** Where control goes next, a callee included. */
export function linksOf(node: FlowNode): FlowNode[] {
  if (node.kind === "branch") return [node.whenTrue, node.whenFalse];
  if (node.kind === "call") return [node.next, node.callee];
  return isTerminal(node) ? [] : [node.next];
}

/** Where control goes next within a subroutine. */
export function stepsFrom(node: FlowNode): FlowNode[] {
  return node.kind === "call" ? [node.next] : linksOf(node);
}

/** A subroutine's nodes, without those of the subroutines that it calls. */
export function bodyOf(start: FlowNode): Set<FlowNode> {
  const body = new Set([start]);
  for (const node of body) for (const next of stepsFrom(node)) body.add(next);
  return body;
}

/** 1 for FOR, and -1 for NEXT. */
export function loopsOpenedBy(node: FlowNode): number {
  if (node.kind !== "step") return 0;
  return node.statement.kind === "command"
    ? -Number(node.statement.word === "NEXT")
    : Number(node.statement.kind === "for");
}

export function relink(node: FlowNode, replace: (link: FlowNode) => FlowNode): void {
  if (node.kind === "branch") {
    node.whenTrue = replace(node.whenTrue);
    node.whenFalse = replace(node.whenFalse);
  } else if (!isTerminal(node)) {
    node.next = replace(node.next);
    if (node.kind === "call") node.callee = replace(node.callee);
  }
}

/** Every node that can be reached, depth first, starting with the entry. */
export function nodesFrom(entry: FlowNode): FlowNode[] {
  const seen = new Set<FlowNode>();
  const pending = [entry];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (seen.has(node)) continue;
    seen.add(node);
    pending.push(...linksOf(node).reverse());
  }
  return [...seen];
}

export function countArrivals(nodes: readonly FlowNode[]): Map<FlowNode, number> {
  const arrivals = new Map(nodes.map((node, index) => [node, index === 0 ? 1 : 0]));
  for (const link of nodes.flatMap(linksOf)) arrivals.set(link, (arrivals.get(link) ?? 0) + 1);
  return arrivals;
}

/** Replaces nodes throughout the graph, and gives its entry. */
export function replaceNodes(entry: FlowNode, replace: (node: FlowNode) => FlowNode): FlowNode {
  for (const node of nodesFrom(entry)) relink(node, replace);
  return replace(entry);
}

/** The opposite of a condition, for callers that know no shorter one. */
export function opposite(condition: Expression): Expression {
  if (condition.kind === "unary" && condition.operator === "!") return condition.operand;
  if (condition.kind !== "binary") return { kind: "unary", operator: "!", operand: condition };
  if (condition.operator === "=" && condition.right.kind === "number" && condition.right.value === 0) {
    return condition.left;
  }
  if (isComparison(condition.operator)) return { ...condition, operator: OPPOSITE[condition.operator] };
  if (condition.operator === "-") return { ...condition, operator: "=" };
  return { kind: "binary", operator: "=", left: condition, right: { kind: "number", value: 0 } };
}
