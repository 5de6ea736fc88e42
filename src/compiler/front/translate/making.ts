/** Making objects and arrays. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeStatement, TreeVariable } from "../../tree.ts";
import type { Argument, Expression, Node } from "../core.ts";
import type { Site } from "../infer/heap.ts";
import { sharedLength } from "../infer/keeping.ts";
import { lastToGive, mayLackField, spreadNames } from "../infer/making.ts";
import { siteMadeBy } from "../infer/members.ts";
import { type Closure, characterOf, constant as constantAtom, isSite, only } from "../infer/types.ts";
import { LIMITS } from "../limits.ts";
import { constant, constantOf, isLeaf, ONE, read, unary, ZERO } from "./build.ts";
import { callClosure } from "./calls.ts";
import {
  allocate,
  fieldColumn,
  inOwnVariable,
  itemColumn,
  partsOf,
  save,
  saveBits,
  setCount,
  startOf,
  storeOf,
} from "./columns.ts";
import { convert, dispatch, either, numberOf } from "./convert.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import { readLocal } from "./locals.ts";
import { asElement, elementOf, fieldOf, saveItem } from "./members.ts";
import { lengthOf } from "./strings.ts";
import { isOneOf } from "./tests.ts";
import { known, literalOf, number, onlyCase, type Reference, single, slotsOf, type Value } from "./values.ts";

function siteOf(frame: Frame, node: Expression): Site {
  const site = frame.instance.noted<Site>(node, "site");
  if (!site) throw UNREACHABLE;
  return site;
}

function checkLength(frame: Frame, length: number | undefined): void {
  if ((length ?? 0) > LIMITS.elements) frame.refuse(say["too-many-elements"](LIMITS.elements));
  if (length !== undefined && length < 0) frame.refuse(say["out-of-range"](length, 0, LIMITS.elements));
}

/** Plain, and with each that is spread replaced by its elements. */
export function argumentsOf(
  frame: Frame,
  args: readonly Argument[],
  before: readonly Expression[] = [],
  mayAct = false,
): Value[] {
  if (!args.some(({ isSpread }) => isSpread)) return frame.values([...before, ...args], mayAct);
  return [...before, ...args].flatMap((arg: Argument) => {
    const value = frame.hold(frame.value(arg));
    if (!arg.isSpread) return value;
    // Others of its pool may have other lengths.
    const count =
      constantOf(lengthOf(frame, value)) ??
      sharedLength(frame.instance.typeOf(arg).filter(isSite)) ??
      frame.refuse(say["spread-here"]());
    const literal = literalOf(onlyCase(value));
    checkLength(frame, count);
    return Array.from({ length: count }, (_, at) =>
      literal
        ? known(constantAtom(characterOf(literal, at)))
        : frame.hold(elementOf(frame, value, constant(at), false)),
    );
  });
}

/** Gives a new object the fields that it is given, and those that it has without. */
function initialise(frame: Frame, site: Site, given: ReadonlyMap<string, Value>, made?: Reference): Value {
  const { pool, implied } = site;
  const fields = new Map([...implied].map(([name, atom]) => [name, frame.shapeOf([atom])]));
  for (const [name, value] of given) fields.set(name, frame.hold(value));
  const blank = onlyCase(frame.shapeOf([site]));
  if (blank?.kind === "record") {
    const shaped = [...blank.fields].map(([name, shape]): [string, Value] => {
      const value = fields.get(name);
      return [name, value ? frame.hold(convert(frame, value, shape)) : shape];
    });
    return single({ ...blank, fields: new Map(shaped) });
  }
  const reference = made ?? allocate(frame, site);
  for (const [name, value] of fields) {
    if (pool.kind === "object") save(frame, fieldColumn(frame, storeOf(frame, site), name), reference.index, value);
    else if (name === "length") setCount(frame, reference, numberOf(frame, value), true);
    else saveItem(frame, reference, constant(Number(name)), value);
  }
  return single(reference);
}

export function makeObject(frame: Frame, node: Node<"object">): Value {
  const fields = new Map<string, Value>();
  for (const [at, { name, value: source, without }] of node.fields.entries()) {
    const value = frame.hold(frame.value(source));
    const type = frame.instance.typeOf(source);
    if (name !== undefined) fields.set(name, value);
    for (const key of name === undefined ? spreadNames(type, without) : []) {
      // JavaScript would copy what a getter gives now.
      if (/^[gs]et /.test(key)) frame.refuse(say["fields-unknown"]());
      // What is overwritten need not be of the field's type.
      if (lastToGive(frame, node, key) > at) continue;
      const site = siteOf(frame, node);
      const shape = frame.shapeOf(site.pool.fields.get(key)?.type ?? []);
      if (!mayLackField(type, key)) {
        fields.set(key, frame.hold(fieldOf(frame, onlyCase(value) ?? frame.refuse(), key)));
        continue;
      }
      const lacking = frame.translation.analysis.lacking(key);
      const earlier = fields.get(key) ?? known(lacking);
      const copy = (one: Value["cases"][number]): Value => {
        if (!("pool" in one)) return earlier;
        const field = frame.hold(fieldOf(frame, one, key));
        return either(
          frame,
          isOneOf(frame, field, (it) => it.kind === "constant" && it.atom.id === lacking.id),
          () => earlier,
          () => field,
          shape,
        );
      };
      fields.set(key, frame.hold(dispatch(frame, value, shape, copy)));
    }
  }
  return initialise(frame, siteOf(frame, node), fields);
}

