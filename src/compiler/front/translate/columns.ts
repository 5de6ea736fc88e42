/** Reads and writes the fields and elements of what a pool keeps. */
import type { TreeArray, TreeExpression, TreeRoom, TreeTable } from "../../tree.ts";
import { EACH_ITEM, type Site } from "../infer/heap.ts";
import { lengthOf } from "../infer/keeping.ts";
import { isSite, type Type } from "../infer/types.ts";
import { constant, constantOf, ONE, read } from "./build.ts";
import { convert, select } from "./convert.ts";
import type { Frame } from "./frame.ts";
import type { Column, Store } from "./storage.ts";
import {
  boolean,
  isBuffer,
  mapSlots,
  number,
  type Reference,
  scalarIn,
  single,
  slotsOf,
  type Value,
  withSlots,
} from "./values.ts";

const ITEMS = "(items)";

export const storeOf = (frame: Frame, { pool }: Pick<Reference, "pool">): Store =>
  frame.translation.storage.storeOf(pool);

/** Tables of what each place holds, if that is always known when building. An undefined place is never read. */
function tablesOf(
  frame: Frame,
  store: Store,
  name: string,
  shape: Value,
  contents: readonly (Type | undefined)[],
): TreeTable[] | undefined {
  const { storage } = frame.translation;
  const isKnown = contents.every((type) => !type?.length || storage.keepings.isKnown(type));
  if (store.keeping.as !== "fixed" || !isKnown || shape.cases.some(isBuffer)) return undefined;
  const rows = contents.map((type) =>
    type?.length ? slotsOf(convert(frame, frame.shapeOf(type), shape)).map(constantOf) : [],
  );
  return slotsOf(shape).map((_, slot) => {
    const usual = rows.find((row) => row.length > 0)?.[slot] ?? 0;
    return storage.table(
      rows.map((row) => row[slot] ?? usual),
      name,
      store.place,
    );
  });
}

function arraysOf(
  store: Store,
  name: string,
  shape: Value,
  more: Pick<TreeArray, "length"> & Partial<TreeArray>,
): TreeArray[] {
  const arrays: TreeArray[] = [];
  mapSlots(shape, (slot, pointsTo) => {
    arrays.push({ name, place: store.place, rooms: store.rooms, pointsTo, keptBy: store.pointer, ...more });
    return slot;
  });
  return arrays;
}

export function fieldColumn(frame: Frame, store: Store, name: string): Column {
  const known = store.columns.get(name);
  if (known) return known;
  const shape = frame.shapeOf(store.pool.fields.get(name)?.type ?? []);
  const shown = store.name.startsWith("(") ? name : `${store.name}.${name}`;
  const contents = store.pool.sites.map(({ fields }) => fields.get(name)?.type);
  const slots =
    tablesOf(frame, store, shown, shape, contents) ??
    arraysOf(store, shown, shape, { length: store.count, isField: true });
  store.columns.set(name, { shape, slots });
  return { shape, slots };
}

function contentsOf(site: Site): (Type | undefined)[] {
  return Array.from(
    { length: lengthOf(site) ?? 0 },
    (_, at) => (site.fields.get(EACH_ITEM) ?? site.fields.get(String(at)))?.type,
  );
}

export function itemColumn(frame: Frame, store: Store): Column {
  const known = store.columns.get(ITEMS);
  if (known) return known;
  const { pool, lengths, room, name } = store;
  const shape = frame.shapeOf(pool.items.type);
  const isConstant = lengths && !pool.is("written");
  const tables = isConstant ? tablesOf(frame, store, name, shape, pool.sites.flatMap(contentsOf)) : undefined;
  const [count] = room ? fieldColumn(frame, store, "length").slots : [];
  const kind = pool.sites[0]?.elementKind;
  const slots =
    tables ??
    arraysOf(store, name, shape, {
      length: store.isEndToEnd ? (lengths ?? []).reduce((sum, length) => sum + length, 0) : store.count * store.stride,
      rooms: room ? [...store.rooms, room] : store.rooms,
      count: count && !("values" in count) ? count : undefined,
      isBytes: pool.kind === "buffer" || (pool.is("exposed") && (kind === "Uint8Array" || kind === "Int8Array")),
    });
  store.columns.set(ITEMS, { shape, slots });
  return { shape, slots };
}

/** The store of an array's elements, if each is known by its place in the array. */
export function partsOf(frame: Frame, store: Store): Store | undefined {
  const { storage } = frame.translation;
  const pool = store.pool.items.type.find(isSite)?.pool;
  const keeping = pool && storage.keepings.of(pool);
  return pool && keeping?.as === "parts" && keeping.owner === store.pool ? storage.storeOf(pool) : undefined;
}

export function load(frame: Frame, { shape, slots }: Column, given: TreeExpression): Value {
  const isOnce = slots.length === 1 && scalarIn(shape);
  const index = isOnce
    ? given
    : slots.length === 1
      ? (scalarIn(frame.plain(number(given))) as TreeExpression)
      : frame.keep(given);
  const loadSlot = (slot: TreeArray | TreeTable): TreeExpression => {
    if (!("values" in slot)) return { kind: "element", array: slot, index };
    const isLookup = isOnce && constantOf(index) === undefined;
    return isLookup
      ? { kind: "lookup", table: slot, index }
      : select(frame, index, slot.values.map(constant), slot.name);
  };
  return withSlots(shape, slots.map(loadSlot));
}

