import { Failure } from "../diagnostics/diagnostic.ts";
import { realOf } from "../firmware/roomy.ts";
import { bytesInOnePart, countBrokenLimits, fitsOnePart } from "./budgets.ts";
import { Choices, type Question } from "./choices.ts";
import { type Emitted, emit, place } from "./emit/emit.ts";
import { totalSize } from "./ir/instruction.ts";
import type { Unit } from "./ir/unit.ts";
import { OPTIMISING_STAGES, PLAIN_STAGES } from "./optimise.ts";
import { PassRunner, type Watcher } from "./run-passes.ts";
import { Work } from "./work.ts";

/** Gives a fresh program, ready to optimise. It may ask questions too. */
export type Translate = (choices: Choices) => Unit;

/** No trial starts after this much work for each byte that the board holds: a second or two a kilobyte. There is more while the program does not fit. */
const WORK_TO_SHRINK = 420_000 / 1024;
const WORK_TO_FIT = 1_200_000 / 1024;
/** What translating costs for each operation that it gives. */
const TRANSLATION_WORK = 30;
/** Layout effort while choices are compared. */
const TRIAL_EFFORT = 3;
/** A trial whose statements are this much longer than the best one's is not worth laying out. */
const SURE_LOSS = 12;
const LAYOUT_NOISE = 4;
const FINALISTS = 2;
/** No choice brings a program this many times its budget within it. */
const HOPELESS = 2.5;
const HOPELESS_IN_PARTS = 1.25;
const SURELY_SPLIT = 1.1;
/** More than any size, so that a build that fits the stacks and the array always wins. */
const BROKEN_LIMIT = 100_000;
/** What it costs to have room for only one where more may be needed. Few bytes are not worth stopping early. */
const LAST_PLACE = 5_000;
/** Nor is more room worth a program that does not fit. */
const TOO_LONG = LAST_PLACE;

interface Trial {
  readonly answers: ReadonlyMap<string, boolean>;
  /** The program before each stage, and then before placing. */
  readonly checkpoints: readonly Unit[];
  /** Each with the checkpoint after which it was first asked, or -1 for translation. */
  readonly questions: ReadonlyMap<string, Question & { readonly stage: number }>;
  readonly estimate: number;
  readonly emitted: Emitted;
  readonly score: number;
}

/** With these answers, and no search. */
export function buildOnce(translate: Translate, choices: Choices, optimise: boolean, watcher?: Watcher): Emitted {
  const runner = new PassRunner(translate(choices), choices, watcher);
  for (const stage of optimise ? OPTIMISING_STAGES : PLAIN_STAGES) stage(runner);
  return emit(place(runner, optimise), { effort: 0 });
}

/** Optimises with the usual answers, then with each question answered the other way, and keeps what measures smaller. */
export function findSmallest(translate: Translate, watcher?: Watcher): Emitted {
  let work = 0;

  /** Takes from `base` all that comes before the stage `from`. */
  const attempt = (answers: ReadonlyMap<string, boolean>, from: number, base?: Trial): Trial | undefined => {
    const choices = new Choices(answers);
    const checkpoints = base?.checkpoints.slice(0, Math.max(0, from)) ?? [];
    const questions = new Map([...(base?.questions ?? [])].filter(([, { stage }]) => stage < from));
    const note = (stage: number): void => {
      for (const [name, asked] of choices.asked) if (!questions.has(name)) questions.set(name, { ...asked, stage });
    };
    const unit = base?.checkpoints[from]?.clone() ?? translate(choices);
    if (from < 0) work += TRANSLATION_WORK * unit.operations.length;
    else unit.work = new Work(unit);
    note(-1);
    try {
      const runner = new PassRunner(unit, choices, watcher);
      for (const stage of OPTIMISING_STAGES.slice(checkpoints.length)) {
        checkpoints.push(unit.clone());
        stage(runner);
        note(checkpoints.length - 1);
      }
      checkpoints.push(unit.clone());
      const placed = place(runner, true);
      note(checkpoints.length - 1);
      const estimate = totalSize(placed.unit.operations) + placed.unit.comments.join("").length;
      if (base && isSettled(base) && estimate > base.estimate + SURE_LOSS) return undefined;
      const emitted = emit(placed, { effort: isHopeless(estimate, unit) ? 0 : TRIAL_EFFORT });
      return { answers, checkpoints, questions, estimate, emitted, score: scoreOf(emitted) };
    } finally {
      work += unit.work.spent;
    }
  };

  let best = attempt(new Map(), -1) as Trial;
  const { target } = best.emitted.unit;
  if (isHopeless(best.estimate, best.emitted.unit)) return best.emitted;
  const trials = [best];
  const tried = new Set<string>();
  while (
    work / realOf(target).limits.programBytes <
    (!fitsOnePart(best.emitted) || best.score > BROKEN_LIMIT ? WORK_TO_FIT : WORK_TO_SHRINK)
  ) {
    const [next] = [...best.questions].filter(([name]) => !tried.has(name)).sort((a, b) => b[1].stake - a[1].stake);
    if (!next) break;
    const [name, { usual, stage }] = next;
    tried.add(name);
    try {
      const trial = attempt(new Map([...best.answers, [name, !usual]]), stage, best);
      if (trial && !trials.some(({ score, estimate }) => score === trial.score && estimate === trial.estimate))
        trials.push(trial);
      if (trial && trial.score < best.score) best = trial;
    } catch (error) {
      // The other answer may lead to a refusal, such as a statement that is too long.
      if (!(error instanceof Failure)) throw error;
    }
  }
  // Its parts will each get a layout of their own.
  if (best.emitted.unit.parts > 1 && bytesInOnePart(best.emitted) > SURELY_SPLIT * target.limits.programBytes)
    return best.emitted;
  // A quick layout is off by a few bytes, so the closest few all get a thorough one.
  const close = trials.filter(({ score }) => score <= best.score + LAYOUT_NOISE).sort((a, b) => a.score - b.score);
  const finals = [...close.slice(0, FINALISTS).map(({ emitted }) => emit(emitted)), best.emitted];
  return finals.reduce((least, each) => (scoreOf(each) < scoreOf(least) ? each : least));
}

function isHopeless(estimate: number, { target, parts }: Unit): boolean {
  return estimate > Math.max(HOPELESS, HOPELESS_IN_PARTS * parts) * target.limits.programBytes;
}

const crampingOf = ({ rooms }: Unit): number => Math.max(0, ...rooms.map(({ capacity }) => LAST_PLACE / capacity));

/** Whether only a shorter program can be a better one. */
const isSettled = ({ score, emitted }: Trial): boolean => score < BROKEN_LIMIT && emitted.unit.rooms.length === 0;

/** Padding counts a little less than text, since a later change may use it. */
function scoreOf(emitted: Emitted): number {
  const { lines } = emitted.layout;
  const padding = lines.filter(({ text }) => text.length % 2 === 1).length;
  const bytes = bytesInOnePart(emitted);
  const penalties =
    (fitsOnePart(emitted) ? 0 : TOO_LONG) + crampingOf(emitted.unit) + BROKEN_LIMIT * countBrokenLimits(emitted);
  return bytes - (2 * padding) / (lines.length + 1) + penalties;
}
