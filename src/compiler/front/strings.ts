/** Strings: joining, reading their characters and comparing them. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression } from "../tree.ts";
import { readLiteral } from "./board-text.ts";
import { binary, conditional, constant, constantOf, evaluate, lookup, ONE, sequence, ZERO } from "./build.ts";
import { lower } from "./expressions.ts";
import { LIMITS } from "./limits.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { bounded, tableOf } from "./tables.ts";
import { isScalar, type Literal, number, type Piece, refuseValue, type Text, type Value } from "./values.ts";

export const ascii = (source: string): Literal => ({ kind: "literal", source, bytes: source });
export const textOf = (...pieces: Piece[]): Text => ({ kind: "text", pieces });

function concatenate(literals: readonly Literal[]): Literal {
  const [source, bytes] = [literals.map((it) => it.source).join(""), literals.map((it) => it.bytes).join("")];
  return { kind: "literal", source, bytes };
}

export function literalOf({ pieces }: Text): Literal | undefined {
  return pieces.every((piece) => piece.kind === "literal") ? concatenate(pieces) : undefined;
}

function checkSize(node: TS.Node, size: number): void {
  if (size > LIMITS.elements) refuse(node, say["too-many-elements"](LIMITS.elements));
}

export function join(node: TS.Node, texts: readonly Text[]): Text {
  const pieces: Piece[] = [];
  let size = 0;
  for (const piece of texts.flatMap((text) => text.pieces)) {
    size += piece.kind === "literal" ? piece.source.length : 1;
    checkSize(node, size);
    const last = pieces.at(-1);
    if (piece.kind === "literal" && last?.kind === "literal") pieces.splice(-1, 1, concatenate([last, piece]));
    else if (piece.kind !== "literal" || piece.source !== "") pieces.push(piece);
  }
  return { kind: "text", pieces };
}

export function choice(condition: TreeExpression, whenTrue: Text, whenFalse: Text): Text {
  if (condition.kind === "constant") return condition.value ? whenTrue : whenFalse;
  return textOf({ kind: "choice", condition, whenTrue, whenFalse });
}

/** As JavaScript's `String` would. */
export function toText(node: TS.Node, value: Value): Text {
  if (value.kind === "text") return value;
  if (value.kind === "array" || value.kind === "texts") refuse(node, say["print-array"]());
  if (!isScalar(value)) refuseValue(node, value.kind);
  if (value.kind === "mixed") refuse(node, say["number-or-boolean"]());
  if (value.kind === "boolean") return choice(value.tree, textOf(ascii("true")), textOf(ascii("false")));
  if (value.wrapped) refuse(node, say["negative-pattern"]());
  const known = constantOf(value.tree);
  return textOf(known === undefined ? { kind: "number", value: value.tree } : ascii(String(known)));
}

export function lowerTemplate(scope: Scope, node: TS.TemplateExpression): Text {
  const spans = node.templateSpans.flatMap(({ expression, literal }) => [
    toText(expression, lower(scope, expression)),
    textOf(readLiteral(literal)),
  ]);
  return join(node, [textOf(readLiteral(node.head)), ...spans]);
}

export function repeat(node: TS.Node, text: Text, count: TreeExpression): Text {
  const [literal, times] = [literalOf(text), constantOf(count)];
  if (times !== undefined && times < 0) refuse(node, say["out-of-range"](times, 0, LIMITS.elements));
  if (!literal || times === undefined) return textOf({ kind: "routine", name: "repeat", args: [text, number(count)] });
  checkSize(node, literal.source.length * times);
  return textOf({ kind: "literal", source: literal.source.repeat(times), bytes: literal.bytes.repeat(times) });
}

export function byteAt(scope: Scope, node: TS.Node, { bytes }: Literal, index: TreeExpression): TreeExpression {
  const values = Array.from(bytes, (byte) => byte.charCodeAt(0));
  return lookup(tableOf(scope, node, values), index, placeOf(node));
}

function onlyPiece(node: TS.Node, text: Text): Piece {
  if (text.maybeNumber) refuse(node, say["string-or-number"]());
  const piece = literalOf(text) ?? (text.pieces.length === 1 ? text.pieces[0] : undefined);
  if (piece?.kind === "choice") {
    const [whenTrue, whenFalse] = [literalOf(piece.whenTrue), literalOf(piece.whenFalse)];
    const index = conditional(piece.condition, ONE, ZERO);
    if (whenTrue && whenFalse) return { kind: "pick", among: [whenFalse, whenTrue], index };
  }
  return piece ?? refuse(node, say["string-at-run-time"]());
}

/** JavaScript counts most pictures as two characters, and the board as one. */
function countable(node: TS.Node, literal: Literal): Literal {
  return literal.source.length === literal.bytes.length ? literal : refuse(node, say["codes-differ"]());
}

