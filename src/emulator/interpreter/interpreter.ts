import { Cost } from "../devices/clock.ts";
import type { Machine, Task } from "../machine.ts";
import { HEADER_BYTES } from "../program-store.ts";
import { checkLineLength } from "./line-length.ts";
import { assign, DATA } from "./statements/data.ts";
import { DISPLAY } from "./statements/display.ts";
import { FLOW } from "./statements/flow.ts";
import { HARDWARE } from "./statements/hardware.ts";
import { PROGRAMS } from "./statements/programs.ts";
import { TEXT } from "./statements/text.ts";
import { byToken, NUMBER, OPEN_INDEX, VARIABLE } from "./tokens.ts";
import { resumeAfter } from "./trail.ts";

const APOSTROPHE = 0x27;
const SPACE = 0x20;
const STATEMENTS = byToken({ ...FLOW, ...DATA, ...TEXT, ...DISPLAY, ...HARDWARE, ...PROGRAMS });

/** A command either runs to its end, or turns out to be a numbered line and is stored. */
export type CommandEnd = "ran" | "stored";

/** Passes colons, comments and the ends of lines. False when no statement is left. */
function seekStatement({ scanner, program }: Machine): boolean {
  while (scanner.position !== 0) {
    const first = scanner.skipColons();
    if (first === APOSTROPHE) scanner.skipTo(0);
    else if (first !== 0) return true;
    // A line's closing NUL has an odd address; an even one is its padding.
    const nextText = (scanner.position | 1) + 1 + HEADER_BYTES;
    scanner.position = scanner.position >= program.start && nextText < program.end ? nextText : 0;
  }
  return false;
}

function storeLine(machine: Machine): void {
  const { scanner, memory } = machine;
  scanner.take();
  const number = scanner.value;
  if (number <= 0 || machine.program.contains(scanner.position)) scanner.fail("Syntax error");
  // The number has swallowed the spaces after it, and only one of them is dropped.
  let text = scanner.position;
  while (memory.read(text - 1) === SPACE && memory.read(text - 2) === SPACE) text--;
  checkLineLength(machine, `${number} `.length + memory.findNul(text) - text);
  if (!machine.program.store(number, text)) scanner.fail("Out of memory");
}

function runStatement(machine: Machine): Task | undefined {
  const { scanner } = machine;
  const token = scanner.peek();
  if (token === VARIABLE || token === OPEN_INDEX) return void assign(machine);
  const statement = STATEMENTS[scanner.take()];
  return (statement ? statement(machine) : void scanner.fail("Syntax error")) as Task | undefined;
}

function isHeldBefore(machine: Machine): boolean {
  if (!machine.wasHeld) machine.persistent.beforeStatement?.(machine);
  machine.wasHeld = machine.persistent.isHeld;
  return machine.wasHeld;
}

/** The hot loop. It ends with the command, at the host's limits, or at a statement that has to wait. */
function runStatements(machine: Machine): CommandEnd | "limit" | Task {
  const { scanner, persistent, clock, keyboard } = machine;
  for (;;) {
    if (keyboard.escaped) scanner.fail("Break");
    if (!seekStatement(machine)) return "ran";
    if (persistent.statements >= persistent.statementLimit || clock.settle() >= persistent.deadline) return "limit";
    machine.statementStart = scanner.position;
    if (persistent.beforeStatement !== undefined && isHeldBefore(machine)) return "limit";
    if (scanner.peek() === NUMBER) {
      storeLine(machine);
      return "stored";
    }
    persistent.statements++;
    clock.work += Cost.statement;
    const task = runStatement(machine);
    if (task) return task;
  }
}

/** Runs the command at an address, and the program if it starts one. An error is thrown as a Halt. */
export function* interpret(machine: Machine, address: number): Task<CommandEnd> {
  machine.returns.length = 0;
  machine.loops.length = 0;
  machine.scanner.start(address);
  for (;;) {
    try {
      const result = runStatements(machine);
      if (result === "limit") yield result;
      else if (typeof result === "string") return result;
      else yield* result;
    } catch (thrown) {
      yield* resumeAfter(machine, thrown, () => {
        machine.scanner.start(machine.statementStart);
        return runStatement(machine);
      });
    }
  }
}
