import type { Mask, Variable } from "../../algebra/expression.ts";
import { countMentions, type Unit } from "../ir/unit.ts";
import { Liveness } from "./liveness.ts";

/** Variables that are never live at once with different values, and so can be one. */
export interface Group {
  readonly variables: Variable[];
  members: Mask;
  /** What is live where a member is set. */
  clashes: Mask;
  mentions: number;
}

/** Moves the other group's variables into the first, unless they clash. */
export function join(group: Group, other: Group): boolean {
  if (group === other || group.clashes & other.members || other.clashes & group.members) return false;
  for (const variable of other.variables) group.variables.push(variable);
  group.members |= other.members;
  group.clashes |= other.clashes;
  group.mentions += other.mentions;
  return true;
}

/** Every variable, with the two sides of a copy in one group wherever they can be. */
export function groupByCopies(unit: Unit): Group[] {
  const groupOf = new Map<Variable, Group>();
  for (const [variable, mentions] of countMentions(unit))
    groupOf.set(variable, { variables: [variable], members: variable.bit, clashes: 0n, mentions });
  for (const [to, from] of recordClashes(unit, groupOf)) {
    const [group, other] = [groupOf.get(to), groupOf.get(from)] as [Group, Group];
    if (join(group, other)) for (const variable of other.variables) groupOf.set(variable, group);
  }
  return [...new Set(groupOf.values())];
}

/** Returns the copies. */
function recordClashes(unit: Unit, groupOf: ReadonlyMap<Variable, Group>): [Variable, Variable][] {
  const liveness = new Liveness(unit);
  const copies: [Variable, Variable][] = [];
  for (const block of unit.blocks) {
    for (const [position, live] of liveness.afterEach(block).entries()) {
      const instruction = block.instructions[position];
      if (!instruction || !("variable" in instruction)) continue;
      if (instruction.kind === "native") {
        // Machine code may set one of these before it has read another.
        const busy = instruction.shares.reduce((mask, { bit }) => mask | bit, live & ~instruction.variable.bit);
        for (const variable of instruction.shares.filter((it) => instruction.sets.has(it)))
          (groupOf.get(variable) as Group).clashes |= busy & ~variable.bit;
      }
      const [value] = instruction.operands;
      const source = instruction.kind === "assign" && value?.kind === "variable" ? value.variable : undefined;
      // FOR sets its counter before it reads its end.
      const stillRead = instruction.kind === "for" ? (instruction.operands[1]?.reads ?? 0n) : 0n;
      (groupOf.get(instruction.variable) as Group).clashes |=
        (live | stillRead) & ~instruction.variable.bit & ~(source?.bit ?? 0n);
      if (source) copies.push([instruction.variable, source]);
    }
  }
  return copies;
}
