import { toInt16 } from "../../../firmware/memory.ts";
import { cellAddress } from "../../../firmware/platforms.ts";
import { Cost } from "../../devices/clock.ts";
import type { Machine } from "../../machine.ts";
import { cellNumber, expression, nextArgument, soleArgument, target } from "../expression.ts";
import { isProbe, runProbe } from "../probe.ts";
import type { Statements } from "../statement.ts";
import { COMMA, EQUALS, OPEN_INDEX } from "../tokens.ts";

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
  let cell = scanner.accept(OPEN_INDEX) ? cellNumber(machine) : undefined;
  memory.variables[cell === undefined ? target(machine) : memory.placeOfCell(cell)] = nextArgument(machine);
  while (cell !== undefined && scanner.accept(COMMA)) {
    if (++cell === machine.limits.arrayCells) scanner.fail("Index out of range");
    memory.variables[memory.placeOfCell(cell)] = expression(machine);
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
  const inRam = to >= memory.map.writableGlyphs && memory.isMapped(to);
  const first = inRam ? 0 : ((entry - to) * step) & 0xffff;
  for (let done = first; done < Math.min(length, first + memory.end); done++) {
    memory.poke(toInt16(to + done * step), memory.peek(toInt16(from + done * step)));
  }
  machine.clock.work += length * Cost.poke;
  machine.scanner.expectEnd();
}

export const DATA: Statements = {
  LET: assignList,
  POKE: (machine) => (isProbe(machine) ? runProbe(machine) : void poke(machine)),
  COPY: copy,
  "CLV CLEAR": ({ scanner, memory, firmware }) => {
    scanner.expectEnd();
    const { array, screen, moreCells } = memory.map;
    memory.bytes.fill(0, array, screen).fill(0, moreCells, cellAddress(firmware.limits.arrayCells - 1, memory.map) + 2);
  },
  CLP: ({ scanner, memory }) => {
    memory.restoreGlyphs();
    scanner.expectEnd();
  },
  SRND: (machine) => machine.random.seed(soleArgument(machine)),
};