export function lengthOf(scope: Scope, node: TS.Node, text: Text): TreeExpression {
  const piece = onlyPiece(node, text);
  if (piece.kind === "literal") return constant(countable(node, piece).bytes.length);
  if (piece.kind === "character") return sequence(evaluate(piece.index, placeOf(node)), ONE);
  if (piece.kind !== "pick") refuse(node, say["string-at-run-time"]());
  const lengths = piece.among.map((literal) => countable(node, literal).bytes.length);
  if (new Set(lengths).size === 1)
    return sequence(evaluate(piece.index, placeOf(node)), constant(lengths[0] as number));
  return lookup(tableOf(scope, node, lengths), piece.index, placeOf(node));
}

/** Where a string's character is: in which constant, and at which byte of it. */
export function locate(
  scope: Scope,
  node: TS.Node,
  text: Text,
  index: TreeExpression,
): { of: Literal; index: TreeExpression } {
  const piece = onlyPiece(node, text);
  const place = placeOf(node);
  if (piece.kind === "literal") return { of: piece, index };
  if (piece.kind === "character")
    return { of: piece.of, index: binary("+", piece.index, bounded(scope, node, index, 1), place) };
  if (piece.kind !== "pick") refuse(node, say["string-at-run-time"]());
  const width = Math.max(0, ...piece.among.map(({ bytes }) => bytes.length));
  checkSize(node, width * piece.among.length);
  const rows = piece.among.flatMap((row) => [row, ascii(" ".repeat(width - row.bytes.length))]);
  const start = binary("*", piece.index, constant(width), place);
  const cell = binary("+", start, bounded(scope, node, index, width), place);
  if (!scope.pass.checked || piece.among.every(({ bytes }) => bytes.length === width))
    return { of: concatenate(rows), index: cell };
  // The padding after a short string leads out of range, to be trapped.
  const cells = piece.among.flatMap(({ bytes }, row) =>
    Array.from({ length: width }, (_, at) => (at < bytes.length ? row * width + at : -1)),
  );
  return { of: concatenate(rows), index: lookup(tableOf(scope, node, cells), cell, place) };
}

export function characterAt(scope: Scope, node: TS.Node, text: Text, position: TreeExpression): Text {
  const { of, index } = locate(scope, node, text, position);
  countable(node, of);
  const at = constantOf(index);
  if (at === undefined) return textOf({ kind: "character", of, index });
  if (at < 0 || at >= of.bytes.length) refuse(node, say["out-of-range"](at, 0, of.bytes.length - 1));
  return textOf({ kind: "literal", source: of.source.charAt(at), bytes: of.bytes.charAt(at) });
}

export function charCodeAt(scope: Scope, node: TS.Node, text: Text, position: TreeExpression): TreeExpression {
  const { of, index } = locate(scope, node, text, position);
  if (of.source !== of.bytes) refuse(node, say["codes-differ"]());
  return byteAt(scope, node, of, index);
}

/** A number for each string that a piece may be, such that equal strings have equal numbers. */
function identify(scope: Scope, node: TS.Node, piece: Piece, numberOf: (source: string) => number): TreeExpression {
  if (piece.kind === "literal") return constant(numberOf(piece.source));
  if (piece.kind !== "pick" && piece.kind !== "character") refuse(node, say["string-at-run-time"]());
  const sources = piece.kind === "pick" ? piece.among.map(({ source }) => source) : piece.of.source.split("");
  const numbers = sources.map(numberOf);
  if (numbers.every((it, position) => it === position)) return piece.index;
  return lookup(tableOf(scope, node, numbers), piece.index, placeOf(node));
}

/** Two numbers that are equal exactly when the strings are. */
export function comparable(scope: Scope, node: TS.Node, left: Text, right: Text): [TreeExpression, TreeExpression] {
  const [a, b] = [onlyPiece(node, left), onlyPiece(node, right)];
  // Numbered so that a pick is its own index, and a character shares the table that prints it.
  const numbers = new Map<string, number>();
  const first = [a, b].find(({ kind }) => kind !== "literal");
  const offer = (source: string, wanted: number): number => {
    if (numbers.has(source)) return numbers.get(source) as number;
    const taken = new Set(numbers.values());
    let free = wanted;
    while (taken.has(free)) free++;
    numbers.set(source, free);
    return free;
  };
  if (first?.kind === "pick") for (const { source } of first.among) offer(source, numbers.size);
  if (first?.kind === "character") {
    for (const [at, source] of first.of.source.split("").entries()) offer(source, first.of.bytes.charCodeAt(at));
  }
  const numberOf = (source: string): number => offer(source, 0);
  return [identify(scope, node, a, numberOf), identify(scope, node, b, numberOf)];
}
