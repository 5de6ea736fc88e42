/** Arithmetic, comparison, logic and `?:`. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import { warningMessages } from "../../diagnostics/catalogue/typescript-warnings.ts";
import type { TreeBinaryOperator, TreeExpression, TreeStatement } from "../tree.ts";
import { binary, conditional, constant, constantOf, isLeaf, logical, ONE, sequence, unary, ZERO } from "./build.ts";
import { logicalOperator, lower, lowerCondition, lowerEffect, skipsRight } from "./expressions.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { choice, comparable, join, toText } from "./strings.ts";
import { ts } from "./typescript.ts";
import { boolean, isScalar, isString, number, refuseValue, type Scalar, scalar, type Value } from "./values.ts";

const Kind = ts.SyntaxKind;
const ARITHMETIC = ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"];
const ORDERINGS = ["<", "<=", ">", ">="];
const EQUALITIES = ["==", "!=", "===", "!=="];
/** Those whose 16-bit result depends on whether an operand is negative. */
const SIGNED = ["/", "%", ">>", ...ORDERINGS];

const needScalar = (node: TS.Node, value: Value): Scalar => (isScalar(value) ? value : refuseValue(node, value.kind));

export function equality(scope: Scope, node: TS.Node, operator: string, left: Value, right: Value): TreeExpression {
  const test = operator.startsWith("!") ? "!=" : "==";
  if (left.kind === "text" && right.kind === "text") {
    return binary(test, ...comparable(scope, node, left, right), placeOf(node));
  }
  if (isScalar(left) !== isScalar(right)) refuse(node);
  const [a, b] = [needScalar(node, left), needScalar(node, right)];
  // To a strict comparison, false is not 0.
  if (operator.length === 3 && (a.kind === "mixed" || b.kind === "mixed")) refuse(node, say["number-or-boolean"]());
  if (operator.length === 3 && a.kind !== b.kind) refuse(node);
  return binary(test, a.tree, b.tree, placeOf(node));
}

function power(node: TS.Node, left: TreeExpression, right: TreeExpression): TreeExpression {
  const [base, exponent] = [constantOf(left), constantOf(right)];
  if (base === undefined || exponent === undefined || exponent < 0) refuse(node, say["no-powers"]());
  let result = 1;
  for (let round = 0; round < exponent; round++) result = Math.imul(result, base);
  return constant(result);
}

/** What JavaScript makes of the operators whose result can outgrow their operands. */
const EXACT: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "**": (a, b) => a ** b,
};

/** Warns where arithmetic on constants leaves 16 bits, since the same number as a literal is refused. */
function noteWrapping(
  scope: Scope,
  node: TS.Node,
  operator: string,
  a: Scalar,
  b: Scalar,
  tree: TreeExpression,
): Scalar {
  const [left, right, result] = [a.tree, b.tree, tree].map(constantOf);
  if (left === undefined || right === undefined || result === undefined) return number(tree);
  const isBits = [a, b].some(({ wrapped, pattern }) => wrapped || pattern) || (operator === "<<" && left > 0);
  if (isBits) return { ...number(tree), pattern: result < 0 };
  const exact = EXACT[operator]?.(left, right) ?? result;
  if (exact !== result) scope.warn(node, warningMessages["number-wraps"](exact, result));
  return number(tree);
}

/** Any operator that evaluates both operands. */
export function operate(scope: Scope, node: TS.Node, operator: string, left: Value, right: Value): Value {
  if (EQUALITIES.includes(operator)) return boolean(equality(scope, node, operator, left, right));
  if (operator === "+" && (isString(left) || isString(right))) {
    return join(node, [toText(node, left), toText(node, right)]);
  }
  if (left.kind === "text" && right.kind === "text") refuseValue(node, "text");
  const [a, b] = [scalar(node, left), scalar(node, right)];
  if (operator === "**") return noteWrapping(scope, node, operator, a, b, power(node, a.tree, b.tree));
  if (!ARITHMETIC.includes(operator) && !ORDERINGS.includes(operator)) refuse(node);
  if (SIGNED.includes(operator) && (a.wrapped || b.wrapped)) refuse(node, say["negative-pattern"]());
  const tree = binary(operator as TreeBinaryOperator, a.tree, b.tree, placeOf(node));
  return ORDERINGS.includes(operator) ? boolean(tree) : noteWrapping(scope, node, operator, a, b, tree);
}

function either(node: TS.Node, condition: TreeExpression, whenTrue: Value, whenFalse: Value): Value {
  if (whenTrue.kind === "text" || whenFalse.kind === "text") {
    const text = choice(condition, toText(node, whenTrue), toText(node, whenFalse));
    return { ...text, maybeNumber: !isString(whenTrue) || !isString(whenFalse) };
  }
  const [a, b] = [needScalar(node, whenTrue), needScalar(node, whenFalse)];
  return { kind: a.kind === b.kind ? a.kind : "mixed", tree: conditional(condition, a.tree, b.tree) };
}

/** `a && b` and `a || b` give one of their operands, which for numbers is more than true or false. */
export function shortCircuit(
  scope: Scope,
  node: TS.Node,
  operator: "&&" | "||",
  first: Value,
  second: () => Value,
): Value {
  const left = needScalar(node, first);
  if (left.tree.kind === "constant") return skipsRight(operator, left.tree) ? left : second();
  const right = needScalar(node, second());
  if (left.kind === "boolean" && right.kind === "boolean") return boolean(logical(operator, left.tree, right.tree));
  if (operator === "&&") return either(node, left.tree, right, { kind: left.kind, tree: ZERO });
  if (left.kind === "boolean") return either(node, left.tree, boolean(ONE), right);
  const statements: TreeStatement[] = [];
  const kept = isLeaf(left.tree) ? left.tree : scope.keep(node, left.tree, statements);
  return either(node, sequence(statements, kept), { kind: left.kind, tree: kept }, right);
}

export function lowerBinary(scope: Scope, node: TS.BinaryExpression): Value {
  const logic = logicalOperator(node);
  if (logic) return shortCircuit(scope, node, logic, lower(scope, node.left), () => lower(scope, node.right));
  if (node.operatorToken.kind === Kind.CommaToken) {
    const before = lowerEffect(scope, node.left);
    const last = needScalar(node.right, lower(scope, node.right));
    return { ...last, tree: sequence(before, last.tree) };
  }
  const operator = ts.tokenToString(node.operatorToken.kind) as string;
  return operate(scope, node, operator, lower(scope, node.left), lower(scope, node.right));
}

export function lowerUnary(scope: Scope, node: TS.PrefixUnaryExpression): Value {
  if (node.operator === Kind.ExclamationToken) return boolean(unary("!", lowerCondition(scope, node.operand)));
  const { tree } = needScalar(node.operand, lower(scope, node.operand));
  return number(node.operator === Kind.PlusToken ? tree : unary(node.operator === Kind.MinusToken ? "-" : "~", tree));
}

export function lowerConditional(scope: Scope, node: TS.ConditionalExpression): Value {
  const condition = lowerCondition(scope, node.condition);
  if (condition.kind === "constant") return lower(scope, condition.value ? node.whenTrue : node.whenFalse);
  return either(node, condition, lower(scope, node.whenTrue), lower(scope, node.whenFalse));
}
