/** Turns objects that come and go, and arrays that grow, into variables and arrays of fixed length. */
import { binary, type CellArray, constant, type Expr, read, ZERO } from "../../algebra/expression.ts";
import { NOTHING_KNOWN } from "../../algebra/range.ts";
import { simplify } from "../../algebra/simplify.ts";
import { isConstant } from "../../algebra/walk.ts";
import { warningMessages } from "../../diagnostics/catalogue/typescript-warnings.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { cellAddress } from "../../firmware/platforms.ts";
import { realOf } from "../../firmware/roomy.ts";
import { type Choices, question } from "../choices.ts";
import type { Recipe } from "../compilation.ts";
import { layEndToEnd, seamOf } from "../emit/place-arrays.ts";
import { assign, type Instruction, operandOf } from "../ir/instruction.ts";
import { appendLoop } from "../ir/loops.ts";
import { tidy } from "../ir/tidy.ts";
import { ledArraysIn, rewriteInstructions, splitBlock, type Unit, visitExpressions } from "../ir/unit.ts";
import { removeDeadCode } from "../passes/dead-code.ts";
import { passArguments } from "../passes/pass-arguments.ts";
import type { TreeArray, TreeRoom } from "../tree.ts";
import { type Heap, rootOf } from "./heap.ts";
import { packArrays } from "./packing.ts";
import { rewriteAll } from "./rewrite.ts";
import { failedClaims, findLonePools, findRoots, type Root, roomOf, turnFieldsToVariables } from "./roots.ts";
import { searchForFree } from "./search-free.ts";
import { decideSizes, type Sizes, widthFor } from "./sizes.ts";
import { allocateInTurn, type Survey, survey } from "./survey.ts";

/** Cells left for variables that get no letter, should the search find that there are such. */
const SPARE_CELLS = 12;

/** Gives the choices that have proved unsafe, if any have. The unit is then of no use. */
export function planMemory(unit: Unit, heap: Heap, choices: Choices, like?: Recipe["rooms"]): string[] {
  let lone = new Set<TreeRoom>();
  if (heap.pointers.size > 0) {
    const view = unit.clone();
    passArguments(view);
    lone = findLonePools(view, heap);
    const failed = failedClaims(view, heap);
    if (failed.length > 0) return failed;
  }
  turnFieldsToVariables(unit, heap, lone);
  forgetLoneNumbers(unit, heap, lone);
  passArguments(unit);
  if (heap.capacities.size > 0) removeDeadCode(unit);

  const roots = new Map(
    [...(heap.pointers.size > 0 ? findRoots(unit, heap) : [])].map(([allocate, all]) => [
      allocate,
      rootsOfPool(heap, allocate, all),
    ]),
  );
  const pools = new Map<TreeRoom, Root[][]>();
  for (const [allocate, own] of roots) {
    const room = roomOf(heap, (allocate as Instruction & { kind: "allocate" }).variable);
    pools.set(room, [...(pools.get(room) ?? []), own]);
  }
  const seen = survey(unit.clone(), heap, [...pools.keys()]);
  unit.warnings = [...unit.warnings, ...seen.warnings];
  const arrays = arraysInUse(unit, heap);
  const names = namesOf([...pools.keys(), ...heap.capacities.keys()]);
  const sizes = decideSizes({
    given: (room) => like?.get(names.get(room) ?? ""),
    arrays,
    pools,
    lone,
    survey: seen,
    least: leastNeeds(unit),
    cells: cellsFor(unit, heap.capacities.size + pools.size > 0, choices),
    seam: seamOf(unit.target),
    narrowest: narrowestIn(unit, arrays, seen),
  });

  for (const array of arrays.keys())
    Object.assign(array, { length: sizes.lengthOf(array), isBytes: sizes.widths.get(array) === 8 });
  allocateInTurn(
    unit,
    heap,
    [...pools.keys()].filter((room) => sizes.capacityOf(room) >= seen.mostIn(room)),
    false,
  );
  dropProvedChecks(unit, sizes, seen);
  searchForFree(unit, heap, sizes, roots, lone);
  const checked = noteRooms(unit, sizes);
  const rooms = [...names].map(
    ([room, name]) => [name, { capacity: sizes.capacityOf(room), mayRunOut: checked.has(room) }] as const,
  );
  unit.plan = { answers: choices.answers, rooms: new Map(rooms) };
  settleConstants(unit, heap, sizes);
  settleFills(unit);
  packArrays(unit, new Map([...sizes.widths].filter(([, bits]) => bits < 8)));
  tidy(unit);
  return [];
}

function namesOf(rooms: readonly TreeRoom[]): Map<TreeRoom, string> {
  const names = new Map<TreeRoom, string>();
  for (const room of new Set(rooms)) {
    const name = question(room.name, room);
    names.set(room, `${name} ${[...names.values()].filter((other) => other.startsWith(`${name} `)).length}`);
  }
  return names;
}

function rootsOfPool(heap: Heap, allocate: Instruction, all: readonly Root[]): Root[] {
  return all.filter(
    ({ pool }) => allocate.kind === "allocate" && rootOf(pool)?.room === roomOf(heap, allocate.variable),
  );
}

/** The number of a lone object is 0. */
function forgetLoneNumbers(unit: Unit, heap: Heap, lone: ReadonlySet<TreeRoom>): void {
  rewriteAll(unit, heap, (part) => {
    const pool =
      part.kind === "variable"
        ? heap.pointers.get(part.variable)
        : part.kind === "element"
          ? heap.arrays.get(part.array)?.pointsTo
          : undefined;
    return pool?.room && lone.has(pool.room) ? ZERO : part;
  });
  rewriteInstructions(unit, (it) =>
    it.kind === "claim" || (it.kind === "allocate" && lone.has(roomOf(heap, it.variable))) ? [] : it,
  );
  // What a lone object keeps is there whether or not anything has its number.
  for (const [array, source] of heap.arrays) {
    if (lone.has(rootOf(source.keptBy)?.room as TreeRoom)) heap.arrays.set(array, { ...source, keptBy: undefined });
  }
}

