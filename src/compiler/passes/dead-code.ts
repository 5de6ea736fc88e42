import { type Mask, writesOf } from "../../algebra/expression.ts";
import { Liveness } from "../facts/liveness.ts";
import { type Instruction, operandOf } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";

/** Removes assignments that nothing reads, and `A=A`. */
export function removeDeadCode(unit: Unit): void {
  const liveness = new Liveness(unit);
  for (const block of unit.blocks) {
    let live = liveness.before(block.exit, liveness.outOf(block));
    const kept: Instruction[] = [];
    for (const instruction of block.instructions.toReversed()) {
      if (isDead(instruction, live)) continue;
      kept.push(instruction);
      live = liveness.before(instruction, live);
    }
    block.instructions = kept.reverse();
  }
}

function isDead(instruction: Instruction, live: Mask): boolean {
  if (writesOf(instruction.operands) !== 0n) return false;
  if (instruction.kind === "store" || instruction.kind === "fill") return !(instruction.array.bit & live);
  if (instruction.kind !== "assign") return false;
  const value = operandOf(instruction);
  return !(instruction.variable.bit & live) || (value.kind === "variable" && value.variable === instruction.variable);
}
