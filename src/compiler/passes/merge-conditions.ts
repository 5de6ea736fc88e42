import { binary, type Expr } from "../../algebra/expression.ts";
import { isHarmless } from "../../algebra/range.ts";
import { negate, simplifyTop } from "../../algebra/simplify.ts";
import { predecessorsIn } from "../facts/graph.ts";
import { type Block, operandOf } from "../ir/instruction.ts";
import { longestStatement } from "../ir/limits.ts";
import type { Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** Two tests in a row become one with AND or OR, which always evaluate both sides, where the second is harmless. */
export function mergeConditions(unit: Unit, { ranges }: Aids): void {
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const isOwnTest = (block: Block): boolean =>
      block.instructions.length === 0 && block.exit.kind === "branch" && predecessorsOf(block).length === 1;
    for (const block of routine.blocks.toReversed()) {
      const { exit } = block;
      if (exit.kind !== "branch") continue;
      const way = exit.successors.findIndex(
        (successor, at) => isOwnTest(successor) && successor.exit.successors.includes(exit.successors[1 - at] as Block),
      );
      const second = exit.successors[way]?.exit;
      const state = second && ranges.atExit(block);
      if (!state || !isHarmless(operandOf(second), state)) continue;
      const sharedWay = second.successors.indexOf(exit.successors[1 - way] as Block);
      // The shared successor is taken on true for OR and on false for AND; the first test is turned to agree.
      const first: Expr = sharedWay === 1 - way ? operandOf(exit) : negate(operandOf(exit), state);
      const merged = simplifyTop(binary(sharedWay === 0 ? "OR" : "AND", first, operandOf(second)), state);
      const fits = merged.size <= longestStatement(unit.target) && merged.depth <= unit.target.limits.bracketDepth;
      if (fits) block.exit = { ...exit, operands: [merged], successors: second.successors };
    }
  }
}
