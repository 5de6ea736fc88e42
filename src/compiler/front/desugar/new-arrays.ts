/** The ways to make an array. */

import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { ElementKind, Expression, Node, Statement } from "../core.ts";
import { builtin, call, conditional, constant, evaluate, get, method, refused, sequence } from "./build.ts";
import { isFilledByLoop } from "./filling.ts";
import { cursorOver, loopOver } from "./iteration.ts";
import { bind } from "./patterns.ts";
import type { Reader } from "./reader.ts";

type Generate = Node<"generate">;

export function generate(
  reader: Reader,
  length: Expression,
  item: (index: Expression) => Expression | undefined,
): Generate {
  const index = reader.newLocal("(index)", "variable");
  return { kind: "generate", length, index, item: item(get(index)) };
}

/** `[...source]`. What is short or constant is copied as a literal, which keeps its constants. */
export function copyOf(reader: Reader, source: TS.Expression, of?: Generate["of"]): Expression {
  const statements: Statement[] = [];
  const cursor = cursorOver(reader, source, reader.expression(source), statements);
  const { items } = cursor;
  const copy = { ...generate(reader, cursor.count(), cursor.item), of };
  if (!reader.isIndexable(source) || items.kind === "constant") return sequence(statements, copy);
  const looped: Expression = {
    ...copy,
    source: items.kind === "local" && of === "source" ? items.local : undefined,
    isCopy: true,
  };
  if (of === "source") return sequence(statements, looped);
  const listed: Expression = { kind: "array", items: [{ ...items, isSpread: true }], of };
  return sequence(statements, conditional(builtin("isListable", items), listed, looped));
}

/** The elements of a literal, or the arguments for a rest parameter. `isSpread` tells which stand for all that they hold. */
export function arrayOf(
  reader: Reader,
  elements: readonly TS.Expression[],
  of?: ElementKind,
  isSpread: (element: TS.Expression) => boolean = reader.ts.isSpreadElement,
): Expression {
  const inner = (it: TS.Expression): TS.Expression => (reader.ts.isSpreadElement(it) ? it.expression : it);
  if (!elements.some(isSpread)) return { kind: "array", of, items: elements.map((it) => reader.expression(it)) };
  const [only, second] = elements;
  if (only && !second) return copyOf(reader, inner(only), of);

  // Each element is evaluated and added in turn, since a later one may change an array that is spread.
  const statements: Statement[] = [];
  const array = reader.keep({ kind: "array", of, items: [] }, statements);
  for (const element of elements) {
    const value = reader.expression(inner(element));
    const push = (item: Expression): Statement[] => [evaluate(method(array, "push", item))];
    if (!isSpread(element)) statements.push(...push(value));
    else
      statements.push(
        ...loopOver(reader, cursorOver(reader, inner(element), value, statements), { name: "spread" }, push),
      );
  }
  const spreads = elements.filter(isSpread).map(inner);
  if (!spreads.every((it) => reader.ts.isIdentifier(it) && reader.isIndexable(it))) return sequence(statements, array);
  const items = elements.map((it) => ({ ...reader.expression(inner(it)), isSpread: isSpread(it) }));
  const isListable = builtin("isListable", ...spreads.map((it) => reader.expression(it)));
  return conditional(isListable, { kind: "array", of, items }, sequence(statements, array));
}

/** An array of so many elements, each made by a function of the index. A short function is read in place. */
function generateBy(reader: Reader, length: Expression, first: Expression, make: TS.Expression): Expression {
  const { ts } = reader;
  const statements: Statement[] = [];
  const count = reader.keep(length, statements);
  if (!ts.isArrowFunction(make) || ts.isBlock(make.body) || make.parameters.length > 2) {
    const maker = reader.keep(reader.expression(make), statements);
    return sequence(
      statements,
      generate(reader, count, (index) => call(maker, first, index)),
    );
  }
  const item = (index: Expression): Expression => {
    const bindings: Statement[] = [];
    reader.inPlace.add(make);
    for (const [at, parameter] of make.parameters.entries())
      bind(reader, parameter, at === 0 ? first : index, bindings);
    return sequence(bindings, reader.expression(make.body));
  };
  return sequence(statements, generate(reader, count, item));
}

function receiverOf({ ts }: Reader, node: TS.Node, name: string): TS.Expression | undefined {
  const callee = ts.isCallExpression(node) ? node.expression : undefined;
  return callee && ts.isPropertyAccessExpression(callee) && callee.name.text === name ? callee.expression : undefined;
}

