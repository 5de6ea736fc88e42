import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import { toInt16 } from "../../firmware/memory.ts";
import type { Trait } from "../../firmware/traits.ts";
import { Cost } from "../devices/clock.ts";
import type { Machine } from "../machine.ts";
import { FUNCTIONS } from "./functions.ts";
import { byToken, CLOSE, COMMA, NUMBER, OPEN_INDEX, tokenOf, VARIABLE } from "./tokens.ts";

/** Deeper than a typed line can nest. It guards the host's stack against text that was poked. */
const DEEPEST = 200;
const CLOSE_INDEX = tokenOf("]");

interface Operator {
  readonly level: number;
  readonly apply: (left: number, right: number, machine: Machine) => number;
}

const operator = (level: number, apply: Operator["apply"]): Operator => ({ level, apply });

const OPERATORS = byToken({
  "OR ||": operator(1, (left, right) => (left !== 0 || right !== 0 ? 1 : 0)),
  "AND &&": operator(2, (left, right) => (left !== 0 && right !== 0 ? 1 : 0)),
  "= ==": operator(3, (left, right) => (left === right ? 1 : 0)),
  "<> != ><": operator(3, (left, right) => (left !== right ? 1 : 0)),
  "<": operator(3, (left, right) => (left < right ? 1 : 0)),
  "<=": operator(3, (left, right) => (left <= right ? 1 : 0)),
  ">": operator(3, (left, right) => (left > right ? 1 : 0)),
  ">=": operator(3, (left, right) => (left >= right ? 1 : 0)),
  "+": operator(4, (left, right) => left + right),
  "-": operator(4, (left, right) => left - right),
  "|": operator(4, (left, right) => left | right),
  "*": operator(5, Math.imul),
  "/": operator(5, (left, right, machine) => (canDivide(machine, right) ? (left / right) | 0 : left)),
  "% MOD": operator(5, (left, right, machine) => (canDivide(machine, right) ? (left % right) | 0 : left)),
  "&": operator(5, (left, right) => left & right),
  "^": operator(5, (left, right) => left ^ right),
  "<<": operator(5, (left, right, machine) => shiftLeft(machine, left, right)),
  ">>": operator(5, (left, right, machine) => shiftLeft(machine, left, -right)),
});

const PREFIXES = byToken<(machine: Machine) => number>({
  "-": (machine) => 0 - operand(machine),
  "~": (machine) => ~operand(machine),
  "! NOT": (machine) => (operand(machine) === 0 ? 1 : 0),
  "[": (machine) => machine.memory.variables[index(machine)] as number,
  "(": (machine) => {
    const value = bracketed(machine);
    return machine.scanner.expect(CLOSE) ? value : 0;
  },
});

function canDivide(machine: Machine, divisor: number): boolean {
  machine.clock.work += Cost.division;
  if (divisor === 0) machine.scanner.fail("Divide by 0");
  return divisor !== 0;
}

/** A negative count shifts right. The processor decides what a count of 32 or more does. */
export function shiftLeft({ firmware }: Machine, value: number, count: number): number {
  const size = Math.abs(count);
  const bits = size < 32 ? size : Math.min(31, size & (firmware.has("shiftCountWraps") ? 31 : 255));
  if (count >= 0) return value << bits;
  return (firmware.has("unsignedShift") ? value & 0xffff : value) >> bits;
}

function operand(machine: Machine): number {
  const { scanner, trail } = machine;
  machine.clock.work += Cost.operand;
  const token = scanner.take();
  if (token === NUMBER) return scanner.value;
  const start = scanner.position;
  if (token === VARIABLE) {
    if (!trail.arrive) trail.values[start] = machine.memory.variables[scanner.value] as number;
  } else if (trail.arrive && trail.ends[start]) scanner.position = trail.ends[start];
  else {
    const read = PREFIXES[token] ?? FUNCTIONS[token];
    trail.ends[start] = 0;
    trail.values[start] = read ? read(machine) : scanner.fail("Syntax error");
    trail.ends[start] = scanner.position;
  }
  return trail.values[start] as number;
}

function operandsAbove(machine: Machine, level: number): number {
  let value = operand(machine);
  for (;;) {
    const next = OPERATORS[machine.scanner.peek()];
    if (next === undefined || next.level <= level) return value;
    machine.scanner.take();
    value = toInt16(next.apply(value, operandsAbove(machine, next.level), machine));
  }
}

/** Evaluates as it reads. An inner expression ends in the same way, so all words match again in the outer one. */
export function expression(machine: Machine): number {
  machine.scanner.tryAllWords(false);
  const value = operandsAbove(machine, 0);
  machine.scanner.tryAllWords(true);
  return value;
}

/** An expression inside a bracket, an index or a call. */
export function bracketed(machine: Machine): number {
  const { scanner } = machine;
  const safe = machine.firmware.limits.bracketDepth;
  if (scanner.depth >= DEEPEST) return scanner.fail("Complex expression");
  if (scanner.depth >= safe) scanner.doubt((name) => emulatorMessages["strict-bracket-depth"](safe, name));
  scanner.depth++;
  const value = expression(machine);
  scanner.depth--;
  return value;
}

/** What follows `[`, as a place among the variables. */
export function index(machine: Machine): number {
  return machine.memory.placeOfCell(cellNumber(machine));
}

export function cellNumber(machine: Machine): number {
  const { scanner } = machine;
  const cell = bracketed(machine);
  if (!scanner.expect(CLOSE_INDEX)) return 0;
  return cell >= 0 && cell < machine.limits.arrayCells ? cell : scanner.fail("Index out of range");
}

/** A variable or a cell to assign to, as a place among the variables. */
export function target(machine: Machine): number {
  const token = machine.scanner.take();
  if (token === VARIABLE) return machine.scanner.value;
  return token === OPEN_INDEX ? index(machine) : machine.scanner.fail("Syntax error");
}

/** The whole of `WORD a`. */
export function soleArgument(machine: Machine): number {
  const value = expression(machine);
  machine.scanner.expectEnd();
  return value;
}

/** A comma and the argument after it. */
export function nextArgument(machine: Machine): number {
  machine.scanner.expect(COMMA);
  return expression(machine);
}

/** A further argument, if there is one. A release without the trait leaves the comma for the syntax error. */
export function optionalArgument(machine: Machine, trait?: Trait): number | undefined {
  const known = trait === undefined || machine.firmware.has(trait);
  return known && machine.scanner.accept(COMMA) ? expression(machine) : undefined;
}
