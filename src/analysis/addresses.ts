import { wordNamed } from "../basic/dictionary.ts";
import { parseProgram } from "../basic/parser.ts";
import { LINE_HEADER_BYTES, type Line, lineCost, type Program } from "../basic/program.ts";
import type { Expression } from "../basic/syntax.ts";
import { callsIn } from "../basic/tree.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { VARIABLE_NAMES } from "../firmware/memory.ts";
import { cellAddress, type Platform } from "../firmware/platforms.ts";
import { constantOf } from "./constant.ts";
import { ARRAY, Estimator, PAGE } from "./estimates.ts";
import { buildFlow, type Flow, reachableSteps, type Step } from "./flow.ts";

/** Where a PEEK, a POKE or the like aims, by estimate. */
export interface Access {
  readonly step: Step;
  readonly address: Expression;
  readonly low: number;
  readonly high: number;
  /** The same bytes on every run. */
  readonly exact: boolean;
  readonly writes: boolean;
}

/** The address of each line's text. */
export function textAddresses(lines: readonly Line[], { memory }: Platform): Map<number, number> {
  let address = memory.program + LINE_HEADER_BYTES;
  return new Map(
    lines.map(({ number, text }) => {
      address += lineCost(text.length);
      return [number, address - lineCost(text.length)];
    }),
  );
}

/** An address that a step hands to the board. */
interface Use {
  readonly address: Expression;
  /** Absent when it runs on to a terminator, or is not known. */
  readonly length?: Expression | number;
  readonly writes: boolean;
}

function addressesOf(step: Step): Use[] {
  return callsIn(step.statement).flatMap(({ word, args }) =>
    (wordNamed(word).addresses ?? []).flatMap(({ argument, length, writes = false }): Use[] => {
      const address = args[argument];
      if (!address) return [];
      if (typeof length === "object")
        return args[length.argument] ? [{ address, length: args[length.argument], writes }] : [];
      return [{ address, length: length && { byte: 1, rest: args.length - 1, text: undefined }[length], writes }];
    }),
  );
}

/** `reached` are the steps that can run. */
export function estimateAccesses(flow: Flow, reached: ReadonlySet<Step>): Access[] {
  const reachable = flow.steps.filter((step) => reached.has(step));
  if (reachable.every((step) => addressesOf(step).length === 0)) return [];
  const accesses = accessesBy(flow, reachable, new Set());
  const poked = pokedVariables(accesses, flow);
  return poked.size > 0 ? accessesBy(flow, reachable, poked) : accesses;
}

/** Whether the program may use an address past the screen, where the boards of the family differ. */
export function reliesOnMap({ lines }: Program, firmware: Firmware): boolean {
  const flow = buildFlow(parseProgram(lines, firmware), firmware);
  return estimateAccesses(flow, reachableSteps(flow)).some(
    ({ address, high }) => address.kind !== "string" && high >= firmware.platform.memory.screenEnd,
  );
}

function accessesBy(flow: Flow, reachable: readonly Step[], poked: ReadonlySet<string>): Access[] {
  const { platform } = flow.firmware;
  const estimator = new Estimator(flow, textAddresses(flow.lines, platform), poked);
  return [...estimator.propagate(reachable)].flatMap(([step, values]) =>
    addressesOf(step).map(({ address, length, writes }): Access => {
      const { likely, possible } = estimator.evaluate(address, step, values);
      // A number that nothing bounds is taken to be small when it is added to a base in RAM. It may be a small step
      // below 0, as the index of a stack is if its pop is met before its push.
      const { writableGlyphs } = platform.memory;
      const start = likely.max > writableGlyphs - PAGE && possible.min < writableGlyphs ? likely : possible;
      const count =
        typeof length === "object" ? estimator.evaluate(length, step, values).likely : { min: 1, max: length ?? 1 };
      const isFixed = typeof length === "object" ? constantOf(length) !== undefined : length !== undefined;
      const exact = isFixed && constantOf(address) !== undefined;
      const [low, high] = [start.min + Math.min(0, count.min + 1), start.max + Math.max(0, count.max - 1)];
      return { step, address, low, high, exact, writes };
    }),
  );
}

/** The variables that the program may set by their addresses. */
function pokedVariables(accesses: readonly Access[], { firmware }: Flow): Set<string> {
  const { memory } = firmware.platform;
  const isWritten = (address: number): boolean =>
    accesses.some(({ low, high, writes }) => writes && low <= address + 1 && address <= high);
  const cells = Array.from({ length: firmware.limits.arrayCells }, (_, cell) => cellAddress(cell, memory));
  const letters = [...VARIABLE_NAMES].filter((_, index) => isWritten(memory.variables + 2 * index));
  return new Set(cells.some(isWritten) ? [ARRAY, ...letters] : letters);
}
