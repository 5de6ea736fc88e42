import type { Mask, Variable } from "../../algebra/expression.ts";
import { VARIABLE_NAMES } from "../../firmware/memory.ts";
import { Liveness } from "../facts/liveness.ts";
import { countMentions, type Unit } from "../ir/unit.ts";

/** Variables that share one letter or cell. */
export interface Home {
  readonly variables: readonly Variable[];
  /** Undefined for those that did not get one of the 26. */
  readonly letter: string | undefined;
}

interface Group {
  readonly variables: Variable[];
  members: Mask;
  /** What is live where a member is set. */
  clashes: Mask;
  mentions: number;
}

/** Last come the letters that fuse most with what follows: FOR, UP, LC, IF. */
export const LETTERS_BY_SAFETY = "XYZJKQWVHGBCDEMPRTSONAILUF";
const FUSES_OFTEN = "LUF";

/** Shares letters between variables that are never live at once. A copy's two sides share one if they can. */
export function allocate(unit: Unit): Home[] {
  const groupOf = new Map<Variable, Group>();
  for (const [variable, mentions] of countMentions(unit)) {
    groupOf.set(variable, { variables: [variable], members: variable.bit, clashes: 0n, mentions });
  }
  const join = (group: Group, other: Group): boolean => {
    if (group === other || group.clashes & other.members || other.clashes & group.members) return false;
    group.variables.push(...other.variables);
    group.members |= other.members;
    group.clashes |= other.clashes;
    group.mentions += other.mentions;
    for (const variable of other.variables) groupOf.set(variable, group);
    return true;
  };

  for (const [to, from] of recordClashes(unit, groupOf)) join(groupOf.get(to) as Group, groupOf.get(from) as Group);
  const byUse = (a: Group, b: Group): number => b.mentions - a.mentions;
  const groups: Group[] = [];
  for (const group of [...new Set(groupOf.values())].sort(byUse)) {
    if (!groups.some((home) => join(home, group))) groups.push(group);
  }
  return nameGroups(groups.sort(byUse), unit);
}

/** Returns the copies. */
function recordClashes(unit: Unit, groupOf: ReadonlyMap<Variable, Group>): [Variable, Variable][] {
  const liveness = new Liveness(unit);
  const copies: [Variable, Variable][] = [];
  for (const block of unit.blocks) {
    for (const [position, live] of liveness.afterEach(block).entries()) {
      const instruction = block.instructions[position];
      if (!instruction || !("variable" in instruction)) continue;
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

/** A variable keeps its initial where it can, so that the BASIC can be read beside the source. */
function nameGroups(groups: readonly Group[], unit: Unit): Home[] {
  const free = new Set(LETTERS_BY_SAFETY);
  const take = (wishes: Iterable<string>): string | undefined => [...wishes].find((letter) => free.delete(letter));
  const lettered = groups.slice(0, VARIABLE_NAMES.length);
  const initials = lettered.map(({ variables }) =>
    take(
      variables
        .map((variable) => unit.nameOf(variable).charAt(0).toUpperCase())
        .filter((letter) => !FUSES_OFTEN.includes(letter)),
    ),
  );
  return groups.map(({ variables }, index) => ({ variables, letter: initials[index] ?? take(free) }));
}
