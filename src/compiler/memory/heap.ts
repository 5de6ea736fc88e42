import { BOARD, type CellArray, type Expr, type Variable } from "../../algebra/expression.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { Unit } from "../ir/unit.ts";
import type { TreeArray, TreePool, TreeRoom } from "../tree.ts";

/** What the tree says of memory, which the intermediate form needs only until that is planned. */
export class Heap {
  readonly arrays = new Map<CellArray, TreeArray>();
  readonly pointers = new Map<Variable, TreePool>();
  /** Variables that stand for constants yet to be decided. */
  readonly capacities = new Map<TreeRoom, Variable>();
  readonly addresses = new Map<CellArray, Variable>();
  /** The variable that a field is if there turns out to be only one object. */
  readonly fields = new Map<TreeArray, Variable>();
  /** The arithmetic that deserves a warning if it wraps. */
  readonly mustFit = new Map<Expr, Place>();
  readonly #unit: Unit;

  constructor(unit: Unit) {
    this.#unit = unit;
  }

  newVariable(name: string, pointsTo: TreePool | undefined): Variable {
    const variable = this.#unit.newVariable(name);
    if (pointsTo) this.pointers.set(variable, pointsTo);
    return variable;
  }

  newArray(source: TreeArray): CellArray {
    const { name, length, place, isBytes, isExposed } = source;
    const plain = this.#unit.newArray(name, Math.max(1, length), place);
    const array = { ...plain, isBytes, bit: isExposed ? plain.bit | BOARD : plain.bit };
    this.arrays.set(array, source);
    if (source.isField && length === 1) this.fields.set(source, this.newVariable(name, source.pointsTo));
    return array;
  }

  capacityOf(room: TreeRoom): Variable {
    return this.capacities.get(room) ?? (this.capacities.set(room, this.#unit.newVariable()).get(room) as Variable);
  }

  addressOf(array: CellArray): Variable {
    return this.addresses.get(array) ?? (this.addresses.set(array, this.#unit.newVariable()).get(array) as Variable);
  }
}

/** The pool that hands out the numbers behind these, and how many of these go to each. Undefined if none does. */
export function rootOf(
  pool: TreePool | undefined,
  each = 1,
): { readonly room: TreeRoom; readonly each: number } | undefined {
  if (pool?.partOf) return rootOf(pool.partOf.pool, each * pool.partOf.each);
  return pool?.room && { room: pool.room, each };
}

/** Whether the objects of a pool are those of `outer`, or parts of them. */
export const isWithin = (pool: TreePool | undefined, outer: TreePool): boolean =>
  pool === outer || (pool?.partOf !== undefined && isWithin(pool.partOf.pool, outer));