export function construct(frame: Frame, node: Node<"construct">): Value {
  const args = argumentsOf(frame, node.args).map((arg) => frame.hold(arg));
  const object = initialise(frame, siteOf(frame, node), new Map());
  callClosure(frame, node, only(frame.instance.typeOf(node.initialiser)) as Closure, [object, ...args]);
  return object;
}

/** Tells the site of an element that is a part of its array which number to take. */
function direct(frame: Frame, array: Reference, item: Expression, index: TreeExpression): void {
  const site = siteMadeBy(frame, item);
  if (site)
    frame.destinations.set(
      site,
      frame.keep(frame.binary("+", startOf(frame, array), index), storeOf(frame, site).pointer),
    );
}

export function makeArray(frame: Frame, node: Node<"array">): Value {
  checkLength(frame, node.items.length);
  const site = frame.instance.noted<Site>(node, "site");
  const hasParts =
    site && frame.translation.storage.keepings.of(site.pool).as !== "copies" && partsOf(frame, storeOf(frame, site));
  if (site && hasParts) {
    const array = allocate(frame, site);
    for (const [at, item] of node.items.entries()) {
      direct(frame, array, item, constant(at));
      frame.value(item);
    }
    return single(array);
  }
  const items = argumentsOf(frame, node.items);
  checkLength(frame, items.length);
  const fields = new Map([
    ["length", number(constant(items.length))],
    ...items.map((item, at): [string, Value] => [String(at), item]),
  ]);
  return initialise(frame, siteOf(frame, node), fields);
}

/** Sets every element to a value, which must be steady. */
export function fill(frame: Frame, array: Reference, given: Value, count: TreeExpression): void {
  const store = storeOf(frame, array);
  const { shape, slots } = itemColumn(frame, store);
  const values = slotsOf(frame.hold(convert(frame, asElement(frame, array, given), shape)));
  for (const [at, slot] of slots.entries()) {
    if (!("values" in slot))
      frame.emit({
        kind: "fill",
        array: slot,
        value: store.isBits ? unary("-", values[at] as TreeExpression) : (values[at] as TreeExpression),
        start: startOf(frame, array),
        count: store.isBits ? ONE : count,
      });
  }
}

/** If all that making each row does is fill it with constants, all the rows can be filled at once. */
function fillRows(frame: Frame, array: Reference, count: TreeExpression, making: readonly TreeStatement[]): boolean {
  const fills = making.filter((it) => it.kind === "fill");
  const isWholeRow = ({ value, count: cells, array: { length, rooms } }: (typeof fills)[number]): boolean =>
    value.kind === "constant" &&
    rooms?.length === rows?.rooms.length &&
    length === (constantOf(cells) ?? 0) * (rows?.count ?? 0);
  const rows = partsOf(frame, storeOf(frame, array));
  const isOnlyFilling = frame.areInert(making.filter((it) => it.kind !== "fill")) && fills.every(isWholeRow);
  for (const row of isOnlyFilling ? fills : []) {
    frame.emit({
      ...row,
      start: frame.binary("*", startOf(frame, array), row.count),
      count: frame.binary("*", count, row.count),
    });
  }
  return isOnlyFilling;
}

/** The cell, if an item is that cell's bit at the counter. */
function copiedBits(item: TreeExpression | undefined, counter: TreeVariable): TreeExpression | undefined {
  const shift = item?.kind === "binary" && item.operator === "&" && constantOf(item.right) === 1 ? item.left : ZERO;
  if (shift.kind !== "binary" || shift.operator !== ">>" || shift.left.kind !== "element") return undefined;
  const isCounter = (tree: TreeExpression): boolean => tree.kind === "variable" && tree.variable === counter;
  const { index } = shift.left;
  return isCounter(shift.right) && isLeaf(index) && !isCounter(index) ? shift.left : undefined;
}

export function generateArray(frame: Frame, node: Node<"generate">): Value {
  const count = frame.keep(numberOf(frame, frame.value(node.length)));
  checkLength(frame, constantOf(count));
  const site = siteOf(frame, node);
  const source = node.source && !node.source.isCaptured ? onlyCase(readLocal(frame, node.source)) : undefined;
  const spare = source?.kind === "reference" && source.pool === site.pool ? inOwnVariable(frame, source) : undefined;
  if (spare && node.source) frame.locals.set(node.source, single(spare));
  const array = allocate(frame, site, spare);
  setCount(frame, array, count, !spare);
  const { item } = node;
  if (!item) return single(array);

  const counter = frame.temporary("(index)");
  const hasParts = partsOf(frame, storeOf(frame, site)) !== undefined;
  frame.locals.set(node.index, number(read(counter)));
  const { statements, result } = frame.capture(() => {
    if (hasParts) direct(frame, array, item, read(counter));
    return frame.value(item);
  });
  const slots = result ? slotsOf(result) : [read(counter)];
  const isSame =
    statements.length === 0
      ? slots.every((it) => frame.isSteady(it) && !(it.kind === "variable" && it.variable === counter))
      : frame.areInert(statements) && slots.every(({ kind }) => kind === "constant");
  if (hasParts && result && fillRows(frame, array, count, statements)) return single(array);
  const { isBits } = storeOf(frame, site);
  const copied = isBits && statements.length === 0 ? copiedBits(slots[0], counter) : undefined;
  if (!hasParts && result && isSame) fill(frame, array, result, count);
  else if (copied) saveBits(frame, array, copied);
  else {
    if (isBits && !site.madeFor?.replaces) saveBits(frame, array, ZERO);
    const saving = frame.capture(() => result && saveItem(frame, array, read(counter), result)).statements;
    frame.loop(counter, count, [...statements, ...saving]);
  }
  return single(array);
}
