import { enforceBudget, recursionWarnings, refuseIfFarOver } from "./budgets.ts";
import type { Compilation, CompileOptions, Sources } from "./compilation.ts";
import { measureCallDepth } from "./emit/call-depth.ts";
import { type Emitted, emit, place } from "./emit/emit.ts";
import { readProgram } from "./front/front-end.ts";
import type { Unit } from "./ir/unit.ts";
import { lower } from "./lower/lower.ts";
import { passArguments } from "./passes/pass-arguments.ts";
import { checkRequirements, dropRequirements, trapRequirements } from "./passes/requirements.ts";
import { tidy } from "./passes/tidy.ts";
import { clearArraysWithClv, expandFills } from "./passes/zeros.ts";
import { bytesByFunction, describeStorage, mapLines, measureBudget } from "./report.ts";
import { findSmallest } from "./search.ts";

/** TypeScript to BASIC for the target and every later firmware. Throws a Failure that says why not. */
export function compile(sources: Sources, { target, optimise = true, checked = false }: CompileOptions): Compilation {
  const tree = readProgram(sources, target, checked);
  const unit = lower(tree, target);
  tidy(unit);
  passArguments(unit);
  const doubts = checkRequirements(unit);
  if (checked) trapRequirements(unit);
  else dropRequirements(unit);

  const emitted = optimise ? findSmallest(unit) : translatePlainly(unit);
  const calls = measureCallDepth(emitted.layout.entry);
  const budget = measureBudget(emitted, calls.depth);
  enforceBudget(emitted, budget, calls);
  return {
    program: { lines: emitted.layout.lines.map(({ number, text }) => ({ number, text })), data: [] },
    budget,
    warnings: [...tree.warnings, ...doubts, ...recursionWarnings(emitted, calls)],
    mappings: mapLines(emitted),
    functionBytes: bytesByFunction(emitted),
    storage: describeStorage(emitted),
  };
}

function translatePlainly(unit: Unit): Emitted {
  clearArraysWithClv(unit);
  expandFills(unit);
  tidy(unit);
  refuseIfFarOver(unit);
  return emit(place(unit, false), { effort: 0 });
}
