import { spellNumber } from "../basic/spelling.ts";
import type { Expression, Statement } from "../basic/syntax.ts";
import { mapChildren, mapExpressions } from "../basic/tree.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { countArrivals, type FlowNode, nodesFrom } from "./flow.ts";

/** Sees each literal, and whether it is a whole item of PRINT, and gives what should stand there. */
type Visit = (literal: Expression, spelling: string, isPrinted: boolean) => Expression;

/** `V=` and a colon. */
const DEFINITION_BYTES = 3;
const PRINT_BY_ADDRESS = "STR$(V)";

function visitExpression(expression: Expression, visit: Visit): Expression {
  if (expression.kind === "number") return visit(expression, spellNumber(expression.value), false);
  if (expression.kind === "string") return visit(expression, `"${expression.text}"`, false);
  return mapChildren(expression, (child) => visitExpression(child, visit));
}

function visitStatement(statement: Statement, visit: Visit): Statement {
  return mapExpressions(statement, (expression) =>
    statement.kind === "print" && expression.kind === "string"
      ? visit(expression, `"${expression.text}"`, true)
      : visitExpression(expression, visit),
  );
}

const isClear = (node: FlowNode): boolean =>
  node.kind === "step" && node.statement.kind === "command" && node.statement.word === "CLV";

/** `POKE2337,1:POKE2337+A,2:?PEEK(2337)` becomes `V=2337:POKEV,1:POKEV+A,2:?PEEK(V)`. Strings likewise. */
export function poolConstants(
  entry: FlowNode,
  target: Firmware,
  spareLetters: readonly string[],
): { entry: FlowNode; pooled: Map<string, Expression> } {
  const nodes = nodesFrom(entry);
  const opening = isClear(entry) && countArrivals(nodes).get(entry) === 1 ? entry : undefined;
  if (nodes.some((node) => node !== opening && isClear(node))) return { entry, pooled: new Map() };

  const chosen = worthPooling(nodes, target).slice(0, spareLetters.length);
  const letters = new Map(chosen.map(({ spelling }, index) => [spelling, spareLetters[index] as string]));
  const substitute: Visit = (literal, spelling, isPrinted) => {
    const name = letters.get(spelling);
    if (!name || bytesSaved(spelling, isPrinted) <= 0) return literal;
    const variable: Expression = { kind: "variable", name };
    return isPrinted ? { kind: "call", word: "STR$(", args: [variable] } : variable;
  };
  for (const node of nodes) {
    if (node.kind === "step") node.statement = visitStatement(node.statement, substitute);
    if (node.kind !== "branch") continue;
    node.condition = visitExpression(node.condition, substitute);
    node.opposite &&= visitExpression(node.opposite, substitute);
  }

  const pooled = new Map(chosen.map(({ literal }, index) => [spareLetters[index] as string, literal]));
  let next = opening?.kind === "step" ? opening.next : entry;
  for (const [name, literal] of pooled) {
    const statement: Statement = { kind: "assign", destination: { kind: "variable", name }, values: [literal] };
    next = { kind: "step", statement, next, origin: entry.origin };
  }
  return { entry: opening?.kind === "step" ? { ...opening, next } : next, pooled };
}

function bytesSaved(spelling: string, isPrinted: boolean): number {
  return spelling.length - (isPrinted ? PRINT_BY_ADDRESS.length : 1);
}

/** Most profitable first. */
function worthPooling(nodes: readonly FlowNode[], target: Firmware): { spelling: string; literal: Expression }[] {
  const candidates = new Map<string, { spelling: string; literal: Expression; gain: number }>();
  const count: Visit = (literal, spelling, isPrinted) => {
    if (literal.kind === "string" && !target.has("stringValues")) return literal;
    const candidate = candidates.get(spelling) ?? { spelling, literal, gain: -spelling.length - DEFINITION_BYTES };
    candidate.gain += Math.max(0, bytesSaved(spelling, isPrinted));
    candidates.set(spelling, candidate);
    return literal;
  };
  for (const node of nodes) {
    if (node.kind === "step") visitStatement(node.statement, count);
    if (node.kind === "branch") visitExpression(node.condition, count);
  }
  return [...candidates.values()].filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
}
