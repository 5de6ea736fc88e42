import type { Variable } from "../../algebra/expression.ts";
import { VARIABLE_NAMES } from "../../firmware/memory.ts";
import { type Group, groupByCopies, join } from "../facts/clashes.ts";
import type { Unit } from "../ir/unit.ts";

/** Variables that share one letter or cell. */
export interface Home {
  readonly variables: readonly Variable[];
  /** Undefined for those that did not get one of the 26. */
  readonly letter: string | undefined;
}

/** Last come the letters that fuse most with what follows: FOR, UP, LC, IF. */
export const LETTERS_BY_SAFETY = "XYZJKQWVHGBCDEMPRTSONAILUF";
const FUSES_OFTEN = "LUF";

/** Shares letters between variables that are never live at once. A copy's two sides share one if they can. */
export function allocate(unit: Unit): Home[] {
  // Machine code can reach only letters.
  const isShared = ({ members }: Group): number => Number((members & unit.shared) !== 0n);
  const byUse = (a: Group, b: Group): number => isShared(b) - isShared(a) || b.mentions - a.mentions;
  const groups: Group[] = [];
  for (const group of groupByCopies(unit).sort(byUse)) {
    if (!groups.some((home) => join(home, group))) groups.push(group);
  }
  return nameGroups(groups.sort(byUse), unit);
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
