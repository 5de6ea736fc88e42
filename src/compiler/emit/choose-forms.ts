import { board, type Expr } from "../../algebra/expression.ts";
import { polishCondition, polishValue } from "../../algebra/polish.ts";
import type { Known } from "../../algebra/range.ts";
import { negate, simplify } from "../../algebra/simplify.ts";
import { isConstant, rewriteUpward } from "../../algebra/walk.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { type Instruction, mapOperands, type Operation, operandOf } from "../ir/instruction.ts";
import { allowedDepth } from "../ir/limits.ts";
import { rewriteOperands, type Unit } from "../ir/unit.ts";
import type { Aids } from "../passes/pass.ts";

/** Gives each expression its shortest form, and each branch its opposite for layout to choose between. */
export function chooseForms(unit: Unit, { ranges }: Aids): void {
  const limit = unit.target.limits.bracketDepth;
  const shallowest = (operation: Operation, at: number, forms: Expr[]): Expr =>
    forms.find(({ depth }) => depth <= allowedDepth(operation, at, limit)) ?? (forms[0] as Expr);
  const condition = (operation: Operation, plain: Expr, known: Known): Expr =>
    shallowest(operation, 0, [polishCondition(plain, known), plain]);
  for (const block of unit.blocks) {
    const state = ranges.enter(block);
    if (!state) continue;
    block.instructions = block.instructions.map((instruction) => {
      const polished = mapOperands(instruction, (operand, at) => {
        const plain = simplify(operand, state);
        return shallowest(instruction, at, [polishValue(plain, state), plain, operand]);
      });
      ranges.step(state, instruction);
      return instruction.kind === "for" ? instruction : withShortArguments(polished, unit.target);
    });
    const { exit } = block;
    if (exit.kind !== "branch") continue;
    const plain = simplify(operandOf(exit), state);
    block.exit = { ...exit, operands: [condition(exit, plain, state), condition(exit, negate(plain, state), state)] };
  }
  if (unit.target.has("stringValues")) rewriteOperands(unit, (operand) => rewriteUpward(operand, peekByAsc));
}

/** `LC0,0` is `LC0`, which counts cells from the top left, however wide the screen is. */
function withShortArguments(instruction: Instruction, target: Firmware): Instruction {
  const { operands } = instruction;
  const isHome = operands.length === 2 && operands.every((operand) => isConstant(operand, 0));
  const isShorter =
    instruction.kind === "command" && instruction.word === "LC" && isHome && target.has("locateByIndex");
  return isShorter ? { ...instruction, operands: operands.slice(1) } : instruction;
}

/** ASC reads any address, as PEEK does, and is a letter shorter. */
function peekByAsc(part: Expr): Expr {
  return part.kind === "board" && part.callee.word === "PEEK("
    ? board({ ...part.callee, word: "ASC(" }, part.args)
    : part;
}
