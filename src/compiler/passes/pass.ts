import type { Choices } from "../choices.ts";
import type { ValueRanges } from "../facts/value-ranges.ts";
import type { Unit } from "../ir/unit.ts";

export interface Aids {
  readonly choices: Choices;
  /** Worked out when first asked for, so ask before changing anything. */
  readonly ranges: ValueRanges;
}

/** A rewrite of the whole program. It finds the blocks tidy, and need not leave them so. */
export type Pass = (unit: Unit, aids: Aids) => void;
