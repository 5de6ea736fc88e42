import { emulatorMessages } from "../../../diagnostics/catalogue/emulator.ts";
import { toInt16 } from "../../../firmware/memory.ts";
import { Halt } from "../../halt.ts";
import type { Machine } from "../../machine.ts";
import { HEADER_BYTES } from "../../program-store.ts";
import { expression, target } from "../expression.ts";
import { checkProgramLengths } from "../line-length.ts";
import { isProbe, skipProbe } from "../probe.ts";
import type { Statements } from "../statement.ts";
import { COMMA, COMMENTS, ELSE, END, EQUALS, QUOTE, tokenOf } from "../tokens.ts";

const [IF, THEN, TO, STEP] = ["IF", "THEN", "TO", "STEP"].map(tokenOf) as [number, number, number, number];
const POKE = tokenOf("POKE");
const COLON = 0x3a;

function requireLine(machine: Machine, number: number): number {
  return machine.program.find(number) ?? machine.scanner.fail("Line error");
}

/** Runs the program from a line, with nothing left on either stack. */
export function startProgram(machine: Machine, line: number): void {
  machine.returns.length = 0;
  machine.loops.length = 0;
  checkProgramLengths(machine);
  machine.scanner.position = line + HEADER_BYTES;
}

export function endProgram(machine: Machine): void {
  machine.scanner.position = 0;
  machine.stoppedAt = 0;
}

function skipLine({ scanner }: Machine): void {
  scanner.skipTo(0);
}

/** The text passed over is read as tokens, so an ELSE in a string is safe and one made of stray letters counts. */
function seekElse(machine: Machine): void {
  const { scanner } = machine;
  let guessing = false;
  while (scanner.skipColons() !== 0) {
    const { work } = machine.clock;
    const token = scanner.take();
    if (token === ELSE) {
      if (guessing) scanner.doubt(emulatorMessages["strict-else-binding"]);
      return;
    }
    if (token === QUOTE) scanner.skipString();
    else if (token === POKE && isProbe(machine)) skipProbe(machine, work);
    else if (token === IF || COMMENTS.includes(token)) {
      if (machine.firmware.has("secondIfDropsLine")) skipLine(machine);
      guessing = true;
    }
  }
}

function loopCounter(machine: Machine): number {
  const counter = target(machine);
  if (!machine.scanner.accept(COMMA)) machine.scanner.expect(EQUALS);
  return counter;
}

function loopEnd(machine: Machine): number {
  machine.scanner.expect(TO);
  return expression(machine);
}

function loopStep(machine: Machine): number {
  return machine.scanner.accept(STEP) ? expression(machine) : 1;
}

function openLoop(machine: Machine): void {
  const { scanner, loops } = machine;
  if (loops.length >= machine.firmware.limits.forDepth) scanner.fail("Stack overflow");
  const header = scanner.position;
  const counter = loopCounter(machine);
  const start = expression(machine);
  machine.memory.variables[counter] = start;
  const end = loopEnd(machine);
  if ((end - start) * loopStep(machine) < 0) scanner.fail("Illegal argument");
  scanner.expectEnd();
  loops.push(header);
}

/** NEXT keeps nothing but the place of its FOR, and reads that text again on every pass. */
function closeLoop(machine: Machine): void {
  const { scanner, loops } = machine;
  if (loops.length === 0) scanner.fail("Not match");
  scanner.expectEnd();
  const afterNext = scanner.position;
  scanner.position = loops[loops.length - 1] as number;
  const counter = loopCounter(machine);
  const start = expression(machine);
  const end = loopEnd(machine);
  const step = loopStep(machine);
  scanner.expectEnd();
  const value = machine.memory.variables[counter] as number;
  const next = toInt16(value + step);
  if (value === end || (start <= end ? next > end : next < end)) {
    loops.pop();
    scanner.position = afterNext;
  } else machine.memory.variables[counter] = next;
}

function destination(machine: Machine): number {
  const line = requireLine(machine, expression(machine));
  machine.scanner.expectEnd();
  return line + HEADER_BYTES;
}

/** Restarts the present line, or in direct mode the line where the program stopped. */
function resume(machine: Machine): void {
  const { scanner, program } = machine;
  scanner.expectEnd();
  if (!machine.program.contains(scanner.position)) scanner.position = machine.stoppedAt;
  if (scanner.position === 0) return;
  const line = program.lineHolding(scanner.position);
  if (scanner.position >= program.after(line)) return;
  scanner.position = requireLine(machine, program.numberAt(line)) + HEADER_BYTES;
}

/** So that Enter on the board's own reply does no harm, a direct OK ends without one. */
function ok(machine: Machine): void {
  const { scanner } = machine;
  if (!machine.firmware.has("okModes")) throw new Halt();
  const quiet = hasArgument(machine) && expression(machine) === 2;
  scanner.expectEnd();
  machine.quiet = quiet;
  if (!machine.program.contains(scanner.position)) throw new Halt();
}

/** A few statements look at the next character alone, and so take an ELSE for their argument. */
export function hasArgument({ scanner }: Machine): boolean {
  return scanner.peek() !== END;
}

export const FLOW: Statements = {
  IF: (machine) => {
    if (expression(machine) !== 0) machine.scanner.accept(THEN);
    else seekElse(machine);
  },
  "ELSE REM": skipLine,
  "@": ({ scanner }) => void scanner.skipTo(COLON),
  FOR: openLoop,
  NEXT: closeLoop,
  GOTO: (machine) => {
    machine.scanner.position = destination(machine);
  },
  "GOSUB GSB": (machine) => {
    const { scanner, returns } = machine;
    if (returns.length >= machine.limits.gosubDepth) scanner.fail("Stack overflow");
    const address = destination(machine);
    returns.push(scanner.position);
    scanner.position = address;
  },
  "RETURN RTN": ({ scanner, returns }) => {
    if (returns.length === 0) scanner.fail("Not match");
    scanner.expectEnd();
    scanner.position = returns.pop() as number;
  },
  RUN: (machine) => {
    machine.scanner.expectEnd();
    if (machine.firmware.has("runClearsKeys")) machine.keyboard.clear();
    if (machine.program.size > 0) startProgram(machine, machine.program.start);
    else endProgram(machine);
  },
  END: (machine) => {
    machine.scanner.expectEnd();
    endProgram(machine);
  },
  STOP: ({ scanner }) => {
    scanner.expectEnd();
    scanner.fail("Break");
  },
  CONT: resume,
  OK: ok,
};
