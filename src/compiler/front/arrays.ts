/** Using an array: its elements, rows, length and methods. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeArray, TreeExpression, TreeStatement } from "../tree.ts";
import { binary, constant, constantOf, evaluate, isPlain, lookup, sequence, ZERO } from "./build.ts";
import { discard, lower, lowerNumber } from "./expressions.ts";
import { callEquivalent } from "./functions.ts";
import { bare, holdsNames } from "./names.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { characterAt, lengthOf, textOf } from "./strings.ts";
import { bounded } from "./tables.ts";
import { ts } from "./typescript.ts";
import { type ArrayView, number, refuseValue, scalar, storable, type Value } from "./values.ts";

export const cellCount = (shape: readonly number[]): number => shape.reduce((count, length) => count * length, 1);

/** The array behind a view that is about to be written to. */
export function writable({ pass: { findings } }: Scope, { storage, origin }: ArrayView): TreeArray {
  findings.note(findings.written, origin);
  // Still a table in this pass, which will be thrown away.
  return "values" in storage ? { ...storage, length: storage.values.length } : storage;
}

/** Where element or row `index` starts in the storage. */
export function cellIndex(scope: Scope, node: TS.Node, view: ArrayView, given: TreeExpression): TreeExpression {
  const [length, ...row] = view.shape;
  const cells = "values" in view.storage ? view.storage.values.length : view.storage.length;
  const index = length === cells ? given : bounded(scope, node, given, length);
  const place = placeOf(node);
  return binary("+", view.offset, binary("*", index, constant(cellCount(row)), place), place);
}

export function elementOf(scope: Scope, node: TS.Node, value: Value, index: TreeExpression): Value {
  if (value.kind === "text") return characterAt(scope, node, value, index);
  if (value.kind === "texts") {
    const at = bounded(scope, node, index, value.among.length);
    return textOf(value.among[constantOf(at) ?? -1] ?? { kind: "pick", among: value.among, index: at });
  }
  if (value.kind !== "array") refuse(node);
  const { storage, setup } = value;
  const [, rowLength, ...rest] = value.shape;
  const cell = cellIndex(scope, node, value, index);
  if (rowLength !== undefined) return { ...value, shape: [rowLength, ...rest], offset: cell };
  const place = placeOf(node);
  const tree: TreeExpression =
    "values" in storage ? lookup(storage, cell, place) : { kind: "element", array: storage, index: cell, place };
  return { kind: value.element, tree: sequence(setup, tree) };
}

export function countOf(scope: Scope, node: TS.Node, value: Value): TreeExpression {
  if (value.kind === "text") return lengthOf(scope, node, value);
  if (value.kind === "texts") return constant(value.among.length);
  if (value.kind !== "array") refuse(node);
  // An index with nothing to do is dropped, so that `grid[y].length` is a constant.
  const effects = isPlain(value.offset) ? [] : evaluate(value.offset, placeOf(node));
  return sequence([...value.setup, ...effects], constant(value.shape[0]));
}

export function lowerElement(scope: Scope, node: TS.ElementAccessExpression): Value {
  if (holdsNames(scope, node.expression)) refuse(node, say["no-enum-lookup"]());
  return elementOf(scope, node, lower(scope, node.expression), lowerNumber(scope, node.argumentExpression));
}

export function lowerLength(scope: Scope, node: TS.PropertyAccessExpression): Value {
  const owner = lower(scope, node.expression);
  return node.name.text === "length" ? number(countOf(scope, node, owner)) : refuse(node);
}

/** Every element of an array or constant string, as `...` gives them. */
export function spread(scope: Scope, node: TS.SpreadElement): Value[] {
  const statements: TreeStatement[] = [];
  const value = scope.settle(node, lower(scope, node.expression), statements);
  const count = constantOf(countOf(scope, node, value));
  if (count === undefined || statements.length > 0) refuse(node, say["spread-here"]());
  return Array.from({ length: count }, (_, index) => {
    scope.spend(node);
    return elementOf(scope, node, value, constant(index));
  });
}

/** Evaluates what a pattern takes apart, and gives a way to get each element. A literal needs no array for that. */
export function unpack(scope: Scope, pattern: TS.Node, source: TS.Expression | Value, statements: TreeStatement[]) {
  const node = "pos" in source ? bare(source) : undefined;
  if (node && ts.isArrayLiteralExpression(node)) {
    const values = node.elements.map((element) => scope.settle(element, lower(scope, element), statements));
    const empty = values.find(({ kind }) => kind === "nothing");
    if (empty) refuseValue(node, empty.kind);
    return (index: number): Value => values[index] ?? refuse(pattern);
  }
  const value = scope.settle(pattern, "pos" in source ? lower(scope, source) : source, statements);
  return (index: number): Value => elementOf(scope, pattern, value, constant(index));
}

export function fill(scope: Scope, node: TS.Node, array: ArrayView, args: readonly Value[]): ArrayView {
  const [length, rowLength] = array.shape;
  const [given = refuse(node), start = number(ZERO), end = number(constant(length))] = args;
  if (rowLength !== undefined) refuseValue(node, "array");
  const storage = writable(scope, array);
  const setup: TreeStatement[] = [];
  const view = scope.settle(node, array, setup);
  const value = storable(node, given, view.element);
  const [from, to] = [start, end].map((bound) => constantOf(scalar(node, bound).tree));
  if (from === 0 && to === storage.length && length === to) {
    // `new Int16Array(n).fill(x)` need not be zeroed first.
    const last = setup.at(-1);
    if (last?.kind === "fill" && last.array === storage && last.value.kind === "constant") setup.pop();
    setup.push({ kind: "fill", array: storage, value, place: placeOf(node) });
  } else {
    const inRange = from !== undefined && to !== undefined && from >= 0 && to >= 0 && to <= length;
    const filling = callEquivalent(scope, node, inRange ? "fill" : "fillClamped", [view, given, start, end]);
    setup.push(...discard(scope, node, filling));
  }
  return { ...view, setup };
}
