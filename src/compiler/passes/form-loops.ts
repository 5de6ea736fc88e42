import { type CountedLoop, findCountedLoops } from "../facts/counted-loops.ts";
import { calleesIn } from "../facts/graph.ts";
import { type Block, jump, type Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** `I=0`, `IF I<8 ... I=I+1:GOTO` becomes `FORI=0TO7 ... NEXT`, innermost loops first while the FOR stack has room. */
export function formLoops(unit: Unit, { ranges }: Aids): void {
  const chosen: CountedLoop[] = [];
  for (const loop of findCountedLoops(unit, ranges).sort((a, b) => a.occupies.size - b.occupies.size)) {
    if (deepestNesting(unit, [...chosen, loop]) <= unit.target.limits.forDepth) chosen.push(loop);
  }
  unit.forDepth = deepestNesting(unit, chosen);
  unit.loopsAreFormed = true;
  chosen.forEach(form);
}

/** No FOR is open around a recursive call, so going round a cycle of calls adds nothing. */
function deepestNesting(unit: Unit, loops: readonly CountedLoop[]): number {
  const depths = new Map<Routine, number>();
  const depthOf = (block: Block): number =>
    loops.filter(({ occupies }) => occupies.has(block)).length +
    Math.max(0, ...calleesIn([block]).map((callee) => depths.get(callee) ?? 0));
  for (let changed = true; changed; ) {
    changed = false;
    for (const routine of unit.routines.toReversed()) {
      unit.spend(routine.blocks.length * (1 + loops.length / 16));
      const depth = Math.max(...routine.blocks.map(depthOf));
      changed ||= depth !== (depths.get(routine) ?? 0);
      depths.set(routine, depth);
    }
  }
  return depths.get(unit.main) ?? 0;
}

/** The old test stays as a guard, since FOR cannot run zero times. It goes wherever it can be proved true. */
function form({ routine, head, bodyWay, latch, increment, variable, start, end, step }: CountedLoop): void {
  const { origin, successors } = head.exit;
  const [body, after] = [successors[bodyWay], successors[1 - bodyWay]] as [Block, Block];
  const loop = { variable, step, operands: [start, end], origin };
  const opening: Block = { instructions: [{ kind: "for", ...loop }], exit: jump(body, origin) };
  // NEXT leaves the counter at its last value. This puts it one step past, and goes if nothing reads it.
  const closing: Block = { instructions: [increment], exit: jump(after, origin) };
  head.exit = { ...head.exit, successors: successors.with(bodyWay, opening) };
  latch.instructions.splice(latch.instructions.lastIndexOf(increment), 1);
  latch.exit = { kind: "next", ...loop, successors: [body, closing] };
  routine.blocks.push(opening, closing);
}