const TYPED_ARRAYS: readonly (string | undefined)[] = ["Int16Array", "Uint8Array", "Int8Array"];

/** The length and kind, if this is `new Array(n)`, `[...Array(n)]` or a typed array of so many zeros. */
function blankArray(
  reader: Reader,
  wrapped: TS.Expression | undefined,
): { length: TS.Expression; of?: ElementKind } | undefined {
  const { ts } = reader;
  const node = wrapped && reader.bare(wrapped);
  if (!node) return undefined;
  const [only, second] = ts.isArrayLiteralExpression(node) ? node.elements : [];
  if (only && !second && ts.isSpreadElement(only)) return blankArray(reader, only.expression);
  const [length, extra] = ts.isNewExpression(node) || ts.isCallExpression(node) ? (node.arguments ?? []) : [];
  const name = length && !extra ? reader.globalName((node as TS.NewExpression).expression) : undefined;
  if (!length || !name || !reader.mayBe(length, ts.TypeFlags.NumberLike | ts.TypeFlags.Any)) return undefined;
  return name === "Array" ? { length } : TYPED_ARRAYS.includes(name) ? { length, of: name as ElementKind } : undefined;
}

function filled(reader: Reader, blank: { length: TS.Expression; of?: ElementKind }, value: Expression): Expression {
  const statements: Statement[] = [];
  const length = reader.keep(reader.expression(blank.length), statements);
  const item = reader.keep(value, statements);
  return sequence(statements, { ...generate(reader, length, () => item), of: blank.of, isCopy: true });
}

function readArrayFrom(reader: Reader, node: TS.CallExpression): Expression {
  const { ts } = reader;
  const [source, make] = node.arguments;
  if (!source) return refused();
  const size = ts.isObjectLiteralExpression(source) ? source.properties[0] : undefined;
  const length = size
    ? ts.isPropertyAssignment(size)
      ? size.initializer
      : size.name
    : blankArray(reader, source)?.length;
  if (!length) return make ? method(copyOf(reader, source), "map", reader.expression(make)) : copyOf(reader, source);
  if (!make) return generate(reader, reader.expression(length), () => constant(undefined));
  return generateBy(reader, reader.expression(length), constant(undefined), make);
}

/** Undefined unless the call or `new` makes an array by one of JavaScript's idioms. */
export function readNewArray(reader: Reader, node: TS.CallExpression | TS.NewExpression): Expression | undefined {
  const [first, second] = node.arguments ?? [];
  const [name, member] = reader.globalName(node.expression)?.split(".") ?? [];
  if (member === "isArray") return undefined;
  if (name === "Array" && member === "from") return readArrayFrom(reader, node as TS.CallExpression);
  if (name === "Array" || TYPED_ARRAYS.includes(name)) {
    const blank = blankArray(reader, node);
    const of = name === "Array" ? undefined : (name as ElementKind);
    if (blank && of) return filled(reader, blank, constant(0));
    if (blank && !isFilledByLoop(reader, node, blank.length)) return refused(say["unfilled-array"]());
    if (blank) return generate(reader, reader.expression(blank.length), () => undefined);
    if (!of || !first || member === "of") return arrayOf(reader, node.arguments ?? [], of);
    return reader.ts.isArrayLiteralExpression(first) ? arrayOf(reader, first.elements, of) : copyOf(reader, first, of);
  }
  const range = blankArray(reader, receiverOf(reader, node, "keys"));
  if (range) return generate(reader, reader.expression(range.length), (index) => index);
  const unfilled = first && !second ? blankArray(reader, receiverOf(reader, node, "fill")) : undefined;
  if (unfilled && first) return filled(reader, unfilled, reader.expression(first));

  // `Array(n).fill(0).map(f)` and `[...Array(n)].map(f)` need no array to start from.
  const mapped = first && receiverOf(reader, node, "map");
  if (!mapped) return undefined;
  const blank = blankArray(
    reader,
    receiverOf(reader, mapped, "fill") ?? (reader.ts.isArrayLiteralExpression(mapped) ? mapped : undefined),
  );
  const [filler, more] = reader.ts.isCallExpression(mapped) ? mapped.arguments : [];
  const start = filler ? reader.expression(filler) : constant(undefined);
  const isSimple = blank && !blank.of && !more && start.kind === "constant";
  return isSimple ? generateBy(reader, reader.expression(blank.length), start, first) : undefined;
}
