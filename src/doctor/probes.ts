/** What the doctor asks. A probe is plain data, so a report can carry it and be played again on a later emulator. */
import { listedLine, type Program } from "../basic/program.ts";
import type { checkNames, consequences } from "../diagnostics/catalogue/doctor.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { cellAddress, firstCells } from "../firmware/platforms.ts";
import { canDeliverInBulk } from "../serial/bulk-route.ts";

export type Step =
  /** A line to store, or a command whose reply is part of the answer. */
  | BoardText
  /** A command whose reply is thrown away, since it may show the owner's work. */
  | { readonly unheard: BoardText }
  /** A command that must print 1, or the probe is left out. */
  | { readonly requires: BoardText }
  /** Keys sent all at once, after the first line of the reply to `during` if there is one. */
  | { readonly burst: BoardText; readonly during?: BoardText }
  /** Lines sent by the bulk route, and listed. */
  | { readonly bulk: readonly BoardText[] };

export interface Probe {
  readonly id: keyof typeof checkNames;
  /** What rests on the answer. */
  readonly affects: keyof typeof consequences;
  readonly steps: readonly Step[];
  /** The answer is a count of frames, which need only be near. */
  readonly isTimed?: boolean;
  /** An error's own words count. Otherwise all errors are alike. */
  readonly readsErrors?: boolean;
  /** Only so many lines of the answer must agree. The rest is what nobody knows yet. */
  readonly linesThatCount?: number;
}

export interface Patient {
  readonly firmware: Firmware;
  /** If not, nothing may be written or run by its address. */
  readonly memoryIsMapped: boolean;
}

/** Each prints only digits and capitals, since small letters are taken for an error. */
export const SAMPLES = {
  "compiled-sort": `const a = [31, -4, 15, 9, -26, 5];
    for (let i = 1; i < a.length; i++)
      for (let j = i; j > 0 && a[j - 1] > a[j]; j--) { const t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; }
    for (const x of a) print(x);`,
  "compiled-recursion": `function fib(n: number): number { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    for (let n = 4; n < 8; n++) print(fib(n));`,
  "compiled-tables": `const days = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    const names = ["SUN", "MON", "TUES", "WEDNES", "THURS", "FRI", "SATUR"];
    let day = 0;
    for (const length of days) { day = (day + length) % 7; print(names[day], (length * -9) >> 2); }`,
} as const;

const numbered = (length: number): BoardText => "1 ?7:'".padEnd(length, "X");
/** The emulator's guess at the longest line where that is not known. */
const GUESSED_LINE_LENGTH = 199;
const TIMED_LOOP_MS = 1500;
/** A line that the saved program is seen not to have, so that LRUN loads it and runs none of it. */
const ABSENT_LINE = 32749;
const BULK_LINES = Array.from({ length: 8 }, (_, at) => `${at + 1} '${`${at}\xb1\xff`.repeat(10 + at)}`);
const THUMB = { addOne: 0x3001, loadByte: 0x5c08, return: 0x4770 };
const DEEPEST_TRIED = 9;

const probe = (id: Probe["id"], affects: Probe["affects"], ...steps: Step[]): Probe => ({ id, affects, steps });

