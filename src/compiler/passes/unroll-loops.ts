import type { Mask, Table } from "../../algebra/expression.ts";
import { truthOf } from "../../algebra/range.ts";
import { visit } from "../../algebra/walk.ts";
import { loopBody } from "../../basic/graph.ts";
import { question } from "../choices.ts";
import { definedBy } from "../facts/effects.ts";
import { loopHeads, predecessorsIn } from "../facts/graph.ts";
import type { State } from "../facts/state.ts";
import type { ValueRanges } from "../facts/value-ranges.ts";
import { type Block, type Instruction, jump, type Operation, operandOf, totalSize } from "../ir/instruction.ts";
import { operationsIn, redirect, type Unit } from "../ir/unit.ts";
import { costOfTable } from "../tables/encodings.ts";
import { foldInstruction } from "./fold.ts";
import { mergeNeighbours } from "./merge-writes.ts";
import type { Aids } from "./pass.ts";

const MOST_STEPS = 300;
const DOUBT = 10;

/** A loop whose every turn is known is run now: `FORI=0TO2:POKEP+I,table[I]:NEXT` becomes `POKEP,60,126,255`. */
export function unrollLoops(unit: Unit, { ranges, choices }: Aids): void {
  const uses = countLookups(unit.operations);
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const heads = loopHeads(routine.blocks);
    const gone = new Set<Block>();
    for (const head of routine.blocks.filter((block) => heads.has(block))) {
      const [before, latch, third] = predecessorsOf(head);
      if (!before || !latch || third || gone.has(head) || gone.has(before)) continue;
      const atExit = ranges.atExit(before);
      const state = atExit && ranges.along(before, before.exit.successors.indexOf(head), atExit);
      const body = loopBody(head, [latch], predecessorsOf);
      unit.spend(body.size);
      if (!state || body.has(before)) continue;

      const operations = operationsIn(body);
      const ownTables = [...countLookups(operations)].filter(([table, count]) => uses.get(table) === count);
      // The counter's start, its test and its step are about as long as FOR and NEXT.
      const size = ownTables.reduce(
        (sum, [{ values }, count]) => sum + costOfTable(values, count, unit.target) - count * "ASC(T+I)".length,
        totalSize(operations),
      );
      const unrolled = run(head, body, state, ranges, size + DOUBT, unit);
      if (!unrolled || !choices.weigh(question("unroll", head.exit.origin), size - unrolled.size, DOUBT)) continue;
      redirect(before, (successor) => (successor === head ? unrolled.block : successor));
      routine.blocks.push(unrolled.block);
      for (const block of body) gone.add(block);
    }
  }
}

function countLookups(operations: readonly Operation[]): Map<Table, number> {
  const counts = new Map<Table, number>();
  for (const operand of operations.flatMap(({ operands }) => operands))
    visit(operand, (part) => part.kind === "lookup" && counts.set(part.table, (counts.get(part.table) ?? 0) + 1));
  return counts;
}

/** Follows the loop until it is left. Undefined if some test cannot be decided, or it grows too long. */
function run(
  head: Block,
  body: ReadonlySet<Block>,
  state: State,
  ranges: ValueRanges,
  longest: number,
  unit: Unit,
): { block: Block; size: number } | undefined {
  const done: Instruction[] = [];
  let merged: Instruction[] = [];
  // What reads a constant has it folded in, so only the last assignment of one is needed, and only after the loop.
  const constants = new Map<Mask, Instruction>();
  let block = head;
  for (let steps = 0; body.has(block); steps++) {
    unit.spend(2 + totalSize(block.instructions) / 4);
    for (const instruction of block.instructions) {
      if (instruction.kind === "call" || instruction.kind === "native") return undefined;
      const folded = foldInstruction(instruction, state);
      ranges.step(state, folded);
      constants.delete(definedBy(folded));
      if (folded.kind === "assign" && operandOf(folded).kind === "constant") constants.set(folded.variable.bit, folded);
      else {
        done.push(folded);
        merged = [...merged.slice(0, -1), ...mergeNeighbours([...merged.slice(-1), folded], Infinity, true)];
      }
      if (totalSize(merged) > longest) return undefined;
    }
    const { exit } = block;
    const truth = exit.kind === "jump" || (operandOf(exit).writes === 0n ? truthOf(operandOf(exit), state) : undefined);
    if (truth === undefined || steps > MOST_STEPS) return undefined;
    block = exit.successors[truth ? 0 : 1] as Block;
  }
  const left = [...constants].flatMap(([bit, instruction]) => (ranges.liveness.into(block) & bit ? instruction : []));
  return {
    block: { instructions: [...done, ...left], exit: jump(block, head.exit.origin) },
    size: totalSize([...merged, ...left]),
  };
}
