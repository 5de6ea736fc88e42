import type { Variable } from "../../algebra/expression.ts";
import type { Destination } from "../../basic/syntax.ts";
import { backEndMessages } from "../../diagnostics/catalogue/back-end.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { VARIABLE_NAMES } from "../../firmware/memory.ts";
import { type Layout, layOut } from "../../layout/layout.ts";
import type { Share } from "../../layout/merge-tails.ts";
import type { Split } from "../../split/split.ts";
import { estimateSize, type Origin } from "../ir/instruction.ts";
import { longestStatement } from "../ir/limits.ts";
import type { Unit } from "../ir/unit.ts";
import { checkingFirst } from "../native/start-check.ts";
import { mergeAllWrites } from "../passes/merge-writes.ts";
import { rebaseVariables } from "../passes/rebase.ts";
import { joinCopies, readOriginals } from "../passes/variables.ts";
import { clearVariablesWithClv } from "../passes/zeros.ts";
import type { PassRunner } from "../run-passes.ts";
import { allocate, type Home, LETTERS_BY_SAFETY } from "./allocate.ts";
import { type CallDepth, measureCallDepth } from "./call-depth.ts";
import { chooseForms } from "./choose-forms.ts";
import { FlowGraph } from "./flow-graph.ts";
import { endOf, placeArrays } from "./place-arrays.ts";
import { placeData } from "./place-data.ts";
import { splitStatements } from "./split-statements.ts";

/** A program with a place for everything, and each statement in its final form. */
export interface Placed {
  readonly unit: Unit;
  readonly isOptimised: boolean;
  readonly homes: readonly (Home & { readonly destination: Destination })[];
  /** Those taken by arrays and variables. The stack has the rest. */
  readonly cells: number;
  /** The program as it was before, to be placed another way. */
  readonly unplaced: PassRunner;
}

export interface Emitted extends Placed {
  /** The whole program, or its first part. */
  readonly layout: Layout;
  /** Set if it is split. */
  readonly split?: Split;
  readonly origins: readonly Origin[];
  readonly calls: CallDepth;
}

/** `[100]` against a letter, over an expression that is half variables. */
const SPILL_GROWTH = 3;
const LAYOUT_WORK = 8;

/** In parts, data is given its place later, and so many cells below the stack are kept for links. */
export interface InParts {
  readonly linkCells: number;
}

/** Uses up the runner's program. */
export function place(runner: PassRunner, isOptimised: boolean, inParts?: InParts, spareCells = 0): Placed {
  const { unit } = runner;
  const given = unit.clone();
  // A variable in a cell is longer, and one bracket deeper.
  const size = longestStatement(unit.target) / (spareCells > 0 ? SPILL_GROWTH : 1);
  const depth = unit.target.limits.bracketDepth - Number(spareCells > 0);
  runner.run({
    ...(!inParts && { placeData }),
    placeArrays: () => placeArrays(unit, spareCells + (inParts?.linkCells ?? 0)),
    ...(isOptimised && { joinCopies, readOriginals, rebaseVariables, chooseForms }),
    splitStatements: () => splitStatements(unit, { depth, size }),
    ...(isOptimised && { clearVariablesWithClv }),
    mergeAllWrites: () => mergeAllWrites(unit, size),
  });

  const allocated = allocate(unit);
  const spilled = allocated.length - VARIABLE_NAMES.length;
  if (spilled > spareCells) return place(runner.on(given), isOptimised, inParts, spilled);
  const arrayCells = endOf(unit.arrayStarts);
  const homes = allocated.map((home, index) => {
    const cell = arrayCells + index - VARIABLE_NAMES.length;
    const destination: Destination = home.letter
      ? { kind: "variable", name: home.letter }
      : { kind: "element", index: { kind: "number", value: cell } };
    return { ...home, destination };
  });
  unit.machineCode = unit.blob?.link(homes).run;
  return { unit, isOptimised, homes, cells: arrayCells + spareCells, unplaced: runner.on(given) };
}

export function graphOf({ unit, homes }: Placed): FlowGraph {
  const destinations = new Map(
    homes.flatMap((home) => home.variables.map((variable) => [variable, home.destination] as const)),
  );
  const homeOf = (variable: Variable): Destination => destinations.get(variable) as Destination;
  return new FlowGraph(unit, homeOf, longestStatement(unit.target));
}

export function spareLettersOf({ homes }: Placed): string[] {
  return [...LETTERS_BY_SAFETY].filter((name) => !homes.some(({ letter }) => letter === name));
}

export function layoutsOf({ layout, split }: Emitted): { readonly slot?: number; readonly layout: Layout }[] {
  return split ? [...split.parts] : [{ layout }];
}

/** A statement that serves several lines of the source is charged to whichever ran it. */
export const sharing =
  (origins: Origin[]): Share =>
  (number, others) => {
    const origin = origins[number] as Origin;
    const isElsewhere = (other: number): boolean => origins[other]?.place.line !== origin.place.line;
    return origin.charge !== "caller" && others.some(isElsewhere)
      ? origins.push({ ...origin, charge: "caller" }) - 1
      : number;
  };

export function emit(placed: Placed, { effort }: { readonly effort?: number } = {}): Emitted {
  const { unit, isOptimised } = placed;
  const { target } = unit;
  const { entry: start, origins } = graphOf(placed);
  const entry = unit.machineCode ? checkingFirst(start, unit.machineCode, target, start.origin) : start;
  const { depth, recursiveCall } = measureCallDepth(entry);
  unit.spend(origins.length * (LAYOUT_WORK + (effort ?? 0)) * LAYOUT_WORK);
  const layout = layOut(entry, {
    target,
    effort,
    prelude: unit.comments,
    rewrite: isOptimised,
    spareLetters: spareLettersOf(placed),
    mayOutline: isOptimised && depth < target.limits.gosubDepth && !recursiveCall,
    skipsFaults: true,
    share: sharing(origins),
  });
  if (layout) return { ...placed, layout, origins, calls: measureCallDepth(layout.entry) };
  const longest = unit.operations
    .filter(({ kind }) => kind !== "text")
    .reduce((a, b) => (estimateSize(b) > estimateSize(a) ? b : a));
  throw programFailure(
    backEndMessages["statement-too-long"](target.name, target.limits.lineLength),
    longest.origin.place,
  );
}