function ofTheLanguage(firmware: Firmware): (Probe | false)[] {
  const { limits, platform } = firmware;
  const { memory } = platform;
  const last = limits.arrayCells - 1;
  const seam = firstCells(memory) - Number(last < firstCells(memory));
  const tooLong = firmware.has("lineLengthKnown") ? limits.lineLength + 1 : GUESSED_LINE_LENGTH;
  const passes = Math.round(TIMED_LOOP_MS / limits.loopPassMs);
  return [
    probe("program-size", "programs", "?FREE()", "1 END", "?FREE()"),
    probe("array-size", "programs", `[${last}]=5:?[${last}]`, `[${last + 1}]=5`),
    probe("array-fill", "programs", `LET[${seam - 1}],3,4:?[${seam}]`, `[${last}]=5:Z=6:CLV:?[${last}]+Z`),
    probe(
      "memory-map",
      "programs",
      "1 'AB",
      `?PEEK(${memory.program + 4})`,
      `A=77:[${last}]=88:?PEEK(${memory.variables}):?PEEK(${cellAddress(last, memory)})`,
      { unheard: `CLS:?"Q":A=PEEK(${memory.screen})` },
      "?A",
    ),
    probe("line-length", "programs", numbered(limits.lineLength), "RUN", "?FREE()"),
    probe("longer-line", "lint", numbered(tooLong), "?FREE()"),
    probe("gosub-depth", "programs", "1 A=0", "2 GOSUB3", "3 A=A+1:GOSUB3", "RUN", "?A"),
    probe("for-depth", "programs", "1 A=0", "2 FORI=0TO1:A=A+1:GOTO2", "RUN", "?A"),
    probe("for-rules", "programs", "N=5:FORI=1TON:N=2:NEXT:?I", "FORI=1TO0:NEXT"),
    probe("if-else", "programs", "IF0?1ELSE?2", "IF1?1ELSE?2", "IF0?1ELSEIF0?2ELSE?3"),
    probe("second-if", "lint", "IF0IF1?1ELSE?2", "IF1IF0?1ELSE?2", "IF0?1:'ELSE?2"),
    probe("arithmetic", "programs", "?-7/2:?-7%2:?32767+1:?1+2&2:?1|2*4:?2=2", "?1/0"),
    probe("shifts", "programs", "?-2>>1:?1<<15"),
    probe("long-shifts", "emulator", "?1<<33"),
    probe("spaces-in-words", "lint", "P RINT1", "?#1 F", "?1 2"),
    probe("hex-before-word", "lint", "IF1?#1ELSE?2", "?#1 AND1"),
    probe("second-spellings", "lint", "?1&&2", "?0||2", "?7MOD4", "?1><2"),
    probe("print-formats", "programs", "?1,2;HEX$(255,4);BIN$(5);CHR$(65)"),
    firmware.has("stringValues") && probe("string-values", "programs", '1 A="HI":?STR$(A);LEN(A);ASC(A+1)', "RUN"),
    firmware.hasWord("SRND") && probe("random-numbers", "emulator", "SRND1:?RND(1000):?RND(1000)"),
    probe(
      "control-codes",
      "programs",
      { unheard: 'CLS:?"ABC";:LC1,0:?CHR$(12);:A=SCR(1,0):?CHR$(19,68):B=SCR(0,0)' },
      { unheard: 'CLS:?"ABC";CHR$(8,28,127);:C=SCR(1,0):?CHR$(21,37,34,69):D=SCR(5,2)' },
      "?A:?B:?C:?D",
    ),
    { ...probe("error-words", "emulator", "?1/0", "GOTO9", "RETURN", "?)", "1 STOP", "RUN"), readsErrors: true },
    { ...probe("loop-time", "timing", `1 CLT:FORI=1TO${passes}:A=A+1:NEXT:?TICK()`, "RUN"), isTimed: true },
    probe(
      "lrun-keeps",
      "programs",
      { requires: `?FILE()<${limits.flashSlots}` },
      { unheard: "LOAD" },
      { requires: `F=FREE():?F<${limits.programBytes}` },
      String(ABSENT_LINE),
      { requires: "?F=FREE()" },
      `P=PEEK(${memory.array - 1}):POKE${memory.array - 1},85:A=7:[5]=9`,
      { unheard: `LRUNFILE(),${ABSENT_LINE}` },
      `?A:?[5]:?PEEK(${memory.array - 1}):POKE${memory.array - 1},P`,
    ),
  ];
}

function ofTheLine({ firmware, memoryIsMapped }: Patient): (Probe | false)[] {
  const waiting = Math.min(100, firmware.limits.receiveBuffer);
  const countKeys = ["1 ?0:WAIT30:N=0", "2 IFINKEY()N=N+1:GOTO2", "3 ?N"];
  return [
    probe("key-buffer", "flashing", ...countKeys, { during: "RUN", burst: "A".repeat(200) }),
    waiting > 20 && {
      ...probe("editor-pace", "flashing", "CLT", { burst: "?TICK()\n".padStart(waiting) }),
      isTimed: true,
    },
    probe("keys-after-command", "flashing", { during: "?0:WAIT30", burst: "?2\n" }),
    probe("keys-after-line", "flashing", { burst: "1'\n?2\n" }),
    probe("keys-after-error", "flashing", { during: "?0:WAIT30:?1/0", burst: "?2\n" }),
    probe("typable-bytes", "flashing", "1 '\x01\x07\x16\x19\x1a\x80\xa0\xdf\xe0\xff", "LIST"),
    memoryIsMapped && canDeliverInBulk(firmware) && probe("bulk-route", "flashing", { bulk: BULK_LINES }),
  ];
}

function ofMachineCode({ firmware, memoryIsMapped }: Patient): Probe | false {
  const { memory, processor } = firmware.platform;
  const call = (instruction: number, value: number): Step[] => [
    `[0]=${instruction}:[1]=${THUMB.return}`,
    { requires: `?[0]=${instruction}AND[1]=${THUMB.return}` },
    `?USR(${memory.array},${value})`,
  ];
  const throughPointer = firmware.has("usrMemoryPointers") ? call(THUMB.loadByte, memory.array + 2) : [];
  return (
    memoryIsMapped && processor !== "risc-v" && probe("usr", "programs", ...call(THUMB.addOne, 41), ...throughPointer)
  );
}

/** In the order of their risk. None writes a slot or drives a pin. */
export function probesFor(patient: Patient, compiled: ReadonlyMap<Probe["id"], Program>): Probe[] {
  return [
    ...ofTheLanguage(patient.firmware).filter((each) => patient.memoryIsMapped || (each && each.id !== "lrun-keeps")),
    ...ofTheLine(patient),
    ...[...compiled].map(([id, { lines }]) => probe(id, "programs", ...lines.map(listedLine), "RUN")),
    ofMachineCode(patient),
  ].filter((each) => each !== false);
}

/** Deeper and deeper, until the board complains or freezes. */
export function riskyProbe({ limits }: Firmware): Probe {
  const depths = Array.from({ length: DEEPEST_TRIED }, (_, at) => at + 1);
  const steps = depths.map((depth) => `?${"ABS(".repeat(depth)}${depth}${")".repeat(depth)}`);
  return { ...probe("bracket-depth", "programs", ...steps), linesThatCount: limits.bracketDepth };
}
