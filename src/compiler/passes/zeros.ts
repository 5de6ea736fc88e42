import { constant, type Mask, read, ZERO } from "../../algebra/expression.ts";
import { alike, isConstant } from "../../algebra/walk.ts";
import { findCountedLoops } from "../facts/counted-loops.ts";
import { analyseEffects, combine } from "../facts/effects.ts";
import { type Block, estimateSize, type Instruction, operandOf } from "../ir/instruction.ts";
import { appendLoop } from "../ir/loops.ts";
import { operationsIn, rewriteInstructions, splitBlock, type Unit } from "../ir/unit.ts";
import { removeDeadCode } from "./dead-code.ts";
import type { Aids } from "./pass.ts";

const CLV_SIZE = "CLV:".length;
/** Up to this many cells, `LET[0],V,V,V` is shorter than a loop. */
const LONGEST_LISTED_FILL = 7;

/** The instructions of the main program that store 0 where an opening CLV would have left 0. */
function needlessAfterClv(unit: Unit): Set<Instruction> {
  const effectsOf = analyseEffects(unit);
  const dirtyAt = new Map<Block, Mask>();
  const needless = new Set<Instruction>();
  const needed = new Set<Instruction>();
  for (let changed = true; changed; ) {
    changed = false;
    for (const block of unit.main.blocks) {
      let dirty = dirtyAt.get(block) ?? 0n;
      for (const instruction of block.instructions) {
        const { writes } = effectsOf(instruction);
        if (!storesZero(instruction)) dirty |= writes;
        // Inlined copies share one object, so every copy must agree.
        else (dirty & writes ? needed : needless).add(instruction);
      }
      for (const successor of block.exit.successors) {
        const before = dirtyAt.get(successor) ?? 0n;
        dirtyAt.set(successor, before | dirty | effectsOf(block.exit).writes);
        changed ||= dirtyAt.get(successor) !== before;
      }
    }
  }
  for (const instruction of needed) needless.delete(instruction);
  return needless;
}

function storesZero(instruction: Instruction): boolean {
  const { kind, operands } = instruction;
  if (kind === "store")
    return operandOf(instruction).writes === 0n && operands.slice(1).every((value) => isConstant(value, 0));
  return (kind === "assign" || kind === "fill") && isConstant(operandOf(instruction), 0);
}

function clearInsteadOf(unit: Unit, instructions: ReadonlySet<Instruction>): void {
  unit.startsCleared = true;
  for (const block of unit.main.blocks)
    block.instructions = block.instructions.filter((other) => !instructions.has(other));
}

/** `[0]` to `[9]` need no zeros before `FORI=0TO9:[I]=RND(9):NEXT`. */
export function dropOverwrittenFills(unit: Unit, { ranges }: Aids): void {
  if (!unit.operations.some(({ kind }) => kind === "fill")) return;
  const effectsOf = analyseEffects(unit);
  const marks = new Set<Instruction>();
  for (const loop of findCountedLoops(unit, ranges)) {
    const { before, latch, variable, occupies } = loop;
    if (
      before.exit.kind !== "jump" ||
      loop.isLeftEarly ||
      loop.isChanged ||
      loop.step !== 1 ||
      !isConstant(loop.start, 0)
    )
      continue;
    const { reads } = combine(operationsIn(occupies).map(effectsOf));
    for (const store of latch.instructions.slice(0, latch.instructions.indexOf(loop.increment))) {
      if (store.kind !== "store" || reads & store.array.bit || !alike(operandOf(store), read(variable))) continue;
      if (!isConstant(loop.end, store.array.length - 1)) continue;
      // For a moment, the loop counts as a fill, so that whatever was stored before it is dead.
      const mark: Instruction = { ...store, kind: "fill", operands: [ZERO] };
      before.instructions.push(mark);
      marks.add(mark);
    }
  }
  removeDeadCode(unit);
  rewriteInstructions(unit, (instruction) => (marks.has(instruction) ? [] : instruction));
}

/** A new array costs one CLV at the start, not a loop. */
export function clearArraysWithClv(unit: Unit): void {
  const fills = [...needlessAfterClv(unit)].filter(({ kind }) => kind === "fill");
  if (fills.length > 0) clearInsteadOf(unit, new Set(fills));
}

/** `A=0:B=0` becomes `CLV`. Value ranges do not know of it, so this comes after their last use. */
export function clearVariablesWithClv(unit: Unit): void {
  const needless = needlessAfterClv(unit);
  const saving = [...needless].reduce((sum, instruction) => sum + estimateSize(instruction), 0);
  if (unit.startsCleared || saving > CLV_SIZE) clearInsteadOf(unit, needless);
}

/** Every other fill becomes a list of stores or a loop. */
export function expandFills(unit: Unit): void {
  rewriteInstructions(unit, (fill) => {
    if (fill.kind !== "fill" || fill.array.length > LONGEST_LISTED_FILL) return fill;
    return Array.from({ length: fill.array.length }, (_, index) => ({
      ...fill,
      kind: "store",
      operands: [constant(index), operandOf(fill)],
    }));
  });
  for (const routine of unit.routines) {
    for (const block of routine.blocks) {
      const fill = block.instructions.find((instruction) => instruction.kind === "fill");
      if (fill?.kind !== "fill") continue;
      const { array, origin } = fill;
      const rest = splitBlock(routine, block, block.instructions.indexOf(fill));
      const index = unit.newVariable();
      const store: Instruction = { kind: "store", array, operands: [read(index), operandOf(fill)], origin };
      rest.instructions.shift();
      appendLoop(
        routine,
        block,
        { counter: index, count: constant(array.length), instructions: [store], origin },
        rest,
      );
    }
  }
}
