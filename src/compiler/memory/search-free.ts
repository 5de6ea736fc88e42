/** An `allocate` becomes a search for a number that no root holds. It goes round, so the oldest is tried first. */
import { binary, constant, type Expr, element, ONE, read, type Variable, ZERO } from "../../algebra/expression.ts";
import { assign, type Block, branch, type Instruction, jump, type Routine } from "../ir/instruction.ts";
import { splitBlock, type Unit } from "../ir/unit.ts";
import type { TreeRoom } from "../tree.ts";
import { type Heap, rootOf } from "./heap.ts";
import { type Root, roomOf, variableFor } from "./roots.ts";
import type { Sizes } from "./sizes.ts";

type Allocate = Extract<Instruction, { kind: "allocate" }>;

export function searchForFree(
  unit: Unit,
  heap: Heap,
  sizes: Sizes,
  roots: ReadonlyMap<Instruction, readonly Root[]>,
  lone: ReadonlySet<TreeRoom>,
): void {
  const latest = new Map<TreeRoom, Variable>();
  // An array may be looked through before it is first made.
  const counts = new Set<Variable>();
  const cellsInUse = ({ storage }: Root): Expr => {
    if (storage.kind === "variable") return ONE;
    if (storage.length === 0) return read(unit.stackPointer as Variable);
    const count = variableFor(heap, heap.arrays.get(storage)?.count, lone);
    // A cell that was never set must not seem to point anywhere.
    if (count) counts.add(count);
    else unit.startsCleared = true;
    return count ? read(count) : constant(storage.length);
  };
  const expand = (routine: Routine, block: Block, allocate: Allocate): void => {
    const { variable, origin } = allocate;
    const room = roomOf(heap, variable);
    const [candidate, tries, cell] = [latest.get(room) ?? unit.newVariable(), unit.newVariable(), unit.newVariable()];
    const capacity = constant(sizes.capacityOf(room));
    latest.set(room, candidate);
    const rest = splitBlock(routine, block, block.instructions.indexOf(allocate));
    rest.instructions[0] = assign(variable, read(candidate), origin);
    const add = (instructions: Instruction[], exit: Block["exit"]): Block =>
      routine.blocks[routine.blocks.push({ instructions, exit }) - 1] as Block;
    const step = (counter: Variable): Expr => binary("+", read(counter), ONE);

    const again = add([assign(candidate, binary("%", step(candidate), capacity), origin)], rest.exit);
    if (sizes.capacityOf(room) < sizes.enough(room)) {
      block.instructions.push(assign(tries, ZERO, origin));
      again.instructions.push(assign(tries, step(tries), origin), {
        kind: "require",
        what: "room",
        room,
        operands: [read(tries), capacity],
        origin,
      });
    }
    let next = rest;
    for (const root of roots.get(allocate) ?? []) {
      const { storage, pool } = root;
      const holds = (pointer: Expr): Expr =>
        binary("=", binary("/", pointer, constant(rootOf(pool)?.each ?? 1)), read(candidate));
      if (storage.kind === "variable") {
        next = add([], branch(holds(read(storage)), again, next, origin));
        continue;
      }
      const test = add([], rest.exit);
      const look = add(
        [],
        branch(
          holds(element(storage, read(cell))),
          again,
          add([assign(cell, step(cell), origin)], jump(test, origin)),
          origin,
        ),
      );
      test.exit = branch(binary("<", read(cell), cellsInUse(root)), look, next, origin);
      next = add([assign(cell, ZERO, origin)], jump(test, origin));
    }
    again.exit = jump(next, origin);
    block.exit = jump(again, origin);
  };
  for (const routine of unit.routines) {
    // Splitting puts the rest of a block just after it, so this loop reaches it.
    for (const block of routine.blocks) {
      const allocate = block.instructions.find((it) => it.kind === "allocate");
      if (allocate) expand(routine, block, allocate);
    }
  }
  const entry = unit.main.blocks[0] as Block;
  entry.instructions.unshift(
    ...[...latest.values(), ...counts].map((variable) => assign(variable, ZERO, entry.exit.origin)),
  );
}
