import { binary, constant, type Expr, lookup, type Table } from "../../algebra/expression.ts";
import { linear } from "../../algebra/sum.ts";
import { rewriteUpward, visit } from "../../algebra/walk.ts";
import { hoistEffects, hoistFrom } from "../ir/hoist.ts";
import {
  type Block,
  branch,
  type Instruction,
  jump,
  mapOperands,
  type Operation,
  operandOf,
} from "../ir/instruction.ts";
import { splitBlock, type Unit } from "../ir/unit.ts";

/** Values that span more than this take two characters each. */
const ONE_CHARACTER = 220;

/** `A=T[I]` becomes `IFI<300 A=T1[I] ELSE A=T2[I-300]`, until no table or list of texts crowds a part. */
export function divideTables(unit: Unit): void {
  const most = unit.easing?.mostData;
  if (most === undefined) return;
  const isLarge = ({ values, range }: Table): boolean =>
    values.length * (range.max - range.min > ONE_CHARACTER ? 2 : 1) > most;
  const isLargePick = (it: Operation): boolean =>
    it.kind === "pick" && it.among.length > 1 && it.among.join("").length > most;
  hoistFrom(unit, (operation, hoist) => {
    let reads = false;
    for (const operand of operation.operands)
      visit(operand, (part) => (reads ||= part.kind === "lookup" && isLarge(part.table)));
    if (!reads && !isLargePick(operation)) return operation;
    const alone = (part: Expr): Expr =>
      part.kind === "lookup" && isLarge(part.table) ? hoist(lookup(part.table, hoist(part.index))) : part;
    const rest = mapOperands(
      hoistEffects(operation, (value) => hoist(rewriteUpward(value, alone))),
      (operand) => rewriteUpward(operand, alone),
    );
    return isLargePick(rest) ? mapOperands(rest, hoist) : rest;
  });

  /** Its index, how many entries it has, and the same instruction for some of them. */
  const largeIn = (it: Instruction): [Expr, number, (from: number, to?: number) => Instruction] | undefined => {
    const [value] = it.operands;
    if (it.kind === "pick" && isLargePick(it))
      return [
        operandOf(it),
        it.among.length,
        (from, to) => ({ ...it, among: it.among.slice(from, to), operands: [linear(operandOf(it), 1, -from)] }),
      ];
    if (value?.kind !== "lookup" || !isLarge(value.table)) return undefined;
    const { name, values, place } = value.table;
    return [
      value.index,
      values.length,
      (from, to) => ({
        ...it,
        operands: [lookup(unit.tableOf(name, values.slice(from, to), place), linear(value.index, 1, -from))],
      }),
    ];
  };
  for (const routine of unit.routines) {
    // New blocks come later in the list, so this loop reaches them.
    for (const block of routine.blocks) {
      const position = block.instructions.findIndex(largeIn);
      const [index, count, slice] = (position >= 0 && largeIn(block.instructions[position] as Instruction)) || [];
      if (!index || !count || !slice) continue;
      const rest = splitBlock(routine, block, position);
      const { origin } = rest.instructions.shift() as Instruction;
      const half = count >> 1;
      const [low, high] = [slice(0, half), slice(half)].map(
        (each): Block => ({ instructions: [each], exit: jump(rest, origin) }),
      ) as [Block, Block];
      block.exit = branch(binary("<", index, constant(half)), low, high, origin);
      routine.blocks.push(low, high);
    }
  }
}
