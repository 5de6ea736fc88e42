import { ValueRanges } from "./facts/value-ranges.ts";
import type { Operation } from "./ir/instruction.ts";
import { longestStatement } from "./ir/limits.ts";
import { operationsOf, type Unit } from "./ir/unit.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { fold } from "./passes/fold.ts";
import { formLoops } from "./passes/form-loops.ts";
import { inlineSingleCalls } from "./passes/inline.ts";
import { mergeConditions } from "./passes/merge-conditions.ts";
import { mergeWrites } from "./passes/merge-writes.ts";
import { selectByArithmetic } from "./passes/select.ts";
import { shareValues } from "./passes/share-values.ts";
import { substituteValues } from "./passes/substitute.ts";
import { testResultsInPlace, threadJumps } from "./passes/thread-jumps.ts";
import { tidy } from "./passes/tidy.ts";
import { clearArraysWithClv, expandFills } from "./passes/zeros.ts";

const MOST_ROUNDS = 12;

/** The passes that help each other, in rounds until nothing changes. A new pass of that kind goes here. */
export function simplifyProgram(unit: Unit, loopsAreFormed = false): void {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = snapshot(unit);
    inlineSingleCalls(unit);
    tidy(unit);
    testResultsInPlace(unit);
    tidy(unit);
    removeDeadCode(unit);
    substituteValues(unit);
    mergeWrites(unit, longestStatement(unit.target), false);
    tidy(unit);
    // None of these changes what a variable holds where a block starts, so they share one analysis.
    const ranges = new ValueRanges(unit);
    threadJumps(unit, ranges, loopsAreFormed);
    fold(unit, ranges);
    tidy(unit);
    mergeConditions(unit, ranges);
    tidy(unit);
    selectByArithmetic(unit, ranges);
    tidy(unit);
    const after = snapshot(unit);
    if (after.length === before.length && after.every((operation, index) => operation === before[index])) return;
  }
}

/** Operations are replaced, never changed, so the same objects mean the same program. */
function snapshot(unit: Unit): Operation[] {
  return unit.blocks.flatMap(operationsOf);
}

/** What is done once, before any choice is tried. */
export function optimiseEarly(unit: Unit): void {
  inlineSingleCalls(unit);
  tidy(unit);
  clearArraysWithClv(unit);
  expandFills(unit);
  tidy(unit);
  simplifyProgram(unit);
}

/** What is done once the choices are made: these passes would hinder inlining. */
export function optimiseLate(unit: Unit): void {
  formLoops(unit, new ValueRanges(unit));
  tidy(unit);
  shareValues(unit);
  simplifyProgram(unit, true);
}
