import { ALL_BITS, keepBits } from "../../algebra/bits.ts";
import { ONE, ZERO } from "../../algebra/expression.ts";
import { loosen, simplify } from "../../algebra/simplify.ts";
import type { State } from "../facts/state.ts";
import { type Exit, type Instruction, isPoke, leave, mapOperands, operandOf, totalSize } from "../ir/instruction.ts";
import { operationsOf, type Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** Simplifies every expression by what is known where it stands, and decides the branches that can be. */
export function fold(unit: Unit, { ranges }: Aids): void {
  for (const block of unit.blocks) {
    const state = ranges.enter(block);
    if (!state) continue;
    unit.spend(totalSize(operationsOf(block)) / 4 + state.ranges.size);
    const folded: Instruction[] = [];
    const returns = block.instructions.every((instruction) => {
      folded.push(foldInstruction(instruction, state));
      return ranges.step(state, instruction);
    });
    block.instructions = folded;
    block.exit = returns ? foldExit(block.exit, state) : leave("end", block.exit.origin);
  }
}

export function foldInstruction(instruction: Instruction, state: State): Instruction {
  // NEXT reads a FOR's text again, so the two must stay as they were paired.
  if (instruction.kind === "for") return instruction;
  const folded = mapOperands(instruction, (operand, at) => {
    const isByte = isPoke(instruction) ? at > 0 : instruction.kind === "write" && instruction.format === "CHR$(";
    return simplify(keepBits(operand, isByte ? 0xff : ALL_BITS, state), state);
  });
  const [value] = folded.operands;
  if (folded.kind === "pick" && value?.kind === "constant")
    return { kind: "text", text: folded.among[value.value] ?? "", operands: [], origin: folded.origin };
  if (folded.kind !== "write" || value?.kind !== "constant" || (folded.format ?? "CHR$(") !== "CHR$(") return folded;
  const text = folded.format ? String.fromCharCode(value.value & 0xff) : String(value.value);
  return { kind: "text", text, operands: [], origin: folded.origin };
}

function foldExit(exit: Exit, state: State): Exit {
  if (exit.kind !== "branch") return exit;
  const condition = operandOf(exit);
  if (condition.writes === 0n) {
    if (!state.keeping().assume(condition, true)) return { ...exit, operands: [ZERO] };
    if (!state.keeping().assume(condition, false)) return { ...exit, operands: [ONE] };
  }
  return mapOperands(exit, () => loosen(simplify(keepBits(condition, ALL_BITS, state), state)));
}
