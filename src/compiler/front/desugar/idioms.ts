/** The ways in which JavaScript passes through a fraction to a whole number. Each has an exact form without one. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { Expression, Statement } from "../core.ts";
import { builtin, call, constant, not, refused, sequence } from "./build.ts";
import { literalOf } from "./properties.ts";
import type { Reader } from "./reader.ts";

function sidesOf(
  reader: Reader,
  wrapped: TS.Expression,
  ...operators: string[]
): [TS.Expression, TS.Expression] | undefined {
  const node = reader.bare(wrapped);
  const isIt = reader.ts.isBinaryExpression(node) && operators.includes(node.operatorToken.getText());
  return isIt ? [node.left, node.right] : undefined;
}

function argumentsOf(reader: Reader, wrapped: TS.Expression, name: string): readonly TS.Expression[] | undefined {
  const node = reader.bare(wrapped);
  return reader.ts.isCallExpression(node) && reader.globalName(node.expression) === name ? node.arguments : undefined;
}

const isRandom = (reader: Reader, node: TS.Expression): boolean =>
  argumentsOf(reader, node, "Math.random") !== undefined;

/** `Math.random() * n + k`, rounded down. */
function readRandom(reader: Reader, node: TS.Expression): Expression | undefined {
  const [left, right] = sidesOf(reader, node, "+", "-") ?? [];
  const drawn = left && readRandom(reader, left);
  if (drawn && right) {
    const operator = sidesOf(reader, node, "+") ? "+" : "-";
    return { kind: "binary", operator, left: drawn, right: reader.expression(right), isWide: reader.isWide };
  }
  const factors = sidesOf(reader, node, "*") ?? [];
  const bound = factors.some((it) => isRandom(reader, it)) ? factors.find((it) => !isRandom(reader, it)) : undefined;
  return bound && builtin("random", reader.expression(bound));
}

/** Whether JavaScript would have a fraction here that `/` has already dropped. */
function hidesQuotient(reader: Reader, wrapped: TS.Expression, isFollowed = true): boolean {
  const node = reader.bare(wrapped);
  const declaration = isFollowed && reader.ts.isIdentifier(node) ? reader.declarationOf(node) : undefined;
  const first = declaration && reader.ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  if (first) return hidesQuotient(reader, first, false);
  const parts = passedOn(reader, node);
  return sidesOf(reader, node, "/") !== undefined || parts.some((part) => hidesQuotient(reader, part, isFollowed));
}

/** The operands whose fractions would reach an expression's value. */
function passedOn(reader: Reader, node: TS.Expression): readonly TS.Expression[] {
  const { ts } = reader;
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isPrefixUnaryExpression(node))
    return /^[-+]$/.test(ts.tokenToString(node.operator) ?? "") ? [node.operand] : [];
  const given = ["abs", "min", "max", "pow"].flatMap((name) => argumentsOf(reader, node, `Math.${name}`) ?? []);
  return sidesOf(reader, node, "+", "-", "*", "%", "**", "||", "&&", "??") ?? given;
}

/** `hp * 0.75` as `hp * 3` and 4. Only a fraction that binary holds exactly is the same in JavaScript. */
function readScaled(reader: Reader, node: TS.Expression): Expression[] | undefined {
  const factors = sidesOf(reader, node, "*") ?? [];
  const written = factors.find((it) => Number(literalOf(reader, it)) % 1);
  const other = factors.find((it) => it !== written);
  const fraction = written ? Number(literalOf(reader, written)) : Number.NaN;
  const below = [2, 4, 8, 16, 32, 64].find((it) => Number.isInteger(fraction * it));
  if (!below || !other || hidesQuotient(reader, other)) return undefined;
  const [left, right, { isWide }] = [reader.expression(other), constant(fraction * below), reader];
  return [
    reader.placed(node, { kind: "binary", operator: "*", left, right, isWide, mustFit: !isWide }),
    constant(below),
  ];
}

/** Calls the prelude's function of this name with the two sides of a quotient. A whole number is one over 1. */
export function readQuotient(reader: Reader, node: TS.Expression, name: string, ...more: Expression[]): Expression {
  const scaled = readScaled(reader, node);
  if (scaled) return call(reader.prelude("numbers", name), ...scaled, ...more);
  const [above = node, below] = sidesOf(reader, node, "/") ?? [];
  // `ticks / 60 / 60` is one quotient.
  const [dividend, first] = sidesOf(reader, above, "/") ?? [];
  const product = first && below ? Number(literalOf(reader, first)) * Number(literalOf(reader, below)) : Number.NaN;
  const isMerged = dividend && product > 0 && product <= 0x7fff;
  const sides = isMerged ? [dividend] : below ? [above, below] : [above];
  if (sides.some((side) => hidesQuotient(reader, side, !below))) return refused(say["divide-last"]());
  const [a, b = constant(isMerged ? product : 1)] = sides.map((side) => reader.expression(side));
  return call(reader.prelude("numbers", name), a as Expression, b, ...more);
}

export function readRounding(
  reader: Reader,
  how: "floor" | "ceil" | "round" | "trunc",
  node: TS.Expression,
): Expression {
  const isDown = how === "floor" || how === "trunc";
  const [squared] = (isDown && argumentsOf(reader, node, "Math.sqrt")) || [];
  if (squared) return call(reader.prelude("numbers", "squareRoot"), reader.expression(squared));
  const drawn = how === "floor" || (isDown && sidesOf(reader, node, "*")) ? readRandom(reader, node) : undefined;
  if (drawn) return drawn;
  const { isWide } = reader;
  const [above, below] = (how === "trunc" && readScaled(reader, node)) || [];
  if (above && below) return { kind: "binary", operator: "/", left: above, right: below, isWide };
  if (how === "trunc") return reader.expression(node);
  const die = how === "ceil" && sidesOf(reader, node, "*") ? readRandom(reader, node) : undefined;
  if (die) return { kind: "binary", operator: "+", left: die, right: constant(1), isWide };
  // A whole number can be added before or after rounding.
  const terms = sidesOf(reader, node, "+", "-") ?? [];
  const [rounded, another] = terms.filter((it) => hidesQuotient(reader, it));
  const operator = sidesOf(reader, node, "+") ? "+" : "-";
  if (!rounded || another || (operator === "-" && rounded !== terms[0])) return readQuotient(reader, node, how);
  const [left, right] = terms.map((it) => (it === rounded ? readRounding(reader, how, it) : reader.expression(it)));
  return { kind: "binary", operator, left: left as Expression, right: right as Expression, isWide, mustFit: !isWide };
}

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
const CHANCES = 10_000;

/** `Math.random() < 0.3` is `random(10) < 3`, and `Math.random() < 1 / n` is `random(n) < 1`. */
export function readChance(reader: Reader, node: TS.BinaryExpression, operator: string): Expression | undefined {
  if (!/^[<>]=?$/.test(operator) || !isRandom(reader, node.left)) return undefined;
  const statements: Statement[] = [];
  const written = literalOf(reader, node.right);
  let sides = sidesOf(reader, node.right, "/")?.map((side) => reader.keep(reader.expression(side), statements));
  if (typeof written === "number") {
    const times = Math.round(written * CHANCES);
    if (times / CHANCES !== written) return undefined;
    sides = [times, CHANCES].map((side) => constant(side / divisor(times, CHANCES)));
  }
  const [above, below] = sides ?? [];
  if (!above || !below) return undefined;
  const isUnder: Expression = { kind: "binary", operator: "<", left: builtin("random", below), right: above };
  return sequence(statements, operator.startsWith("<") ? isUnder : not(isUnder));
}
