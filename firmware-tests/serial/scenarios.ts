// Programs, starting states and fault runs, shared by the uploader's tests and its benchmark.
import assert from "node:assert";
import type { Part } from "../../src/basic/parts.ts";
import { fromImage, type Line, lineCost, type Program, programBytes, toImage } from "../../src/basic/program.ts";
import { Failure } from "../../src/diagnostics/diagnostic.ts";
import { eeprom } from "../../src/emulator/add-ons/eeprom.ts";
import { Random } from "../../src/emulator/devices/random.ts";
import { fromBytes, isTypable } from "../../src/firmware/charset.ts";
import { type Firmware, firmwareOf, MAIN_LINE, RELEASES, releasesFrom } from "../../src/firmware/firmware.ts";
import { type ScreenSize, SMALL_SCREENS, USUAL_PLATFORM } from "../../src/firmware/platforms.ts";
import type { Connection } from "../../src/serial/connection.ts";
import { type FlashOptions, flash } from "../../src/serial/flash.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";

export function programOf(...listing: string[]): Program {
  const lines = listing.map((line) => ({ number: Number.parseInt(line, 10), text: line.replace(/^\d+ /, "") }));
  return { lines, data: [] };
}

const TYPABLE = Array.from({ length: 256 }, (_, byte) => byte).filter((byte) => isTypable(byte, firmwareOf("1.0")));

/** Comments of every typable byte, of all lengths, that take exactly `bytes` of memory. */
export function noiseProgram(seed: number, bytes = 1024): Program {
  const random = new Random(seed);
  const lines: Line[] = [];
  for (let number = 0, room = bytes; room > 0; room = bytes - programBytes(lines)) {
    number += 1 + random.below(40);
    const wish = 1 + random.below(random.below(3) ? 50 : 120);
    const length = room - lineCost(wish) < lineCost(1) ? room - lineCost(0) : wish;
    const codes = Array.from({ length: length - 1 }, () => TYPABLE[random.below(TYPABLE.length)] as number);
    lines.push({ number, text: `'${String.fromCharCode(...codes)}` });
  }
  return { lines, data: [] };
}

/** Whether the lines, the interpreter's own size counter and any data are the program's. */
export function holds({ board }: VirtualBoard, program: Program): boolean {
  const size = programBytes(program.lines);
  const compared = program.data.length > 0 ? undefined : size + 2;
  const [actual, wanted] = [board.image, toImage(program, board.firmware.platform)].map((image) =>
    String(image.subarray(0, compared)),
  );
  return board.programBytes === size && actual === wanted;
}

interface StartingState {
  readonly name: string;
  /** The program on the board, which a backup must hold. */
  readonly listing?: string[];
  readonly keys: string;
  readonly needs?: (firmware: Firmware) => boolean;
}

const hasUart = (firmware: Firmware): boolean => firmware.hasWord("UART");
const GAME = "10 LC RND(32),RND(23):?CHR$(48+RND(200));:IFINKEY()<>27GOTO10";

export const STARTING_STATES: readonly StartingState[] = [
  { name: "at the prompt", keys: "" },
  { name: "printing without end", listing: ['10 ?"OK":?1024:GOTO10'], keys: "RUN\n" },
  { name: "drawing all over the screen", listing: [GAME], keys: "RUN\n" },
  { name: "in a long WAIT", listing: ["10 WAIT30000"], keys: "RUN\n" },
  { name: "waiting in INPUT", listing: ['10 INPUT"N?",N:GOTO10'], keys: "RUN\n12" },
  { name: "with half a line typed", listing: ["10 ?1"], keys: "10 ?2:GO" },
  { name: "with the cursor inside an old line", listing: ["10 ?1"], keys: "LIST\n\x1e\x1e\x1d\x1d\x1d" },
  { name: "with a full screen", keys: "FORI=0TO766:POKE#900+I,49:NEXT\n" },
  { name: "in VIDEO 0", keys: "VIDEO0\n" },
  { name: "in VIDEO 3", keys: "VIDEO3\n", needs: (firmware) => firmware.has("largeVideo") },
  { name: "in VIDEO 7", keys: "VIDEO7\n", needs: (firmware) => firmware.has("largeVideo") },
  { name: "in UART 0", listing: ["10 UART0:GOTO10"], keys: "RUN\n", needs: hasUart },
  { name: "in UART 3", keys: "UART3\n", needs: hasUart },
  { name: "echoing", keys: "UART7\n", needs: (firmware) => firmware.has("uartEcho") },
  { name: "printing off screen", keys: "UART10\n", needs: (firmware) => firmware.has("uartExtraModes") },
  { name: "at the prompt with ESC off", keys: "UART2,2\n", needs: (it) => hasUart(it) && it.has("namedReceiveModes") },
  { name: "in OK 2", keys: "OK2\n", needs: (firmware) => firmware.has("okModes") },
  { name: "running at row -1", listing: ["10 LC0,-1:GOTO10"], keys: "RUN\n" },
  { name: "editing at row -1", keys: "\x15\x20\x1f", needs: (firmware) => firmware.has("screenCodes") },
  { name: "inside a locate code", keys: "\x15", needs: (firmware) => firmware.has("screenCodes") },
  {
    name: "small, mute and running",
    listing: ["10 VIDEO7:UART0:OK2", "20 LC0,-1:GOTO20"],
    keys: "RUN\n",
    needs: (firmware) => firmware.has("okModes"),
  },
];

