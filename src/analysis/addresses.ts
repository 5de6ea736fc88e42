import { wordNamed } from "../basic/dictionary.ts";
import { LINE_HEADER_BYTES, type Line, lineCost } from "../basic/program.ts";
import type { Binary, Expression, Span } from "../basic/syntax.ts";
import { callsIn } from "../basic/tree.ts";
import { PROGRAM_START, WRITABLE_GLYPHS } from "../firmware/memory.ts";
import { constantOf, operate } from "./constant.ts";
import { type Flow, type Step, successorsOf } from "./flow.ts";
import { analyseStacks } from "./stacks.ts";

/**
 * Where a program's PEEKs and POKEs aim. No analysis can bound `A=A+1` in a loop, and nearly every game has one, so
 * this is an estimate: it follows values through variables, and takes an address that moves in small steps to stay
 * in the region where it began.
 */
export interface Access {
  readonly step: Step;
  readonly address: Expression;
  readonly low: number;
  readonly high: number;
  /** The same bytes on every run. */
  readonly exact: boolean;
  readonly writes: boolean;
}

interface Range {
  readonly low: number;
  readonly high: number;
}

/** By variable name, with all array cells under "[". */
type Values = ReadonlyMap<string, Range>;

const SMALL_STEP = 256;
const MOST_UPDATES = 12;
const ZERO: Range = { low: 0, high: 0 };
/** What INPUT gives: a small number when it is added to a base, but any address on its own. */
const TYPED: Range = { low: 0, high: 0 };
const EVERYWHERE: Range = { low: 0, high: 0x7fff };

const rangeOver = (...values: number[]): Range => ({ low: Math.min(...values), high: Math.max(...values) });
const nameOf = (destination: Expression): string => (destination.kind === "variable" ? destination.name : "[");
const union = (a: Range, b: Range): Range => (a === TYPED ? a : rangeOver(a.low, a.high, b.low, b.high));

