/**
 * A value as the board holds it: which of its cases it is, and the numbers of each case. A shape is a value whose
 * numbers are all 0. Only a lone number or boolean may act when evaluated; all else may be read twice, or not at all.
 */
import type { TreeExpression, TreePool } from "../../tree.ts";
import type { Pool } from "../infer/heap.ts";
import {
  type Builtin,
  type Closure,
  type Constant,
  infinityIn,
  isAbsent,
  literalIn,
  type Text,
  UNDEFINED,
} from "../infer/types.ts";
import { ZERO } from "./build.ts";

export type Case =
  | { readonly kind: "constant"; readonly atom: Constant | Closure | Builtin }
  /** Its number is 0 whenever the value is another case. */
  | { readonly kind: "number" | "boolean" | "character"; readonly value: TreeExpression }
  /** The formula says how it came from numbers of 16 bits, where that is simple enough to judge its range by. */
  | {
      readonly kind: "wide";
      readonly low: TreeExpression;
      readonly high: TreeExpression;
      readonly formula?: TreeExpression;
    }
  | Reference
  | { readonly kind: "record"; readonly pool: Pool; readonly fields: ReadonlyMap<string, Value> }
  | { readonly kind: "text"; readonly text: Text; readonly parts: readonly Value[] };

/** An object, an array or a buffer, by its number in its pool. */
export interface Reference {
  readonly kind: "reference";
  readonly pool: Pool;
  readonly index: TreeExpression;
  /** Whether the index is always the same, and so is never stored. */
  readonly isFixed?: boolean;
  /** Where the back end must know what points into the pool. */
  readonly pointsTo?: TreePool;
  /** For a buffer, whether it is sure to hold no 0 and no `"`, at which STR$ would stop. */
  readonly isQuotable?: boolean;
}

export interface Value {
  /** The position of the case that it is. */
  readonly tag: TreeExpression;
  /** None, if it never has a value. */
  readonly cases: readonly Case[];
}

export const single = (only: Case): Value => ({ tag: ZERO, cases: [only] });
export const known = (atom: Constant | Closure | Builtin): Value => single({ kind: "constant", atom });
export const number = (value: TreeExpression): Value => single({ kind: "number", value });
export const boolean = (value: TreeExpression): Value => single({ kind: "boolean", value });
export const character = (value: TreeExpression): Value => single({ kind: "character", value });
export const NOTHING = known(UNDEFINED);
export const NEVER: Value = { tag: ZERO, cases: [] };

export function onlyCase({ cases }: Value): Case | undefined {
  return cases.length === 1 ? cases[0] : undefined;
}

export function scalarIn(value: Value): TreeExpression | undefined {
  const only = onlyCase(value);
  return only?.kind === "number" || only?.kind === "boolean" ? only.value : undefined;
}

export const isAbsentCase = (one: Case): boolean => one.kind === "constant" && isAbsent(one.atom);
export const infinityOf = (one: Case): number => (one.kind === "constant" ? infinityIn(one.atom) : 0);
export const literalOf = (one: Case | undefined) => (one?.kind === "constant" ? literalIn(one.atom) : undefined);
export const isBuffer = (one: Case): one is Reference => one.kind === "reference" && one.pool.kind === "buffer";

/** What `typeof` says. */
export function kindOf(one: Case): string {
  if (one.kind === "constant")
    return one.atom.kind !== "constant" ? "function" : literalOf(one) ? "string" : typeof one.atom.value;
  if (one.kind === "reference" || one.kind === "record") return isBuffer(one) ? "string" : "object";
  return one.kind === "boolean" ? "boolean" : one.kind === "number" || one.kind === "wide" ? "number" : "string";
}

type Replace = (slot: TreeExpression, pointsTo?: TreePool) => TreeExpression;

export function mapCase(one: Case, replace: Replace): Case {
  switch (one.kind) {
    case "constant":
      return one;
    case "number":
    case "boolean":
    case "character":
      return { ...one, value: replace(one.value) };
    case "wide":
      return { ...one, low: replace(one.low), high: replace(one.high) };
    case "reference":
      return one.isFixed ? one : { ...one, index: replace(one.index, one.pointsTo) };
    case "record":
      return { ...one, fields: new Map([...one.fields].map(([name, field]) => [name, mapSlots(field, replace)])) };
    case "text":
      return { ...one, parts: one.parts.map((part) => mapSlots(part, replace)) };
  }
}

/** Replaces each number that a value is kept as, always in the same order. */
export function mapSlots({ tag, cases }: Value, replace: Replace): Value {
  return { tag: cases.length > 1 ? replace(tag) : ZERO, cases: cases.map((one) => mapCase(one, replace)) };
}

export function slotsOf(value: Value): TreeExpression[] {
  const slots: TreeExpression[] = [];
  mapSlots(value, (slot) => {
    slots.push(slot);
    return slot;
  });
  return slots;
}

export function withSlots(shape: Value, slots: readonly TreeExpression[]): Value {
  let next = 0;
  return mapSlots(shape, () => slots[next++] as TreeExpression);
}
