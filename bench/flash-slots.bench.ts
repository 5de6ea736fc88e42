// Programs in several slots, and programs of machine code. Times are modelled, as in flash.bench.ts.
import { setImmediate as breathe } from "node:timers/promises";
import {
  dataProgram,
  fullParts,
  holds,
  noiseProgram,
  type PartsFaultRun,
  partsFaultRun,
} from "../firmware-tests/serial/scenarios.ts";
import { type Program, toImage } from "../src/basic/program.ts";
import { MAIN_TARGETS } from "../src/firmware/firmware.ts";
import { flash } from "../src/serial/flash.ts";
import { VirtualBoard } from "../src/virtual-board/virtual-board.ts";
import type { Figure } from "./figure.ts";

const SLOTS = [0, 1, 2, 3];
const BUILD = fullParts(1, SLOTS);
const FAULT_RUNS = 500;
/** Past those of the tests, and of any run that led to a change. */
const FIRST_FAULT_SEED = 100_000;

/** What each slot holds beforehand. */
const BEFORE: Record<string, (slot: number) => Program | Uint8Array | undefined> = {
  "never written": () => undefined,
  "erased to FF": () => new Uint8Array(1024).fill(0xff),
  "holding full programs, which are backed up": (slot) => noiseProgram(slot + 1),
  "holding short programs, which are backed up": (slot) => noiseProgram(slot + 1, 100),
  "right already": (slot) => BUILD.parts[slot]?.program,
};

async function onEach(name: string, goal: string, time: (virtual: VirtualBoard) => Promise<number>): Promise<Figure> {
  const times: string[] = [];
  for (const firmware of MAIN_TARGETS)
    times.push(`${firmware.name}: ${(await time(new VirtualBoard({ firmware }))).toFixed(1)} s`);
  return { name: `${name} (modelled)`, measured: times.join(", "), goal };
}

function fourSlots([state, held]: [string, (typeof BEFORE)[string]]): Promise<Figure> {
  return onEach(`Flash and verify four full slots, ${state}`, "30 s on 1.4", async (virtual) => {
    for (const slot of SLOTS) {
      const program = held(slot);
      if (program) virtual.board.setSlot(slot, program);
    }
    const { seconds } = await flash(virtual, {
      program: () => BUILD,
      backup: () => undefined,
      confirmOverwrite: () => true,
    });
    const isRight = BUILD.parts.every(
      ({ slot, program }) => String(virtual.board.slot(slot)) === String(toImage(program)),
    );
    if (!isRight) throw new Error("a slot holds something else");
    return seconds;
  });
}

function machineCode(): Promise<Figure> {
  const program = dataProgram(1, 1000);
  return onEach("Flash and verify a line and 1,000 random bytes of data", "8 s on 1.4", async (virtual) => {
    const { seconds } = await flash(virtual, { program: () => program, backup: () => undefined });
    if (!holds(virtual, program)) throw new Error("the board holds something else");
    return seconds;
  });
}

async function faults(): Promise<Figure> {
  const runs: PartsFaultRun[] = [];
  for (let seed = 0; seed < FAULT_RUNS; seed++) {
    runs.push(await partsFaultRun(FIRST_FAULT_SEED + seed));
    await breathe();
  }
  const count = (test: (run: PartsFaultRun) => boolean): number => runs.filter(test).length;
  const [wrong, exact, reported] = ["wrong", "exact", "reported"].map((end) => count(({ ending }) => ending === end));
  return {
    name: `${FAULT_RUNS} flashes of parts over a bad line (${runs.reduce((sum, run) => sum + run.faults, 0)} faults)`,
    measured: `${wrong} false successes, ${count(({ isLost }) => isLost)} with a slot lost; ${exact} exact, ${reported} reported failures, ${count(({ isFinished }) => !isFinished)} that a second run did not finish`,
    goal: "0 false, 0 lost",
  };
}

export async function measure(): Promise<Figure[]> {
  return [...(await Promise.all(Object.entries(BEFORE).map(fourSlots))), await machineCode(), await faults()];
}
