import { programBytes } from "../basic/program.ts";
import { backEndMessages } from "../diagnostics/catalogue/back-end.ts";
import { type Diagnostic, Failure, type Place, programFailure } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import { bytesByFunction } from "./charges.ts";
import type { Compilation } from "./compilation.ts";
import type { Emitted } from "./emit/emit.ts";
import { cellsOf } from "./emit/place-arrays.ts";
import { reservedBytes, usesSavedValue } from "./emit/reserved.ts";
import { estimateSize } from "./ir/instruction.ts";
import type { Unit } from "./ir/unit.ts";
import { measureBudget } from "./report.ts";

const COSTLIEST_SHOWN = 5;

/** Times the budget. Past this, finding the exact size would keep the user waiting for nothing. */
const FAR_OVER = 12;
const FAR_OVER_IN_PARTS = 3;

function listCostliest(costs: Compilation["functionBytes"]): string {
  const costliest = costs.toSorted((a, b) => b.bytes - a.bytes).slice(0, COSTLIEST_SHOWN);
  return costliest.map(({ name, bytes }) => `${name} ${bytes}`).join(", ");
}

export function refuseIfFarOver(unit: Unit): void {
  const { programBytes } = unit.target.limits;
  const costs = new Map<string, number>();
  let total = 0;
  for (const operation of unit.operations) {
    costs.set(operation.origin.owner, (costs.get(operation.origin.owner) ?? 0) + estimateSize(operation));
    total += estimateSize(operation);
  }
  if (total <= Math.max(FAR_OVER, FAR_OVER_IN_PARTS * unit.parts) * programBytes) return;
  const costliest = listCostliest([...costs].map(([name, bytes]) => ({ name, bytes })));
  throw programFailure(backEndMessages["far-over-budget"](Math.round(total / programBytes), programBytes, costliest));
}

/** With what is reserved at the end of the program area. */
export function bytesInOnePart({ layout, unit }: Emitted): number {
  return programBytes(layout.lines) + reservedBytes(unit.target, unit.machineCode, usesSavedValue(unit));
}

export function fitsOnePart(emitted: Emitted): boolean {
  return bytesInOnePart(emitted) <= emitted.unit.target.limits.programBytes;
}

function cellsNeeded({ cells, calls, unit }: Emitted): number {
  return cells + (calls.recursiveCall ? unit.largestFrame : 0);
}

/** Those other than size. */
export function countBrokenLimits(emitted: Emitted): number {
  const { limits } = emitted.unit.target;
  return Number(cellsNeeded(emitted) > limits.arrayCells) + Number(emitted.calls.depth > limits.gosubDepth);
}

/** Refuses a program that passes any of the target's limits, naming them all. */
export function enforceBudget(emitted: Emitted): void {
  const { unit, origins, calls } = emitted;
  const budget = measureBudget(emitted);
  const { name, limits } = unit.target;
  const errors: Diagnostic[] = [];
  const refuse = (message: Message, place?: Place): void => void errors.push({ severity: "error", message, place });

  if (unit.parts < 2 && !fitsOnePart(emitted)) {
    refuse(
      backEndMessages["over-budget"](
        name,
        bytesInOnePart(emitted),
        limits.programBytes,
        listCostliest([
          ...bytesByFunction(emitted),
          ...(unit.blob?.bytesByFunction ?? []).map(({ name, bytes }) => ({ name: `${name} (machine code)`, bytes })),
        ]),
      ),
    );
  }
  const cells = cellsNeeded(emitted);
  if (cells > limits.arrayCells) {
    const arrays = [...unit.arrayStarts.keys()]
      .filter(({ length }) => length > 0)
      .sort((a, b) => cellsOf([b]) - cellsOf([a]));
    const list = arrays.slice(0, COSTLIEST_SHOWN).map((array) => `${array.name} ${cellsOf([array])}`);
    refuse(backEndMessages["too-many-cells"](cells, limits.arrayCells, list.join(", ")), arrays[0]?.place);
  }
  if (budget.gosubDepth > limits.gosubDepth) {
    const chain = calls.chain.flatMap(({ origin }) => origins[origin] ?? []);
    const path = chain.map(({ owner }) => owner).join(" > ");
    refuse(backEndMessages["calls-too-deep"](name, budget.gosubDepth, limits.gosubDepth, path), chain.at(-1)?.place);
  }
  if (errors.length > 0) throw new Failure(errors);
  if (budget.bracketDepth > limits.bracketDepth) throw new Error("an expression was not split");
}

export function recursionWarnings({
  unit,
  origins,
  cells,
  split,
  calls: { depth, recursiveCall },
}: Emitted): Diagnostic[] {
  const origin = recursiveCall && origins[recursiveCall.origin];
  if (!origin) return [];
  const { name, limits } = unit.target;
  const safeDepth = Math.min(
    limits.gosubDepth - depth,
    split?.farDepth ?? Infinity,
    Math.floor((limits.arrayCells - cells) / unit.largestFrame) || Infinity,
  );
  return [
    { severity: "warning", message: backEndMessages.recursion(origin.owner, name, safeDepth), place: origin.place },
  ];
}