function arraysInUse(unit: Unit, heap: Heap): Map<CellArray, TreeArray> {
  const used = new Set([...heap.addresses.keys(), ...ledArraysIn(unit)]);
  visitExpressions(unit, (part) => part.kind === "element" && used.add(part.array));
  rewriteInstructions(unit, (it) =>
    "array" in it && !used.has(it.array)
      ? it.operands.map((value) => assign(unit.newVariable(), value, it.origin))
      : it,
  );
  return new Map([...heap.arrays].filter(([array]) => used.has(array)));
}

function leastNeeds(unit: Unit): Map<TreeRoom, number> {
  const least = new Map<TreeRoom, number>();
  for (const operation of unit.operations) {
    const [count] = operation.operands;
    if (operation.kind !== "require" || operation.what !== "room" || count?.kind !== "constant") continue;
    least.set(operation.room, Math.max(least.get(operation.room) ?? 0, count.value));
  }
  return least;
}

/** A recursion's stack shares what is left with the rooms. */
function cellsFor(unit: Unit, hasRooms: boolean, choices: Choices): number {
  const { gosubDepth } = realOf(unit.target).limits;
  const arrayCells = unit.target.limits.arrayCells - (unit.easing?.cells ?? 0);
  if (!hasRooms) return arrayCells - unit.largestFrame;
  const stack = Math.min(unit.largestFrame * gosubDepth, arrayCells / 3);
  return Math.floor(arrayCells - stack) - (choices.decide("leave cells for variables", false, 0) ? SPARE_CELLS : 0);
}

function narrowestIn(
  unit: Unit,
  arrays: ReadonlyMap<CellArray, TreeArray>,
  seen: Survey,
): (array: CellArray) => number {
  const wholeCells = new Set(ledArraysIn(unit));
  return (array) => {
    const { isExposed, pointsTo } = arrays.get(array) as TreeArray;
    const { min, max } = seen.rangeIn(array);
    if (isExposed || wholeCells.has(array)) return 16;
    // No pool has room for more objects than a byte can number.
    return pointsTo?.room ? 8 : min < 0 || pointsTo ? 16 : widthFor(max);
  };
}

function dropProvedChecks(unit: Unit, sizes: Sizes, seen: Survey): void {
  rewriteInstructions(unit, (it) =>
    it.kind === "require" &&
    (it.what === "fit" || (it.what === "room" && sizes.capacityOf(it.room) >= seen.mostIn(it.room)))
      ? []
      : it,
  );
}

/** A room with less than this, and no proof that it is enough, deserves a warning. */
const CRAMPED = 8;

function noteRooms(unit: Unit, sizes: Sizes): Set<TreeRoom> {
  const checked = new Set(
    unit.operations.flatMap((it) => (it.kind === "require" && it.what === "room" ? it.room : [])),
  );
  unit.rooms = [...checked].map((room) => ({ ...room, capacity: sizes.capacityOf(room) }));
  const cramped = unit.rooms.filter(({ capacity }) => capacity < CRAMPED);
  const warnings = cramped.map(
    ({ name, capacity, place }): Diagnostic => ({
      severity: "warning",
      message: warningMessages["little-room"](name, capacity),
      place,
    }),
  );
  unit.warnings = [...unit.warnings, ...warnings];
  return checked;
}

/** Gives capacities and addresses their values. The LEDs' array is at [0], and those that have addresses follow. */
function settleConstants(unit: Unit, heap: Heap, sizes: Sizes): void {
  const values = new Map([...heap.capacities].map(([room, variable]) => [variable, sizes.capacityOf(room)]));
  const leds = ledArraysIn(unit).slice(0, 1);
  unit.pinned = heap.addresses.size > 0 ? [...new Set([...leds, ...heap.addresses.keys()])] : [];
  for (const [array, start] of layEndToEnd(unit.pinned, unit)) {
    array.start = start;
    const address = heap.addresses.get(array);
    if (address) values.set(address, cellAddress(start, unit.target.platform.memory));
  }
  if (values.size > 0)
    rewriteAll(unit, heap, (part) =>
      part.kind === "variable" && values.has(part.variable) ? constant(values.get(part.variable) as number) : part,
    );
}

/** A fill of part of an array becomes a loop. */
function settleFills(unit: Unit): void {
  for (const routine of unit.routines) {
    for (const block of routine.blocks) {
      for (const [position, fill] of block.instructions.entries()) {
        if (fill.kind !== "fill") continue;
        const [value, start, count] = fill.operands.map((operand) => simplify(operand, NOTHING_KNOWN)) as [
          Expr,
          Expr,
          Expr,
        ];
        const { array, origin } = fill;
        if (isConstant(start, 0) && isConstant(count, array.length)) {
          block.instructions[position] = { ...fill, operands: [operandOf(fill)] };
          continue;
        }
        if (isConstant(count, 1)) {
          block.instructions[position] = { kind: "store", array, operands: [start, value], origin };
          continue;
        }
        const [counter, rest] = [unit.newVariable(), splitBlock(routine, block, position)];
        const store: Instruction = {
          kind: "store",
          array,
          operands: [binary("+", start, read(counter)), value],
          origin,
        };
        rest.instructions.shift();
        appendLoop(routine, block, { counter, count, instructions: [store], origin }, rest);
        break;
      }
    }
  }
}
