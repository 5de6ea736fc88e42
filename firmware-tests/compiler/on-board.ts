/** Runs a compiled program on the strict emulator, and says how it differs from the JavaScript. */
import { listedLine, type Program, programBytes } from "../../src/basic/program.ts";
import type { Compilation } from "../../src/compiler/compilation.ts";
import { Board } from "../../src/emulator/board.ts";
import { toUnicode } from "../../src/firmware/charset.ts";
import type { Firmware } from "../../src/firmware/firmware.ts";
import { lintParts } from "../../src/lint/lint.ts";
import type { Expected } from "./reference/run.ts";
import { watchDevices } from "./watch-devices.ts";
import { SCRATCH, scratchBytes, type World } from "./world.ts";

const MOST_STATEMENTS = 200_000;
/** Characters shown on each side of the first that differs. */
const CONTEXT = 300;
const READY = "OK\n";
const OUT_OF_ROOM = "Out of room";

export function strictBoard(program: Program | Compilation, firmware: Firmware): Board {
  return new Board({ firmware, strict: true }).load(program);
}

/** Leaves the array and every letter as some other program might have. No byte is 0. */
export function withDirtyVariables(board: Board, salt: number): Board {
  const { memory } = board.firmware.platform;
  for (let address = memory.array; address < memory.program; address++) {
    if (address >= memory.screen && address < memory.screenEnd) continue;
    board.poke(address, 1 + (((address + salt) * 151) % 255));
  }
  return board;
}

/** Types RUN and stops before the first statement, since the editor draws random numbers until then. */
export function start(board: Board, world: World): Board {
  board.type("RUN\n").run({ maxStatements: 0 });
  board.seed(world.seed).takeSerial();
  for (const [offset, byte] of scratchBytes(world).entries()) board.poke(SCRATCH.start + offset, byte);
  return board;
}

interface FinishOptions {
  readonly maxStatements?: number;
  readonly onScroll?: () => void;
}

/** Gives what the program printed. A number is typed only when the program waits for one. */
export function finish(board: Board, world: World, answers: Expected["answers"], options: FinishOptions = {}): string {
  const { maxStatements = MOST_STATEMENTS, onScroll } = options;
  board.run({ maxStatements: 1 });
  const isText = answers.length > 0 && answers.every((answer) => typeof answer === "string");
  board.type(isText ? answers.map((line) => `${line}\n`).join("") : (world.keys ?? "")).run({ maxStatements });
  for (const answer of isText ? [] : answers) {
    if (board.state !== "input" && typeof answer === "number") continue;
    const { width, height, cursor } = board.display;
    if (cursor.y === height - 1 && cursor.x + String(answer).length >= width) onScroll?.();
    board.type(`${answer}\n`).run({ maxStatements });
  }
  return board.takeSerial();
}

function quote(output: string, from = 0): string {
  const end = from + 2 * CONTEXT;
  return JSON.stringify(`${from > 0 ? "..." : ""}${output.slice(from, end)}${output.length > end ? "..." : ""}`);
}

/** The first event that is wrong. Either run may have stopped before the other, if `mayEnd` names it. */
function wrongEvent(
  found: readonly string[],
  expected: readonly string[],
  mayEnd?: readonly string[],
): string | undefined {
  const count = mayEnd?.length ?? Math.max(found.length, expected.length);
  const at = Array.from({ length: count }).findIndex((_, index) => found[index] !== expected[index]);
  return at < 0 ? undefined : `event ${at + 1} differs\n  JavaScript ${expected[at]}\n  BASIC      ${found[at]}`;
}

export interface Disagreement {
  readonly text: string;
  /** The program stopped for want of room, and was right until then. */
  readonly isOutOfRoom?: boolean;
}

