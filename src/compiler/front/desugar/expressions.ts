/** Sends each kind of expression to its construct. */

import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { Expression } from "../core.ts";
import { readLink } from "./access.ts";
import { readAssignment, readStep } from "./assignments.ts";
import { readLiteral } from "./board-text.ts";
import { builtin, conditional, constant, evaluate, present, refused, sequence } from "./build.ts";
import { type FunctionNode, readFunction } from "./functions.ts";
import { readName } from "./names.ts";
import { arrayOf } from "./new-arrays.ts";
import { readNew, readObject } from "./objects.ts";
import { readBinary, readUnary } from "./operators.ts";
import { asText } from "./properties.ts";
import type { Reader, Syntax } from "./reader.ts";

function readNumber(reader: Reader, node: TS.NumericLiteral): Expression {
  const [value, text] = [Number(node.text), node.getText()];
  if (!Number.isInteger(value) && Number.isFinite(value)) return refused(say["no-fractions"](text));
  const isBits = /^0[xbo]/i.test(text);
  const isNegated = reader.ts.isPrefixUnaryExpression(node.parent) && node.parent.getText().startsWith("-");
  if (value > (isBits ? 0xffffffff : 0x7fffffff + Number(isNegated))) return refused(say["number-too-large"](text));
  return { kind: "constant", value: value | 0, isBits: isBits && value > 0x7fff && value <= 0xffff };
}

function readTemplate(reader: Reader, { head, templateSpans }: TS.TemplateExpression): Expression {
  const text = (node: TS.TemplateLiteralLikeNode): Expression => reader.placed(node, readLiteral(node));
  const spans = templateSpans.flatMap(({ expression, literal }) => [asText(reader, expression), text(literal)]);
  return { kind: "template", parts: [text(head), ...spans] };
}

const inner = (reader: Reader, node: { expression: TS.Expression }): Expression => reader.expression(node.expression);
const closure = (reader: Reader, node: FunctionNode): Expression => ({
  kind: "function",
  definition: readFunction(reader, node),
});

export const EXPRESSIONS: Syntax<Expression> = {
  NumericLiteral: readNumber,
  StringLiteral: (_, node: TS.StringLiteral) => readLiteral(node),
  NoSubstitutionTemplateLiteral: (_, node: TS.NoSubstitutionTemplateLiteral) => readLiteral(node),
  TemplateExpression: readTemplate,
  TrueKeyword: () => constant(true),
  FalseKeyword: () => constant(false),
  NullKeyword: () => constant(null),
  OmittedExpression: () => constant(undefined),
  Identifier: readName,
  ThisKeyword: (reader) => reader.self(),

  ParenthesizedExpression: inner,
  AsExpression: inner,
  TypeAssertionExpression: inner,
  SatisfiesExpression: inner,
  ExpressionWithTypeArguments: inner,
  NonNullExpression: (reader, node: TS.NonNullExpression) => present(inner(reader, node)),

  ArrayLiteralExpression: (reader, node: TS.ArrayLiteralExpression) => arrayOf(reader, node.elements),
  ObjectLiteralExpression: readObject,
  NewExpression: readNew,
  ArrowFunction: closure,
  FunctionExpression: closure,
  PropertyAccessExpression: readLink,
  ElementAccessExpression: readLink,
  CallExpression: readLink,
  SpreadElement: () => refused(say["spread-here"]()),

  BinaryExpression(reader, node: TS.BinaryExpression) {
    const { FirstAssignment, LastAssignment } = reader.ts.SyntaxKind;
    const { kind } = node.operatorToken;
    return kind >= FirstAssignment && kind <= LastAssignment ? readAssignment(reader, node) : readBinary(reader, node);
  },
  PrefixUnaryExpression(reader, node: TS.PrefixUnaryExpression) {
    const { PlusPlusToken, MinusMinusToken } = reader.ts.SyntaxKind;
    const isStep = node.operator === PlusPlusToken || node.operator === MinusMinusToken;
    return isStep ? readStep(reader, node) : readUnary(reader, node);
  },
  PostfixUnaryExpression: readStep,
  ConditionalExpression: (reader, node: TS.ConditionalExpression) =>
    conditional(reader.expression(node.condition), reader.expression(node.whenTrue), reader.expression(node.whenFalse)),
  TypeOfExpression: (reader, node: TS.TypeOfExpression) => builtin("typeOf", inner(reader, node)),
  VoidExpression: (reader, node: TS.VoidExpression) => sequence([evaluate(inner(reader, node))], constant(undefined)),
};
