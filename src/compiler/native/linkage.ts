/** Decides how values get in and out of each routine: in registers, or in the letters that BASIC gives them. */
import type { CellArray, Mask, Variable } from "../../algebra/expression.ts";
import { nativeMessages } from "../../diagnostics/catalogue/native.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { analyseEffects, combine, definedBy, type EffectsOf } from "../facts/effects.ts";
import { loopDepths } from "../facts/graph.ts";
import { ValueRanges } from "../facts/value-ranges.ts";
import type { Block, Routine } from "../ir/instruction.ts";
import { countMentions, operationsIn, type Unit } from "../ir/unit.ts";
import { PASSING } from "./machine.ts";

const MOST_ARGUMENTS = 7;

export interface Signature {
  readonly label: string;
  /** Whether BASIC calls it, by USR. */
  readonly isEntry: boolean;
  /** In r0, r1 and so on. */
  readonly given: readonly Variable[];
  readonly returned: readonly Variable[];
  /** USR has one register each way. An entry takes the rest from their letters, and leaves them there. */
  readonly loaded: readonly Variable[];
  readonly stored: readonly Variable[];
  /** What it may read before it writes it, and what it may write, through its callees too. */
  readonly reads: Mask;
  readonly writes: Mask;
}

export interface Linkage {
  readonly target: Firmware;
  readonly ranges: ValueRanges;
  readonly effectsOf: EffectsOf;
  /** The variables that are always read and written in their letters. */
  readonly inMemory: Mask;
  /** Each array's first cell. */
  readonly starts: ReadonlyMap<CellArray, number>;
  signatureOf(routine: Routine): Signature;
}

export const maskOf = (all: Iterable<{ readonly bit: Mask }>): Mask =>
  [...all].reduce((mask, { bit }) => mask | bit, 0n);

/** `parameters` has those of routines that have been inlined, too. */
export function link(
  unit: Unit,
  entries: readonly Routine[],
  {
    parameters,
    wholes,
    reported,
    starts,
  }: { parameters: Mask; wholes: Mask; reported: Mask; starts: Linkage["starts"] },
): Linkage {
  const [ranges, effectsOf] = [new ValueRanges(unit), analyseEffects(unit)];
  const variables = [...countMentions(unit).keys()].sort((a, b) => a.id - b.id);
  const among = (mask: Mask): Variable[] => variables.filter(({ bit }) => bit & mask);
  const flows = unit.routines.slice(1).map((routine) => {
    const { reads, writes } = combine(operationsIn(routine.blocks).map(effectsOf));
    const returning = routine.blocks.find(({ exit }) => exit.kind === "return");
    const into = ranges.liveness.into(routine.blocks[0] as Block) & (reads | writes);
    const out = returning ? ranges.liveness.outOf(returning) & writes : 0n;
    return { routine, into, out, writes, isEntry: entries.includes(routine) };
  });

  let inMemory = reported;
  const lasting = maskOf(variables.filter(({ name, bit }) => name !== "" && !(bit & parameters)));
  for (const { routine, into, out, isEntry } of flows) {
    // What an entry changes in a loop is worth a register for as long as it runs.
    const busy = isEntry ? operationsIn(loopDepths(routine).keys()).reduce((mask, it) => mask | definedBy(it), 0n) : 0n;
    inMemory |= (into | out) & lasting & ~busy;
  }
  for (const { into, out } of flows.filter(({ isEntry }) => !isEntry))
    for (const [mask, room] of [
      [into, MOST_ARGUMENTS],
      [out, PASSING.length],
    ] as const)
      inMemory |= maskOf([...among(mask & wholes), ...among(mask & ~wholes & ~inMemory)].slice(room));
  // A letter holds 16 bits.
  if (inMemory & wholes) throw programFailure(nativeMessages["native-too-many-shared"](), entries[0]?.place);

  const signatures = new Map(
    flows.map(({ routine, into, out, writes, isEntry }, at): [Routine, Signature] => {
      const room = isEntry ? 1 : Infinity;
      const [ins, outs] = [into, out].map((mask) =>
        among(mask & ~inMemory).sort((a, b) => Number((a.bit & lasting) !== 0n) - Number((b.bit & lasting) !== 0n)),
      ) as [Variable[], Variable[]];
      const [given, loaded, returned, stored] = [
        ins.slice(0, room),
        ins.slice(room),
        outs.slice(0, room),
        outs.slice(room),
      ];
      const label = `${routine.name.replace(/\W/g, "")}_${at}`;
      return [routine, { label, isEntry, given, loaded, returned, stored, reads: into, writes }];
    }),
  );
  const signatureOf = (routine: Routine): Signature => signatures.get(routine) as Signature;
  return { target: unit.target, ranges, effectsOf, inMemory, starts, signatureOf };
}
