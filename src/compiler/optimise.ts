import { refuseIfFarOver } from "./budgets.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { encodeTables } from "./passes/encode-tables.ts";
import { expandPicks } from "./passes/expand-picks.ts";
import { fold } from "./passes/fold.ts";
import { formLoops } from "./passes/form-loops.ts";
import { inlineDoubtfulCalls, inlineSingleCalls, inlineSmallRoutines } from "./passes/inline.ts";
import { mergeConditions } from "./passes/merge-conditions.ts";
import { mergeWrites } from "./passes/merge-writes.ts";
import { passArguments } from "./passes/pass-arguments.ts";
import { checkRequirements, dropRequirements, trapRequirements } from "./passes/requirements.ts";
import { selectByArithmetic } from "./passes/select.ts";
import { shareValues } from "./passes/share-values.ts";
import { substituteValues } from "./passes/substitute.ts";
import { testResultsInPlace, threadJumps } from "./passes/thread-jumps.ts";
import { clearArraysWithClv, expandFills } from "./passes/zeros.ts";
import type { PassRunner } from "./run-passes.ts";

/** The passes that help each other, and so run in rounds. */
const SIMPLIFYING = {
  inlineSingleCalls,
  testResultsInPlace,
  removeDeadCode,
  substituteValues,
  mergeWrites,
  threadJumps,
  fold,
  mergeConditions,
  selectByArithmetic,
};

/** These never change what a variable holds where a block starts, so they can share one analysis. */
const KEEP_RANGES = [threadJumps, fold, mergeConditions, selectByArithmetic];

/** The search keeps the program as it is before each stage, and starts again from the first that a choice affects. */
export type Stage = (runner: PassRunner) => void;

const simplify: Stage = (runner) => runner.settle(SIMPLIFYING, KEEP_RANGES);

export function prepare(runner: PassRunner, checked: boolean): void {
  runner.run({ passArguments, checkRequirements, ...(checked ? { trapRequirements } : { dropRequirements }) });
}

export const PLAIN_STAGES: readonly Stage[] = [
  (runner) => runner.run({ clearArraysWithClv, expandFills, expandPicks, encodeTables, refuseIfFarOver }),
];

export const OPTIMISING_STAGES: readonly Stage[] = [
  (runner) => {
    runner.run({ inlineSingleCalls, clearArraysWithClv, expandFills });
    do simplify(runner);
    while (runner.run({ inlineSmallRoutines }));
    runner.run({ refuseIfFarOver });
  },
  (runner) => {
    if (runner.run({ expandPicks })) simplify(runner);
    while (runner.run({ inlineDoubtfulCalls })) simplify(runner);
  },
  // These would hinder inlining.
  (runner) => {
    runner.run({ formLoops, encodeTables, shareValues });
    simplify(runner);
  },
];
