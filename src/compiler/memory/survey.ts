/** What a trace of the program shows: how much each room must hold, what each array holds, and what may wrap. */

import { binary, type CellArray, type Expr, ONE, type Range, read, ZERO } from "../../algebra/expression.ts";
import { ANY, exactly, holds, type Known, rangeOf, spanOf, union, within } from "../../algebra/range.ts";
import { visit } from "../../algebra/walk.ts";
import { warningMessages } from "../../diagnostics/catalogue/typescript-warnings.ts";
import type { Diagnostic, Place } from "../../diagnostics/diagnostic.ts";
import { EXACT } from "../../firmware/memory.ts";
import { boundsOf, isVague, trace } from "../facts/trace.ts";
import { ValueRanges } from "../facts/value-ranges.ts";
import { assign, type Block, type Instruction, type Operation, operandOf } from "../ir/instruction.ts";
import { rewriteInstructions, type Unit } from "../ir/unit.ts";
import type { TreeRoom } from "../tree.ts";
import type { Heap } from "./heap.ts";
import { roomOf } from "./roots.ts";

export interface Survey {
  /** The most that a room is ever asked to hold. For a pool, that is if no number is ever used again. */
  mostIn(room: TreeRoom): number;
  rangeIn(array: CellArray): Range;
  readonly warnings: readonly Diagnostic[];
}

/** Each `allocate` takes the next number, which needs no search for a free one. */
export function allocateInTurn(unit: Unit, heap: Heap, rooms: readonly TreeRoom[], isChecked: boolean): void {
  const counters = new Map(rooms.map((room) => [room, unit.newVariable()]));
  rewriteInstructions(unit, (instruction): Instruction | Instruction[] => {
    const room = instruction.kind === "allocate" ? roomOf(heap, instruction.variable) : undefined;
    const counter = room && counters.get(room);
    if (instruction.kind !== "allocate" || !room || !counter) return instruction;
    const { variable, origin } = instruction;
    const taking = [assign(variable, read(counter), origin), assign(counter, binary("+", read(counter), ONE), origin)];
    return isChecked ? [...taking, { kind: "require", what: "room", room, operands: [read(counter)], origin }] : taking;
  });
  const entry = unit.main.blocks[0] as Block;
  entry.instructions.unshift(...[...counters.values()].map((counter) => assign(counter, ZERO, entry.exit.origin)));
}

const PATTERNS: Range = { min: ANY.min, max: 0xffff };

/** What the operands' bounds say of one operation. */
interface Risk {
  /** The true result furthest out of range, or 0. */
  readonly reached: number;
  /** Whether neither operand is one known number. */
  readonly isLoose: boolean;
  readonly isUnbounded: boolean;
}

function riskOf(part: Expr & { kind: "binary" }, known: Known): Risk {
  const [a, b] = [boundsOf(part.left, known), boundsOf(part.right, known)];
  const operate = EXACT[part.operator];
  const isLoose = a.min !== a.max && b.min !== b.max;
  const isUnbounded = isVague(a) || isVague(b) || (part.operator === "<<" && b.max > 15);
  if (!operate || isUnbounded) return { reached: 0, isLoose, isUnbounded };
  // Moving a byte into the top half makes a pattern of bits, and two unknown factors are seldom both at their worst.
  const hasSlack =
    part.operator === "<<" || (part.operator === "*" && (isLoose || [a, b].some((it) => within(it, exactly(256)))));
  const [reached = 0] = [a.min, a.max]
    .flatMap((x) => [operate(x, b.min), operate(x, b.max)])
    .filter((it) => !within(exactly(it), hasSlack ? PATTERNS : ANY))
    .sort((x, y) => Math.abs(y) - Math.abs(x));
  return { reached, isLoose, isUnbounded };
}

/** Of a formula on 32 bits. Undefined where nothing is known. */
function exactBounds(formula: Expr, known: Known): number[] | undefined {
  if (formula.kind !== "binary") {
    const bounds = boundsOf(formula, known);
    return isVague(bounds) ? undefined : [bounds.min, bounds.max];
  }
  const { operator, left, right } = formula;
  const [a, b] = [exactBounds(left, known), exactBounds(right, known)];
  if (!a || !b || (operator === "/" && holds(spanOf(b), 0))) return undefined;
  const operate =
    EXACT[operator] ?? ((x: number, y: number): number => (operator === "/" ? Math.trunc(x / y) : x >> y));
  const { min, max } = spanOf(a.flatMap((x) => b.map((y) => operate(x, y))));
  return [min, max];
}

/** Uses up the unit. */
export function survey(unit: Unit, heap: Heap, pools: readonly TreeRoom[]): Survey {
  allocateInTurn(unit, heap, pools, true);
  const needs = new Map<TreeRoom, number>();
  const contents = new Map<CellArray, Range>();
  const wraps = new Map<Place, Risk>();
  const unbounded = new Set<Place>();
  const cuts = new Map<string, Diagnostic>();
  const risky = new Map<Operation, (Expr & { kind: "binary" })[]>();
  for (const operation of unit.operations) {
    const parts: (Expr & { kind: "binary" })[] = [];
    for (const operand of operation.operands)
      visit(operand, (part) => part.kind === "binary" && heap.mustFit.has(part) && parts.push(part));
    if (parts.length > 0) risky.set(operation, parts);
  }
  const arrays = [...heap.arrays].filter(([, { isExposed }]) => !isExposed).map(([array]) => array);
  const isWhole = trace(unit, arrays, (operation, state) => {
    for (const part of risky.get(operation) ?? []) {
      const [place, risk] = [heap.mustFit.get(part) as Place, riskOf(part, state)];
      if (risk.isUnbounded) unbounded.add(place);
      if (Math.abs(risk.reached) > Math.abs(wraps.get(place)?.reached ?? 0)) wraps.set(place, risk);
    }
    if (operation.kind === "require" && operation.what === "fit") {
      const reached = exactBounds(operandOf(operation), state)?.findLast((it) => !holds(ANY, it));
      if (reached)
        cuts.set(`${operation.origin.place.file}:${operation.origin.place.line}`, {
          severity: "warning",
          message: warningMessages["cut-to-16-bits"](reached),
          place: operation.origin.place,
        });
    } else if (operation.kind === "require" && operation.what === "room") {
      needs.set(operation.room, Math.max(needs.get(operation.room) ?? 0, rangeOf(operandOf(operation), state).max));
    } else if (operation.kind === "store" || operation.kind === "fill") {
      const given = rangeOf(operation.operands[operation.kind === "store" ? 1 : 0] as Expr, state);
      contents.set(operation.array, union(contents.get(operation.array) ?? exactly(0), given));
    }
  });
  // Ranges that grew until they were given up were feeding on their own doubt.
  const founded = [...wraps].filter(([place, { isLoose }]) => !(isLoose && unbounded.has(place)));
  const byLine = new Map(founded.map((wrap) => [`${wrap[0].file}:${wrap[0].line}`, wrap]));
  return {
    mostIn(room) {
      const most = needs.get(room) ?? 0;
      return Math.min(room.most ?? Infinity, isWhole && !isVague({ min: 0, max: most }) ? most : Infinity);
    },
    rangeIn: (array) => (isWhole ? (contents.get(array) ?? exactly(0)) : new ValueRanges(unit).boundsOf(array)),
    warnings: [...byLine.values()]
      .map(
        ([place, { reached }]): Diagnostic => ({
          severity: "warning",
          message: warningMessages["may-overflow"](reached),
          place,
        }),
      )
      .concat([...cuts.values()]),
  };
}
