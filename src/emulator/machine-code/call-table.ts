/** The firmware's routines that 1.4 offers to machine code, by the address of their entries in its table. */
import { Cost } from "../devices/clock.ts";
import { drawDot } from "../devices/dots.ts";
import { readAnalog, readDigital, writeOutput, writePulse } from "../devices/ports.ts";
import { sine } from "../devices/sine.ts";
import type { Machine } from "../machine.ts";
import type { Bus } from "./bus.ts";

/** It takes r0 to r2. A number that it gives goes to r0. */
type Routine = (board: { machine: Machine; bus: Bus }, a: number, b: number, c: number) => unknown;

export const WAIT = 0xd6;
/** Code that calls these is waiting for something, however long it runs. */
export const WATCHFUL: readonly number[] = [0xca, WAIT, 0xda, 0xde];

function eachByte(machine: Machine, count: number, move: (offset: number) => void): void {
  for (let offset = 0; offset < count; offset++) move(offset);
  machine.clock.work += Math.max(0, count) * Cost.move;
}

export const ROUTINE_AT: Readonly<Record<number, Routine>> = {
  192: ({ machine }, limit) => machine.random.below(limit),
  194: (_, degrees) => sine(degrees),
  196: ({ machine }, code) => machine.put(code & 0xff),
  198: ({ machine }, number) => machine.print(String(number)),
  200: ({ machine, bus }, text) => {
    for (let at = text; bus.read(at, 1) !== 0; at++) machine.put(bus.read(at, 1));
  },
  202: ({ machine }) => machine.takeKey(),
  204: ({ machine }) => machine.clearScreen(),
  206: ({ machine }, x, y) => machine.locate(x, y),
  208: ({ machine }, x, y) => machine.screen.cell(x, y),
  210: ({ machine }, x, y) => drawDot(machine, x, y, 1),
  212: ({ machine }, direction) => machine.scroll(direction),
  216: ({ machine }, output, level) => writeOutput(machine, output, level),
  218: ({ machine }) => readDigital(machine, 0),
  220: ({ machine }, output, width, period) => writePulse(machine, output, width, period),
  222: ({ machine }, input) => readAnalog(machine, input),
  224: ({ machine }, byte) => machine.uart.send(byte & 0xff),
  228: ({ machine, bus }, to, count) => eachByte(machine, count, (at) => bus.write(to + at, 1, 0)),
  230: ({ machine, bus }, to, from, count) =>
    eachByte(machine, count, (at) => bus.write(to + at, 1, bus.read(from + at, 1))),
  // The count of bytes is in the low half, and the count of further repeats in the high.
  238: ({ machine, bus }, counts, from) => {
    const colours = Uint8Array.from({ length: counts & 0xffff }, (_, at) => bus.read(from + at, 1));
    machine.persistent.pins.ledStrip = { colours, repeats: (counts >>> 16) + 1 };
  },
};
