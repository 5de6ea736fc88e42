/** The one table of boards: what the hardware fixes, whichever release runs on it. */

/** The addresses that PEEK and POKE see. */
export interface MemoryMap {
  readonly writableGlyphs: number;
  /** `[0]` to `[101]`, and then A to Z. */
  readonly array: number;
  readonly screen: number;
  readonly screenEnd: number;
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

export type PlatformId = "lpc1114" | "r" | "p";

export interface Platform {
  readonly id: PlatformId;
  readonly name: string;
  /** The answer to `?VER(1)`. */
  readonly number: number;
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
  screen: 0x900,
  screenEnd: 0xc00,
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
  number: 1,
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
    number: 7,
    processor: "risc-v",
    capacity: { ...LPC1114.capacity, flashSlots: 15 },
    buildsRunOn: ["r", "p"],
  },
  p: {
    ...LPC1114,
    id: "p",
    name: "IchigoJam P",
    number: 8,
    processor: "cortex-m0+",
    capacity: { ...LPC1114.capacity, flashSlots: 100 },
    buildsRunOn: ["p"],
  },
};

/** For what names no board: an image file, or the bytes on a serial line. */
export const USUAL_PLATFORM: Platform = LPC1114;

/** What VIDEO 1 leaves small: IchigoJam BIG, and the liquid-crystal modules after SWITCH 1. Largest first. */
export const SMALL_SCREENS: readonly ScreenSize[] = [12, 8, 6].map((rows) => ({ columns: 16, rows }));
