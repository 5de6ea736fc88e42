/** Sends each expression to its construct, as a value, as a condition or for what it does. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeStatement } from "../tree.ts";
import { lowerElement, lowerLength } from "./arrays.ts";
import { isAssignment, lowerAssignment } from "./assignments.ts";
import { readLiteral } from "./board-text.ts";
import { branch, constant, evaluate, logical, ONE, unary, ZERO } from "./build.ts";
import { lowerCall } from "./calls.ts";
import { bare, holdsNames, lowerName } from "./names.ts";
import { isNewArray, lowerNewArray } from "./new-arrays.ts";
import { lowerBinary, lowerConditional, lowerUnary } from "./operators.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { literalOf, lowerTemplate, textOf } from "./strings.ts";
import { ts } from "./typescript.ts";
import { boolean, isScalar, nothing, refuseValue, scalar, type Value } from "./values.ts";

const Kind = ts.SyntaxKind;

export function lower(scope: Scope, wrapped: TS.Expression): Value {
  const node = bare(wrapped);
  scope.spend(node);
  if (ts.isIdentifier(node)) return lowerName(scope, node);
  if (ts.isNumericLiteral(node)) {
    const value = Number(node.text);
    return { kind: "number", tree: constant(value), wrapped: value > 0x7fff && /^0[xbo]/i.test(node.getText()) };
  }
  if (isAssignment(node)) return lowerAssignment(scope, node, true);
  if (ts.isBinaryExpression(node)) return lowerBinary(scope, node);
  if (isNewArray(scope, node)) return lowerNewArray(scope, node);
  if (ts.isCallExpression(node)) return lowerCall(scope, node);
  if (ts.isElementAccessExpression(node)) return lowerElement(scope, node);
  if (ts.isPropertyAccessExpression(node)) {
    return holdsNames(scope, node.expression) ? lowerName(scope, node) : lowerLength(scope, node);
  }
  if (ts.isPrefixUnaryExpression(node)) return lowerUnary(scope, node);
  if (ts.isConditionalExpression(node)) return lowerConditional(scope, node);
  if (ts.isStringLiteralLike(node)) return textOf(readLiteral(node));
  if (ts.isTemplateExpression(node)) return lowerTemplate(scope, node);
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return { kind: "function", node, home: scope };
  if (ts.isVoidExpression(node)) return nothing(lowerEffect(scope, node.expression));
  if (ts.isSpreadElement(node)) refuse(node, say["spread-here"]());
  if (node.kind === Kind.TrueKeyword) return boolean(ONE);
  if (node.kind === Kind.FalseKeyword) return boolean(ZERO);
  refuse(node);
}

export function lowerNumber(scope: Scope, node: TS.Expression): TreeExpression {
  return scalar(node, lower(scope, node)).tree;
}

export function logicalOperator(node: TS.Node): "&&" | "||" | undefined {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : undefined;
  return kind === Kind.AmpersandAmpersandToken ? "&&" : kind === Kind.BarBarToken ? "||" : undefined;
}

/** Whether the left operand is known to decide, so that the right one is not even translated. */
export function skipsRight(operator: "&&" | "||", left: TreeExpression): boolean {
  return left.kind === "constant" && (left.value !== 0) === (operator === "||");
}

/** An expression of which only counts whether it is 0. */
export function lowerCondition(scope: Scope, wrapped: TS.Expression): TreeExpression {
  const node = bare(wrapped);
  const operator = logicalOperator(node);
  if (operator && ts.isBinaryExpression(node)) {
    const left = lowerCondition(scope, node.left);
    return skipsRight(operator, left) ? left : logical(operator, left, lowerCondition(scope, node.right));
  }
  const value = lower(scope, node);
  const literal = value.kind === "text" && literalOf(value);
  if (literal) return constant(Number(literal.source !== ""));
  return isScalar(value) ? value.tree : refuseValue(node, value.kind);
}

export function discard(scope: Scope, node: TS.Node, value: Value): TreeStatement[] {
  if (value.kind === "nothing") return [...value.statements];
  if (isScalar(value)) return evaluate(value.tree, placeOf(node));
  const statements: TreeStatement[] = [];
  scope.settle(node, value, statements);
  return statements;
}

/** An expression whose value is not used. */
export function lowerEffect(scope: Scope, wrapped: TS.Expression): TreeStatement[] {
  const node = bare(wrapped);
  const when = (condition: TreeExpression, whenTrue: TS.Expression, whenFalse?: TS.Expression): TreeStatement[] => {
    const arm = (it: TS.Expression | undefined, dead: boolean) => (it && !dead ? lowerEffect(scope, it) : []);
    const arms = [arm(whenTrue, skipsRight("&&", condition)), arm(whenFalse, skipsRight("||", condition))] as const;
    return branch(condition, ...arms, placeOf(node));
  };
  if (isAssignment(node)) return discard(scope, node, lowerAssignment(scope, node, false));
  if (ts.isConditionalExpression(node))
    return when(lowerCondition(scope, node.condition), node.whenTrue, node.whenFalse);
  if (ts.isBinaryExpression(node)) {
    const operator = logicalOperator(node);
    if (operator === "&&") return when(lowerCondition(scope, node.left), node.right);
    if (operator === "||") return when(unary("!", lowerCondition(scope, node.left)), node.right);
    if (node.operatorToken.kind === Kind.CommaToken) {
      return [...lowerEffect(scope, node.left), ...lowerEffect(scope, node.right)];
    }
  }
  return discard(scope, node, lower(scope, node));
}
