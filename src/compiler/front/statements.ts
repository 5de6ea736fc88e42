/** Sends each statement to its construct. Holds blocks, `if`, labels, `break` and `continue`. */
import type TS from "typescript";
import type { TreeExpression, TreeLabel, TreeStatement } from "../tree.ts";
import { branch, endsInJump, read } from "./build.ts";
import { declareEnum, lowerDeclarations } from "./declarations.ts";
import { lowerCondition, lowerEffect, skipsRight } from "./expressions.ts";
import { lowerReturn } from "./functions.ts";
import { lowerLoop } from "./loops.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { lowerSwitch } from "./switch.ts";
import { ts } from "./typescript.ts";

const Kind = ts.SyntaxKind;

/** These do nothing where they stand. */
const SILENT: readonly TS.SyntaxKind[] = [
  Kind.FunctionDeclaration,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.ImportDeclaration,
  Kind.ExportDeclaration,
  Kind.EmptyStatement,
];

/** What follows a jump is dropped, like all code that cannot run, before the firmware can be a reason to refuse it. */
export function lowerStatements(scope: Scope, nodes: readonly TS.Statement[]): TreeStatement[] {
  const statements: TreeStatement[] = [];
  for (const node of nodes) {
    if (endsInJump(statements)) break;
    for (const statement of lowerStatement(scope, node)) statements.push(statement);
  }
  return statements;
}

export function lowerStatement(scope: Scope, node: TS.Statement): TreeStatement[] {
  return scope.attempt(() => dispatch(scope, node), []);
}

/** A refused condition still lets the statements under it be looked at. */
export function lowerTest(scope: Scope, node: TS.Expression): TreeExpression {
  return scope.attempt(() => lowerCondition(scope, node), undefined) ?? read(scope.variable(node));
}

/** Translates what `break` or `continue` can leave. */
export function withLabel<Result>(
  scope: Scope,
  node: TS.Node,
  name: string,
  work: (label: TreeLabel) => Result,
): Result {
  const label = { name };
  scope.jumpTargets.push({ node, label });
  try {
    return work(label);
  } finally {
    scope.jumpTargets.pop();
  }
}

const unlabelled = (node: TS.Statement): TS.Statement =>
  ts.isLabeledStatement(node) ? unlabelled(node.statement) : node;
const isLoop = (node: TS.Node): node is TS.IterationStatement => ts.isIterationStatement(node, false);

function lowerJump(scope: Scope, node: TS.BreakOrContinueStatement): TreeStatement {
  const kind = ts.isBreakStatement(node) ? "break" : "continue";
  const named = ts.findAncestor(node, (it): it is TS.LabeledStatement => {
    return ts.isLabeledStatement(it) && it.label.text === node.label?.text;
  });
  const target = scope.jumpTargets.findLast((it) =>
    named ? it.node === unlabelled(named) : isLoop(it.node) || (kind === "break" && ts.isSwitchStatement(it.node)),
  );
  if (!target || (node.label && !named) || (kind === "continue" && !isLoop(target.node))) refuse(node);
  return { kind, label: target.label, place: placeOf(node) };
}

function dispatch(scope: Scope, node: TS.Statement): TreeStatement[] {
  const place = (): TreeStatement["place"] => placeOf(node);
  if (SILENT.includes(node.kind)) return [];
  if (ts.isExpressionStatement(node)) return lowerEffect(scope, node.expression);
  if (ts.isVariableStatement(node)) return lowerDeclarations(scope, node.declarationList);
  if (ts.isBlock(node)) return lowerStatements(scope, node.statements);
  if (ts.isReturnStatement(node)) return lowerReturn(scope, node, node.expression);
  if (ts.isBreakOrContinueStatement(node)) return [lowerJump(scope, node)];
  if (ts.isSwitchStatement(node)) return lowerSwitch(scope, node);
  if (isLoop(node)) return lowerLoop(scope, node);
  if (ts.isIfStatement(node)) {
    const condition = lowerTest(scope, node.expression);
    const whenTrue = skipsRight("&&", condition) ? [] : lowerStatement(scope, node.thenStatement);
    const whenFalse =
      skipsRight("||", condition) || !node.elseStatement ? [] : lowerStatement(scope, node.elseStatement);
    return branch(condition, whenTrue, whenFalse, place());
  }
  if (ts.isLabeledStatement(node)) {
    const inner = unlabelled(node);
    if (isLoop(inner) || ts.isSwitchStatement(inner)) return dispatch(scope, inner);
    return withLabel(scope, inner, node.label.text, (label) => [
      { kind: "block", label, body: lowerStatement(scope, inner), place: place() },
    ]);
  }
  if (!ts.isEnumDeclaration(node)) refuse(node);
  declareEnum(scope, node);
  return [];
}
