/** The one table of boards: what the hardware fixes, whichever release runs on it. */

/** The addresses that PEEK and POKE see. */
export interface MemoryMap {
  readonly writableGlyphs: number;
  /** `[0]` to `[101]`. */
  readonly array: number;
  /** A to Z. */
  readonly variables: number;
  readonly screen: number;
  readonly screenEnd: number;
  /** The cells from `[102]`, up to the program. Most boards have none. */
  readonly moreCells: number;
  readonly program: number;
  readonly programEnd: number;
  readonly keysHeld: number;
  readonly keyCount: number;
  readonly keyBuffer: number;
  readonly lineBuffer: number;
  readonly i2cBuffer: number;
  readonly end: number;
}

export interface Capacity {
  readonly programBytes: number;
  readonly arrayCells: number;
  readonly flashSlots: number;
}

/** In cells. */
export interface ScreenSize {
  readonly columns: number;
  readonly rows: number;
}

export type PlatformId = "lpc1114" | "r" | "p" | "cake";

export type NumberRange = readonly [least: number, most: number];

export interface Platform {
  readonly id: PlatformId;
  readonly name: string;
  /** The answers to `?VER(1)`, the usual one first. */
  readonly numbers: readonly [number, ...number[]];
  /** The answers to `?VER()`, with those of its betas and of releases to come. */
  readonly versionNumbers: readonly NumberRange[];
  readonly processor: "cortex-m0" | "cortex-m0+" | "risc-v";
  readonly capacity: Capacity;
  /** At power-on. */
  readonly screen: ScreenSize;
  readonly memory: MemoryMap;
  /** The platforms, itself among them, on which a build for this one must run. */
  readonly buildsRunOn: readonly PlatformId[];
}

const STANDARD_MEMORY: MemoryMap = {
  writableGlyphs: 0x700,
  array: 0x800,
  variables: 0x8cc,
  screen: 0x900,
  screenEnd: 0xc00,
  moreCells: 0xc00,
  program: 0xc00,
  programEnd: 0x1000,
  keysHeld: 0x1002,
  keyCount: 0x1003,
  keyBuffer: 0x1004,
  lineBuffer: 0x1082,
  i2cBuffer: 0x114a,
  end: 0x1180,
};

const LPC1114: Platform = {
  id: "lpc1114",
  name: "IchigoJam",
  // 5 is set aside for IchigoDake.
  numbers: [1, 5],
  versionNumbers: [
    [10017, 14101],
    [14106, 14999],
  ],
  processor: "cortex-m0",
  capacity: { programBytes: 1024, arrayCells: 102, flashSlots: 4 },
  screen: { columns: 32, rows: 24 },
  memory: STANDARD_MEMORY,
  buildsRunOn: ["lpc1114", "r", "p"],
};

export const PLATFORMS: Readonly<Record<PlatformId, Platform>> = {
  lpc1114: LPC1114,
  r: {
    ...LPC1114,
    id: "r",
    name: "IchigoJam R",
    numbers: [7],
    versionNumbers: [[15001, 15999]],
    processor: "risc-v",
    capacity: { ...LPC1114.capacity, flashSlots: 15 },
    buildsRunOn: ["r", "p"],
  },
  p: {
    ...LPC1114,
    id: "p",
    name: "IchigoJam P",
    numbers: [8],
    versionNumbers: [[16000, 16999]],
    processor: "cortex-m0+",
    capacity: { ...LPC1114.capacity, flashSlots: 100 },
    buildsRunOn: ["p"],
  },
  cake: {
    ...LPC1114,
    id: "cake",
    name: "IchigoCake",
    numbers: [6],
    versionNumbers: [
      [13207, 13207],
      [14102, 14999],
    ],
    capacity: { programBytes: 4096, arrayCells: 358, flashSlots: 6 },
    memory: {
      ...STANDARD_MEMORY,
      program: 0xe00,
      programEnd: 0x1e00,
      keysHeld: 0x1e02,
      keyCount: 0x1e03,
      keyBuffer: 0x1e04,
      lineBuffer: 0x1e82,
      i2cBuffer: 0x1f4a,
      end: 0x1f80,
    },
    buildsRunOn: ["cake"],
  },
};

/** For what names no board: an image file, or the bytes on a serial line. */
export const USUAL_PLATFORM: Platform = LPC1114;

/** How many cells stand in one run from `[0]`. */
export function firstCells({ array, variables }: MemoryMap): number {
  return (variables - array) / 2;
}

export function cellAddress(cell: number, memory: MemoryMap): number {
  const beyond = cell - firstCells(memory);
  return beyond < 0 ? memory.array + 2 * cell : memory.moreCells + 2 * beyond;
}

/** What VIDEO 1 leaves small: IchigoJam BIG, and the liquid-crystal modules after SWITCH 1. Largest first. */
export const SMALL_SCREENS: readonly ScreenSize[] = [12, 8, 6].map((rows) => ({ columns: 16, rows }));
