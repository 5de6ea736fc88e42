import { calledFrom, calleesIn } from "../facts/graph.ts";
import { type Block, estimateSize, jump, type Routine } from "../ir/instruction.ts";
import { cloneBlocks, operationsOf, splitBlock, type Unit } from "../ir/unit.ts";

export function countCalls(unit: Unit): Map<Routine, number> {
  const counts = new Map<Routine, number>();
  for (const callee of calleesIn(unit.blocks)) counts.set(callee, (counts.get(callee) ?? 0) + 1);
  return counts;
}

export function isRecursive(routine: Routine): boolean {
  return calledFrom(routine.blocks).has(routine);
}

export function estimateRoutineSize({ blocks }: Routine): number {
  return blocks.flatMap(operationsOf).reduce((sum, operation) => sum + estimateSize(operation), 0);
}

/** Puts a copy of the routine in place of each call. Variables are static, so the copies can share them. */
export function inline(unit: Unit, callee: Routine): void {
  unit.routines = unit.routines.filter((routine) => routine !== callee);
  for (const caller of unit.routines) {
    for (const block of caller.blocks) {
      const position = block.instructions.findIndex((other) => other.kind === "call" && other.callee === callee);
      if (position < 0) continue;
      const rest = splitBlock(caller, block, position);
      const { origin } = rest.instructions.shift() ?? block.exit;
      const body = cloneBlocks(callee.blocks);
      for (const copy of body) if (copy.exit.kind === "return") copy.exit = jump(rest, copy.exit.origin);
      block.exit = jump(body[0] as Block, origin);
      caller.blocks.push(...body);
    }
  }
}

/** A function that is called from one place costs nothing. */
export function inlineSingleCalls(unit: Unit): void {
  for (const [callee, count] of countCalls(unit)) {
    if (count === 1 && !calleesIn(callee.blocks).includes(callee)) inline(unit, callee);
  }
}
