import {
  binary,
  board,
  constant,
  type Expr,
  ONE,
  read,
  readsOf,
  type Variable,
  ZERO,
} from "../../algebra/expression.ts";
import { exactly, type Known, rangeOf, SHIFT_COUNTS, truthOf } from "../../algebra/range.ts";
import { closure } from "../../basic/graph.ts";
import { lineCost } from "../../basic/program.ts";
import { backEndMessages } from "../../diagnostics/catalogue/back-end.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import type { Platform } from "../../firmware/platforms.ts";
import { realOf } from "../../firmware/roomy.ts";
import { type CountedLoop, findCountedLoops } from "../facts/counted-loops.ts";
import { calleesIn } from "../facts/graph.ts";
import type { State } from "../facts/state.ts";
import type { ValueRanges } from "../facts/value-ranges.ts";
import { assign, type Block, branch, type Instruction, jump, leave, operandOf } from "../ir/instruction.ts";
import { rewriteInstructions, splitBlock, type Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

export type Require = Exclude<Extract<Instruction, { kind: "require" }>, { what: "fit" }>;

export const TRAP_TEXTS = {
  index: "Bad index",
  divisor: "Divide by 0",
  shift: "Bad shift",
  address: "Bad address",
  case: "No case",
  room: "Out of room",
};

/** Where the program ends. Its range says only that there is a program, since its size is not known yet. */
const freeBytes = ({ capacity }: Platform): Expr =>
  board({ word: "FREE()", reads: 0n, writes: 0n, range: { min: 0, max: capacity.programBytes - lineCost(1) } }, []);

const all = (...tests: Expr[]): Expr => tests.reduce((left, right) => binary("AND", left, right));

/** True when the requirement is broken. */
export function violation(requirement: Require, platform: Platform): Expr {
  const value = operandOf(requirement);
  const limit = requirement.operands[1] as Expr;
  const outside = (end: Expr): Expr => binary("OR", binary("<", value, ZERO), binary(">=", value, end));
  switch (requirement.what) {
    case "index":
      return outside(limit);
    case "room":
      return binary(">", value, limit);
    case "shift":
      return outside(constant(SHIFT_COUNTS.max + 1));
    case "divisor":
    case "case":
      return binary("=", value, ZERO);
    case "address": {
      const count = requirement.operands[1] as Expr;
      // Written so that nothing wraps: each sum counts only where its signs differ.
      const overlaps = (start: Expr, end: Expr): Expr => {
        const inside = all(binary("<>", count, ZERO), binary(">=", value, start), binary("<", value, end));
        const fromBelow = all(
          binary("<", value, start),
          binary(">", count, ZERO),
          binary(">", value, binary("-", start, count)),
        );
        const fromAbove = all(
          binary(">=", value, end),
          binary("<", count, ZERO),
          binary("<", binary("+", value, count), binary("-", end, ONE)),
        );
        return binary("OR", binary("OR", inside, fromBelow), fromAbove);
      };
      const { memory } = platform;
      const programEnd = binary("-", constant(memory.programEnd), freeBytes(platform));
      return binary(
        "OR",
        overlaps(constant(memory.array), constant(memory.screen)),
        overlaps(constant(memory.moreCells), programEnd),
      );
    }
  }
}

function explain(requirement: Exclude<Require, { what: "case" }>, known: Known): Message {
  const { min, max } = rangeOf(operandOf(requirement), known);
  const value = min === max ? String(min) : `${min}..${max}`;
  switch (requirement.what) {
    case "index":
      return backEndMessages["index-out-of-range"](
        requirement.name,
        value,
        rangeOf(requirement.operands[1] as Expr, known).max,
      );
    case "room":
      return backEndMessages["out-of-room"](
        requirement.room.name,
        value,
        rangeOf(requirement.operands[1] as Expr, known).max,
      );
    case "shift":
      return backEndMessages["shift-out-of-range"](value);
    case "divisor":
      return backEndMessages["divide-by-zero"]();
    case "address":
      return backEndMessages["reserved-memory"]();
  }
}

/**
 * Finds each mistake that must happen whenever its line runs. It is refused if it is written with constants or
 * the line surely runs. Otherwise a guard that ranges cannot read may keep the line from running, so it is a warning.
 * So is one that must happen in the first or the last pass of a loop.
 */
export function checkRequirements(unit: Unit, { ranges }: Aids): void {
  const surelyRun = closure(unit.main.blocks.slice(0, 1), (block) => surelyNext(block, ranges));
  const mistakes = new Map<string, Diagnostic>();
  const check = (block: Block, state: State | undefined, isSure: boolean): void => {
    for (const instruction of state ? block.instructions : []) {
      if (!state || !ranges.step(state, instruction)) break;
      if (instruction.kind !== "require" || instruction.what === "case" || instruction.what === "fit") continue;
      if (truthOf(violation(instruction, realOf(unit.target).platform), state) !== true) continue;
      const { place } = instruction.origin;
      const isWritten = readsOf(instruction.operands) === 0n && instruction.what !== "room";
      const [severity, message] = [isWritten || isSure ? "error" : "warning", explain(instruction, state)] as const;
      mistakes.set([severity, message.id, place.file, place.line].join(), { severity, message, place });
    }
  };
  for (const block of unit.blocks) check(block, ranges.enter(block), surelyRun.has(block));
  const loops = findCountedLoops(unit, ranges);
  for (const loop of loops) {
    const ends = firstAndLast(loop);
    for (const block of ends.length > 0 ? inEveryPass(loop, loops, unit) : []) {
      for (const value of ends) {
        const state = ranges.enter(block);
        state?.set(loop.variable, exactly(value));
        check(block, state, false);
      }
    }
  }
  const found = [...mistakes.values()].sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0));
  const errors = found.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Failure(errors);
  unit.warnings = [...unit.warnings, ...found];
}