/** The address of each line's text. */
export function textAddresses(lines: readonly Line[]): Map<number, number> {
  let address = PROGRAM_START + LINE_HEADER_BYTES;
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

/** `reachable` are the steps that can run, in order. */
export function estimateAccesses(flow: Flow, reachable: readonly Step[]): Access[] {
  if (reachable.every((step) => addressesOf(step).length === 0)) return [];
  const estimator = new Estimator(flow);
  return [...estimator.propagate(reachable)].flatMap(([step, values]) =>
    addressesOf(step).map(({ address, length, writes }): Access => {
      const start = estimator.evaluate(address, step, values);
      const count = typeof length === "object" ? estimator.evaluate(length, step, values) : rangeOver(length ?? 1);
      const { low, high } = start === TYPED ? EVERYWHERE : start;
      const isFixed = typeof length === "object" ? constantOf(length) !== undefined : length !== undefined;
      const exact = isFixed && constantOf(address) !== undefined;
      return {
        step,
        address,
        low: low + Math.min(0, count.low + 1),
        high: high + Math.max(0, count.high - 1),
        exact,
        writes,
      };
    }),
  );
}

class Estimator {
  readonly #flow: Flow;
  readonly #textAt: ReadonlyMap<number, number>;

  constructor(flow: Flow) {
    this.#flow = flow;
    this.#textAt = textAddresses(flow.lines);
  }

  /** The values on arrival at each step. */
  propagate(reachable: readonly Step[]): Map<Step, Values> {
    const successors = this.#successors();
    const arrivals = new Map<Step, Values>();
    const updates = new Map<Step, number>();
    const pending = new Set<Step>();
    const arrive = (step: Step | undefined, values: Values): void => {
      if (!step || (updates.get(step) ?? 0) === MOST_UPDATES) return;
      const merged = widened(arrivals.get(step), values);
      if (!merged) return;
      arrivals.set(step, merged);
      pending.add(step);
    };
    for (const entry of reachable) {
      if (!arrivals.has(entry)) arrive(entry, new Map());
      for (const step of pending) {
        pending.delete(step);
        updates.set(step, (updates.get(step) ?? 0) + 1);
        const after = this.#after(step, arrivals.get(step) as Values);
        for (const successor of successors[step.id] ?? []) arrive(successor, after);
      }
    }
    return arrivals;
  }

  evaluate(expression: Expression, step: Step, values: Values): Range {
    const constant = constantOf(expression, step.around);
    if (constant !== undefined) return rangeOver(constant);
    const evaluate = (inner: Expression): Range => this.evaluate(inner, step, values);
    switch (expression.kind) {
      case "variable":
      case "element":
        return values.get(nameOf(expression)) ?? ZERO;
      case "string":
        return rangeOver((this.#textAt.get(step.line.number) as number) + (expression.span as Span).start + 1);
      case "group":
        return evaluate(expression.inner);
      case "unary": {
        const { low, high } = evaluate(expression.operand);
        return expression.operator === "!" ? rangeOver(0, 1) : rangeOver(-low, -high);
      }
      case "binary":
        return combine(expression, evaluate(expression.left), evaluate(expression.right));
      case "call": {
        // What a function reads is taken for a small number, but what it makes of its argument is followed.
        const { gives, reads } = wordNamed(expression.word);
        const [first] = expression.args;
        if (typeof gives !== "function" || !first || reads.includes("outside")) return ZERO;
        const { low, high } = evaluate(first);
        const { min = 0, max = 0 } = gives({ min: low, max: high }) ?? {};
        return rangeOver(min, max);
      }
      default:
        return ZERO;
    }
  }

  #after(step: Step, values: Values): Values {
    const { statement } = step;
    const store = (destination: Expression, range: Range): Values => {
      const others = destination.kind === "element" ? values.get("[") : undefined;
      return new Map(values).set(nameOf(destination), others ? union(others, range) : range);
    };
    const over = (...expressions: Expression[]): Range =>
      expressions.map((expression) => this.evaluate(expression, step, values)).reduce(union);
    if (statement.kind === "assign") return store(statement.destination, over(...statement.values));
    if (statement.kind === "for") return store(statement.counter, over(statement.start, statement.end));
    return statement.kind === "input" ? store(statement.destination, TYPED) : values;
  }

  /** RETURN goes back to every caller, and NEXT to the body of each loop that it may close. */
  #successors(): (Step | undefined)[][] {
    const { steps, entries, firmware } = this.#flow;
    const afterCalls = steps.filter(({ word }) => word === "GOSUB").map(({ next }) => next);
    const { closes } = analyseStacks(this.#flow);
    return steps.map((step) => {
      if (step.word === "RETURN") return afterCalls;
      if (step.word === "NEXT") return [step.next, ...[...(closes.get(step) ?? [])].map(({ next }) => next)];
      return [...successorsOf(step, firmware), ...(step.jump?.kind === "computed" ? entries.values() : [])];
    });
  }
}

/** Undefined when the newcomers add nothing but small steps. */
function widened(known: Values | undefined, arriving: Values): Values | undefined {
  if (!known) return arriving;
  let merged: Map<string, Range> | undefined;
  for (const [name, range] of arriving) {
    const old = known.get(name);
    if (old && range.low > old.low - SMALL_STEP && range.high < old.high + SMALL_STEP) continue;
    merged = (merged ?? new Map(known)).set(name, old ? union(old, range) : range);
  }
  return merged;
}

function combine({ operator }: Binary, left: Range, right: Range): Range {
  if (operator === "+" && (left === TYPED || right === TYPED) && left.high + right.high < WRITABLE_GLYPHS) return TYPED;
  const isMask = operator === "&" || operator === "%";
  if (isMask && right.low > 0 && (left.low !== left.high || left.low === 0)) {
    return rangeOver(0, Math.min(left.high, right.high - Number(operator === "%")));
  }
  const corners = [left.low, left.high].flatMap((a) =>
    [right.low, right.high].map((b) => operate(operator, a, b) ?? 0),
  );
  return rangeOver(...corners);
}
