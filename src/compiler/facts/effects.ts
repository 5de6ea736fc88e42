import { BOARD, boardFunction, type Mask, RANDOM, readsOf, writesOf } from "../../algebra/expression.ts";
import type { Effects } from "../../algebra/walk.ts";
import type { Operator, Routine } from "../ir/instruction.ts";
import { operatorsOf, type Unit } from "../ir/unit.ts";

/** The variable that an operation always sets. */
export function definedBy(operator: Operator): Mask {
  return "variable" in operator && operator.kind !== "next" ? operator.variable.bit : 0n;
}

/** What an operation reads other than through its operands or a callee. */
export function hiddenReads(operator: Operator): Mask {
  if (operator.kind === "next") return operator.variable.bit;
  return operator.kind === "command" ? (operator.readsArray?.bit ?? 0n) : 0n;
}

function ownWrites(operator: Operator): Mask {
  switch (operator.kind) {
    case "assign":
    case "for":
    case "next":
      return operator.variable.bit;
    case "input":
      return operator.variable.bit | BOARD | RANDOM;
    case "store":
    case "fill":
      return operator.array.bit;
    case "command":
      return BOARD | boardFunction(operator.word).writes;
    case "text":
    case "write":
      return BOARD;
    default:
      return 0n;
  }
}

export type EffectsOf = (operator: Operator) => Effects;

/** All that each operation may read and write, through its callees too. */
export function analyseEffects(unit: Unit): EffectsOf {
  const summaries = new Map<Routine, Effects>();
  const effectsOf: EffectsOf = (operator) => {
    const callee = operator.kind === "call" ? summaries.get(operator.callee) : undefined;
    const { operands } = operator;
    return (
      callee ?? { reads: readsOf(operands) | hiddenReads(operator), writes: writesOf(operands) | ownWrites(operator) }
    );
  };
  const callees = unit.routines.slice(1).reverse();
  for (let settled = false; !settled; ) {
    settled = true;
    for (const routine of callees) {
      const before = summaries.get(routine);
      const after = combine(routine.blocks.flatMap(operatorsOf).map(effectsOf));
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
