/** The one table of firmware versions. docs/firmware.md says which entries are known and which are guessed. */

import type { PlatformId } from "./platforms.ts";

export type Series = "1.0" | "1.1" | "1.2" | "1.3" | "1.4" | "1.5" | "1.6" | "cake";

export interface InterpreterLimits {
  readonly gosubDepth: number;
  readonly forDepth: number;
  /** Characters in a line as LIST shows it: the number, a space and the text. */
  readonly lineLength: number;
  /** Nesting of `( )`, `[ ]` and function calls that is safe on the interpreter's small C stack. */
  readonly bracketDepth: number;
  readonly receiveBuffer: number;
  /** Milliseconds for one pass of `FOR..:A=A+1:NEXT`. */
  readonly loopPassMs: number;
}

interface SeriesEntry {
  readonly platform: PlatformId;
  /** Each release with its answer to `?VER()`, oldest first. The version in its name decides its words and traits. */
  readonly releases: Readonly<Record<string, number>>;
}

export const FIRST_LIMITS: InterpreterLimits = {
  gosubDepth: 10,
  forDepth: 4,
  lineLength: 128,
  bracketDepth: 2,
  receiveBuffer: 8,
  loopPassMs: 3.6,
};

/** What changed in each version of the interpreter, oldest first. */
export const LIMIT_CHANGES: Readonly<Record<string, Partial<InterpreterLimits>>> = {
  "1.1": { receiveBuffer: 28 },
  "1.2": { gosubDepth: 30, forDepth: 6, lineLength: 199, receiveBuffer: 126, loopPassMs: 2.1 },
  "1.3": { lineLength: 200, loopPassMs: 3.0 },
  "1.4": { bracketDepth: 3 },
  "1.5": { loopPassMs: 0.375 },
};

export const SERIES_TABLE: Readonly<Record<Series, SeriesEntry>> = {
  "1.0": { platform: "lpc1114", releases: { "1.0.0": 10017, "1.0.1": 10101 } },
  "1.1": { platform: "lpc1114", releases: { "1.1.0": 11018, "1.1.1": 11019 } },
  "1.2": { platform: "lpc1114", releases: { "1.2.0": 12025, "1.2.1": 12027, "1.2.2": 12247, "1.2.3": 12348 } },
  "1.3": { platform: "lpc1114", releases: { "1.3.0": 13005, "1.3.1": 13106 } },
  "1.4": { platform: "lpc1114", releases: { "1.4.0": 14013, "1.4.1": 14114, "1.4.2": 14216, "1.4.3": 14323 } },
  "1.5": { platform: "r", releases: { "1.5.0": 15011 } },
  "1.6": { platform: "p", releases: { "1.6.0": 16000, "1.6.1": 16100 } },
  cake: { platform: "cake", releases: { "cake-1.3.2": 13207, "cake-1.4.0": 14105 } },
};
