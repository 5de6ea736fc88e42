import { isComparison, OPPOSITE } from "../basic/comparisons.ts";
import { acts, wordNamed } from "../basic/dictionary.ts";
import { closure } from "../basic/graph.ts";
import type { Expression, Statement } from "../basic/syntax.ts";
import { mapExpressions, subexpressions } from "../basic/tree.ts";

/**
 * A program as BASIC statements joined by control flow, with no lines yet. FOR and NEXT are plain steps: the board
 * pairs them as it runs, so the step after FOR is the loop's body and the step after NEXT is what follows the loop.
 */
export type FlowNode = Step | Branch | Call | Jump | Terminal | Leave | Door;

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

/** A statement from which the board does not go on, such as LRUN. */
export interface Leave extends Traced {
  readonly kind: "leave";
  statement: Statement;
}

/** Does nothing, but says that another program enters this one at `inside`. Doors stand in a row at the very start. */
export interface Door extends Traced {
  readonly kind: "door";
  inside: FlowNode;
  next: FlowNode;
}

export function isTerminal(node: FlowNode): node is Terminal {
  return node.kind === "return" || node.kind === "end";
}

/** Where control goes next, a callee included. */
export function linksOf(node: FlowNode): FlowNode[] {
  if (node.kind === "branch") return [node.whenTrue, node.whenFalse];
  if (node.kind === "call") return [node.next, node.callee];
  if (node.kind === "door") return [node.next, node.inside];
  return "next" in node ? [node.next] : [];
}

/** Where control goes next within a subroutine. */
export function stepsFrom(node: FlowNode): FlowNode[] {
  return node.kind === "call" ? [node.next] : linksOf(node);
}

/** A subroutine's nodes, without those of the subroutines that it calls. */
export function bodyOf(start: FlowNode): Set<FlowNode> {
  return closure([start], stepsFrom);
}

/** No FOR stack is deeper, so a path that opens more leaks. */
export const MOST_LOOPS = 8;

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
  } else if ("next" in node) {
    node.next = replace(node.next);
    if (node.kind === "call") node.callee = replace(node.callee);
    if (node.kind === "door") node.inside = replace(node.inside);
  }
}

/** Every node that can be reached, depth first, starting with the first entry. */
export function nodesFrom(...entries: FlowNode[]): FlowNode[] {
  const seen = new Set<FlowNode>();
  const pending = entries.reverse();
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

/** Whether nothing changes if an expression goes unevaluated. With `skipsFaults`, an error that it may raise is nothing. */
export function canSkip(expression: Expression, skipsFaults = false): boolean {
  return subexpressions(expression).every((part) => {
    const mayFail =
      part.kind === "element" || part.kind === "label" || (part.kind === "binary" && "/%".includes(part.operator));
    return part.kind === "call" ? !acts(wordNamed(part.word)) : skipsFaults || !mayFail;
  });
}

/** Rewrites a node's outermost expressions. */
export function rewriteExpressions(node: FlowNode, rewrite: (expression: Expression) => Expression): void {
  if ("statement" in node) node.statement = mapExpressions(node.statement, rewrite);
  if (node.kind !== "branch") return;
  node.condition = rewrite(node.condition);
  node.opposite &&= rewrite(node.opposite);
}
