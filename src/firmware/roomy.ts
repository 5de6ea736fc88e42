/** A board that does not exist: a real one with an annex, where a program of many kilobytes can stand. */
import type { Firmware } from "./firmware.ts";
import { firstCells } from "./platforms.ts";

/** Above all that any board maps, and low enough that an index can be added to an address in it. */
export const ANNEX = { start: 0x2000, end: 0x7c00 } as const;

/** For a debug build's variables that get no letter, and arrays that the real build never needed. */
export const DEBUG_CELLS = 400;

/**
 * The same words, traits, timing and addresses, but for the program's own. The real program area stays where it is, and
 * slots keep their size. Any `moreCells` stand in the annex too.
 */
export function roomy(firmware: Firmware, moreCells = 0): Firmware {
  const real = realOf(firmware);
  const { memory, capacity } = real.platform;
  const arrayCells = capacity.arrayCells + moreCells;
  const program = ANNEX.start + (moreCells > 0 ? 2 * (arrayCells - firstCells(memory)) : 0);
  const programBytes = ANNEX.end - program;
  return {
    ...real,
    real,
    limits: { ...real.limits, arrayCells, programBytes },
    platform: {
      ...real.platform,
      capacity: { ...capacity, arrayCells, programBytes },
      memory: { ...memory, program, programEnd: ANNEX.end, ...(moreCells > 0 && { moreCells: ANNEX.start }) },
    },
  };
}

/** The board that a roomy one stands for. Any other is its own. */
export function realOf(firmware: Firmware): Firmware {
  return firmware.real ?? firmware;
}