export function enter(virtual: VirtualBoard, { listing = [], keys }: Pick<StartingState, "listing" | "keys">): void {
  virtual.board.load(programOf(...listing)).type(keys);
  virtual.board.runFor(3);
}

export interface FaultRun {
  /** "wrong" is a success reported for a board that holds something else or was taken for another, or a slot written unasked. */
  readonly ending: "exact" | "reported" | "wrong";
  readonly faults: number;
  readonly seconds: number;
}

interface Boards {
  readonly releases: readonly Firmware[];
  readonly screens?: readonly ScreenSize[];
}

export const FAULT_BOARDS = {
  "1.0 to 1.6": { releases: MAIN_LINE },
  IchigoCake: { releases: releasesFrom(firmwareOf("cake")) },
  "small screens": { releases: RELEASES.filter((firmware) => firmware.has("smallScreens")), screens: SMALL_SCREENS },
} satisfies Record<string, Boards>;

/** One flash over a bad line. The seed picks the firmware, the board, the program, the options and the faults. */
export async function faultRun(
  seed: number,
  { releases, screens }: Boards = FAULT_BOARDS["1.0 to 1.6"],
): Promise<FaultRun> {
  const random = new Random(Math.imul(seed + 1, 0x2545f491));
  random.skip(16);
  const pick = <T>(choices: readonly T[]): T => choices[random.below(choices.length)] as T;
  const rate = pick([0.00005, 0.0001, 0.0003, 0.001]);
  const virtual = new VirtualBoard({
    firmware: pick(releases),
    screenSize: screens && pick(screens),
    frameRate: pick([50, 60] as const),
    speed: pick([0.5, 1, 2]),
    latencyMs: random.below(51),
    jitterMs: pick([0, 0, 5, 20]),
    faults: { seed, drop: rate, double: rate, corrupt: rate, stall: rate, split: 0.002, reset: rate / 5 },
  });
  const { board } = virtual;
  const { platform, limits } = board.firmware;
  const bystander = toImage(programOf("1 'KEEP"), platform);
  for (const slot of [0, 2, 3]) board.slots.set(slot, bystander.slice());
  if (random.below(3) === 0) board.load(noiseProgram(seed + 1, 200));
  const { lines } = noiseProgram(seed, pick([limits.programBytes, limits.programBytes - 24, 400]));
  const withData = programBytes(lines) === limits.programBytes - 24 && random.below(2) === 0;
  const program = {
    lines,
    data: withData ? [{ address: platform.memory.programEnd - 16, bytes: "\x1b\n\0\xff" }] : [],
  };
  const save = pick([undefined, undefined, 1]);

  let ending: FaultRun["ending"];
  try {
    const method = pick(["auto", "auto", "type"] as const);
    const { firmware } = await flash(virtual, { program: () => program, backup: () => undefined, method, save });
    const saved = save === undefined ? program : fromImage(board.slots.get(save) ?? new Uint8Array(), platform);
    // Whatever is still on its way must not change the outcome.
    board.runFor(3);
    const isSaved = JSON.stringify(saved?.lines) === JSON.stringify(lines);
    ending = firmware === board.firmware && holds(virtual, program) && isSaved ? "exact" : "wrong";
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    ending = "reported";
  }
  if ([0, 2, 3].some((slot) => String(board.slots.get(slot)) !== String(bystander))) ending = "wrong";
  const { split: _, ...harmful } = virtual.faults.counts;
  return {
    ending,
    faults: Object.values(harmful).reduce((sum, count) => sum + count),
    seconds: virtual.clock.now() / 1000,
  };
}

/** One short line, and random bytes up to the end of the program area, as a program of machine code has. */
export function dataProgram(seed: number, size = 980, { memory } = USUAL_PLATFORM): Program {
  const random = new Random(seed);
  // Neither end is 0, so that it reads back as the same run.
  const bytes = Array.from({ length: size }, (_, at) => random.below(256) || Number(at === 0 || at === size - 1));
  const address = memory.programEnd - size;
  return { ...programOf(`1 ?PEEK(${address})`), data: [{ address, bytes: fromBytes(bytes) }] };
}

/** A build whose parts each fill their slot. */
export function fullParts(seed: number, slots: readonly number[], bytes = 1024): { program: Program; parts: Part[] } {
  const parts = slots.map((slot) => ({ slot, program: noiseProgram(seed * 256 + slot, bytes) }));
  return { program: (parts[0] as Part).program, parts };
}

