/** `=`, `+=` and its kind, `++`, `--`, and assignment to a pattern. */
import type TS from "typescript";
import type { Expression, Statement } from "../core.ts";
import { assign, builtin, constant, evaluate, get, refused, sequence } from "./build.ts";
import { isName, resolve } from "./names.ts";
import { arithmetic, operatorOf, shortCircuit } from "./operators.ts";
import { type Taking, takeApart } from "./patterns.ts";
import { asText, mayLack, readProperty, writeProperty } from "./properties.ts";
import type { Reader } from "./reader.ts";

/** Something that can be assigned to. */
interface Destination {
  get(): Expression;
  set(value: Expression): Expression;
}

/** With `statements`, what the destination depends on is evaluated there, so that it can be read and then written. */
function destinationOf(reader: Reader, wrapped: TS.Expression, statements?: Statement[]): Destination {
  const { ts } = reader;
  const node = reader.bare(wrapped);
  const part = (it: TS.Expression): Expression =>
    statements ? reader.keep(reader.expression(it), statements) : reader.expression(it);
  if (isName(reader, node)) {
    const local = resolve(reader, node);
    if ("kind" in local) return { get: () => local, set: () => (local.kind === "refused" ? local : refused()) };
    return {
      get: () => reader.placed(node, get(local)),
      set: (value) => (local.role === "constant" ? refused() : assign(local, value)),
    };
  }
  if (ts.isPropertyAccessExpression(node)) {
    const [object, name] = [
      part((node as TS.PropertyAccessExpression).expression),
      (node as TS.PropertyAccessExpression).name.text,
    ];
    return {
      get: () =>
        readProperty(reader, object, name, mayLack(reader, (node as TS.PropertyAccessExpression).expression, name)),
      set: (value) => writeProperty(reader, object, name, value),
    };
  }
  if (!ts.isElementAccessExpression(node)) return { get: refused, set: () => refused() };
  const [object, position] = [part(node.expression), part(node.argumentExpression)];
  const isAtEnd = node.argumentExpression.getText() === `${node.expression.getText()}.length`;
  const hasOpenKeys =
    !reader.isPrelude &&
    reader.checker.getIndexInfosOfType(reader.checker.getTypeAtLocation(node.expression)).length > 0;
  const index = isAtEnd ? builtin("growingAt", object, position) : position;
  return {
    get: () => reader.placed(node, { kind: "index", object, index: position, mayMiss: !reader.isPrelude }),
    set: (value) =>
      reader.placed(node, { kind: "setIndex", object, index, value, mayAppend: !reader.isPrelude, hasOpenKeys }),
  };
}

function takingOf(reader: Reader, node: TS.Node, statements: Statement[]): Taking | undefined {
  const { ts } = reader;
  if (ts.isOmittedExpression(node)) return undefined;
  const isRest = ts.isSpreadElement(node) || ts.isSpreadAssignment(node);
  const isShorthand = ts.isShorthandPropertyAssignment(node);
  const written = isRest
    ? node.expression
    : isShorthand
      ? node.name
      : ts.isPropertyAssignment(node)
        ? node.initializer
        : node;
  const hasFallback = ts.isBinaryExpression(written);
  const destination = (hasFallback ? written.left : written) as TS.Expression;
  return {
    node,
    key:
      isShorthand || ts.isPropertyAssignment(node)
        ? node.name
        : ts.isSpreadAssignment(node)
          ? (node.expression as TS.Identifier)
          : undefined,
    isRest,
    fallback: hasFallback ? written.right : isShorthand ? node.objectAssignmentInitializer : undefined,
    give: (value) => void statements.push(evaluate(assignTo(reader, destination, value))),
  };
}

export function assignTo(reader: Reader, node: TS.Expression, value: Expression): Expression {
  const { ts } = reader;
  const parts = ts.isArrayLiteralExpression(node)
    ? node.elements
    : ts.isObjectLiteralExpression(node) && node.properties;
  if (!parts) return destinationOf(reader, node).set(value);
  const statements: Statement[] = [];
  const isUsed = ts.isBinaryExpression(node.parent) && !isDiscarded(reader, node.parent);
  const whole = isUsed ? reader.keep(value, statements) : value;
  takeApart(
    reader,
    node,
    parts.map((part) => takingOf(reader, part, statements)),
    whole,
    statements,
  );
  return sequence(statements, isUsed ? whole : constant(undefined));
}

export function readAssignment(reader: Reader, node: TS.BinaryExpression): Expression {
  const operator = operatorOf(reader, node).slice(0, -1);
  const right = operator === "+" ? asText(reader, node.right) : reader.expression(node.right);
  if (operator === "") return assignTo(reader, node.left, right);
  const statements: Statement[] = [];
  const { get: old, set } = destinationOf(reader, node.left, statements);
  const isLogical = ["&&", "||", "??"].includes(operator);
  const updated = isLogical
    ? shortCircuit(reader, operator, old(), set(right))
    : set(arithmetic(reader, node, operator, old(), right));
  return sequence(statements, updated);
}

/** Whether nothing uses the value of an expression. */
export function isDiscarded({ ts }: Reader, { parent, pos }: TS.Node): boolean {
  return ts.isExpressionStatement(parent) || (ts.isForStatement(parent) && parent.incrementor?.pos === pos);
}

export function readStep(reader: Reader, node: TS.PrefixUnaryExpression | TS.PostfixUnaryExpression): Expression {
  const statements: Statement[] = [];
  const { get: old, set } = destinationOf(reader, node.operand, statements);
  const operator = node.operator === reader.ts.SyntaxKind.PlusPlusToken ? "+" : "-";
  const step = (value: Expression): Expression => set(arithmetic(reader, node, operator, value, constant(1)));
  if (reader.ts.isPrefixUnaryExpression(node) || isDiscarded(reader, node)) return sequence(statements, step(old()));
  const kept = reader.keep(old(), statements);
  return sequence([...statements, evaluate(step(kept))], kept);
}
