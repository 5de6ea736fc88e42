import { BOARD, boardFunction, type Mask, RANDOM, readsOf, writesOf } from "../../algebra/expression.ts";
import type { Effects } from "../../algebra/walk.ts";
import { type Operation, PROBE, type Routine } from "../ir/instruction.ts";
import { operationsIn, type Unit } from "../ir/unit.ts";

/** The variable or whole array that an operation always sets. */
export function definedBy(operation: Operation): Mask {
  if (operation.kind === "fill") return operation.operands.length === 1 ? operation.array.bit & ~BOARD : 0n;
  return "variable" in operation && operation.kind !== "next" ? operation.variable.bit : 0n;
}

/** What an operation reads other than through its operands or a callee. */
export function hiddenReads(operation: Operation): Mask {
  if (operation.kind === "next") return operation.variable.bit;
  if (operation.kind === "native") return operation.reads;
  if (operation.kind === "write" && operation.format === "STR$(") return BOARD;
  return operation.kind === "command" ? (operation.readsArray?.bit ?? 0n) : 0n;
}

function ownWrites(operation: Operation): Mask {
  switch (operation.kind) {
    case "assign":
    case "allocate":
    case "for":
    case "next":
      return operation.variable.bit;
    case "input":
      return operation.variable.bit | BOARD | RANDOM;
    case "native":
      return [...operation.sets.keys()].reduce((mask, { bit }) => mask | bit, operation.variable.bit | BOARD);
    case "store":
    case "fill":
      return operation.array.bit;
    case "command":
      return operation.word === PROBE ? BOARD : BOARD | boardFunction(operation.word).writes;
    case "text":
    case "pick":
    case "write":
      return BOARD;
    default:
      return 0n;
  }
}

export type EffectsOf = (operation: Operation) => Effects;

/** All that each operation may read and write, through its callees too. */
export function analyseEffects(unit: Unit): EffectsOf {
  const summaries = new Map<Routine, Effects>();
  const effectsOf: EffectsOf = (operation) => {
    const callee = operation.kind === "call" ? summaries.get(operation.callee) : undefined;
    const { operands } = operation;
    return (
      callee ?? { reads: readsOf(operands) | hiddenReads(operation), writes: writesOf(operands) | ownWrites(operation) }
    );
  };
  const callees = unit.routines.slice(1).reverse();
  for (let settled = false; !settled; ) {
    settled = true;
    for (const routine of callees) {
      unit.spend(routine.blocks.length * 2);
      const before = summaries.get(routine);
      const { reads, writes } = combine(operationsIn(routine.blocks).map(effectsOf));
      const after = { reads, writes: writes & ~unit.perCall };
      if (after.reads !== before?.reads || after.writes !== before.writes) settled = false;
      summaries.set(routine, after);
    }
  }
  return effectsOf;
}

export function combine(all: readonly Effects[]): Effects {
  let reads = 0n;
  let writes = 0n;
  for (const effects of all) {
    reads |= effects.reads;
    writes |= effects.writes;
  }
  return { reads, writes };
}
