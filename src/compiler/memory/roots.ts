/** What can still point to an object at the moment when another is made. */
import { type CellArray, type Mask, read, type Variable } from "../../algebra/expression.ts";
import { calledFrom } from "../facts/graph.ts";
import { Liveness } from "../facts/liveness.ts";
import { assign, type Instruction } from "../ir/instruction.ts";
import { rewriteInstructions, type Unit } from "../ir/unit.ts";
import type { TreeArray, TreePool, TreeRoom } from "../tree.ts";
import { type Heap, isWithin, rootOf } from "./heap.ts";
import { rewriteAll } from "./rewrite.ts";

export interface Root {
  readonly storage: Variable | CellArray;
  readonly pool: TreePool;
}

/** Every pointer that may be read again, for each `allocate` and `claim`. */
export function findRoots(unit: Unit, heap: Heap): Map<Instruction, Root[]> {
  const liveness = new Liveness(unit);
  const saved = savedPointers(unit, heap);
  const roots = new Map<Instruction, Root[]>();
  for (const routine of unit.routines) {
    const onStack = saved.filter(({ within }) => within.has(routine));
    for (const block of routine.blocks) {
      if (!block.instructions.some(({ kind }) => kind === "allocate" || kind === "claim")) continue;
      for (const [position, live] of liveness.afterEach(block).entries()) {
        const instruction = block.instructions[position];
        if (instruction?.kind === "claim") roots.set(instruction, reachable(heap, live, onStack));
        if (instruction?.kind !== "allocate") continue;
        roots.set(
          instruction,
          reachable(heap, live & ~instruction.variable.bit & ~(instruction.spare?.bit ?? 0n), onStack),
        );
      }
    }
  }
  return roots;
}

/** A call of a function by itself keeps its caller's pointers on the stack, for as long as any of its callees runs. */
function savedPointers(unit: Unit, { pointers }: Heap) {
  return unit.routines.flatMap(({ blocks }) => {
    const saves = blocks
      .flatMap(({ instructions }) => instructions)
      .filter((it) => it.kind === "store" && it.array.length === 0);
    return saves.flatMap((save) => {
      const value = save.operands[1];
      const pool = value?.kind === "variable" ? pointers.get(value.variable) : undefined;
      return pool && save.kind === "store" ? { storage: save.array, pool, within: calledFrom(blocks) } : [];
    });
  });
}

function reachable(heap: Heap, live: Mask, onStack: readonly Root[]): Root[] {
  const roots = new Set<Root>(onStack.filter((root, at) => onStack.findIndex(({ pool }) => pool === root.pool) === at));
  for (const [storage, pool] of heap.pointers) if (storage.bit & live) roots.add({ storage, pool });
  const waiting = new Map([...heap.arrays].filter(([{ bit }, { pointsTo }]) => pointsTo && bit & live));
  // An array counts once the objects that keep it do.
  const admit = (room: TreeRoom | undefined): void => {
    for (const [storage, { keptBy, pointsTo }] of waiting) {
      if (rootOf(keptBy)?.room === room && waiting.delete(storage)) roots.add({ storage, pool: pointsTo as TreePool });
    }
  };
  admit(undefined);
  for (const { pool } of roots) admit(rootOf(pool)?.room);
  return [...roots];
}

export const roomOf = (heap: Heap, variable: Variable): TreeRoom => heap.pointers.get(variable)?.room as TreeRoom;

/** The variable that a field is, if what has it exists only once. */
export function variableFor(
  heap: Heap,
  field: TreeArray | undefined,
  lone: ReadonlySet<TreeRoom>,
): Variable | undefined {
  return field?.rooms.every((room) => lone.has(room)) ? heap.fields.get(field) : undefined;
}

export function turnFieldsToVariables(unit: Unit, heap: Heap, lone: ReadonlySet<TreeRoom>): void {
  const variableOf = (array: CellArray): Variable | undefined => variableFor(heap, heap.arrays.get(array), lone);
  rewriteAll(unit, heap, (part) => {
    const variable = part.kind === "element" ? variableOf(part.array) : undefined;
    return variable ? read(variable) : part;
  });
  rewriteInstructions(unit, (store) => {
    const variable = store.kind === "store" ? variableOf(store.array) : undefined;
    return variable ? assign(variable, store.operands[1] as never, store.origin) : store;
  });
}

/**
 * The pools whose last object is never in use when the next is made, so that one place serves them all. Their fields
 * become variables, whose last use is known better than a cell's, and that may show the same of further pools.
 */
export function findLonePools(view: Unit, heap: Heap): Set<TreeRoom> {
  const lone = new Set<TreeRoom>();
  for (;;) {
    turnFieldsToVariables(view, heap, lone);
    const shared = new Set<TreeRoom>();
    const rooms = new Set([...heap.pointers.values()].flatMap(({ room }) => room ?? []));
    for (const [instruction, roots] of findRoots(view, heap)) {
      const room = instruction.kind === "allocate" ? roomOf(heap, instruction.variable) : undefined;
      if (room && roots.some(({ pool }) => rootOf(pool)?.room === room)) shared.add(room);
    }
    const found = [...rooms].filter((room) => !shared.has(room) && !lone.has(room));
    if (found.length === 0) return lone;
    for (const room of found) lone.add(room);
  }
}

/** The choices that built a row over an old one while something may still point to that. */
export function failedClaims(view: Unit, heap: Heap): string[] {
  return [...findRoots(view, heap)].flatMap(([claim, roots]) =>
    claim.kind === "claim" && roots.some(({ pool }) => isWithin(pool, claim.pool)) ? (claim.pool.choice as string) : [],
  );
}
