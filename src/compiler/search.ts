import { programBytes } from "../basic/program.ts";
import { refuseIfFarOver } from "./budgets.ts";
import { type Emitted, emit, type Placed, place } from "./emit/emit.ts";
import type { Routine } from "./ir/instruction.ts";
import type { Unit } from "./ir/unit.ts";
import { optimiseEarly, optimiseLate, simplifyProgram } from "./optimise.ts";
import { countCalls, estimateRoutineSize, inline, isRecursive } from "./passes/inline.ts";

/** Layout effort while choices are compared. */
const TRIAL_EFFORT = 4;
const MOST_TRIALS = 6;
/** Estimated bytes saved: from the first a function is inlined, and from the second that is tried and measured. */
const SURE_GAIN = 0;
const POSSIBLE_GAIN = -30;
/** No choice brings a program this many times its budget within it, so it is refused without trying any. */
const HOPELESS = 2;

interface Trial {
  readonly unit: Unit;
  readonly placed: Placed;
  readonly bytes: number;
}

/** Optimises, trying the choices that no estimate settles and keeping whichever measures smaller. */
export function findSmallest(unit: Unit): Emitted {
  optimiseEarly(unit);
  while (inlineSureGains(unit)) simplifyProgram(unit);
  refuseIfFarOver(unit);
  const size = unit.routines.reduce((sum, routine) => sum + estimateRoutineSize(routine), 0);
  if (size > HOPELESS * unit.target.limits.programBytes) return emit(finish(unit), { effort: 0 });

  let best: Trial | undefined;
  const tried = new Set<string>();
  while (tried.size < MOST_TRIALS) {
    const base = best?.unit ?? unit;
    const changed = base.clone();
    const routine = nextToInline(changed, POSSIBLE_GAIN, tried);
    if (!routine) break;
    tried.add(identity(routine));
    inline(changed, routine);
    simplifyProgram(changed);
    best ??= measure(base);
    const trial = measure(changed);
    if (trial.bytes <= best.bytes) best = trial;
  }
  return emit(best?.placed ?? finish(unit));
}

function inlineSureGains(unit: Unit): boolean {
  const before = unit.routines.length;
  for (let sure = nextToInline(unit, SURE_GAIN); sure; sure = nextToInline(unit, SURE_GAIN)) inline(unit, sure);
  return unit.routines.length < before;
}

function finish(unit: Unit): Placed {
  const copy = unit.clone();
  optimiseLate(copy);
  return place(copy, true);
}

function measure(unit: Unit): Trial {
  const placed = finish(unit);
  return { unit, placed, bytes: programBytes(emit(placed, { effort: TRIAL_EFFORT }).layout.lines) };
}

const identity = ({ name, place }: Routine): string => `${name} ${place.file}:${place.line}`;

/** The routine whose copies are estimated to save most, if that is at least `least`. */
function nextToInline(unit: Unit, least: number, except?: ReadonlySet<string>): Routine | undefined {
  const callSize = unit.target.surelyHasWord("GSB") ? "GSB9:".length : "GOSUB9:".length;
  let best: { routine?: Routine; gain: number } = { gain: least - 1 };
  for (const [routine, calls] of countCalls(unit)) {
    if (except?.has(identity(routine)) || isRecursive(routine)) continue;
    const passing = 3 * routine.parameters.length;
    const gain = calls * (callSize + passing) + callSize + 3 - (calls - 1) * estimateRoutineSize(routine);
    if (gain > best.gain) best = { routine, gain };
  }
  return best.routine;
}
