/** Making an array: a literal, `new Int16Array`, `new Array(n).fill(x)` and `Array.from` for a grid. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeStatement } from "../tree.ts";
import { cellCount, elementOf, spread } from "./arrays.ts";
import { constant, constantOf, ZERO } from "./build.ts";
import { lower } from "./expressions.ts";
import { LIMITS } from "./limits.ts";
import { bare, declarationOf } from "./names.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { literalOf } from "./strings.ts";
import { LANGUAGE_FILE } from "./type-check.ts";
import { ts } from "./typescript.ts";
import { type ArrayView, isScalar, number, numbersIn, refuseValue, scalar, type Value } from "./values.ts";

/** What a new array is to hold. A single value holds no shape. */
interface Plan {
  readonly shape: readonly number[];
  /** Row after row, each evaluated once. */
  readonly cells: readonly Value[];
  /** Whether there is one value for all the cells. */
  readonly filled?: boolean;
}

function isGlobal(scope: Scope, node: TS.Expression, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name && declarationOf(scope, node)?.getSourceFile() === LANGUAGE_FILE;
}

function makes(scope: Scope, node: TS.Node, name: string): node is TS.NewExpression | TS.CallExpression {
  return (ts.isNewExpression(node) || ts.isCallExpression(node)) && isGlobal(scope, node.expression, name);
}

/** What stands before `.name(...)`. */
function receiverOf(node: TS.Node, name: string): TS.Expression | undefined {
  const callee = ts.isCallExpression(node) ? node.expression : undefined;
  return callee && ts.isPropertyAccessExpression(callee) && callee.name.text === name
    ? bare(callee.expression)
    : undefined;
}

export function isNewArray(scope: Scope, node: TS.Expression): boolean {
  const made = receiverOf(node, "fill") ?? node;
  const from = receiverOf(node, "from");
  if (ts.isArrayLiteralExpression(node) || (from && isGlobal(scope, from, "Array"))) return true;
  return makes(scope, made, "Array") || makes(scope, node, "Int16Array");
}

function checked(node: TS.Node, plan: Plan): Plan {
  const count = cellCount(plan.shape);
  if (count === 0) refuse(node, say["empty-array"]());
  return count > LIMITS.elements ? refuse(node, say["too-many-elements"](LIMITS.elements)) : plan;
}

function lengthFrom(node: TS.Node, value: Value): number {
  const length = constantOf(scalar(node, value).tree) ?? refuse(node, say["needs-constant"]());
  return length < 0 ? refuse(node, say["out-of-range"](length, 1, LIMITS.elements)) : length;
}

function single(node: TS.Node, value: Value): Plan {
  return isScalar(value) || value.kind === "text" ? { shape: [], cells: [value] } : refuseValue(node, value.kind);
}

/** The cells one by one. A value that fills several is evaluated once, so only a constant can be repeated. */
function cellsOf(node: TS.Node, { shape, cells, filled }: Plan): readonly Value[] {
  if (!filled) return cells;
  if (cells.some((cell) => numbersIn(cell).length > 0)) refuse(node, say["needs-constant"]());
  return new Array(cellCount(shape)).fill(cells[0]);
}

function stack(node: TS.Node, rows: readonly Plan[]): Plan {
  const row = rows[0]?.shape ?? [];
  if (rows.some(({ shape }) => shape.join() !== row.join())) refuse(node, say["uneven-rows"]());
  const { shape } = checked(node, { shape: [rows.length, ...row], cells: [] });
  return { shape, cells: rows.flatMap((it) => cellsOf(node, it)) };
}

function planGrid(scope: Scope, node: TS.CallExpression): Plan {
  const [size, make] = node.arguments;
  const [property, extra] = size && ts.isObjectLiteralExpression(size) ? size.properties : [];
  const isLength = property && !extra && ts.isPropertyAssignment(property) && property.name.getText() === "length";
  if (!isLength || !make || !ts.isArrowFunction(make) || make.parameters.length > 0 || ts.isBlock(make.body)) {
    refuse(node, say["array-from"]());
  }
  const length = lengthFrom(property.initializer, lower(scope, property.initializer));
  const row = planOf(scope, make.body);
  if (row.cells.some((cell) => numbersIn(cell).length > 0)) refuse(node, say["array-from"]());
  return stack(node, new Array(length).fill(row));
}

