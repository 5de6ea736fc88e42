import { ZERO } from "../../algebra/expression.ts";
import { isHarmless, NOTHING_KNOWN } from "../../algebra/range.ts";
import { simplify } from "../../algebra/simplify.ts";
import { alike, conflict, substitute } from "../../algebra/walk.ts";
import { question } from "../choices.ts";
import { analyseEffects } from "../facts/effects.ts";
import { loopHeads, predecessorsIn } from "../facts/graph.ts";
import { assign, type Block, isAlike, operandOf } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** `IFC A=1:?2ELSEA=1:?3` becomes `A=1:IFC?2ELSE?3`. Layout does the same for arms that end alike. */
export function hoistFromArms(unit: Unit): void {
  const effectsOf = analyseEffects(unit);
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    for (const { instructions, exit } of routine.blocks.toReversed()) {
      if (exit.kind !== "branch" || exit.successors.some((arm) => predecessorsOf(arm).length > 1)) continue;
      const [first, second] = exit.successors.map((arm) => arm.instructions);
      while (
        first?.[0] &&
        second?.[0] &&
        isAlike(first[0], second[0]) &&
        !conflict(effectsOf(first[0]), effectsOf(exit))
      ) {
        instructions.push(first[0]);
        first.shift();
        second.shift();
      }
    }
  }
}

/** `G=1` before a loop and `G=G+1` at its end become `G=0`, which CLV may do, and `G=G+1` at its start. */
export function stepAtLoopStart(unit: Unit, { choices }: Aids): void {
  const predecessorsOf = predecessorsIn(unit.main);
  for (const head of loopHeads(unit.main.blocks)) {
    const [before, latch, third] = predecessorsOf(head);
    const [first, step] = [before?.instructions.at(-1), latch?.instructions.at(-1)];
    if (third || before?.exit.kind !== "jump" || latch?.exit.kind !== "jump") continue;
    if (first?.kind !== "assign" || step?.kind !== "assign" || first.variable !== step.variable) continue;
    if (!alike(simplify(substitute(operandOf(step), step.variable, ZERO), NOTHING_KNOWN), operandOf(first))) continue;
    if (!choices.decide(question("step first", step.origin), true, 6)) continue;
    before.instructions.splice(-1, 1, assign(first.variable, ZERO, first.origin));
    latch.instructions.pop();
    head.instructions.unshift(step);
  }
}

/** `IFC A=1ELSEA=2:?3` becomes `A=1:IF!C A=2:?3`, which needs no ELSE. */
export function assignBeforeTests(unit: Unit, { ranges, choices }: Aids): void {
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    for (const block of routine.blocks) {
      const { exit } = block;
      if (exit.kind !== "branch") continue;
      for (const [way, arm] of exit.successors.entries()) {
        const [only, another] = arm.instructions;
        if (only?.kind !== "assign" || another || arm.exit.kind === "branch" || predecessorsOf(arm).length > 1)
          continue;
        const value = operandOf(only);
        const needed = ranges.liveness.into(exit.successors[1 - way] as Block) | operandOf(exit).reads;
        const state = needed & only.variable.bit || conflict(value, operandOf(exit)) ? undefined : ranges.atExit(block);
        if (!state || value.depth > 0 || !isHarmless(value, state)) continue;
        if (!choices.decide(question("assign first", only.origin), false, 3)) continue;
        block.instructions.push(only);
        arm.instructions = [];
        // What is live has changed, so any other waits for the next round.
        return;
      }
    }
  }
}