/** The counter's values in the first and the last pass, if the loop is sure to make both. */
function firstAndLast({ start, end, step, isChanged, isLeftEarly }: CountedLoop): number[] {
  if (start.kind !== "constant" || end.kind !== "constant" || isChanged || isLeftEarly) return [];
  const steps = Math.floor((end.value - start.value) / step);
  return steps < 0 ? [] : [start.value, start.value + steps * step];
}

function inEveryPass({ head, latch, occupies }: CountedLoop, loops: readonly CountedLoop[], unit: Unit): Block[] {
  unit.spend(occupies.size ** 2 / 16);
  const onward = (block: Block): Block[] => block.exit.successors.filter((next) => occupies.has(next));
  const sure = [...occupies].filter(
    (block) => block === latch || !closure([head], (it) => (it === block ? [] : onward(it))).has(latch),
  );
  const inner = loops.filter((loop) => sure.includes(loop.head) && firstAndLast(loop).length > 0);
  return [...sure, ...inner.flatMap((loop) => inEveryPass(loop, loops, unit))];
}

/** The callees, and the way on if there is only one. */
function surelyNext(block: Block, ranges: ValueRanges): Block[] {
  const state = ranges.atExit(block);
  const open = block.exit.successors.filter((_, way) => state && ranges.along(block, way, state));
  return [...calleesIn([block]).flatMap(({ blocks }) => blocks.slice(0, 1)), ...(open.length === 1 ? open : [])];
}

/** Only running out of room is left, since going on would spoil other values. */
export function dropRequirements(unit: Unit): void {
  rewriteInstructions(unit, (instruction) =>
    instruction.kind === "require" && instruction.what !== "room" ? [] : instruction,
  );
}

/** Each requirement becomes a test that prints a message and ends. The optimiser removes those that it proves. */
export function trapRequirements(unit: Unit, namesLine: boolean): void {
  const line = unit.newVariable("(line)");
  for (const routine of unit.routines) {
    const reports = new Map<string, Block>();
    // Splitting appends the rest of a block just after it, so this loop reaches it.
    for (const block of routine.blocks) {
      const position = block.instructions.findIndex(({ kind }) => kind === "require");
      if (position < 0) continue;
      const rest = splitBlock(routine, block, position);
      unit.spend((rest.instructions.length + routine.blocks.length) / 16);
      const requirement = rest.instructions.shift() as Require;
      const { origin, what } = requirement;
      const report = reports.get(what) ?? reportBlock(requirement, namesLine ? line : undefined);
      if (!reports.has(what)) routine.blocks.push(report);
      reports.set(what, report);
      const trap = { instructions: [assign(line, constant(origin.place.line), origin)], exit: jump(report, origin) };
      block.exit = branch(violation(requirement, realOf(unit.target).platform), trap, rest, origin);
      routine.blocks.push(trap);
    }
  }
}

function reportBlock({ what, origin }: Require, line: Variable | undefined): Block {
  const text = (words: string): Instruction => ({ kind: "text", text: words, operands: [], origin });
  const instructions: Instruction[] = line
    ? [text(`${TRAP_TEXTS[what]}, line `), { kind: "write", operands: [read(line)], origin }, text("\n")]
    : [text(`${TRAP_TEXTS[what]}\n`)];
  return { instructions, exit: leave("end", origin) };
}
