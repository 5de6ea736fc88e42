/** Fields and elements. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression } from "../../tree.ts";
import type { Node } from "../core.ts";
import type { Site } from "../infer/heap.ts";
import { sharedLength } from "../infer/keeping.ts";
import { keysOf, listOf, siteMadeBy } from "../infer/members.ts";
import { isSite, isString, type Miss, Oddness, spelling } from "../infer/types.ts";
import { conditional, constant, constantOf, logical, ONE, unary, ZERO } from "./build.ts";
import { callPlanned } from "./calls.ts";
import {
  bitsOf,
  countOf,
  fieldColumn,
  itemColumn,
  load,
  loadItem,
  partsOf,
  save,
  saveBits,
  setCount,
  startOf,
  storeOf,
} from "./columns.ts";
import { byCase, choose, dispatch, either, numberOf } from "./convert.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import { byteAt, checkedByteAt, lengthOf, requireAgreement, within } from "./strings.ts";
import {
  type Case,
  character,
  isAbsentCase,
  isBuffer,
  kindOf,
  known,
  NEVER,
  NOTHING,
  number,
  type Reference,
  scalarIn,
  single,
  type Value,
} from "./values.ts";

const isObject = (one: Case): boolean => (one.kind === "reference" && !isBuffer(one)) || one.kind === "record";

/** The one object or array in a value. TypeScript has seen to it that the value is not anything else here. */
export function objectIn(frame: Frame, { cases }: Value): Case & { kind: "reference" | "record" } {
  const [found, other] = cases.filter(isObject);
  if (cases.every(isAbsentCase)) throw UNREACHABLE;
  return found && !other ? (found as Case & { kind: "reference" | "record" }) : frame.refuse();
}

export function arrayIn(frame: Frame, value: Value): Reference {
  const found = objectIn(frame, value);
  return found.kind === "reference" && found.pool.kind === "array" ? found : frame.refuse();
}

export function fieldOf(frame: Frame, one: Case, name: string): Value {
  if (one.kind === "record") return one.fields.get(name) ?? NEVER;
  return one.kind === "reference" && one.pool.kind !== "buffer"
    ? load(frame, fieldColumn(frame, storeOf(frame, one), name), one.index)
    : NOTHING;
}

export function readField(frame: Frame, node: Node<"field">): Value {
  const { instance } = frame;
  const object = frame.plain(frame.value(node.object));
  const shape = frame.shapeOf(instance.typeOf(node));
  if (node.name === "length" && !object.cases.some((one) => "pool" in one && one.pool.kind === "object")) {
    requireAgreement(frame, instance.typeOf(node.object).filter(isString), Oddness.Length);
    return number(lengthOf(frame, object));
  }
  if (!node.mayMiss) return fieldOf(frame, objectIn(frame, object), node.name);
  return dispatch(frame, object, shape, (one) => fieldOf(frame, one, node.name));
}

/** The value as it is stored, which is also what the assignment gives. */
export function writeField(frame: Frame, node: Node<"setField">): Value {
  const [object, given] = frame.values([node.object, node.value]) as [Value, Value];
  const owner = objectIn(frame, object) as Reference;
  const value = frame.hold(given);
  if (node.name === "length" && owner.pool.kind === "array") setCount(frame, owner, numberOf(frame, value), true);
  else save(frame, fieldColumn(frame, storeOf(frame, owner), node.name), owner.index, value);
  return value;
}

/** Which of the names a key is, and whether it is any. */
function findKey(
  frame: Frame,
  node: Node<"index" | "setIndex">,
  key: Value,
  names: readonly string[],
): { position: TreeExpression; isFound: TreeExpression } {
  if (key.cases.some(isBuffer)) {
    if (node.kind === "setIndex" || !names.every((name) => /^[ -~]{0,70}$/.test(name))) frame.refuse(say["use-map"]());
    const found = callPlanned(frame, node, "strings", "positionAmong", [key, known(listOf(names))]);
    const position = frame.keep(numberOf(frame, found));
    return { position, isFound: frame.binary(">=", position, ZERO) };
  }
  const codeOf = (one: Case, name: string): number | undefined =>
    one.kind === "character"
      ? name.length === 1
        ? name.charCodeAt(0)
        : undefined
      : String((Number(name) << 16) >> 16) === name
        ? Number(name)
        : undefined;
  const search = (one: Case): { position: TreeExpression; isFound: TreeExpression } => {
    if (one.kind === "constant")
      return { position: constant(names.indexOf(spelling(one.atom as never).source)), isFound: ONE };
    const given = one.kind === "character" ? one.value : numberOf(frame, single(one));
    const codes = names.map((name) => codeOf(one, name));
    const [first] = codes;
    if (first !== undefined && codes.every((code, at) => code === first + at)) {
      const isFound = logical(
        "&&",
        frame.binary(">=", given, constant(first)),
        frame.binary("<=", given, constant(first + codes.length - 1)),
      );
      return { position: frame.binary("-", given, constant(first)), isFound };
    }
    const position = frame.keep(
      codes.reduce(
        (rest: TreeExpression, code, at) =>
          code === undefined ? rest : conditional(frame.binary("==", given, constant(code)), constant(at), rest),
        constant(-1),
      ),
    );
    return { position, isFound: frame.binary(">=", position, ZERO) };
  };
  const searches = new Map(key.cases.map((one) => [one, search(one)]));
  return {
    position: byCase(frame, key, (one) => searches.get(one)?.position),
    isFound: byCase(frame, key, (one) => searches.get(one)?.isFound),
  };
}

