import { estimateAccesses } from "../../analysis/addresses.ts";
import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import { steadyBody, variableSetBy } from "../../analysis/paths.ts";
import type { Element } from "../../basic/syntax.ts";
import { expressionsOf } from "../../basic/tree.ts";
import { cellAddress, type MemoryMap } from "../../firmware/platforms.ts";
import { failsAt, type Rules, warnAt } from "../rule.ts";
import { type Subject, stepsOfEveryPart } from "../subject.ts";

type Variables = ReadonlyMap<string, number>;

/** The variables that only one step sets, and that to a constant. */
function settledVariables(subject: Subject): Variables {
  const values = new Map<string, number | undefined>();
  for (const step of stepsOfEveryPart(subject)) {
    const [name, { statement }] = [variableSetBy(step), step];
    const value = statement.kind === "assign" && statement.values[0] ? constantOf(statement.values[0]) : undefined;
    if (name) values.set(name, values.has(name) ? undefined : value);
  }
  return new Map([...values].filter((entry): entry is [string, number] => entry[1] !== undefined));
}

/** For each step in loops, values that the counters surely have there together: every mix of first and last. */
function counterValues(subject: Subject): Map<Step, Variables[]> {
  const { flow, reachable, target } = subject;
  const settled = settledVariables(subject);
  const values = new Map<Step, Variables[]>();
  for (const loop of flow.steps) {
    const [counter, { statement }] = [variableSetBy(loop), loop];
    if (statement.kind !== "for" || !counter || !reachable.has(loop)) continue;
    const around = { ...loop.around, variables: settled };
    const [first, end] = [constantOf(statement.start, around), constantOf(statement.end, around)];
    const stride = statement.step ? constantOf(statement.step, around) : 1;
    if (first === undefined || end === undefined || !stride || (end - first) * stride < 0) continue;
    const outer = values.get(loop) ?? [settled];
    if (outer.length >= 2 ** target.limits.forDepth) continue;
    const last = end - ((end - first) % stride);
    const mixes = outer.flatMap((known) => [last, first].map((value) => new Map([...known, [counter, value]])));
    for (const step of steadyBody(flow, loop)) values.set(step, mixes);
  }
  return values;
}

/** The address and the number of bytes that a step writes, where both are constant. */
function writtenBy({ statement, word, around }: Step, memory: MemoryMap): [address: number, length: number] {
  const values = expressionsOf(statement).map((expression) => constantOf(expression, around) ?? Number.NaN);
  const [address = Number.NaN, , count = 0] = values;
  if (word === "POKE") return [address, values.length - 1];
  if (word === "COPY") return [address, count];
  const cell =
    statement.kind === "assign" && statement.destination.kind === "element" ? statement.destination : undefined;
  // Only the low byte of the last cell need be part of a pattern.
  return [cellAddress((cell && constantOf(cell.index)) ?? Number.NaN, memory), 2 * (values.length - 1) - 1];
}

/** Whether a COPY is meant to spread the pattern that stands from `low` up to `high`. */
function isFill({ flow, target }: Subject, copy: Step, low: number, high: number, upwards: boolean): boolean {
  const { memory, screen } = target.platform;
  const lineAbove = flow.lines[flow.lines.indexOf(copy.line) - 1];
  const near = flow.steps.slice(0, copy.id).filter(({ line }) => line === copy.line || line === lineAbove);
  if (low >= memory.screen && low < memory.screenEnd) {
    // Anything may have drawn a pattern on the screen, so only an attempt to scroll down is suspect.
    const scrolls = upwards && (high - low) % screen.columns === 0;
    if (!scrolls || near.some(({ statement }) => statement.kind === "print")) return true;
  }
  return near.map((step) => writtenBy(step, memory)).some(([start, length]) => start >= low && start + length <= high);
}

/** What aims at the wrong part of the array, or of memory. */
export const memoryRules = {
  *"index-out-of-range"(subject) {
    const cells = subject.target.limits.arrayCells;
    const inLoops = counterValues(subject);
    const strayIndex = ({ statement, around }: Step, element: Element, variables?: Variables): number | undefined => {
      const first = constantOf(element.index, { ...around, variables });
      if (first === undefined) return undefined;
      const filled = statement.kind === "assign" && statement.destination === element ? statement.values.length : 1;
      const index = first < 0 ? first : first + filled - 1;
      return index < 0 || index >= cells ? index : undefined;
    };
    for (const step of subject.flow.steps) {
      for (const element of step.expressions) {
        if (element.kind !== "element") continue;
        const constant = strayIndex(step, element);
        const counted = inLoops.get(step)?.map((variables) => strayIndex(step, element, variables));
        const index = constant ?? counted?.find((each) => each !== undefined);
        if (index === undefined) continue;
        const spot = constant === undefined ? warnAt(step.line, element.span) : failsAt(subject, step, element.span);
        yield { ...spot, values: [index, cells - 1] };
      }
    }
  },

  *"other-memory-map"({ flow, reachable, target }) {
    const { memory, name } = target.platform;
    if (memory.moreCells === memory.program) return;
    const inCells = estimateAccesses(flow, reachable).filter(
      ({ low }) => low >= memory.moreCells && low < memory.program,
    );
    // A program that fills those cells, by address or by number, knows what they are.
    if (
      inCells.some(({ writes }) => writes) ||
      [...reachable].some((step) => writtenBy(step, memory)[0] >= memory.moreCells)
    )
      return;
    for (const { step, address } of inCells) yield { ...warnAt(step.line, address.span), values: [name] };
  },

  *"copy-overlap"(subject) {
    for (const step of subject.reachable) {
      if (step.word !== "COPY") continue;
      const [to, from, length] = expressionsOf(step.statement).map((argument) => constantOf(argument, step.around));
      if (to === undefined || from === undefined || length === undefined) continue;
      const distance = (to - from) * Math.sign(length);
      const low = length > 0 ? from : to + 1;
      if (distance > 0 && distance < Math.abs(length) && !isFill(subject, step, low, low + distance, length > 0))
        yield { ...warnAt(step.line, step.statement.span), values: [distance, length > 0] };
    }
  },
} satisfies Partial<Rules>;
