import { binary, constant, type Expr, read, writesOf } from "../../algebra/expression.ts";
import { NOTHING_KNOWN } from "../../algebra/range.ts";
import { negate } from "../../algebra/simplify.ts";
import { fromSum, toSum } from "../../algebra/sum.ts";
import { childrenOf, mapChildren, rewriteUpward } from "../../algebra/walk.ts";
import { type Hoist, hoistFrom } from "../ir/hoist.ts";
import {
  assign,
  estimateSize,
  type Instruction,
  isPoke,
  mapOperands,
  type Operation,
  operandOf,
} from "../ir/instruction.ts";
import { allowedDepth } from "../ir/limits.ts";
import { rewriteInstructions, type Unit } from "../ir/unit.ts";

export interface Room {
  readonly depth: number;
  readonly size: number;
}

/** Moves parts of a statement into temporaries until its brackets and its length are within bounds. */
export function splitStatements(unit: Unit, room: Room): void {
  rewriteInstructions(unit, (instruction) =>
    isPoke(instruction) && estimateSize(instruction) > room.size ? singlePokes(instruction, unit) : instruction,
  );
  hoistFrom(unit, (operation, hoist) => {
    if (operation.kind === "for" || operation.kind === "next") return operation;
    if (operation.kind !== "branch") return split(operation, room, hoist);
    const forms = operation.operands.map((form) => ({ ...operation, operands: [form] }));
    const test = split(forms[0] as Operation, room, hoist);
    const opposite = (test === forms[0] && operation.operands[1]) || negate(operandOf(test), NOTHING_KNOWN);
    return {
      ...test,
      operands: fits({ ...test, operands: [opposite] }, room) ? [operandOf(test), opposite] : test.operands,
    };
  });
}

function singlePokes(poke: Instruction, unit: Unit): Instruction[] {
  const given = operandOf(poke);
  const pointer = given.kind === "constant" || given.kind === "variable" ? undefined : unit.newVariable();
  const address = (offset: number): Expr =>
    fromSum(toSum(binary("+", pointer ? read(pointer) : given, constant(offset))));
  const pokes = poke.operands.slice(1).map((value, offset) => ({ ...poke, operands: [address(offset), value] }));
  return pointer ? [assign(pointer, given, poke.origin), ...pokes] : pokes;
}

function fits(operation: Operation, room: Room): boolean {
  return (
    estimateSize(operation) <= room.size &&
    operation.operands.every(({ depth }, at) => depth <= allowedDepth(operation, at, room.depth))
  );
}

function split(whole: Operation, room: Room, hoist: Hoist): Operation {
  if (fits(whole, room)) return whole;
  // Once one call that acts has moved up, all that depend on the board must move too, to keep their order.
  const acts = writesOf(whole.operands) !== 0n;
  const largest = room.size / Math.max(1, whole.operands.length) - 4;
  const canMove = ({ kind, size }: Expr): boolean => kind !== "string" && size > 1;
  const shrink = (part: Expr): Expr => {
    let shrunk = part;
    if (shrunk.depth > room.depth)
      shrunk = mapChildren(shrunk, (child) => (child.depth === room.depth ? hoist(child) : child));
    for (const child of childrenOf(shrunk).toSorted((a, b) => b.size - a.size)) {
      if (shrunk.size > largest && canMove(child))
        shrunk = mapChildren(shrunk, (other) => (other === child ? hoist(other) : other));
    }
    return acts && shrunk.kind === "board" && shrunk.callee.reads !== 0n ? hoist(shrunk) : shrunk;
  };
  return mapOperands(whole, (operand, at) => {
    const shrunk = rewriteUpward(operand, shrink);
    return shrunk.depth > allowedDepth(whole, at, room.depth) ? hoist(shrunk) : shrunk;
  });
}
