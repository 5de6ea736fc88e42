/**
 * The one table of what each word takes and does. The emulator judges those who ask it, and so does not. PRINT, INPUT,
 * LET, IF and FOR have syntax of their own, and are not here.
 */

import type { Firmware } from "../firmware/firmware.ts";
import type { Trait } from "../firmware/traits.ts";
import { PANCAKE_WORDS } from "../firmware/words.ts";

export interface Signature {
  readonly least: number;
  readonly most: number;
  /** Argument counts that only some releases accept. */
  readonly needs?: Readonly<Record<number, Trait>>;
  readonly never?: number;
}

/** A part of what the board keeps. */
export type State =
  /** The characters on it. */
  | "screen"
  /** Its place, and the screen's size. */
  | "cursor"
  /** A to Z and the array. */
  | "variables"
  /** The program's own text and line numbers. */
  | "listing"
  /** Whatever else has an address: the glyphs, the buffers, and the spare part of the program area. */
  | "memory"
  /** The keyboard's layout, the slot last used, and whether replies are shown. */
  | "settings"
  | "random"
  /** Keys, pins, time, sound, the serial port and the slots. These change by themselves, and others see them. */
  | "outside";

/** Where the board goes after a command, if not simply on. */
export type Control =
  /** To a line: the one named, the present one (CONT) or the first (RUN). */
  | "jumps"
  | "calls"
  | "returns"
  /** Back to its FOR, or on. */
  | "loops"
  /** To the prompt, from which CONT starts the line again. */
  | "pauses"
  /** To the prompt, for good. */
  | "ends"
  /** To a program in a slot, or to power-on. SLEEP is one, since waking restarts the board. */
  | "leaves";

export interface Range {
  readonly min: number;
  readonly max: number;
}

/** An argument that is an address. */
export interface AddressUse {
  readonly argument: number;
  /** `rest` is a byte for each later argument, and `text` runs to a quote or a NUL. Absent: not known. */
  readonly length?: "byte" | "rest" | "text" | { readonly argument: number };
  readonly writes?: boolean;
}

export interface Word extends Signature {
  readonly reads: readonly State[];
  readonly writes: readonly State[];
  readonly addresses?: readonly AddressUse[];
  readonly control?: Control;
  /** On releases without this trait, it ends the program. */
  readonly endsWithout?: Trait;
  /** A function's least and greatest value, before any wrapping, perhaps from those of its first argument. */
  readonly gives?: Range | ((first: Range | undefined) => Range | undefined);
}

type Row = readonly [words: string, Signature, Partial<Omit<Word, keyof Signature>>?];

const takes = (least: number, most = least, needs?: Signature["needs"]): Signature => ({ least, most, needs });
const between = (min: number, max: number): Range => ({ min, max });

function table(...rows: readonly Row[]): ReadonlyMap<string, Word> {
  return new Map(
    rows.flatMap(([words, signature, facts]) =>
      words.split(" ").map((word) => [word, { reads: [], writes: [], ...signature, ...facts }] as const),
    ),
  );
}

const BIT = between(0, 1);
const BYTE = between(0, 255);
const NATURAL = between(0, 32767);

const ADDRESSABLE: readonly State[] = ["screen", "variables", "listing", "memory"];
const EVERYTHING: readonly State[] = [...ADDRESSABLE, "cursor", "settings", "random", "outside"];
/** What is printed also goes out on the serial port. */
const OUTPUT: readonly State[] = ["screen", "cursor", "outside"];

const SENSES = { reads: ["outside"] } as const;
const DRIVES = { writes: ["outside"] } as const;
const PRINTS = { reads: OUTPUT, writes: OUTPUT } as const;
const DOES_ANYTHING = { reads: EVERYTHING, writes: EVERYTHING } as const;
const READS_TEXT = { reads: ADDRESSABLE, addresses: [{ argument: 0, length: "text" }] } as const;
const ONE_CELL = { least: 0, most: 2, never: 1 };
/** Which of an I2C word's arguments are addresses depends on how many there are. */
const i2cBlocks = (writes: boolean): AddressUse[] => [1, 2, 3].map((argument) => ({ argument, writes }));

