import { toSum } from "../../algebra/sum.ts";
import { MOST_PARTS, spellSlots } from "../../basic/parts.ts";
import { programBytes } from "../../basic/program.ts";
import { splitMessages } from "../../diagnostics/catalogue/split.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { type Obstacle, split } from "../../split/split.ts";
import { bytesInOnePart, countBrokenLimits } from "../budgets.ts";
import { operandOf } from "../ir/instruction.ts";
import type { Easing, Unit } from "../ir/unit.ts";
import { CHECK_BYTES } from "../native/start-check.ts";
import { measureCallDepth } from "./call-depth.ts";
import { gatherCommonData, TablesAndCode } from "./cargo.ts";
import { type Emitted, graphOf, place, sharing, spareLettersOf } from "./emit.ts";
import { isSavedValueAddress } from "./reserved.ts";

/** Why a program was not split. */
interface Unsplit {
  readonly obstacle: Obstacle | undefined;
  readonly origins: Emitted["origins"];
}

/** A second try divides tables down to this share of a part, and leaves cells for as many levels of far calls. */
const EASING = { dataShare: 0.45, cells: 4 };

/** The check of machine code borrows no more than these. */
const START_CHECK_CELLS = 12;

/** Cuts a program into parts, unless it fits in one. `eased` builds it again, in a form that is easier to cut. */
export function intoSlots(
  whole: Emitted,
  eased: (easing: Easing) => Emitted,
  slots: readonly number[],
  partBytesFor?: (wholeBytes: number) => number,
): Emitted {
  const bytes = bytesInOnePart(whole);
  const partBytes = partBytesFor?.(bytes) ?? whole.unit.target.limits.programBytes;
  if (bytes <= partBytes || slots.length === 1 || countBrokenLimits(whole) > 0) return whole;
  const tooLarge = splitMessages["too-large-for-slots"](bytes, spellSlots(slots), MOST_PARTS);
  if (bytes > whole.unit.parts * partBytes) throw programFailure(tooLarge);
  const first = emitParts(whole, slots, partBytes);
  if (!("obstacle" in first)) return first;
  const second = emitParts(eased({ mostData: EASING.dataShare * partBytes, cells: EASING.cells }), slots, partBytes);
  if (!("obstacle" in second)) return second;
  const { obstacle, origins } = second;
  throw obstacle ? programFailure(obstacle.message, origins[obstacle.origin]?.place) : programFailure(tooLarge);
}

function emitParts(whole: Emitted, slots: readonly number[], partBytes: number): Emitted | Unsplit {
  const { limits } = whole.unit.target;
  const free = limits.arrayCells - whole.cells;
  const frame = whole.unit.largestFrame;
  if (frame === 0) return emitWith(whole, slots, partBytes, free);
  // A recursion's stack has the cells that are free. It gives some up only if it must.
  const first = emitWith(whole, slots, partBytes, 0);
  return "obstacle" in first ? emitWith(whole, slots, partBytes, Math.floor(free / (frame + 1))) : first;
}

function emitWith(whole: Emitted, slots: readonly number[], partBytes: number, linkCells: number): Emitted | Unsplit {
  const { isOptimised, unplaced } = whole;
  const placed = place(unplaced.on(unplaced.unit.clone()), isOptimised, { linkCells });
  const { unit } = placed;
  const { target } = unit;
  refuseSpareMemory(unit);
  const common = gatherCommonData(unit);
  const graph = graphOf(placed);
  const { origins } = graph;
  const cargo = new TablesAndCode(unit, graph, common, slots[0] as number);
  const { recursiveCall, depth } = measureCallDepth(graph.entry);
  const firstCell = Math.max(placed.cells, unit.machineCode ? START_CHECK_CELLS : 0);
  const cells = Math.max(0, Math.min(placed.cells + linkCells, target.limits.arrayCells) - firstCell);
  const statementBytes = programBytes(whole.layout.lines) - cargo.totalBytes - (unit.machineCode ? CHECK_BYTES : 0);
  const outcome = split(graph.entry, statementBytes, {
    target,
    slots,
    partBytes,
    cargo,
    spares: { letters: spareLettersOf(placed), firstCell, cells },
    hasSteadyLoops: true,
    rewrite: isOptimised,
    effort: isOptimised ? undefined : 0,
    mayOutline: isOptimised && depth < target.limits.gosubDepth && !recursiveCall,
    skipsFaults: true,
    share: sharing(origins),
  });
  if (!outcome || !("parts" in outcome)) return { obstacle: outcome, origins };
  const deepest = outcome.parts
    .map(({ layout }) => measureCallDepth(layout.entry))
    .reduce((a, b) => (b.depth > a.depth ? b : a));
  return {
    ...placed,
    cells: placed.cells + (unit.largestFrame > 0 ? cells : outcome.linkCells),
    layout: outcome.parts[0]?.layout as Emitted["layout"],
    split: outcome,
    origins,
    calls: { ...deepest, depth: deepest.depth + Number(outcome.callsTunes), recursiveCall },
  };
}

/** Each part brings its own program area, so what was put there is lost. */
function refuseSpareMemory({ operations, target }: Unit): void {
  const { program, programEnd } = target.platform.memory;
  for (const operation of operations) {
    if (operation.kind !== "command" || !["POKE", "COPY"].includes(operation.word)) continue;
    const { offset } = toSum(operandOf(operation));
    if (offset >= program && offset < programEnd && !isSavedValueAddress(offset, target))
      throw programFailure(splitMessages["split-program-area"](), operation.origin.place);
  }
}
