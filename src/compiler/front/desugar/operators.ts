/** Arithmetic, comparison and logic. */
import type TS from "typescript";
import type { BinaryOperator, Expression, Statement } from "../core.ts";
import { absent, conditional, constant, equals, evaluate, has, not, present, refused, sequence } from "./build.ts";
import { classNamed, markOf } from "./classes.ts";
import { readChance } from "./idioms.ts";
import { asText, hasToString, literalOf } from "./properties.ts";
import type { Reader } from "./reader.ts";

/** Those whose low bits do not depend on the high bits of their operands. */
const MODULAR = ["+", "-", "*", "<<", "|", "^"];
const TAKE_BITS = ["poke", "chr", "hex", "bin", "writePins", "seedRandom"];

export const operatorOf = ({ ts }: Reader, node: TS.BinaryExpression): string =>
  ts.tokenToString(node.operatorToken.kind) as string;

/** Whether only the low bits of a result are used, so that it does no harm for it to wrap. */
function isMasked(reader: Reader, node: TS.Node): boolean {
  const { ts } = reader;
  const { parent } = node;
  const isTyped = (place: TS.Expression): boolean =>
    ts.isElementAccessExpression(place) &&
    /int\d+Array$/i.test(reader.checker.getTypeAtLocation(place.expression).symbol?.name ?? "");
  if (ts.isBinaryExpression(node) && operatorOf(reader, node).endsWith("=") && isTyped(node.left)) return true;
  if (ts.isParenthesizedExpression(parent) || ts.isPrefixUnaryExpression(parent)) return isMasked(reader, parent);
  if (ts.isCallExpression(parent)) return TAKE_BITS.some((name) => parent.expression.getText().endsWith(name));
  if (!ts.isBinaryExpression(parent)) return false;
  const operator = operatorOf(reader, parent);
  if (/^[&^]=?$/.test(operator) || (operator === "=" && isTyped(parent.left))) return true;
  return MODULAR.includes(operator.replace("=", "")) && isMasked(reader, parent);
}

export function arithmetic(
  reader: Reader,
  node: TS.Node,
  operator: string,
  left: Expression,
  right: Expression,
): Expression {
  const { isWide, isPrelude } = reader;
  const mustFit = !isPrelude && !isWide && !isMasked(reader, node);
  return { kind: "binary", operator: operator as BinaryOperator, left, right, isWide, mustFit };
}

/** `left && right`, `left || right` or `left ?? right`. */
export function shortCircuit(reader: Reader, operator: string, left: Expression, right: Expression): Expression {
  if (operator === "&&" || operator === "||") return { kind: "logical", operator, left, right };
  const statements: Statement[] = [];
  const kept = reader.keep(left, statements);
  return sequence(statements, conditional(absent(kept), right, present(kept)));
}

function looselyEquals(reader: Reader, node: TS.BinaryExpression, left: Expression, right: Expression): Expression {
  const isNothing = (side: Expression): boolean => side.kind === "constant" && (side.value ?? null) === null;
  if (isNothing(left) || isNothing(right)) return absent(isNothing(left) ? right : left);
  const { Null, Undefined, BooleanLike, NumberLike } = reader.ts.TypeFlags;
  const mayBe = (flags: number): boolean => reader.mayBe(node.left, flags) || reader.mayBe(node.right, flags);
  if (mayBe(Null) && mayBe(Undefined)) return reader.unsupported(node.operatorToken);
  const asNumber = (side: Expression): Expression => arithmetic(reader, node, "|", side, constant(0));
  return mayBe(BooleanLike) && mayBe(NumberLike) ? equals(asNumber(left), asNumber(right)) : equals(left, right);
}

export function readBinary(reader: Reader, node: TS.BinaryExpression): Expression {
  const operator = operatorOf(reader, node);
  const chance = readChance(reader, node, operator);
  if (chance) return chance;
  if (operator === "instanceof") {
    const named = classNamed(reader, node.right);
    return named ? has(reader.expression(node.left), markOf(named)) : reader.unsupported(node);
  }
  const [left, right] = [reader.expression(node.left), reader.expression(node.right)];
  switch (operator) {
    case ",":
      return sequence([evaluate(left)], right);
    case "&&":
    case "||":
    case "??":
      return shortCircuit(reader, operator, left, right);
    case "===":
      return equals(left, right);
    case "!==":
      return not(equals(left, right));
    case "==":
      return looselyEquals(reader, node, left, right);
    case "!=":
      return not(looselyEquals(reader, node, left, right));
    case "+": {
      // Both sides are evaluated before either is made text.
      const statements: Statement[] = [];
      const [a, b] = [left, right].map((it) => (hasToString(reader, node.left) ? reader.keep(it, statements) : it));
      return sequence(
        statements,
        arithmetic(reader, node, "+", asText(reader, node.left, a), asText(reader, node.right, b)),
      );
    }
    case "in": {
      const name = literalOf(reader, node.left);
      if (name !== undefined) return has(right, String(name));
      const statements: Statement[] = [];
      const index = reader.keep(left, statements);
      return sequence(
        statements,
        not(equals({ kind: "index", object: right, index, mayMiss: true }, constant(undefined))),
      );
    }
    default:
      return arithmetic(reader, node, operator, left, right);
  }
}

export function readUnary(reader: Reader, node: TS.PrefixUnaryExpression): Expression {
  const operator = reader.ts.tokenToString(node.operator);
  const operand = reader.expression(node.operand);
  if (operator === "!") return not(operand);
  if (operator === "+") return { kind: "call", callee: reader.prelude("numbers", "toNumber"), args: [operand] };
  if (operator !== "-" && operator !== "~") return refused();
  const isNumber = operand.kind === "constant" && typeof operand.value === "number" && !operand.isBits;
  if (operator === "-" && isNumber && operand.value === Infinity) return constant(-Infinity);
  if (operator === "-" && isNumber && (operand.value as number) >= 0) return constant(-(operand.value as number) | 0);
  if (!reader.isWide) return { kind: "unary", operator, operand };
  return arithmetic(reader, node, "-", constant(operator === "-" ? 0 : -1), operand);
}