/** Spellings of one word. The syntax tree holds the name on the right. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["&&", "AND"],
  ["||", "OR"],
  ["MOD", "%"],
  ["==", "="],
  ["!=", "<>"],
  ["><", "<>"],
  ["NOT", "!"],
  ["VPEEK(", "SCR("],
  ["GSB", "GOSUB"],
  ["RTN", "RETURN"],
  ["PRINT", "?"],
  ["LOCATE", "LC"],
  ["CLEAR", "CLV"],
  ["REM", "'"],
]);

export const FUNCTIONS = table(
  ["LEFT", takes(0), { gives: between(28, 28) }],
  ["RIGHT", takes(0), { gives: between(29, 29) }],
  ["UP", takes(0), { gives: between(30, 30) }],
  ["DOWN", takes(0), { gives: between(31, 31) }],
  ["SPACE", takes(0), { gives: between(32, 32) }],
  ["ABS(", takes(1), { gives: (n) => n && between(Math.max(0, n.min, -n.max), Math.max(-n.min, n.max)) }],
  ["SIN( COS(", takes(1), { gives: between(-256, 256) }],
  ["RND(", takes(1), { reads: ["random"], writes: ["random"], gives: (n) => n && between(0, Math.max(0, n.max - 1)) }],

  ["PEEK( ASC(", takes(1), { reads: ADDRESSABLE, addresses: [{ argument: 0, length: "byte" }], gives: BYTE }],
  ["LEN(", takes(1), { ...READS_TEXT, gives: NATURAL }],
  ["SCR(", ONE_CELL, { reads: ["screen", "cursor"], gives: BYTE }],
  ["POINT(", ONE_CELL, { reads: ["screen", "cursor"], gives: (x) => (x ? BIT : BYTE) }],
  ["POS(", takes(0, 1), { reads: ["cursor"] }],
  ["LINE()", takes(0), { reads: ["listing"], gives: NATURAL }],
  ["FREE()", takes(0), { reads: ["listing"], gives: NATURAL }],
  ["FILE() LANG()", takes(0), { reads: ["settings"] }],
  ["VER(", takes(0, 1, { 1: "verArgument" }), { reads: ["settings"] }],

  ["INKEY(", takes(0), { ...SENSES, writes: ["outside", "memory"], gives: between(0, 256) }],
  ["BTN(", takes(0, 1), { ...SENSES, gives: (key) => (key && key.min < 0 ? BYTE : BIT) }],
  ["IN(", takes(0, 1), { ...SENSES, gives: (pin) => (pin && pin.min > 0 ? BIT : NATURAL) }],
  ["ANA(", takes(0, 1), { ...SENSES, gives: between(0, 1023) }],
  ["SOUND(", takes(0), { ...SENSES, gives: BIT }],
  ["TICK(", takes(0, 1, { 1: "tickArgument" }), { ...SENSES, gives: NATURAL }],
  ["IOT.IN()", takes(0), { ...SENSES, ...DRIVES }],
  [
    "I2CR(",
    takes(3, 5, { 3: "shortI2c", 4: "shortI2c" }),
    { reads: [...ADDRESSABLE, "outside"], writes: [...ADDRESSABLE, "outside"], addresses: i2cBlocks(true) },
  ],
  [
    "I2CW(",
    takes(2, 5, { 2: "shortI2c", 3: "shortI2c", 4: "shortI2c" }),
    { reads: [...ADDRESSABLE, "outside"], writes: ["memory", "outside"], addresses: i2cBlocks(false) },
  ],
  [
    "USR(",
    takes(1, 2, { 1: "usrOneArgument" }),
    { ...DOES_ANYTHING, addresses: [{ argument: 0 }, { argument: 1, writes: true }] },
  ],
);

/** What may stand only as a whole item of PRINT. The printing itself is PRINT's doing. */
export const FORMATS = table(
  ["CHR$(", takes(1, Infinity)],
  ["DEC$( HEX$( BIN$(", takes(1, 2)],
  ["STR$(", takes(1, 2), READS_TEXT],
);