/** A line that goes dead at a modelled time, as when the adapter is pulled out. */
export function cutAt(virtual: VirtualBoard, ms: number): Connection {
  const alive = (): VirtualBoard => (virtual.clock.now() < ms ? virtual : assert.fail("unplugged"));
  const read = async (timeout: number) => alive().read(timeout);
  return { clock: virtual.clock, stream: { read, write: async (bytes) => alive().write(bytes) } };
}

export interface PartsFaultRun extends FaultRun {
  /** Whether what a slot held is neither there nor in a backup, or a slot that was not named has changed. */
  readonly isLost: boolean;
  /** Whether a second flash, over a good line, left every part in place. */
  readonly isFinished: boolean;
}

/** One flash of parts over a bad line, which may also be pulled out or lose its board's power, and then a clean one. */
export async function partsFaultRun(seed: number): Promise<PartsFaultRun> {
  const random = new Random(Math.imul(seed + 1, 0x2545f491));
  random.skip(16);
  const pick = <T>(choices: readonly T[]): T => choices[random.below(choices.length)] as T;
  const rate = pick([0, 0.00002, 0.00005, 0.0001, 0.0003]);
  const faults = { seed, drop: rate, double: rate, corrupt: rate, stall: rate, split: 0.002, reset: rate / 2 };
  const virtual = new VirtualBoard({
    firmware: pick(MAIN_LINE),
    frameRate: pick([50, 60] as const),
    speed: pick([0.5, 1, 2]),
    latencyMs: random.below(51),
    jitterMs: pick([0, 0, 5, 20]),
    faults,
  });
  const { board } = virtual;
  const slots = pick([
    [0, 1, 2, 3],
    [2, 1],
    [3, 0, 1],
    [1, 100, 101],
    [110, 101],
  ]);
  board.attach(eeprom({ kilobits: 128 }));
  const parts = slots.map((slot) => {
    const each = seed * 256 + slot;
    return { slot, program: pick([noiseProgram(each), noiseProgram(each, 300), dataProgram(each, 400)]) };
  });
  const before = new Map<number, string>();
  for (const slot of [0, 1, 2, 3, 100, 101, 110, 111]) {
    const other = seed * 256 + 128 + slot;
    const junk = Uint8Array.from({ length: 1024 }, () => random.below(256));
    const ours = parts.find((part) => part.slot === slot)?.program;
    const held = pick([undefined, ours, noiseProgram(other, 200), noiseProgram(other), dataProgram(other, 100), junk]);
    if (held) board.setSlot(slot, held);
    before.set(slot, String(board.slot(slot)));
  }
  if (random.below(3) === 0) board.load(noiseProgram(seed, 200));

  const kept = new Set<string>();
  const options: FlashOptions = {
    program: () => ({ program: (parts[0] as Part).program, parts }),
    backup: (found, _, slot) => void kept.add(`${slot} ${toImage(found)}`),
    confirmOverwrite: () => true,
    method: pick(["auto", "auto", "auto", "type"] as const),
  };
  const isInstalled = (): boolean =>
    holds(virtual, (parts[0] as Part).program) &&
    parts.every(({ slot, program }) => {
      // Behind the lines of a program with no data there may be the remains of a damaged line.
      const end = program.data.length > 0 ? undefined : programBytes(program.lines) + 2;
      return String(board.slot(slot)?.subarray(0, end)) === String(toImage(program).subarray(0, end));
    });
  const hasLost = (): boolean =>
    [...before].some(([slot, image]) => {
      const isSafe = slots.includes(slot) && (image === "undefined" || kept.has(`${slot} ${image}`));
      return !isSafe && String(board.slot(slot)) !== image;
    });
  const attempt = async (connection: Connection): Promise<FaultRun["ending"]> => {
    const succeeded = await flash(connection, options).catch((error: unknown) =>
      assert(error instanceof Failure, error as Error),
    );
    // Whatever is still on its way must not change the outcome.
    board.runFor(3);
    return succeeded ? (isInstalled() ? "exact" : "wrong") : "reported";
  };

  const cut = pick([Infinity, random.below(40_000), random.below(120_000)]);
  const ending = await attempt(cutAt(virtual, cut));
  const seconds = virtual.clock.now() / 1000;
  const wasLost = hasLost();
  const { split: _, ...harmful } = virtual.faults.counts;
  Object.assign(faults, { drop: 0, double: 0, corrupt: 0, stall: 0, reset: 0 });
  if (ending === "reported" && random.below(2) === 0) board.reset();
  const isFinished = ending === "exact" || (await attempt(virtual)) === "exact";
  const count = Object.values(harmful).reduce((sum, each) => sum + each, Number(seconds * 1000 > cut));
  return { ending, faults: count, seconds, isLost: wasLost || hasLost(), isFinished };
}
