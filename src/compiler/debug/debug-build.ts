/** Builds a program again, as the real build was made but with probes, for a roomy board. */

import { programBytes } from "../../basic/program.ts";
import type { DebugBuild, Probe } from "../../debugger/debug-build.ts";
import { debuggerMessages } from "../../diagnostics/catalogue/debugger.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { DEBUG_CELLS, roomy } from "../../firmware/roomy.ts";
import { plainLines } from "../../layout/layout.ts";
import { Choices } from "../choices.ts";
import type { Compilation, Host, Sources } from "../compilation.ts";
import { type Emitted, emit, place } from "../emit/emit.ts";
import { readProgram, toTree } from "../front/front-end.ts";
import { Unit } from "../ir/unit.ts";
import { lower } from "../lower/lower.ts";
import { planMemory } from "../memory/plan.ts";
import { OPTIMISING_STAGES } from "../optimise.ts";
import { trapRequirements } from "../passes/requirements.ts";
import { mapLines } from "../report.ts";
import { PassRunner } from "../run-passes.ts";
import { withinWork } from "../work.ts";
import { Description } from "./describe.ts";
import { Prober } from "./probes.ts";
import { Steps } from "./steps.ts";

/** As many calls as machine code's own stack could hold. */
const NATIVE_DEPTH = 216;

export interface DebugOptions {
  readonly target: Firmware;
  /** A mistake ends the program, as in a build with `checked`. Otherwise it is only told. */
  readonly checked?: boolean;
  /** Off, it has only checks, and no steps or variables. On by default. */
  readonly watch?: boolean;
}

/** `real` is what `compile` made of the same sources for the same target, without checks. */
export function buildForDebugging(host: Host, sources: Sources, real: Compilation, options: DebugOptions): DebugBuild {
  const { checked = false, watch = true } = options;
  const target = roomy(options.target, DEBUG_CELLS);
  const files = new Map<string, string>();
  const program = readProgram(
    host,
    {
      entry: sources.entry,
      read(path) {
        const text = sources.read(path);
        if (text !== undefined) files.set(path, text);
        return text;
      },
    },
    options.target,
    real.parts.map(({ slot }) => slot),
  );
  const choices = new Choices(real.recipe.answers);

  const build = (): DebugBuild => {
    const probes: Probe[] = [];
    const steps = new Steps(probes);
    const tree = toTree(program, target, choices, true, {
      stepper: watch ? steps : undefined,
      native: real.nativeBytes > 0,
    });
    const frames = [...steps.frames.keys()];
    const functions = [
      ...new Set(frames.filter(({ instance, tree }) => instance.place === tree.place).map(({ tree }) => tree)),
    ];
    const { scopes, stores, watched } = new Description(steps);
    const { unit, heap, symbols } = lower(tree, new Unit(target));
    const prober = new Prober(unit, probes);
    prober.checkOverflows(heap);
    if (real.nativeBytes > 0) prober.timeMachineCode();
    const cells = watch ? prober.watch(watched, functions, symbols) : [];
    const unsafe = planMemory(unit, heap, choices, real.recipe.rooms);
    for (const name of unsafe) choices.forbid(name);
    if (unsafe.length > 0) return build();

    const runner = new PassRunner(unit, choices);
    runner.run({
      checkRequirements: (_, { ranges }) => prober.checkRequirements(ranges),
      trapRequirements: () => trapRequirements(unit, checked),
    });
    for (const stage of OPTIMISING_STAGES) stage(runner);
    const emitted = emit(place(runner, true), { effort: 0 });
    const lines = plainLines(emitted.layout);
    if (programBytes(lines) > target.limits.programBytes)
      throw programFailure(debuggerMessages["too-large-to-debug"](programBytes(lines), target.limits.programBytes));
    return {
      real: real.program,
      program: { lines, data: [] },
      limits: limitsFor(emitted, real, options.target),
      checked,
      probes,
      mappings: mapLines(emitted),
      files,
      routines: functions.map(({ name, place }) => ({ name, place })),
      scopes,
      cells,
      stores,
    };
  };
  return withinWork(build);
}

/** Leaves recursion as many calls, and as many frames of saved variables, as the real build has. */
function limitsFor({ unit, cells, calls }: Emitted, real: Compilation, { limits }: Firmware): DebugBuild["limits"] {
  if (real.nativeBytes > 0 && calls.recursiveCall)
    return { arrayCells: unit.target.limits.arrayCells, gosubDepth: NATIVE_DEPTH };
  const frames = (limits.arrayCells - real.budget.arrayCells) / real.recipe.largestFrame;
  const stack = Math.ceil(Math.min(frames, limits.gosubDepth) * unit.largestFrame);
  return {
    arrayCells: Math.min(unit.target.limits.arrayCells, stack > 0 ? cells + stack : Math.max(cells, limits.arrayCells)),
    gosubDepth: limits.gosubDepth + Math.max(0, calls.depth - real.budget.gosubDepth),
  };
}