export const COMMANDS = table(
  ["GOTO", takes(1), { control: "jumps" }],
  ["CONT", takes(0), { control: "jumps" }],
  ["RUN", takes(0), { control: "jumps", writes: ["outside", "memory"] }],
  ["GOSUB", takes(1), { control: "calls" }],
  ["RETURN", takes(0), { control: "returns" }],
  // NEXT also evaluates its FOR's expressions again.
  ["NEXT", takes(0), { control: "loops", reads: ["variables"], writes: ["variables"] }],
  ["STOP", takes(0), { control: "pauses", ...DOES_ANYTHING }],
  ["END", takes(0), { control: "ends" }],
  ["NEW", takes(0), { control: "ends", writes: ["listing", "memory"] }],
  ["LOAD", takes(0, 1), { control: "ends", ...DOES_ANYTHING }],
  ["LRUN", takes(0, 2), { control: "leaves", ...DOES_ANYTHING }],
  ["RESET SLEEP", takes(0), { control: "leaves", writes: EVERYTHING }],
  ["OK", takes(0, 1, { 1: "okModes" }), { endsWithout: "okModes", writes: ["settings"] }],

  ["CLS", takes(0), { writes: OUTPUT }],
  ["LC", takes(1, 3, { 1: "locateByIndex", 3: "locateCursor" }), { reads: ["cursor"], writes: ["cursor", "outside"] }],
  ["SCROLL", takes(1), { reads: ["screen", "cursor"], writes: ["screen", "outside"] }],
  ["DRAW", takes(2, 5), { reads: ["screen", "cursor"], writes: ["screen"] }],
  ["VIDEO", takes(1, 2, { 2: "videoClockDivider" }), PRINTS],
  ["SWITCH", takes(0, 2, { 2: "switchContrast" }), PRINTS],
  ["HELP", takes(0), PRINTS],

  ["CLV", takes(0), { writes: ["variables"] }],
  ["CLP", takes(0), { writes: ["memory"] }],
  ["SRND", takes(1), { writes: ["random"] }],
  ["POKE", takes(2, Infinity), { writes: ADDRESSABLE, addresses: [{ argument: 0, length: "rest", writes: true }] }],
  [
    "COPY",
    takes(3),
    {
      reads: ADDRESSABLE,
      writes: ADDRESSABLE,
      addresses: [
        { argument: 0, length: { argument: 2 }, writes: true },
        { argument: 1, length: { argument: 2 } },
      ],
    },
  ],

  ["LIST", takes(0, 2), { ...PRINTS, reads: [...OUTPUT, "listing"] }],
  ["RENUM", takes(0, 2, { 2: "renumStep" }), { reads: ["listing"], writes: ["listing"] }],
  ["SAVE", takes(0, 1), { reads: [...OUTPUT, "listing", "memory", "settings"], writes: [...OUTPUT, "settings"] }],
  ["FILES", takes(0, 2, { 2: "filesRange" }), PRINTS],

  ["CLT CLO", takes(0), DRIVES],
  ["CLK", takes(0), { writes: ["outside", "memory"] }],
  ["KBD", takes(1), { writes: ["settings"] }],
  ["LED TEMPO", takes(1), DRIVES],
  ["OUT UART", takes(1, 2), DRIVES],
  ["PWM", takes(2, 3), DRIVES],
  ["DAC", takes(2), DRIVES],
  ["BEEP", takes(0, 2), DRIVES],
  // The tune is read as it plays, long after the statement.
  ["PLAY", takes(0, 1), { ...READS_TEXT, ...DRIVES }],
  ["WAIT", takes(1, 2, { 2: "waitOptions" }), { ...SENSES, writes: ["outside", "memory"] }],
  ["BPS", takes(1, 2, { 2: "i2cSpeed" }), DRIVES],
  [PANCAKE_WORDS.join(" "), takes(0, 8), DRIVES],
  ["WS.LED", takes(1, 2), { reads: ["variables"], ...DRIVES }],
  [
    "IOT.OUT",
    takes(1, 3, { 2: "iotOutBlock", 3: "iotOutBlock" }),
    { reads: ADDRESSABLE, ...DRIVES, addresses: [{ argument: 0, length: { argument: 1 } }] },
  ],
);

const WORDS: ReadonlyMap<string, Word> = new Map([...FUNCTIONS, ...FORMATS, ...COMMANDS]);

/** `name` is spelled as in the syntax tree: "RND(", "FREE()", "LC". */
export function wordNamed(name: string): Word {
  const word = WORDS.get(name);
  if (!word) throw new Error(`BASIC has no word ${name}`);
  return word;
}

/** Without a firmware, what holds on the newest. */
export function controlOf(name: string, firmware?: Firmware): Control | undefined {
  const { control, endsWithout } = COMMANDS.get(name) ?? {};
  return endsWithout && firmware && !firmware.has(endsWithout) ? "ends" : control;
}

/** Whether the program is over after this command. STOP is not an ending, since CONT goes on from it. */
export function endsRun(name: string, firmware?: Firmware): boolean {
  const control = controlOf(name, firmware);
  return control === "ends" || control === "leaves";
}

/** Whether a function must be called exactly when and as often as the program says. */
export function acts({ reads, writes }: Word): boolean {
  return writes.length > 0 || reads.includes("outside");
}

/** What a function gives, if that is narrower than any number. `first` is asked only by those that depend on it. */
export function rangeGiven({ gives }: Word, first: () => Range | undefined): Range | undefined {
  return typeof gives === "function" ? gives(first()) : gives;
}

/** These see that an argument is missing only at a colon or the end of the line, and take ELSE for one. */
export const BLIND_TO_ELSE: ReadonlySet<string> = new Set(["LIST", "FILES", "RENUM", "OK"]);

export function accepts(signature: Signature, count: number, firmware: Firmware): boolean {
  const trait = signature.needs?.[count];
  const inRange = count >= signature.least && count <= signature.most && count !== signature.never;
  return inRange && (trait === undefined || firmware.has(trait));
}
