import { BOARD, type Expr, type Mask, read, ZERO } from "../../algebra/expression.ts";
import { NOTHING_KNOWN } from "../../algebra/range.ts";
import { loosen, negate } from "../../algebra/simplify.ts";
import { analyseEffects, type EffectsOf } from "../facts/effects.ts";
import { predecessorsIn } from "../facts/graph.ts";
import { type Block, jump, type Operation, operandOf, type Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { isBareTest, isPaired } from "./thread-jumps.ts";

/** What is sure at some point, each by its text and with what it reads. */
type Facts = Map<string, Mask>;

/** It bounds the time on a program that is far too large. */
const MOST_FACTS = 32;

/** `IFA>B?1ELSE?2` and then `IFA>B?3` test once, and `IF!A?1:A=0` does not assign. */
export function dropRepeats(unit: Unit): void {
  const effectsOf = analyseEffects(unit);
  for (const routine of unit.routines) {
    const along = findFacts(routine, effectsOf);
    const predecessorsOf = predecessorsIn(routine);
    const edits: (() => void)[] = [];
    for (const block of routine.blocks) {
      const ways = predecessorsOf(block).flatMap((from) =>
        from.exit.successors.flatMap((to, way) => (to === block ? [{ from, way, facts: along.get(from)?.[way] }] : [])),
      );
      const facts = common(ways.map((each) => each.facts));
      const kept = block.instructions.filter((instruction) => {
        const isRepeat =
          instruction.kind === "assign" && facts.has(equality(read(instruction.variable), operandOf(instruction)));
        if (!isRepeat) advance(facts, instruction, effectsOf);
        return !isRepeat;
      });
      edits.push(() => {
        block.instructions = kept;
      });
      const { exit } = block;
      if (exit.kind !== "branch") continue;
      const answerIn = (known: Facts | undefined): Block | undefined =>
        exit.successors.find((_, way) => known?.has(truth(operandOf(exit), way === 0)));
      const sure = answerIn(facts);
      if (sure) {
        edits.push(() => {
          block.exit = jump(sure, exit.origin);
        });
      } else if (isBareTest(block) && ways.every(({ from, way, facts }) => answerIn(facts) && !isPaired(from, way))) {
        for (const { from, way, facts } of ways) {
          edits.unshift(() => {
            from.exit = { ...from.exit, successors: from.exit.successors.with(way, answerIn(facts) as Block) };
          });
        }
      }
    }
    for (const edit of edits) edit();
  }
}

const equality = (left: Expr, right: Expr): string => `${left.key}=${right.key}`;
const truth = (condition: Expr, holds: boolean): string => `${holds} ${condition.key}`;

/** Keys arrive in memory by themselves, so nothing stays sure of it. */
const isSteady = ({ reads, writes }: Expr): boolean => writes === 0n && !(reads & BOARD);

function advance(facts: Facts, operation: Operation, effectsOf: EffectsOf): void {
  const { writes } = effectsOf(operation);
  for (const [fact, reads] of facts) if (reads & writes || facts.size > MOST_FACTS) facts.delete(fact);
  if (operation.kind !== "assign") return;
  const [variable, value] = [read(operation.variable), operandOf(operation)];
  if (!isSteady(value) || value.reads & variable.reads) return;
  facts.set(equality(variable, value), variable.reads | value.reads);
  if (value.kind === "variable") facts.set(equality(value, variable), variable.reads | value.reads);
}

function assuming(before: Facts, condition: Expr, holds: boolean): Facts {
  const facts = new Map(before);
  if (!isSteady(condition)) return facts;
  const opposite = loosen(negate(condition, NOTHING_KNOWN));
  const [yes, no] = holds ? [condition, opposite] : [opposite, condition];
  facts.set(truth(yes, true), condition.reads).set(truth(no, false), condition.reads);
  if (no.kind === "variable") facts.set(equality(no, ZERO), no.reads);
  if (yes.kind === "binary" && yes.operator === "=") facts.set(equality(yes.left, yes.right), yes.reads);
  return facts;
}

/** A way that has not been looked at yet rules nothing out. */
function common(all: readonly (Facts | undefined)[]): Facts {
  const [first = [], ...others] = all.filter((facts) => facts !== undefined);
  return new Map([...first].filter(([fact]) => others.every((facts) => facts.has(fact))));
}

/** What is sure along each way out of each block. */
function findFacts(routine: Routine, effectsOf: EffectsOf): Map<Block, Facts[]> {
  const atStart = new Map<Block, Facts>([[routine.blocks[0] as Block, new Map()]]);
  const along = new Map<Block, Facts[]>();
  for (const stale = new Set(atStart.keys()); stale.size > 0; ) {
    for (const block of routine.blocks) {
      if (!stale.delete(block)) continue;
      const { instructions, exit } = block;
      const facts = new Map(atStart.get(block));
      for (const operation of [...instructions, exit]) advance(facts, operation, effectsOf);
      const ways = exit.successors.map((successor, way) => {
        const onward = exit.kind === "branch" ? assuming(facts, operandOf(exit), way === 0) : facts;
        const before = atStart.get(successor);
        const after = common([before, onward]);
        if (after.size !== before?.size) stale.add(successor);
        atStart.set(successor, after);
        return onward;
      });
      along.set(block, ways);
    }
  }
  return along;
}
