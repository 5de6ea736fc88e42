/** Two ways to spare a recursion its check of the stack: to make it a loop, or to prove how deep it goes. */
import { type Variable, ZERO } from "../../algebra/expression.ts";
import { ANY, NOTHING_KNOWN, rangeOf, within } from "../../algebra/range.ts";
import { toSum } from "../../algebra/sum.ts";
import { closure } from "../../basic/graph.ts";
import { calledFrom, calleesIn } from "../facts/graph.ts";
import { Liveness } from "../facts/liveness.ts";
import { type Block, jump, operandOf, type Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import type { Linkage } from "./linkage.ts";

/** A routine whose last act is to call itself starts again. */
export function loopTailCalls(unit: Unit): void {
  const routines = unit.routines.filter((routine) => calleesIn(routine.blocks).includes(routine));
  const liveness = routines.length > 0 ? new Liveness(unit) : undefined;
  for (const routine of routines) {
    const lastCallIn = ({ instructions }: Block): number =>
      instructions.findLastIndex((it) => it.kind === "call" && it.callee === routine);
    /** Whether only copies follow the call, which leave its results where they were. */
    const endsInCall = (block: Block): boolean => {
      const path = [...closure([block], ({ exit }) => (exit.kind === "jump" ? exit.successors : []))];
      const last = path.at(-1) as Block;
      const sources = new Map<Variable, Variable>();
      if (lastCallIn(block) < 0 || last.exit.kind !== "return") return false;
      for (const it of path.flatMap(({ instructions }) => instructions).slice(lastCallIn(block) + 1)) {
        const [value] = it.operands;
        if (it.kind !== "assign" || value?.kind !== "variable") return false;
        sources.set(it.variable, sources.get(value.variable) ?? value.variable);
      }
      return [...sources].every(
        ([variable, source]) => variable === source || !(variable.bit & (liveness as Liveness).outOf(last)),
      );
    };
    const calls = routine.blocks.filter(endsInCall);
    if (calls.length === 0) continue;
    const start = routine.blocks[0] as Block;
    routine.blocks.unshift({ instructions: [], exit: jump(start, start.exit.origin) });
    for (const block of calls) {
      block.instructions.length = lastCallIn(block);
      block.exit = jump(start, block.exit.origin);
    }
  }
}

/** The most calls of it that can be open at once, if each moves some argument further the same way through its range. */
export function mostLevels(routine: Routine, linkage: Linkage): number {
  const others = calleesIn(routine.blocks).filter((callee) => callee !== routine);
  const state = linkage.ranges.enter(routine.blocks[0] as Block);
  if (!state || others.some(({ blocks }) => calledFrom(blocks).has(routine))) return Infinity;
  const levels = linkage.signatureOf(routine).given.flatMap((parameter) => {
    const { min, max } = state.rangeOf(parameter);
    const steps = [1, -1].map((sign) => leastStep(parameter, sign, routine, linkage));
    return steps.map((step) => (step > 0 ? Math.floor((max - min) / step) + 1 : Infinity));
  });
  return Math.min(...levels);
}

/** The least that the routine's calls of itself move the parameter in the direction of `sign`. */
function leastStep(parameter: Variable, sign: number, routine: Routine, { effectsOf, ranges }: Linkage): number {
  /** The variables that are at least so far on from the parameter as it came. */
  const atStart = new Map([[routine.blocks[0] as Block, new Map([[parameter, 0]])]]);
  for (let round = 0; ; round++) {
    let [least, hasChanged] = [Infinity, false];
    for (const block of routine.blocks) {
      const leads = new Map(atStart.get(block));
      ranges.visit([block], (it, state) => {
        if (it.kind === "call" && it.callee === routine) least = Math.min(least, leads.get(parameter) ?? 0);
        const { terms, offset } = toSum(it.kind === "assign" ? operandOf(it) : ZERO);
        const source = terms.length === 1 && terms[0]?.factor === 1 ? terms[0].value : ZERO;
        const before = source.kind === "variable" ? leads.get(source.variable) : undefined;
        const { min, max } = rangeOf(source, state ?? NOTHING_KNOWN);
        for (const variable of leads.keys()) if (variable.bit & effectsOf(it).writes) leads.delete(variable);
        if (it.kind === "assign" && before !== undefined && within({ min: min + offset, max: max + offset }, ANY))
          leads.set(it.variable, before + sign * offset);
      });
      for (const next of block.exit.successors) {
        const known = atStart.get(next) ?? new Map(leads);
        hasChanged ||= !atStart.has(next);
        atStart.set(next, known);
        for (const [variable, lead] of known) {
          const other = leads.get(variable) ?? -Infinity;
          if (other >= lead) continue;
          hasChanged = true;
          // One that falls back with each pass of a loop has no bound.
          if (round === 0 && other > -Infinity) known.set(variable, other);
          else known.delete(variable);
        }
      }
    }
    if (!hasChanged) return least;
  }
}
