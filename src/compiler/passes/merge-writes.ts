import { BOARD, type Expr, readsOf } from "../../algebra/expression.ts";
import { difference } from "../../algebra/sum.ts";
import { estimateSize, type Instruction, isPoke, operandOf } from "../ir/instruction.ts";
import { longestStatement } from "../ir/limits.ts";
import type { Unit } from "../ir/unit.ts";

/** `POKEP,1:POKEP+1,2` becomes `POKEP,1,2` where that cannot show, and text joins text. */
export function mergeWrites(unit: Unit): void {
  const longest = longestStatement(unit.target);
  for (const block of unit.blocks) block.instructions = mergeNeighbours(block.instructions, longest, false);
}

/** Also `[0]=1:[1]=2` to `LET[0],1,2`. These write between their operands, which no pass expects, so it comes last. */
export function mergeAllWrites(unit: Unit, longest: number): void {
  for (const block of unit.blocks) block.instructions = mergeNeighbours(block.instructions, longest, true);
}

export function mergeNeighbours(
  instructions: readonly Instruction[],
  longest: number,
  isFinal: boolean,
): Instruction[] {
  const merged: Instruction[] = [];
  for (const instruction of instructions) {
    const last = merged.at(-1);
    const both = last && merge(last, instruction, isFinal);
    if (both && (both.kind === "text" || estimateSize(both) <= longest)) merged.splice(-1, 1, both);
    else merged.push(instruction);
  }
  return merged;
}

function merge(first: Instruction, second: Instruction, isFinal: boolean): Instruction | undefined {
  if (first.kind === "text" && second.kind === "text") return { ...first, text: first.text + second.text };
  const values = second.operands.slice(1);
  const arePokes = isPoke(first) && isPoke(second) && (isFinal || !(readsOf(values) & BOARD));
  const cells = isFinal && first.kind === "store" && second.kind === "store" ? first.array.bit | second.array.bit : 0n;
  if (!arePokes && cells === 0n) return undefined;
  const [start, next] = [operandOf(first), operandOf(second)];
  const isSteady = ({ reads, writes }: Expr): boolean => writes === 0n && !(reads & (cells | BOARD));
  if (!isSteady(start) || !isSteady(next)) return undefined;
  const gap = difference(next, start);
  const follows = gap.terms.length === 0 && gap.offset === first.operands.length - 1;
  return follows ? { ...first, operands: [...first.operands, ...values] } : undefined;
}
