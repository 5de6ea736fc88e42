/**
 * LRUN empties the GOSUB stack, so a subroutine that may change part, and each of its callers, is *far*: it is reached
 * by a jump, and finds its way back in a *link*, a spare variable that holds a line number.
 */
import type { Destination, Expression } from "../basic/syntax.ts";
import type { FlowNode } from "../layout/flow.ts";
import { type Spares, spareHomes } from "./options.ts";
import type { Routine, Shape } from "./shape.ts";
import { assignment, command, inTurn, message, operation, plus } from "./statements.ts";

/** A recursion that cannot go this deep is not worth building. */
const LEAST_STACK = 2;

/** The routines, and all that lead to them, but for the main program. */
export function withCallers({ routines }: Shape, chosen: readonly Routine[]): Set<Routine> {
  return new Set(
    routines.slice(1).filter((routine) => chosen.some((far) => far === routine || routine.reach.has(far))),
  );
}

export interface Links {
  /** How deep a far routine can recurse. */
  readonly depth: number;
  readonly cells: number;
  /** What must be 0 when the program starts. */
  readonly pointer: Destination | undefined;
  call(callee: Routine, link: Expression, entry: FlowNode, origin: number): FlowNode;
  /** `leave` is given the link. */
  return(routine: Routine, leave: (link: Expression) => FlowNode, origin: number): FlowNode;
}

/** Far routines that are never open at once share a link. Recursive ones stack theirs. Undefined if spares run out. */
export function linksFor(far: ReadonlySet<Routine>, spares: Spares): Links | undefined {
  const isRecursive = (routine: Routine): boolean => routine.reach.has(routine);
  const homes = spareHomes(spares);
  const levels = new Map<Routine, number>();
  for (const routine of [...far].filter((each) => !isRecursive(each)).sort((a, b) => a.reach.size - b.reach.size)) {
    levels.set(routine, 1 + Math.max(-1, ...[...routine.reach].map((callee) => levels.get(callee) ?? -1)));
  }
  const plain = 1 + Math.max(-1, ...levels.values());
  const pointer = levels.size < far.size ? homes[plain] : undefined;
  const taken = Math.max(0, plain + 1 - spares.letters.length);
  const depth = levels.size < far.size ? spares.cells - taken : Infinity;
  if (plain > homes.length || depth < LEAST_STACK) return undefined;

  const homeOf = (routine: Routine): Destination =>
    pointer && isRecursive(routine)
      ? { kind: "element", index: plus(pointer, spares.firstCell + taken) }
      : (homes[levels.get(routine) as number] as Destination);
  return {
    depth,
    cells: pointer ? spares.cells : Math.max(0, plain - spares.letters.length),
    pointer,
    call(callee, link, entry, origin) {
      const set = assignment(homeOf(callee), link);
      if (!pointer || !isRecursive(callee)) return inTurn(origin, [set], entry);
      return {
        kind: "branch",
        condition: operation(pointer, "<", depth),
        opposite: operation(pointer, "=", depth),
        whenTrue: inTurn(origin, [set, assignment(pointer, plus(pointer, 1))], entry),
        whenFalse: inTurn(origin, [message("Stack overflow"), command("END")]),
        origin,
      };
    },
    return(routine, leave, origin) {
      const pops = pointer && isRecursive(routine) ? [assignment(pointer, plus(pointer, -1))] : [];
      return inTurn(origin, pops, leave(homeOf(routine)));
    },
  };
}
