/** `POKE~0,N,...` in a stand-in is a probe. It hands its values to the debugger, and costs the board nothing. */
import type { Machine, Task } from "../machine.ts";
import { nextArgument } from "./expression.ts";
import { COMMA } from "./tokens.ts";

/** May give a task for the board to run next. */
export type ProbeListener = (number: number, values: readonly number[], machine: Machine) => Task | undefined;

const [TILDE, ZERO] = [0x7e, 0x30];

/** Just after POKE. The compiler writes -1 for any other `~0`. */
export function isProbe({ onProbe, memory, scanner }: Machine): boolean {
  return onProbe !== undefined && scanner.nextByte() === TILDE && memory.read(scanner.position + 1) === ZERO;
}

function* handOver(): Task {
  yield "limit";
}

export function runProbe(machine: Machine): Task | undefined {
  const { scanner, persistent, clock } = machine;
  scanner.position += "~0".length;
  const number = nextArgument(machine);
  const values: number[] = [];
  while (scanner.peek() === COMMA) values.push(nextArgument(machine));
  clock.work = 0;
  persistent.statements--;
  return machine.onProbe?.(number, values, machine) ?? (persistent.isHeld ? handOver() : undefined);
}

/** Passes over a probe that an IF has left out, and puts the work done back to what it was. */
export function skipProbe({ scanner, clock }: Machine, work: number): void {
  while (!scanner.atEnd()) scanner.take();
  clock.work = work;
}
