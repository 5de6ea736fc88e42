/** Shares out the array's cells: a capacity for each room, and a width for each array's elements. */
import type { CellArray } from "../../algebra/expression.ts";
import type { TreeArray, TreeRoom } from "../tree.ts";
import type { Root } from "./roots.ts";
import type { Survey } from "./survey.ts";

export interface Demand {
  /** Those in use. */
  readonly arrays: ReadonlyMap<CellArray, TreeArray>;
  /** The narrowest that each may be made, in bits. */
  readonly narrowest: (array: CellArray) => number;
  /** What each room is sure to be asked for. */
  readonly least: ReadonlyMap<TreeRoom, number>;
  /** For each pool with more than one object, what points into it at each `allocate`. */
  readonly pools: ReadonlyMap<TreeRoom, readonly (readonly Root[])[]>;
  readonly lone: ReadonlySet<TreeRoom>;
  readonly survey: Survey;
  /** In a debug build, what the real one gave a room. */
  readonly given: (room: TreeRoom) => { readonly capacity: number; readonly mayRunOut: boolean } | undefined;
  readonly cells: number;
  /** An array that is reached by address cannot reach across this cell. */
  readonly seam: number;
}

/** A room whose need is not proved should hold this many before any array keeps its full width. */
const COMFORTABLE = 24;
/** So that a byte can number the objects of a pool. */
const MOST_CAPACITY = 255;
/** A probe may keep an object in use that the real build has done with. */
const PROBED_OBJECTS = 2;
const WIDTHS = [16, 8, 4, 2, 1];

export class Sizes {
  readonly widths = new Map<CellArray, number>();
  readonly #demand: Demand;
  /** Whether a pool has a place for every object that is ever made, where that is proved. */
  readonly #takesTurns: boolean;
  /** The most that a room gets if its need is proved, and if not. */
  #ceilings = { proved: MOST_CAPACITY, unproved: COMFORTABLE };

  constructor(demand: Demand, takesTurns: boolean) {
    this.#demand = demand;
    this.#takesTurns = takesTurns;
    for (const array of demand.arrays.keys()) this.widths.set(array, array.isBytes ? 8 : 16);
  }

  /** With this much, a room can never run out. */
  enough(room: TreeRoom, within: readonly TreeRoom[] = []): number {
    const { survey, pools, lone } = this.#demand;
    const allocations = pools.get(room);
    if (lone.has(room)) return 1;
    if (!allocations || (this.#takesTurns && survey.mostIn(room) < Infinity)) return survey.mostIn(room);
    if (within.includes(room)) return Infinity;
    const pointers = ({ storage }: Root): number =>
      storage.kind === "variable" ? 1 : this.lengthOf(storage, [...within, room]) || Infinity;
    return Math.min(
      survey.mostIn(room),
      1 + Math.max(...allocations.map((roots) => roots.reduce((sum, root) => sum + pointers(root), 0))),
    );
  }

  capacityOf(room: TreeRoom, within?: readonly TreeRoom[]): number {
    const { survey, pools, least } = this.#demand;
    const enough = this.enough(room, within);
    const given = this.#demand.given(room);
    if (given) return Math.max(1, Math.min(enough, given.capacity + (given.mayRunOut ? 0 : PROBED_OBJECTS)));
    const isProved = enough < Infinity && (survey.mostIn(room) < Infinity || pools.has(room));
    return Math.max(
      1,
      least.get(room) ?? 0,
      Math.min(
        enough,
        isProved ? Math.max(this.#ceilings.proved, this.#ceilings.unproved + 1) : this.#ceilings.unproved,
      ),
    );
  }

  lengthOf(array: CellArray, within?: readonly TreeRoom[]): number {
    const source = this.#demand.arrays.get(array);
    return (
      source?.rooms.reduce((length, room) => length * this.capacityOf(room, within), Math.max(1, source.length)) ?? 0
    );
  }

  get fits(): boolean {
    const { arrays, cells, seam } = this.#demand;
    const taken = { exposed: 0, whole: 0, bytes: 0 };
    for (const [array, bits] of this.widths) {
      const kind = arrays.get(array)?.isExposed ? "exposed" : bits === 8 ? "bytes" : "whole";
      taken[kind] += Math.ceil((this.lengthOf(array) * bits) / 16);
    }
    // They are laid in that order. At worst, all of a kind that is reached by address must start at the seam.
    const behind = (start: number, count: number): number =>
      (start < seam && start + count > seam ? seam : start) + count;
    return behind(behind(0, taken.exposed) + taken.whole, taken.bytes) <= cells;
  }

  /** Makes the largest arrays narrower, down to `least` bits, until all fit. */
  narrow(least: number): boolean {
    const largestFirst = [...this.widths.keys()].sort((a, b) => this.lengthOf(b) - this.lengthOf(a));
    for (const floor of [8, least]) {
      for (const array of largestFirst) {
        if (this.fits) return true;
        const bits = Math.max(floor, this.#demand.narrowest(array));
        if (bits < (this.widths.get(array) as number)) this.widths.set(array, bits);
      }
    }
    return this.fits;
  }

  limitProved(most: number): this {
    this.#ceilings = { ...this.#ceilings, proved: most };
    return this;
  }

  /** Gives the rooms all that is left. */
  stretch(): this {
    const isLimited = this.#ceilings.proved < MOST_CAPACITY;
    let [low, high] = [1, MOST_CAPACITY];
    const tryWith = (ceiling: number): boolean => {
      this.#ceilings = { proved: isLimited ? ceiling : MOST_CAPACITY, unproved: ceiling };
      return this.fits;
    };
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (tryWith(middle)) low = middle;
      else high = middle - 1;
    }
    tryWith(low);
    return this;
  }
}

export const widthFor = (most: number): number => WIDTHS.findLast((bits) => most < 2 ** bits) ?? 16;

/** Whole cells give the shortest code, then bytes, then bits. If nothing fits, the budget's check says so. */
export function decideSizes(demand: Demand): Sizes {
  const attempts: (() => Sizes | false)[] = [true, false].flatMap((takesTurns) =>
    (takesTurns ? [16] : [16, 8, 1]).map((least) => () => {
      const sizes = new Sizes(demand, takesTurns);
      return (least === 16 ? sizes.fits : sizes.narrow(least)) && sizes;
    }),
  );
  for (const attempt of attempts) {
    const sizes = attempt();
    if (sizes) return sizes.stretch();
  }
  const sizes = new Sizes(demand, false).limitProved(COMFORTABLE);
  sizes.narrow(1);
  return sizes.stretch();
}