function planOf(scope: Scope, wrapped: TS.Expression): Plan {
  const node = bare(wrapped);
  if (!isNewArray(scope, node)) return single(node, lower(scope, node));
  if (ts.isArrayLiteralExpression(node)) {
    const rows = node.elements.flatMap((element) =>
      ts.isSpreadElement(element) ? spread(scope, element).map((it) => single(element, it)) : planOf(scope, element),
    );
    return stack(node, rows);
  }
  if (makes(scope, node, "Int16Array")) {
    const argument = node.arguments?.[0] ?? refuse(node);
    const given = isNewArray(scope, bare(argument)) ? undefined : lower(scope, argument);
    if (!given) return planOf(scope, argument);
    if (given.kind !== "array") {
      return checked(node, { shape: [lengthFrom(argument, given)], cells: [number(ZERO)], filled: true });
    }
    if (given.setup.length > 0 || numbersIn(given).length > 0) refuseValue(argument, "array");
    const copies = Array.from({ length: given.shape[0] }, (_, at) => elementOf(scope, argument, given, constant(at)));
    return stack(
      node,
      copies.map((it) => single(argument, it)),
    );
  }
  const unfilled = receiverOf(node, "fill");
  if (!ts.isCallExpression(node) || isGlobal(scope, node.expression, "Array")) refuse(node, say["unfilled-array"]());
  if (!unfilled || !makes(scope, unfilled, "Array")) return planGrid(scope, node);
  const [length, value] = [unfilled.arguments?.[0], node.arguments[0]];
  if (!length || !value || node.arguments.length > 1) refuse(node, say["unfilled-array"]());
  const shape = [lengthFrom(length, lower(scope, length))];
  return checked(node, { shape, cells: single(value, lower(scope, value)).cells, filled: true });
}

function planStrings(node: TS.Node, plan: Plan): Value {
  const among = cellsOf(node, plan).map((cell) => (cell.kind === "text" ? literalOf(cell) : undefined));
  if (plan.shape.length > 1 || !among.every((it) => it !== undefined)) refuse(node, say["string-at-run-time"]());
  return { kind: "texts", among };
}

export function lowerNewArray(scope: Scope, node: TS.Expression): Value {
  const plan = planOf(scope, node);
  if (plan.cells.some(({ kind }) => kind === "text")) return planStrings(node, plan);
  const cells = plan.cells.map((cell) => scalar(node, cell));
  const element = cells[0]?.kind ?? "number";
  if (cells.some(({ kind }) => kind !== element)) refuse(node, say["number-or-boolean"]());

  const place = placeOf(node);
  const holder = ts.findAncestor(node.parent, (it) => !ts.isExpression(it));
  const name = holder && ts.isVariableDeclaration(holder) ? holder.name.getText() : "(array)";
  const view = { kind: "array", origin: node, element, shape: plan.shape as ArrayView["shape"], offset: ZERO } as const;
  const length = cellCount(plan.shape);
  const known = cells.map(({ tree }) => constantOf(tree));
  if (!scope.pass.findings.written.has(node) && known.every((it) => it !== undefined)) {
    const values = plan.filled ? new Array<number>(length).fill(known[0] as number) : known;
    return { ...view, storage: { name, place, values }, setup: [] };
  }

  const array = { name, place, length };
  scope.singles.push({ node, kind: "array" });
  const trees = cells.map(({ tree }) => tree);
  const uniform = plan.filled || (known[0] !== undefined && known.every((it) => it === known[0]));
  const setup: TreeStatement[] = uniform
    ? [{ kind: "fill", array, value: trees[0] as TreeExpression, place }]
    : trees.map((value, at) => ({ kind: "store", array, index: constant(at), value, place }));
  return { ...view, storage: array, setup };
}