export function save(frame: Frame, { shape, slots }: Column, given: TreeExpression, unshaped: Value): void {
  if (shape.cases.length === 0) return;
  const isOnce = slots.length === 1 && scalarIn(shape) && scalarIn(unshaped) && !("values" in (slots[0] as object));
  const index = isOnce ? given : frame.keep(given);
  const shaped = convert(frame, unshaped, shape);
  const values = slotsOf(isOnce || slots.length === 1 ? (isOnce ? shaped : frame.plain(shaped)) : frame.hold(shaped));
  for (const [at, array] of slots.entries()) {
    if (!("values" in array)) frame.emit({ kind: "store", array, index, value: values[at] as TreeExpression });
  }
}

const capacityOf = (room: TreeRoom): TreeExpression => ({ kind: "capacity", room });

/** Where an array's elements start in its pool's columns. */
export function startOf(frame: Frame, array: Reference): TreeExpression {
  const store = storeOf(frame, array);
  if (!store.isEndToEnd)
    return frame.binary("*", array.index, store.room ? capacityOf(store.room) : constant(store.stride));
  let end = 0;
  const starts = (store.lengths ?? []).map((length) => {
    end += length;
    return constant(end - length);
  });
  return select(frame, array.index, starts, store.name);
}

/** The address of the elements of a pool's arrays. */
export function addressOf(frame: Frame, reference: Reference): TreeExpression {
  const array = itemColumn(frame, storeOf(frame, reference)).slots[0] as TreeArray;
  array.isExposed = true;
  return { kind: "address", array };
}

export function countOf(frame: Frame, array: Reference): TreeExpression {
  const { shape, slots } = fieldColumn(frame, storeOf(frame, array), "length");
  const [only] = shape.cases;
  if (only?.kind === "constant" && only.atom.kind === "constant") return constant(Number(only.atom.value));
  return scalarIn(load(frame, { shape, slots }, array.index)) as TreeExpression;
}

/** With `mayGrow`, makes sure first that there is room. */
export function setCount(frame: Frame, array: Reference, count: TreeExpression, mayGrow: boolean): void {
  const store = storeOf(frame, array);
  if (mayGrow && store.room) frame.emit({ kind: "reserve", room: store.room, count });
  save(frame, fieldColumn(frame, store, "length"), array.index, number(count));
}

/** The cell of an array of bits. */
export function bitsOf(frame: Frame, array: Reference): TreeExpression & { kind: "element" } {
  return { kind: "element", array: itemColumn(frame, storeOf(frame, array)).slots[0] as TreeArray, index: array.index };
}

export function saveBits(frame: Frame, array: Reference, value: TreeExpression): void {
  frame.emit({ ...bitsOf(frame, array), kind: "store", value });
}

export function loadItem(frame: Frame, array: Reference, index: TreeExpression): Value {
  const store = storeOf(frame, array);
  if (store.isBits) return boolean(frame.binary("&", frame.binary(">>", bitsOf(frame, array), index), ONE));
  const position = frame.binary("+", startOf(frame, array), index);
  const parts = partsOf(frame, store);
  // Even a constant number goes into a pointer, or the back end could not tell that the part is still in use.
  const part: Reference | undefined = parts && {
    kind: "reference",
    pool: parts.pool,
    index: position,
    pointsTo: parts.pointer,
  };
  if (part) return frame.plain(single(inOwnVariable(frame, part)));
  const column = itemColumn(frame, store);
  const item = load(frame, column, position);
  const isStored = column.slots.some((slot) => !("values" in slot));
  const byte = store.pool.sites[0]?.elementKind === "Int8Array" && isStored && scalarIn(item);
  return byte ? number(frame.binary("-", frame.binary("^", byte, constant(128)), constant(128))) : item;
}

/** A new object of a site: the number that it has for good, that its place gives it, or that is free. */
export function allocate(frame: Frame, site: Site, spare?: Reference): Reference {
  const { pool } = site;
  const { keeping, pointer } = storeOf(frame, site);
  if (keeping.as === "fixed")
    return { kind: "reference", pool, index: constant(frame.translation.storage.numberOf(site)), isFixed: true };
  if (keeping.as === "parts")
    return { kind: "reference", pool, index: frame.destinations.get(site) as TreeExpression, pointsTo: pointer };
  const variable = frame.temporary(undefined, pointer);
  frame.emit({
    kind: "allocate",
    variable,
    spare: spare?.pool === pool && spare.index.kind === "variable" ? spare.index.variable : undefined,
  });
  return { kind: "reference", pool, index: read(variable), pointsTo: pointer };
}

/** The same reference in a pointer of its own, which `allocate` can count, or be told not to. */
export function inOwnVariable(frame: Frame, reference: Reference): Reference {
  if (!reference.pointsTo) return reference;
  const variable = frame.temporary(undefined, reference.pointsTo);
  frame.emit({ kind: "assign", variable, value: reference.index });
  return { ...reference, index: read(variable) };
}
