import { type Expr, type Mask, writesOf } from "../../algebra/expression.ts";
import { childrenOf } from "../../algebra/walk.ts";
import { Liveness } from "../facts/liveness.ts";
import { type Instruction, mapOperands, operandOf } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";

/** Removes assignments that nothing reads, and `A=A`. One that acts keeps only that part: `T=!RND(2)` is `T=RND(2)`. */
export function removeDeadCode(unit: Unit): void {
  const liveness = new Liveness(unit);
  for (const block of unit.blocks) {
    let live = liveness.before(block.exit, liveness.outOf(block));
    const kept: Instruction[] = [];
    for (const instruction of block.instructions.toReversed()) {
      if (isDead(instruction, live)) continue;
      const isUnread = instruction.kind === "assign" && !(instruction.variable.bit & live);
      kept.push(isUnread ? mapOperands(instruction, actingPart) : instruction);
      live = liveness.before(instruction, live);
    }
    block.instructions = kept.reverse();
  }
}

function actingPart(value: Expr): Expr {
  const [only, another] = childrenOf(value).filter(({ writes }) => writes !== 0n);
  return only && !another && value.kind !== "board" ? actingPart(only) : value;
}

function isDead(instruction: Instruction, live: Mask): boolean {
  if (writesOf(instruction.operands) !== 0n) return false;
  if (instruction.kind === "store" || instruction.kind === "fill") return !(instruction.array.bit & live);
  if (instruction.kind !== "assign") return false;
  const value = operandOf(instruction);
  return !(instruction.variable.bit & live) || (value.kind === "variable" && value.variable === instruction.variable);
}