/** Runs the loaded program once. Undefined when it does just what was expected. */
export function compare(
  board: Board,
  world: World,
  expected: Expected,
  maxStatements?: number,
): Disagreement | undefined {
  let scrolled = false;
  const onScroll = () => {
    scrolled = true;
  };
  const events = watchDevices(start(board, world), world, expected.events.length + 1);
  const output = finish(board, world, expected.answers, { maxStatements, onScroll });
  // The firmware's INPUT loses an answer that scrolls the screen as it is typed, so such a run shows nothing.
  if (scrolled) return undefined;
  const { error, state, firmware } = board;
  const describe = (problem?: string) =>
    problem === undefined ? undefined : { text: `on ${firmware.name} with ${JSON.stringify(world)}: ${problem}` };

  const stop = output.lastIndexOf(OUT_OF_ROOM);
  if (stop >= 0 && state === "ready" && expected.output.startsWith(output.slice(0, stop))) {
    const wrong = describe(wrongEvent(events, expected.events, events));
    return wrong ?? { text: `on ${firmware.name}: ${quote(output.slice(stop))}`, isOutOfRoom: true };
  }
  if (error) return describe(`${error.text} in ${error.line} ${error.fault?.text.en ?? ""}`);

  // The statement that is trapped may have begun to print.
  const trap = expected.mistake ? `[^]+, line ${expected.mistake.line}\\n` : "";
  const hasEnded = state === "ready" && new RegExp(`^${trap}${READY}$`).test(output.slice(expected.output.length));
  if (!output.startsWith(expected.output) || !(hasEnded || expected.isCutOff)) {
    const same = [...expected.output, ""].findIndex((character, index) => output[index] !== character);
    const from = Math.max(0, same - CONTEXT);
    const wanted = `${quote(expected.output, from)}${expected.mistake ? ` and a trap for ${expected.mistake.message}` : ""}`;
    return describe(`the state is ${state}\n  JavaScript ${wanted}\n  BASIC      ${quote(output, from)}`);
  }
  const wrong = wrongEvent(events, expected.events, expected.isCutOff ? expected.events : undefined);
  // A trap may stop a statement before it has written anything.
  if (wrong || expected.mistake || expected.isCutOff) return describe(wrong);
  const offset = expected.scratch.findIndex((byte, index) => board.peek(SCRATCH.start + index) !== byte);
  const address = SCRATCH.start + offset;
  return offset < 0 ? undefined : describe(`${address} holds ${board.peek(address)}, not ${expected.scratch[offset]}`);
}

/** As `compare`, for a program that must not run out of room. */
export function difference(board: Board, world: World, expected: Expected): string | undefined {
  return compare(board, world, expected)?.text;
}

export function isRecursive({ warnings }: Compilation): boolean {
  return warnings.some(({ message }) => message.id === "recursion");
}

/** The target with stacks no deeper than the build says it needs, so that a run proves the figures. */
export function withinBudget(target: Firmware, compilation: Compilation): Firmware {
  const { forDepth, gosubDepth } = compilation.budget;
  return isRecursive(compilation) ? target : { ...target, limits: { ...target.limits, forDepth, gosubDepth } };
}

/** What can be checked of a build without running it. */
export function staticFaults(compilation: Compilation, target: Firmware): string[] {
  const { program, parts, budget, functionBytes } = compilation;
  const reports = lintParts(compilation, { target });
  const diagnostics = reports.flatMap((report) => report.diagnostics);
  const { limits } = target;
  const programs = parts.length > 0 ? parts.map((part) => part.program) : [program];
  const sizes = programs.map(({ lines }) => programBytes(lines));
  const longestLine = Math.max(0, ...programs.flatMap(({ lines }) => lines.map((line) => listedLine(line).length)));
  const bracketDepth = Math.max(...reports.map(({ usage }) => usage.bracketDepth));
  const claims = {
    bytes: budget.bytes === sizes.reduce((a, b) => a + b) && Math.max(...sizes) <= limits.programBytes,
    "bytes per function": budget.bytes === functionBytes.reduce((sum, { bytes }) => sum + bytes, 0),
    "longest line": budget.longestLine === longestLine && longestLine <= limits.lineLength,
    "bracket depth": budget.bracketDepth === bracketDepth && budget.bracketDepth <= limits.bracketDepth,
    "array cells": budget.arrayCells <= limits.arrayCells,
    "FOR depth": budget.forDepth <= limits.forDepth,
    "GOSUB depth": budget.gosubDepth <= limits.gosubDepth,
  };
  return [
    ...Object.entries(claims).flatMap(([name, holds]) => (holds ? [] : `wrong ${name} in ${JSON.stringify(budget)}`)),
    ...diagnostics.flatMap(({ severity, message }) => (severity === "error" ? `lint: ${message.text.en}` : [])),
  ];
}

export function listing({ lines }: Program): string {
  return lines.map((line) => toUnicode(listedLine(line))).join("\n");
}
