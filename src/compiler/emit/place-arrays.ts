import {
  BOARD,
  binary,
  board,
  boardFunction,
  type CellArray,
  constant,
  type Expr,
  element,
} from "../../algebra/expression.ts";
import { fromSum, toSum } from "../../algebra/sum.ts";
import { rewriteUpward } from "../../algebra/walk.ts";
import { backEndMessages } from "../../diagnostics/catalogue/back-end.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { cellAddress, firstCells } from "../../firmware/platforms.ts";
import { mapOperands, operandOf } from "../ir/instruction.ts";
import { rewriteInstructions, rewriteOperands, type Unit, visitExpressions } from "../ir/unit.ts";

/** Every array in use, the one that gains most from starting at `[0]` first. */
export function arraysOf(unit: Unit): CellArray[] {
  const gains = new Map<CellArray, number>();
  const count = (array: CellArray, gain: number): void => void gains.set(array, (gains.get(array) ?? 0) + gain);
  const countIndex = (array: CellArray, index: Expr): void =>
    count(array, toSum(index).offset === 0 && index.kind !== "constant" ? 3 : 0.5);
  visitExpressions(unit, (part) => part.kind === "element" && countIndex(part.array, part.index));
  for (const array of unit.pinned) count(array, 0);
  let pinned: CellArray | undefined;
  for (const operation of unit.operations) {
    if (operation.kind === "store") countIndex(operation.array, operandOf(operation));
    if (operation.kind !== "command" || !operation.readsArray) continue;
    if (pinned && pinned !== operation.readsArray)
      throw programFailure(backEndMessages["two-led-arrays"](pinned.name), operation.origin.place);
    pinned = operation.readsArray;
    count(pinned, Number.MAX_SAFE_INTEGER);
  }
  const gainOf = (array: CellArray): number => (array.isBytes ? 0 : (gains.get(array) as number));
  return [...new Set([...unit.pinned, ...[...gains.keys()].sort((a, b) => gainOf(b) - gainOf(a))])];
}

export function cellsOf(arrays: Iterable<CellArray>): number {
  return [...arrays].reduce((sum, { length, isBytes }) => sum + (isBytes ? Math.ceil(length / 2) : length), 0);
}

/** Each array's first cell. One that is reached by address stays within one of the array's blocks of memory. */
export function layEndToEnd(arrays: readonly CellArray[], unit: Unit): Map<CellArray, number> {
  const seam = seamOf(unit.target);
  const starts = new Map<CellArray, number>();
  for (const array of arrays) {
    const start = endOf(starts);
    const isAddressed = array.isBytes || (array.bit & BOARD) !== 0n;
    starts.set(array, isAddressed && start < seam && start + cellsOf([array]) > seam ? seam : start);
  }
  return starts;
}

/** The first cell that does not follow the one before it in memory. */
export function seamOf({ limits, platform }: Firmware): number {
  const first = firstCells(platform.memory);
  return limits.arrayCells > first ? first : Infinity;
}

/** The first cell behind all the arrays of a fixed length. */
export function endOf(starts: ReadonlyMap<CellArray, number>): number {
  return Math.max(0, ...[...starts].map(([array, start]) => (array.length > 0 ? start + cellsOf([array]) : 0)));
}

/**
 * Lays the arrays end to end, and adds each one's start to its indexes. The stack comes last, after `spareCells`
 * for variables, so that overflowing it is an error on the board and not a wrong answer.
 */
export function placeArrays(unit: Unit, spareCells: number): void {
  const arrays = arraysOf(unit);
  const starts = layEndToEnd(
    arrays.filter(({ length }) => length > 0),
    unit,
  );
  for (const array of arrays) if (array.length === 0) starts.set(array, endOf(starts) + spareCells);
  for (const operation of unit.operations) {
    // The LEDs' array cannot make way for the seam, since it has to start at [0].
    const leds = operation.kind === "command" && operation.readsArray;
    if (leds && starts.get(leds) !== 0)
      throw programFailure(backEndMessages["too-many-cells"](leds.length, seamOf(unit.target), leds.name), leds.place);
  }

  const placed = (array: CellArray, index: Expr): Expr => {
    const cell = starts.get(array) as number;
    const start = array.isBytes ? cellAddress(cell, unit.target.platform.memory) : cell;
    return start === 0 ? index : fromSum(toSum(binary("+", index, constant(start))));
  };
  rewriteOperands(unit, (operand) =>
    rewriteUpward(operand, (part) => {
      if (part.kind !== "element") return part;
      const index = placed(part.array, part.index);
      return part.array.isBytes ? board(boardFunction("PEEK("), [index]) : element(part.array, index);
    }),
  );
  rewriteInstructions(unit, (store) => {
    if (store.kind !== "store") return store;
    const { operands, origin } = mapOperands(store, (operand, at) =>
      at === 0 ? placed(store.array, operand) : operand,
    );
    return store.array.isBytes ? { kind: "command", word: "POKE", operands, origin } : { ...store, operands };
  });
  unit.arrayStarts = starts;
}
