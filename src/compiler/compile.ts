import { enforceBudget, recursionWarnings } from "./budgets.ts";
import type { Compilation, CompileOptions, Host, Sources } from "./compilation.ts";
import { readProgram, toTree } from "./front/front-end.ts";
import { lower } from "./lower/lower.ts";
import { planMemory } from "./memory/plan.ts";
import { prepare } from "./optimise.ts";
import { bytesByFunction, describeStorage, mapLines, measureBudget } from "./report.ts";
import { PassRunner } from "./run-passes.ts";
import { findSmallest, type Translate, translatePlainly } from "./search.ts";
import { withinWork } from "./work.ts";

/** TypeScript to BASIC for the target and every later firmware. Throws a Failure that says why not. */
export function compile(host: Host, sources: Sources, options: CompileOptions): Compilation {
  const { target, optimise = true, checked = false, afterPass } = options;
  const program = readProgram(host, sources);
  const translate: Translate = (choices) => {
    const { unit, heap } = lower(toTree(program, target, choices, checked), target);
    const unsafe = planMemory(unit, heap, choices);
    for (const name of unsafe) choices.forbid(name);
    if (unsafe.length > 0) return translate(choices);
    prepare(new PassRunner(unit, choices, afterPass), checked);
    return unit;
  };
  const emitted = withinWork(() => (optimise ? findSmallest : translatePlainly)(translate, afterPass));
  enforceBudget(emitted);
  return {
    program: { lines: emitted.layout.lines.map(({ number, text }) => ({ number, text })), data: [] },
    parts: [],
    nativeBytes: 0,
    budget: measureBudget(emitted),
    warnings: [...emitted.unit.warnings, ...recursionWarnings(emitted)],
    mappings: mapLines(emitted),
    functionBytes: bytesByFunction(emitted),
    storage: describeStorage(emitted),
    capacities: emitted.unit.rooms.map(({ name, place, capacity }) => ({ name, place, capacity })),
  };
}
