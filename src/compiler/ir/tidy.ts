import { reversePostorder } from "../../basic/graph.ts";
import { calledFrom, predecessorsIn, successorsOf } from "../facts/graph.ts";
import { assign, type Block, jump, operandOf, type Routine } from "./instruction.ts";
import { redirect, type Unit } from "./unit.ts";

/** Removes empty and unreachable blocks, joins chains, and leaves the blocks in reverse postorder. */
export function tidy(unit: Unit): void {
  for (const routine of unit.routines) {
    for (const block of routine.blocks) redirect(block, skipEmpty);
    for (const block of routine.blocks) straighten(block, unit);
    routine.blocks = reversePostorder(routine.blocks[0] as Block, successorsOf);
    joinChains(routine);
  }
  unit.routines = [unit.main, ...calledFrom(unit.main.blocks)];
}

function skipEmpty(start: Block): Block {
  const passed = new Set<Block>();
  let block = start;
  while (block.instructions.length === 0 && block.exit.kind === "jump" && !passed.has(block)) {
    passed.add(block);
    block = block.exit.successors[0] as Block;
  }
  return block;
}

/** A branch that can go only one way is a jump. */
function straighten(block: Block, unit: Unit): void {
  const { exit } = block;
  if (exit.kind !== "branch") return;
  const condition = operandOf(exit);
  if (condition.kind !== "constant" && exit.successors[0] !== exit.successors[1]) return;
  if (condition.writes !== 0n) block.instructions.push(assign(unit.newVariable(), condition, exit.origin));
  const way = condition.kind === "constant" && condition.value === 0 ? 1 : 0;
  block.exit = jump(exit.successors[way] as Block, exit.origin);
}

function joinChains(routine: Routine): void {
  const predecessorsOf = predecessorsIn(routine);
  const absorbed = new Set<Block>();
  for (const block of routine.blocks) {
    if (absorbed.has(block)) continue;
    for (let [next] = block.exit.successors; next && block.exit.kind === "jump"; [next] = block.exit.successors) {
      if (predecessorsOf(next).length > 1) break;
      block.instructions = block.instructions.concat(next.instructions);
      block.exit = next.exit;
      absorbed.add(next);
    }
  }
  routine.blocks = routine.blocks.filter((block) => !absorbed.has(block));
}
