import type { PlatformId } from "./platforms.ts";

/** The releases that have a word or a trait. A series such as "1.2" means its oldest release. */
export interface Availability {
  readonly since?: string;
  /** The first release without it. */
  readonly until?: string;
  /** Earlier releases are only guessed to have it. */
  readonly confirmed?: string;
  /** Platforms that have it or lack it, whatever their version. */
  readonly on?: Readonly<Partial<Record<PlatformId, boolean>>>;
}

/** Every way in which releases differ, other than their words and limits. */
export const TRAITS = {
  // Reading a line
  spacesEndWords: { since: "1.1", until: "1.3" },
  spaceRuleKnown: { since: "1.1" },
  hexBeforeElse: { since: "1.3" },
  hexBeforeAnd: { since: "1.4" },
  spaceEndsLabel: { since: "1.2.2" },
  /** A false IF that meets another IF or a comment drops the line. Before, it is guessed to seek the first ELSE. */
  secondIfDropsLine: { since: "1.2" },
  lineLengthKnown: { since: "1.2" },

  // Values
  unsignedShift: { since: "1.1" },
  /** RISC-V shifts by the low five bits of the count. ARM takes the low eight. */
  shiftCountWraps: { since: "1.5", until: "1.6" },
  /** A string is a value, its address, and ASC reads any address as PEEK does. */
  stringValues: { since: "1.2" },
  inkeyNulIs256: { since: "1.2" },
  verArgument: { since: "1.4" },
  tickArgument: { since: "1.4" },
  buttonMask: { since: "1.4" },
  buttonX: { since: "1.4" },
  usrOneArgument: { since: "1.4" },
  shortI2c: { since: "1.2.2" },

  // Machine code
  /** #700 is #190 bytes into RAM. It is #188 on 1.0.1, and #480 on 1.4. */
  usrAreaAt190: { until: "1.0.1" },
  /** r1 is the real address of #000, and r2 that of the font. */
  usrMemoryPointers: { since: "1.1" },
  /** r3 is a routine that divides. */
  usrDivision: { since: "1.2.2" },
  /** The table of the firmware's routines, at real address #C0. Nothing says that IchigoCake has it. */
  usrCallTable: { since: "1.4", until: "1.5", on: { cake: false } },
  /** An address outside RAM is an `Illegal argument`. */
  usrAddressChecked: { since: "1.4", until: "1.6" },
  /** An address outside RAM gives 0. */
  usrOutsideIsZero: { since: "1.6" },

  // Statements
  /** IN 6-11, OUT 7-11, `OUT n,-1` and ANA 5-9. The button moves from IN 5 to IN 9. */
  extraPins: { since: "1.1" },
  pullUpInput: { since: "1.2.2" },
  negativePwmPeriod: { since: "1.2.2" },
  videoClockDivider: { since: "1.1" },
  invertedVideo: { since: "1.2" },
  largeVideo: { since: "1.2.2" },
  renumStep: { since: "1.1" },
  renumRewritesJumps: { since: "1.3" },
  filesRange: { since: "1.1" },
  /** `FILES 0,0` lists slot 0 alone. Before, it lists them all. */
  filesSlotZero: { since: "1.3" },
  namedBaudRates: { since: "1.1" },
  i2cSpeed: { since: "1.3" },
  /** `WAIT n,0` and a negative WAIT. */
  waitOptions: { since: "1.2" },
  backwardCopy: { since: "1.2.2" },
  /** PLAY: `<` raises the octave, the first octave is 3, `#` sharpens and a tune may pass 128 characters. */
  modernTunes: { since: "1.2" },
  sixthOctave: { since: "1.4" },
  /** `LIST -n`, `LIST n,0`, `LIST n` as one line, and lines above 16384 hidden from a plain LIST. */
  listRanges: { since: "1.2.2" },
  okModes: { since: "1.3" },
  locateCursor: { since: "1.3" },
  locateByIndex: { since: "1.4" },
  iotOutBlock: { since: "1.4" },
  switchContrast: { since: "1.4" },
  autoRunLabel: { since: "1.4" },
  runClearsKeys: { since: "1.4" },
  /** A comma in PRINT gives one space. Before, it gives a tab. */
  printCommaIsSpace: { since: "1.4" },

  // The editor and the serial port
  /** Control codes 0C, 13 and 15, which also go out on the serial port. */
  screenCodes: { since: "1.1" },
  /** The screen may stay small in VIDEO 1: on IchigoJam BIG, and from 1.2.2 after SWITCH 1. */
  smallScreens: { since: "1.2" },
  verticalTab: { until: "1.2" },
  /** Glyphs 05, 06 and 07 look like F9, FA and FB. */
  lowPeopleGlyphs: { until: "1.2" },
  errorShowsLine: { since: "1.1" },
  keyBufferInMemory: { since: "1.2" },
  lineBufferInMemory: { since: "1.3" },
  uartCrToLf: { since: "1.2.2" },
  uartEcho: { since: "1.3" },
  uartExtraModes: { since: "1.4" },
  storedLineKeepsKeys: { since: "1.2.2" },
  directCommandKeepsKeys: { since: "1.3" },
  /** The editor takes one key per video frame. */
  editorPaced: { until: "1.6" },
  mixJuice: { since: "1.1.1" },

  // What the later boards do in their own way
  /** SWITCH moves the picture to a liquid-crystal module. */
  lcdOutput: { on: { r: false, p: false } },
  /** Without it, only IN1, IN2 and the button's pin have a level, and ANA gives 0 for the rest. */
  analogOnAllPins: { on: { p: false } },
  analogOutput: { on: { p: false } },
  pwmPeriod: { on: { p: false } },
  /** I2CW sends its command and its data with no STOP between them. */
  i2cWriteUnbroken: { on: { p: false } },
  /** Without it, bit 0 of `UART n,m` alone lets input in, bit 1 turns ESC off, and CR is never LF. */
  namedReceiveModes: { on: { p: false } },
  /** TICK(1) counts 261 lines a frame. Without it, 240. */
  ticksAllLines: { on: { p: false } },
  keysHeldInMemory: { on: { p: false } },
} as const satisfies Record<string, Availability>;

export type Trait = keyof typeof TRAITS;
