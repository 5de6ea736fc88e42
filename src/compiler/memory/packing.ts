/** `[I]` of an array of bits becomes `[I/16]>>(I%16)&1`. */
import { binary, type CellArray, constant, type Expr, element, read, unary } from "../../algebra/expression.ts";
import { rewriteUpward } from "../../algebra/walk.ts";
import { hoistEffects, hoistFrom } from "../ir/hoist.ts";
import { assign, type Instruction, operandOf } from "../ir/instruction.ts";
import { rewriteInstructions, rewriteOperands, type Unit } from "../ir/unit.ts";

/** `widths` has the bits of each element, for the arrays that have several in a cell. */
export function packArrays(unit: Unit, widths: ReadonlyMap<CellArray, number>): void {
  if (widths.size === 0) return;
  const locate = (index: Expr, bits: number): { cell: Expr; shift: Expr; mask: Expr } => ({
    cell: binary("/", index, constant(16 / bits)),
    shift: binary("*", binary("%", index, constant(16 / bits)), constant(bits)),
    mask: constant(2 ** bits - 1),
  });
  // An index is about to be read twice.
  const packed = [...widths.keys()].reduce((mask, { bit }) => mask | bit, 0n);
  hoistFrom(unit, (operation, hoist) =>
    operation.operands.some(({ reads, writes }) => reads & packed && writes)
      ? hoistEffects(operation, hoist)
      : operation,
  );
  rewriteOperands(unit, (operand) =>
    rewriteUpward(operand, (part) => {
      const bits = part.kind === "element" ? widths.get(part.array) : undefined;
      if (part.kind !== "element" || !bits) return part;
      const { cell, shift, mask } = locate(part.index, bits);
      return binary("&", binary(">>", element(part.array, cell), shift), mask);
    }),
  );
  rewriteInstructions(unit, (instruction): Instruction | Instruction[] => {
    const bits =
      instruction.kind === "store" || instruction.kind === "fill" ? widths.get(instruction.array) : undefined;
    if (!bits || !("array" in instruction)) return instruction;
    if (instruction.kind === "fill")
      return { ...instruction, operands: [binary("*", operandOf(instruction), constant(0xffff / (2 ** bits - 1)))] };
    const [index, value] = [unit.newVariable(), unit.newVariable()];
    const { cell, shift, mask } = locate(read(index), bits);
    const others = binary("&", element(instruction.array, cell), unary("~", binary("<<", mask, shift)));
    return [
      ...[index, value].map((variable, at) => assign(variable, instruction.operands[at] as Expr, instruction.origin)),
      { ...instruction, operands: [cell, binary("|", others, binary("<<", read(value), shift))] },
    ];
  });
  for (const [array, bits] of widths) array.length = Math.ceil((array.length * bits) / 16);
}