function keysAt(frame: Frame, node: Node<"index" | "setIndex">): ReturnType<typeof keysOf> {
  const { instance } = frame;
  return keysOf(instance.typeOf(node.object).filter(isSite), instance.typeOf(node.index));
}

export function elementOf(frame: Frame, value: Value, index: TreeExpression, isChecked: boolean): Value {
  if (!value.cases.some(isObject))
    return frame.plain(character(isChecked ? checkedByteAt(frame, value, index) : byteAt(frame, value, index)));
  const array = objectIn(frame, value);
  const name = array.kind === "reference" ? storeOf(frame, array).name : "(array)";
  const inside = isChecked ? within(frame, index, lengthOf(frame, single(array)), name) : index;
  if (array.kind === "reference" && array.pool.is("indexed")) return loadItem(frame, array, inside);
  frame.discard(number(inside));
  return fieldOf(frame, array, String(constantOf(index) ?? frame.refuse()));
}

/** Whether an operand that acts may stand after this array without its being kept first. */
function isAnchored(frame: Frame, node: Node<"index" | "setIndex">): boolean {
  const [one, other] = frame.shapeOf(frame.instance.typeOf(node.object)).cases;
  if (!one || other || one.kind !== "reference") return false;
  return one.pool.kind === "array" && one.pool.is("indexed") && one.isFixed === true && !storeOf(frame, one).room;
}

export function readElement(frame: Frame, node: Node<"index">): Value {
  const { instance } = frame;
  const shape = frame.shapeOf(instance.typeOf(node));
  const isSeen = instance.noted<Miss>(node, "miss")?.isSeen === true;
  const [object, key] = frame.values([node.object, node.index], !isSeen && isAnchored(frame, node)) as [Value, Value];
  const record = object.cases.find((one) => "pool" in one && one.pool.kind === "object");
  if (record) {
    const { names } = keysAt(frame, node);
    const { position, isFound } = findKey(frame, node, frame.hold(key), names);
    const found = (): Value => {
      if (names.length === 0) throw UNREACHABLE;
      return choose(
        frame,
        within(frame, position, constant(names.length), "(record)"),
        names.map((name) => fieldOf(frame, record, name)),
        shape,
      );
    };
    return either(frame, isSeen ? isFound : ONE, found, () => NOTHING, shape);
  }
  if (!object.cases.some((one) => isObject(one) || kindOf(one) === "string")) objectIn(frame, object);
  if (node.mayMiss) requireAgreement(frame, instance.typeOf(node.object).filter(isString), Oddness.Length);
  const index = numberOf(frame, key);
  if (!isSeen) return elementOf(frame, object, index, node.mayMiss === true);
  const at = frame.keep(index);
  const isInside = logical("&&", frame.binary(">=", at, ZERO), frame.binary("<", at, lengthOf(frame, object)));
  return either(
    frame,
    isInside,
    () => elementOf(frame, object, at, false),
    () => NOTHING,
    shape,
  );
}

/** A number as an element of a typed array holds it. */
export function asElement(frame: Frame, array: Pick<Reference, "pool">, value: Value): Value {
  const kind = array.pool.sites[0]?.elementKind;
  if (kind !== "Uint8Array" && kind !== "Int8Array") return value;
  const [low, given] = [constant(0xff), numberOf(frame, value)];
  return number(frame.binary("&", given, low));
}

