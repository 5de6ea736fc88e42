import { spellWord } from "../../basic/spelling.ts";
import { question } from "../choices.ts";
import { calledFrom, calleesIn } from "../facts/graph.ts";
import { type Block, jump, type Origin, type Routine, totalSize } from "../ir/instruction.ts";
import { cloneBlocks, operationsIn, operationsOf, setOperation, splitBlock, type Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** Estimated bytes lost, up to which inlining may still turn out smaller. */
const POSSIBLE_LOSS = 30;

export function countCalls(unit: Unit): Map<Routine, number> {
  const counts = new Map<Routine, number>();
  for (const callee of calleesIn(unit.blocks)) counts.set(callee, (counts.get(callee) ?? 0) + 1);
  return counts;
}

export function isRecursive(routine: Routine, unit: Unit): boolean {
  const reached = calledFrom(routine.blocks);
  unit.spend(reached.size);
  return reached.has(routine);
}

/** The bytes that copies of each routine are estimated to save, highest first. */
function estimateGains(unit: Unit): { routine: Routine; gain: number }[] {
  unit.spend(unit.operations.length);
  const callSize = `${spellWord("GOSUB", unit.target)}9:`.length;
  const gains = [...countCalls(unit)].map(([routine, calls]) => {
    const passing = 3 * routine.parameters.length;
    const size = totalSize(operationsIn(routine.blocks));
    return { routine, gain: calls * (callSize + passing) + callSize + 3 - (calls - 1) * size };
  });
  return gains.filter(({ gain }) => gain >= -POSSIBLE_LOSS).sort((a, b) => b.gain - a.gain);
}

/** The prelude's code is no longer shared, so a profile can tell whose it is. */
function chargeTo({ place, charge = { name: "(main)", declared: place } }: Origin, block: Block): void {
  const payer = charge === "caller" ? charge : { ...charge, call: charge.call ?? place };
  for (const [position, operation] of operationsOf(block).entries()) {
    if (operation.origin.charge === "caller")
      setOperation(block, position, { ...operation, origin: { ...operation.origin, charge: payer } });
  }
}

/** Puts a copy of the routine in place of each call. Variables are static, so the copies can share them. */
export function inline(unit: Unit, callee: Routine): void {
  unit.routines = unit.routines.filter((routine) => routine !== callee);
  for (const caller of unit.routines) {
    for (const block of caller.blocks) {
      unit.spend((1 + block.instructions.length) / 8);
      const position = block.instructions.findIndex((other) => other.kind === "call" && other.callee === callee);
      if (position < 0) continue;
      const rest = splitBlock(caller, block, position);
      const { origin } = rest.instructions.shift() ?? block.exit;
      const body = cloneBlocks(callee.blocks);
      for (const copy of body) if (copy.exit.kind === "return") copy.exit = jump(rest, copy.exit.origin);
      for (const copy of callee.charge === "caller" ? body : []) chargeTo(origin, copy);
      unit.spend(operationsIn(body).length + caller.blocks.length / 16);
      block.exit = jump(body[0] as Block, origin);
      for (const copy of body) caller.blocks.push(copy);
    }
  }
}

/** Copies take the place of each routine that is shorter than its calls. */
export function inlineSmallRoutines(unit: Unit): void {
  for (;;) {
    const sure = estimateGains(unit).find(({ routine, gain }) => gain >= 0 && !isRecursive(routine, unit));
    if (!sure) return;
    inline(unit, sure.routine);
  }
}

/** A longer routine may still shrink once its arguments are known. Only building it tells. */
export function inlineDoubtfulCalls(unit: Unit, { choices }: Aids): void {
  const chosen = estimateGains(unit).find(
    ({ routine, gain }) =>
      !isRecursive(routine, unit) &&
      choices.decide(question(`inline ${routine.name}`, routine), gain >= 0, (POSSIBLE_LOSS + gain) / 2),
  );
  if (chosen) inline(unit, chosen.routine);
}

/** A function that is called from one place costs nothing. */
export function inlineSingleCalls(unit: Unit): void {
  for (const [callee, count] of countCalls(unit)) {
    if (count === 1 && !calleesIn(callee.blocks).includes(callee)) inline(unit, callee);
  }
}
