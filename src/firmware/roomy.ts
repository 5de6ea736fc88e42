/** A board that does not exist: a real one with an annex, where a program of many kilobytes can stand. */
import type { Firmware, Limits } from "./firmware.ts";
import { firstCells } from "./platforms.ts";

/** Above all that any board maps, and low enough that an index can be added to an address in it. */
export const ANNEX = { start: 0x2000, end: 0x7c00 } as const;

/** What a build needs more of when it keeps every variable and function. */
export type Allowance = Partial<Pick<Limits, "arrayCells" | "gosubDepth" | "forDepth">>;

/**
 * The same words, traits, timing and addresses, but for the program's own. The real program area stays where it is, and
 * slots keep their size. Cells that the allowance adds stand in the annex too.
 */
export function roomy(firmware: Firmware, allowance: Allowance = {}): Firmware {
  const real = realOf(firmware);
  const { memory, capacity } = real.platform;
  const { arrayCells = capacity.arrayCells } = allowance;
  const hasMoreCells = arrayCells > capacity.arrayCells;
  const program = ANNEX.start + (hasMoreCells ? 2 * (arrayCells - firstCells(memory)) : 0);
  const programBytes = ANNEX.end - program;
  return {
    ...real,
    real,
    limits: { ...real.limits, ...allowance, programBytes },
    platform: {
      ...real.platform,
      capacity: { ...capacity, arrayCells, programBytes },
      memory: { ...memory, program, programEnd: ANNEX.end, ...(hasMoreCells && { moreCells: ANNEX.start }) },
    },
  };
}

/** The board that a roomy one stands for. Any other is its own. */
export function realOf(firmware: Firmware): Firmware {
  return firmware.real ?? firmware;
}
