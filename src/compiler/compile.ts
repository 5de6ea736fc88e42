import type { Program } from "../basic/program.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import { enforceBudget, recursionWarnings } from "./budgets.ts";
import { bytesByFunction } from "./charges.ts";
import { Choices } from "./choices.ts";
import type { Compilation, CompileOptions, Host, Sources } from "./compilation.ts";
import type { Emitted } from "./emit/emit.ts";
import { intoSlots } from "./emit/emit-parts.ts";
import { readProgram, toTree } from "./front/front-end.ts";
import { type Easing, Unit } from "./ir/unit.ts";
import { lower } from "./lower/lower.ts";
import { planMemory } from "./memory/plan.ts";
import { compileNative, runsThumb } from "./native/native.ts";
import { prepare } from "./optimise.ts";
import { OverBudget } from "./over-budget.ts";
import { describeStorage, mapLines, measureBudget, programsOf, reservedIn } from "./report.ts";
import { PassRunner } from "./run-passes.ts";
import { buildOnce, findSmallest } from "./search.ts";
import { withinWork } from "./work.ts";

/** TypeScript to BASIC for the target and every later firmware. Throws a Failure that says why not. */
export function compile(host: Host, sources: Sources, options: CompileOptions): Compilation {
  const { target, optimise = true, search = optimise, checked = false, native = true, afterPass } = options;
  const program = readProgram(host, sources, target, options.slots);
  const { slots = [] } = program;
  const translate = (choices: Choices, easing?: Easing): Unit => {
    const tree = toTree(program, target, choices, checked, { native: native && runsThumb(target) });
    const { unit, heap } = lower(tree, new Unit(target, slots.length, easing));
    unit.labels = new Map(program.namedTexts);
    const unsafe = planMemory(unit, heap, choices);
    for (const name of unsafe) choices.forbid(name);
    if (unsafe.length > 0) return translate(choices, easing);
    prepare(new PassRunner(unit, choices, afterPass), checked);
    compileNative(unit, native, afterPass);
    return unit;
  };
  let emitted: Emitted | undefined;
  try {
    return withinWork(() => {
      const whole = search
        ? findSmallest(translate, afterPass)
        : buildOnce(translate, new Choices(), optimise, afterPass);
      emitted = whole;
      const eased = (easing: Easing): Emitted =>
        buildOnce((choices) => translate(choices, easing), whole.unplaced.choices, optimise, afterPass);
      if (slots.length > 0) emitted = intoSlots(whole, eased, slots, options.partBytes);
      enforceBudget(emitted);
      return describe(emitted, slots);
    });
  } catch (error) {
    throw emitted && error instanceof Failure ? new OverBudget(error.diagnostics, describe(emitted, slots)) : error;
  }
}

function describe(emitted: Emitted, slots: readonly number[]): Compilation {
  const programs = programsOf(emitted);
  return {
    program: programs[0] as Program,
    parts: slots.slice(0, programs.length).map((slot, index) => ({ slot, program: programs[index] as Program })),
    nativeBytes: emitted.unit.machineCode?.bytes.length ?? 0,
    assembly: emitted.unit.blob?.link(emitted.homes).assembly ?? [],
    nativeFunctions: emitted.unit.blob?.bytesByFunction ?? [],
    nativeLoops: emitted.unit.blob?.loops ?? 0,
    reservedBytes: reservedIn(programs, emitted),
    recipe: { ...emitted.unit.plan, largestFrame: emitted.unit.largestFrame },
    budget: measureBudget(emitted),
    warnings: [...emitted.unit.warnings, ...recursionWarnings(emitted)],
    mappings: mapLines(emitted),
    functionBytes: bytesByFunction(emitted),
    storage: describeStorage(emitted),
    capacities: emitted.unit.rooms.map(({ name, place, capacity }) => ({ name, place, capacity })),
  };
}