function saveBit(frame: Frame, array: Reference, index: TreeExpression, bit: TreeExpression): void {
  const cell = bitsOf(frame, array);
  const others = constantOf(bit) ? cell : frame.binary("&", cell, unary("~", frame.binary("<<", ONE, index)));
  saveBits(frame, array, frame.binary("|", others, frame.binary("<<", bit, index)));
}

export function saveItem(frame: Frame, array: Reference, index: TreeExpression, value: Value): void {
  const store = storeOf(frame, array);
  if (partsOf(frame, store)) return;
  if (store.isBits) saveBit(frame, array, frame.keep(index), numberOf(frame, frame.hold(value)));
  else if (!store.pool.is("indexed"))
    save(frame, fieldColumn(frame, store, String(constantOf(index))), array.index, value);
  else
    save(
      frame,
      itemColumn(frame, store),
      frame.binary("+", startOf(frame, array), index),
      asElement(frame, array, value),
    );
}

function writeEntry(frame: Frame, node: Node<"setIndex">): Value {
  const [object, key, value] = frame.values([node.object, node.index, node.value]).map((it) => frame.hold(it)) as [
    Value,
    Value,
    Value,
  ];
  const record = objectIn(frame, object) as Reference;
  const { names, isOpen } = keysAt(frame, node);
  if (isOpen && node.hasOpenKeys) frame.refuse(say["use-map"]());
  const position = frame.keep(findKey(frame, node, key, names).position);
  for (const [at, name] of names.entries()) {
    frame.branch(frame.binary("==", position, constant(at)), () =>
      save(frame, fieldColumn(frame, storeOf(frame, record), name), record.index, value),
    );
  }
  return value;
}

/** `grid[y] = [...]` builds the new row over the old one, which the back end checks that nothing still uses. */
function replacePart(frame: Frame, node: Node<"setIndex">, made: Site): Value {
  const [object, key] = frame.values([node.object, node.index]) as [Value, Value];
  const array = arrayIn(frame, frame.hold(object));
  const index = frame.keep(within(frame, numberOf(frame, key), countOf(frame, array), storeOf(frame, array).name));
  frame.destinations.set(made, frame.keep(frame.binary("+", startOf(frame, array), index)));
  frame.value(node.value);
  frame.emit({ kind: "claim", pool: storeOf(frame, made).pointer as never });
  return loadItem(frame, array, index);
}

export function writeElement(frame: Frame, node: Node<"setIndex">, isUsed: boolean): Value {
  const { instance } = frame;
  const pool = instance.typeOf(node.object).find(isSite)?.pool;
  if (pool?.kind === "object") return writeEntry(frame, node);
  const made = siteMadeBy(frame, node.value);
  if (made && frame.translation.storage.keepings.of(made.pool).as === "parts") return replacePart(frame, node, made);
  const mayAct =
    !isUsed && isAnchored(frame, node) && scalarIn(frame.shapeOf(instance.typeOf(node.value))) !== undefined;
  // An index is checked before the value is worked out, where that cannot change the length.
  const length = node.mayAppend && pool?.is("indexed") ? sharedLength(pool.sites) : undefined;
  const isCheckedFirst = pool !== undefined && length !== undefined;
  const checkedKey = (): Value => {
    const key = frame.value(node.index);
    if (!isCheckedFirst) return key;
    return number(within(frame, numberOf(frame, key), constant(length), storeOf(frame, { pool }).name));
  };
  const operands = [() => frame.value(node.object), checkedKey, () => frame.value(node.value)];
  const [object, key, given] = frame.inOrder(operands, mayAct) as [Value, Value, Value];
  const array = arrayIn(frame, object);
  const store = storeOf(frame, array);
  // Others of its pool may grow, though this one is typed, or its length has been taken for a constant.
  const mayGrow = (site: Site): boolean => !site.elementKind && sharedLength([site]) === undefined;
  const isGrowing = node.mayAppend && store.room && instance.typeOf(node.object).filter(isSite).every(mayGrow);
  const value = isUsed || isGrowing ? frame.hold(given) : given;
  let index = numberOf(frame, key);
  if (isGrowing) {
    index = frame.keep(within(frame, index, frame.binary("+", countOf(frame, array), ONE), store.name));
    const grown = frame.binary("+", index, ONE);
    frame.branch(frame.binary("==", index, countOf(frame, array)), () => setCount(frame, array, grown, true));
  } else if (node.mayAppend && !isCheckedFirst) {
    const inside = within(frame, index, countOf(frame, array), store.name);
    if (store.pool.is("indexed")) index = inside;
    else frame.discard(number(inside));
  }
  saveItem(frame, array, index, value);
  return value;
}
