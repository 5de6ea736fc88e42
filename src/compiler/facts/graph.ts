import { closure, loopBody, loopHeadsAmong, predecessorsAmong } from "../../basic/graph.ts";
import type { Block, Routine } from "../ir/instruction.ts";

export const successorsOf = ({ exit }: Block): readonly Block[] => exit.successors;
export const predecessorsIn = ({ blocks }: Routine): ((block: Block) => Block[]) =>
  predecessorsAmong(blocks, successorsOf);
/** The blocks must be in reverse postorder, as `tidy` leaves them. */
export const loopHeads = (blocks: readonly Block[]): Set<Block> => loopHeadsAmong(blocks, successorsOf);

/** The blocks of each loop. */
export function loopsIn(routine: Routine): Set<Block>[] {
  const predecessorsOf = predecessorsIn(routine);
  return [...loopHeads(routine.blocks)].map((head) => loopBody(head, predecessorsOf(head).slice(-1), predecessorsOf));
}

/** How many loops are around each block. */
export function loopDepths(routine: Routine): Map<Block, number> {
  const depths = new Map<Block, number>();
  for (const body of loopsIn(routine)) for (const block of body) depths.set(block, (depths.get(block) ?? 0) + 1);
  return depths;
}

export function calleesIn(blocks: Iterable<Block>): Routine[] {
  const callees: Routine[] = [];
  for (const { instructions } of blocks) {
    for (const instruction of instructions) if (instruction.kind === "call") callees.push(instruction.callee);
  }
  return callees;
}

/** Every routine that may run while these blocks do. */
export function calledFrom(blocks: Iterable<Block>): Set<Routine> {
  return closure(calleesIn(blocks), (routine) => calleesIn(routine.blocks));
}
