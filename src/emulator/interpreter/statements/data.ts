import { toInt16 } from "../../../firmware/memory.ts";
import { Cost } from "../../devices/clock.ts";
import type { Machine } from "../../machine.ts";
import { expression, nextArgument, target } from "../expression.ts";
import type { Statements } from "../statement.ts";
import { COMMA, EQUALS } from "../tokens.ts";

/** `A=1` or `[0]=1`. */
export function assign(machine: Machine): void {
  const place = target(machine);
  machine.scanner.expect(EQUALS);
  machine.memory.variables[place] = expression(machine);
  machine.scanner.expectEnd();
}

/** `LET A,1`, or `LET[0],1,2,3` for a run of cells. */
function assignList(machine: Machine): void {
  const { scanner, memory } = machine;
  const cells = machine.firmware.limits.arrayCells;
  let place = target(machine);
  memory.variables[place] = nextArgument(machine);
  while (place < cells && scanner.accept(COMMA)) {
    if (++place === cells) scanner.fail("Index out of range");
    memory.variables[place] = expression(machine);
  }
  scanner.expectEnd();
}

function poke(machine: Machine): void {
  let address = expression(machine);
  do machine.memory.poke(address++, nextArgument(machine));
  while (machine.scanner.peek() === COMMA);
  machine.scanner.expectEnd();
}

/** Byte by byte, so an overlap repeats a pattern. A negative length runs downwards from both addresses. */
function copy(machine: Machine): void {
  const { memory } = machine;
  const to = expression(machine);
  const from = nextArgument(machine);
  const asked = nextArgument(machine);
  const step = Math.sign(asked);
  const length = step < 0 && !machine.firmware.has("backwardCopy") ? 0 : Math.abs(asked);
  // Only the bytes that land in RAM matter, which keeps a huge length quick.
  const entry = step > 0 ? memory.map.writableGlyphs : memory.end - 1;
  const inRam = to >= memory.map.writableGlyphs && to < memory.end;
  const first = inRam ? 0 : ((entry - to) * step) & 0xffff;
  for (let done = first; done < Math.min(length, first + memory.end); done++) {
    memory.poke(toInt16(to + done * step), memory.peek(toInt16(from + done * step)));
  }
  machine.clock.work += length * Cost.poke;
  machine.scanner.expectEnd();
}

export const DATA: Statements = {
  LET: assignList,
  POKE: poke,
  COPY: copy,
  "CLV CLEAR": ({ scanner, memory }) => {
    scanner.expectEnd();
    memory.variables.fill(0);
  },
  CLP: ({ scanner, memory }) => {
    memory.restoreGlyphs();
    scanner.expectEnd();
  },
  SRND: (machine) => {
    const seed = expression(machine);
    machine.scanner.expectEnd();
    machine.random.seed(seed);
  },
};
