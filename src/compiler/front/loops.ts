/** `while`, `do`, `for` and `for...of`. */
import type TS from "typescript";
import type { TreeExpression, TreeLabel, TreeStatement } from "../tree.ts";
import { countOf, elementOf } from "./arrays.ts";
import { assignTo } from "./assignments.ts";
import { assign, binary, branch, constantOf, ONE, read, unary, ZERO } from "./build.ts";
import { declare, declareRefused, lowerDeclarations } from "./declarations.ts";
import { lower, lowerEffect } from "./expressions.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { lowerStatement, lowerTest, withLabel } from "./statements.ts";
import { ts } from "./typescript.ts";

function leaveUnless(condition: TreeExpression, label: TreeLabel, node: TS.Node): TreeStatement[] {
  const place = placeOf(node);
  return branch(unary("!", condition), [{ kind: "break", label, place }], [], place);
}

function lowerFor(scope: Scope, node: TS.ForStatement | TS.WhileStatement, label: TreeLabel): TreeStatement[] {
  const { initializer, condition, incrementor } = ts.isForStatement(node)
    ? node
    : { initializer: undefined, condition: node.expression, incrementor: undefined };
  const effect = (it: TS.Expression | undefined) => (it ? scope.attempt(() => lowerEffect(scope, it), []) : []);
  const start =
    initializer && ts.isVariableDeclarationList(initializer)
      ? lowerDeclarations(scope, initializer)
      : effect(initializer);
  const test = condition ? lowerTest(scope, condition) : ONE;
  if (constantOf(test) === 0) return start;
  const body = [...leaveUnless(test, label, condition ?? node), ...lowerStatement(scope, node.statement)];
  return [...start, { kind: "loop", label, body, step: effect(incrementor), place: placeOf(node) }];
}

function lowerDo(scope: Scope, node: TS.DoStatement, label: TreeLabel): TreeStatement[] {
  const body = lowerStatement(scope, node.statement);
  const step = leaveUnless(lowerTest(scope, node.expression), label, node.expression);
  return [{ kind: "loop", label, body, step, place: placeOf(node) }];
}

function lowerForOf(scope: Scope, node: TS.ForOfStatement, label: TreeLabel): TreeStatement[] {
  const { initializer, expression } = node;
  const place = placeOf(node);
  const declaration = ts.isVariableDeclarationList(initializer) ? initializer.declarations[0] : undefined;
  const index = scope.variable(node, "(index)");
  const start: TreeStatement[] = [];
  const head = scope.attempt(() => {
    const items = scope.settle(expression, lower(scope, expression), start);
    const test = leaveUnless(binary("<", read(index), countOf(scope, expression, items), place), label, expression);
    const item = elementOf(scope, expression, items, read(index));
    if (!ts.isVariableDeclarationList(initializer)) return [...test, ...assignTo(scope, initializer, item)];
    return [...test, ...declare(scope, declaration ?? refuse(node), item)];
  }, undefined);
  if (!head && declaration) declareRefused(scope, declaration);
  const body = [...(head ?? []), ...lowerStatement(scope, node.statement)];
  const step = [assign(index, binary("+", read(index), ONE, place), place)];
  return [...start, assign(index, ZERO, place), { kind: "loop", label, body, step, place }];
}

export function lowerLoop(scope: Scope, node: TS.IterationStatement): TreeStatement[] {
  return withLabel(scope, node, "loop", (label) => {
    if (ts.isForStatement(node) || ts.isWhileStatement(node)) return lowerFor(scope, node, label);
    if (ts.isDoStatement(node)) return lowerDo(scope, node, label);
    return ts.isForOfStatement(node) ? lowerForOf(scope, node, label) : refuse(node);
  });
}
