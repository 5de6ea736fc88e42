import { refuseIfFarOver } from "./budgets.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { divideTables } from "./passes/divide-tables.ts";
import { dropRepeats } from "./passes/drop-repeats.ts";
import { encodeTables } from "./passes/encode-tables.ts";
import { expandPicks } from "./passes/expand-picks.ts";
import { flattenLoops } from "./passes/flatten-loops.ts";
import { fold } from "./passes/fold.ts";
import { formLoops } from "./passes/form-loops.ts";
import { inlineDoubtfulCalls, inlineSingleCalls, inlineSmallRoutines } from "./passes/inline.ts";
import { mergeConditions } from "./passes/merge-conditions.ts";
import { mergeCopies } from "./passes/merge-copies.ts";
import { mergeWrites } from "./passes/merge-writes.ts";
import { moveIntoCallees } from "./passes/move-into-callees.ts";
import { assignBeforeTests, hoistFromArms, stepAtLoopStart } from "./passes/move-out-of-arms.ts";
import { checkRequirements, dropRequirements, trapRequirements } from "./passes/requirements.ts";
import { selectByArithmetic } from "./passes/select.ts";
import { shareValues } from "./passes/share-values.ts";
import { sinkIntoJoins } from "./passes/sink-into-joins.ts";
import { substituteValues } from "./passes/substitute.ts";
import { tabulateCases } from "./passes/tabulate-cases.ts";
import { splitByAnswer, testResultsInPlace, threadJumps } from "./passes/thread-jumps.ts";
import { unrollLoops } from "./passes/unroll-loops.ts";
import { joinCopies, splitVariables } from "./passes/variables.ts";
import { clearArraysWithClv, dropOverwrittenFills, expandFills } from "./passes/zeros.ts";
import type { Passes, PassRunner } from "./run-passes.ts";

const MOST_REPEATS = 12;

/** The passes that help each other, and so run in rounds. */
const SIMPLIFYING = {
  inlineSingleCalls,
  testResultsInPlace,
  removeDeadCode,
  substituteValues,
  mergeWrites,
  hoistFromArms,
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

/** Runs the passes, and simplifies after them, for as long as they find something. */
const repeat =
  (passes: Passes): Stage =>
  (runner) => {
    for (let round = 0; round < MOST_REPEATS && runner.run(passes); round++) simplify(runner);
  };

export function prepare(runner: PassRunner, checked: boolean): void {
  runner.run({
    checkRequirements,
    ...(!checked && { dropRequirements }),
    trapRequirements: (unit) => trapRequirements(unit, checked),
  });
}

export const PLAIN_STAGES: readonly Stage[] = [
  (runner) => runner.run({ clearArraysWithClv, expandFills, divideTables, expandPicks, encodeTables, refuseIfFarOver }),
];

export const OPTIMISING_STAGES: readonly Stage[] = [
  (runner) => {
    runner.run({ mergeCopies, inlineSingleCalls, dropOverwrittenFills, clearArraysWithClv, expandFills });
    do simplify(runner);
    while (runner.run({ inlineSmallRoutines }));
    runner.run({ refuseIfFarOver });
  },
  repeat({ inlineDoubtfulCalls }),
  (runner) => {
    runner.run({ splitVariables });
    simplify(runner);
  },
  repeat({ moveIntoCallees, splitByAnswer, tabulateCases, unrollLoops }),
  repeat({ divideTables, expandPicks, flattenLoops }),
  // These would hinder all that comes before.
  (runner) => {
    runner.run({ formLoops, encodeTables, shareValues, joinCopies });
    simplify(runner);
  },
  repeat({ dropRepeats, assignBeforeTests, stepAtLoopStart, sinkIntoJoins }),
];
