/**
 * The values of a program's variables, for telling where its addresses aim. No analysis can bound `A=A+1` in a loop,
 * and nearly every game has one, so beside what is possible there is an estimate of what is likely.
 */
import { ANY, exactly, rangeOfOperation, union, within } from "../algebra/range.ts";
import { isComparison } from "../basic/comparisons.ts";
import { type Range, rangeGiven, wordNamed } from "../basic/dictionary.ts";
import type { BinaryOperator, Call, Destination, Expression, Span, Unary } from "../basic/syntax.ts";
import { constantOf, operate } from "./constant.ts";
import { type Flow, type Step, successorsOf } from "./flow.ts";
import { analyseStacks } from "./stacks.ts";

interface Estimate {
  /** If whatever the program reads in is 0, and what it moves in small steps stays where it began. */
  readonly likely: Range;
  readonly possible: Range;
  /** By arithmetic on variables, which a loop could repeat without end. */
  readonly isComputed: boolean;
}

/** By variable name. One that the program has not set is absent, and counts as 0. */
type Values = ReadonlyMap<string, Estimate>;

/** The one name of all array cells. */
export const ARRAY = "[";
/** A move of less than this is a small step. */
export const PAGE = 256;
/** What still grows after this many passes may be anything. */
const PATIENT_VISITS = 6;
const MOST_VISITS = 30;
const ZERO = exactly(0);

const known = (value: number): Estimate => ({ likely: exactly(value), possible: exactly(value), isComputed: false });
const unknown = (possible: Range): Estimate => ({ likely: ZERO, possible, isComputed: false });
const nameOf = (destination: Destination): string => (destination.kind === "variable" ? destination.name : ARRAY);

function either(a: Estimate, b: Estimate): Estimate {
  const isComputed = a.isComputed || b.isComputed;
  return { likely: union(a.likely, b.likely), possible: union(a.possible, b.possible), isComputed };
}

export class Estimator {
  readonly #flow: Flow;
  readonly #textAt: ReadonlyMap<number, number>;
  readonly #poked: ReadonlySet<string>;
  readonly #bounds: Values;
  /** By the first step of a FOR's body, the variables whose whole walk is counted already. */
  readonly #walked = new Map<Step, ReadonlySet<string>>();

  /** `textAt` has the address of each line's text. `poked` variables may hold anything. */
  constructor(flow: Flow, textAt: ReadonlyMap<number, number>, poked: ReadonlySet<string>) {
    this.#flow = flow;
    this.#textAt = textAt;
    this.#poked = poked;
    this.#bounds = boundsInListing(flow);
  }

  /** The values on arrival at each step. */
  propagate(reachable: readonly Step[]): Map<Step, Values> {
    const successors = this.#successors();
    const arrivals = new Map<Step, Values>();
    const visitsTo = new Map<Step, number>();
    const pending = new Set<Step>();
    const arrive = (step: Step | undefined, values: Values, from: Step): void => {
      const visits = (step && visitsTo.get(step)) ?? 0;
      if (!step || visits === MOST_VISITS) return;
      const walked = from.word === "NEXT" ? this.#walked.get(step) : undefined;
      // Every loop has a jump back, so that is where growth is settled.
      const merged = joined(arrivals.get(step), values, (name, old, value) =>
        step.id <= from.id && value.isComputed ? settled(old, value, visits, walked?.has(name)) : either(old, value),
      );
      if (!merged) return;
      arrivals.set(step, merged);
      pending.add(step);
    };
    for (const entry of reachable) {
      if (!arrivals.has(entry)) arrive(entry, new Map(), entry);
      for (const step of pending) {
        pending.delete(step);
        visitsTo.set(step, (visitsTo.get(step) ?? 0) + 1);
        const after = this.#after(step, arrivals.get(step) as Values);
        for (const successor of successors[step.id] ?? []) arrive(successor, after, step);
      }
    }
    return arrivals;
  }

  evaluate(expression: Expression, step: Step, values: Values): Estimate {
    const constant = constantOf(expression, step.around);
    if (constant !== undefined) return known(constant);
    const evaluate = (inner: Expression): Estimate => this.evaluate(inner, step, values);
    switch (expression.kind) {
      case "variable":
      case "element": {
        const name = nameOf(expression);
        const held = values.get(name) ?? known(0);
        const value = either(held, this.#bounds.get(name) ?? held);
        return this.#poked.has(name) ? { ...value, possible: ANY } : value;
      }
      case "string":
        return known((this.#textAt.get(step.line.number) as number) + (expression.span as Span).start + 1);
      case "group":
        return evaluate(expression.inner);
      case "unary":
        return applied(expression, evaluate(expression.operand));
      case "binary":
        return combined(expression.operator, evaluate(expression.left), evaluate(expression.right));
      case "call":
        return given(expression, expression.args[0] && evaluate(expression.args[0]));
      default:
        return unknown(ANY);
    }
  }

  #after(step: Step, values: Values): Values {
    const { statement } = step;
    const after = new Map(values);
    const widen = (name: string, value: Estimate): void =>
      void after.set(name, either(after.get(name) ?? value, value));
    const store = (destination: Destination, value: Estimate): void => {
      if (destination.kind === "variable") after.delete(destination.name);
      widen(nameOf(destination), value);
    };
    const over = (...expressions: Expression[]): Estimate =>
      expressions.map((expression) => this.evaluate(expression, step, values)).reduce(either);

    if (statement.kind === "assign") store(statement.destination, over(...statement.values));
    else if (statement.kind === "input") store(statement.destination, unknown(ANY));
    else if (statement.kind === "for") {
      store(statement.counter, over(statement.start, statement.end));
      const walks = [...this.#walksIn(step, values)];
      for (const [name, distance] of walks) widen(name, combined("+", after.get(name) ?? known(0), distance));
      if (step.next) this.#walked.set(step.next, new Set(walks.map(([name]) => name)));
    } else return values;
    return after;
  }

  /** How far a FOR moves each variable that its body steps by `A=A+1`, before its last pass. */
  *#walksIn(loop: Step, values: Values): Generator<[name: string, distance: Estimate]> {
    const evaluate = (expression: Expression): Estimate => this.evaluate(expression, loop, values);
    const repeats: Estimate[] = [];
    let isSure = true;
    for (const { statement, word, jump } of this.#flow.steps.slice(loop.id)) {
      if (statement.kind === "for") {
        const length = combined("-", evaluate(statement.end), evaluate(statement.start));
        const again = statement.step ? combined("/", length, evaluate(statement.step)) : length;
        const outer = repeats.at(-1);
        repeats.push(outer ? combined("*", outer, combined("+", again, known(1))) : again);
      }
      if (word === "NEXT") repeats.pop();
      const times = repeats.at(-1);
      if (!times) return;
      isSure &&= statement.kind !== "if" && (!jump || word === "GOSUB");
      const [sum] = statement.kind === "assign" ? statement.values : [];
      if (statement.kind !== "assign" || sum?.kind !== "binary" || !"+-".includes(sum.operator)) continue;
      if (sum.left.kind !== "variable" || sum.left.name !== nameOf(statement.destination)) continue;
      const distance = combined(sum.operator, known(0), combined("*", times, evaluate(sum.right)));
      yield [sum.left.name, isSure ? distance : unknown(distance.possible)];
    }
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

/** A variable that is compared with an address inside the listing is meant to get there. */
function boundsInListing({ steps, firmware }: Flow): Values {
  const { program, programEnd } = firmware.platform.memory;
  const bounds = new Map<string, Estimate>();
  for (const test of steps.flatMap(({ expressions }) => expressions)) {
    if (test.kind !== "binary" || !isComparison(test.operator)) continue;
    const [variable, other] = test.left.kind === "variable" ? [test.left, test.right] : [test.right, test.left];
    const bound = constantOf(other) ?? 0;
    if (variable.kind === "variable" && bound > program && bound <= programEnd) bounds.set(variable.name, known(bound));
  }
  return bounds;
}

/** Undefined when the newcomers add nothing. */
function joined(
  present: Values | undefined,
  arriving: Values,
  join: (name: string, old: Estimate, value: Estimate) => Estimate,
): Values | undefined {
  if (!present) return arriving;
  let merged: Map<string, Estimate> | undefined;
  for (const [name, value] of arriving) {
    const old = present.get(name);
    const both = old && old !== value ? join(name, old, value) : value;
    if (old && within(both.likely, old.likely) && within(both.possible, old.possible)) continue;
    merged = (merged ?? new Map(present)).set(name, both);
  }
  return merged;
}

/** What a variable holds where a loop comes round again. */
function settled(old: Estimate, { likely, possible }: Estimate, visits: number, isWalkCounted = false): Estimate {
  const stays = isWalkCounted ? isSmallStep(old.possible, possible) : within(possible, old.possible);
  const grown = visits < PATIENT_VISITS ? union(old.possible, possible) : ANY;
  return {
    likely: isSmallStep(old.likely, likely) ? old.likely : union(old.likely, likely),
    possible: stays ? old.possible : grown,
    isComputed: true,
  };
}

function isSmallStep(from: Range, to: Range): boolean {
  return to.min > from.min - PAGE && to.max < from.max + PAGE;
}

/** `-A` is `0-A`, `~A` is `-1-A`, and `!A` is `0=A`. */
function applied({ operator }: Unary, operand: Estimate): Estimate {
  return combined(operator === "!" ? "=" : "-", known(operator === "~" ? -1 : 0), operand);
}

function combined(operator: BinaryOperator, left: Estimate, right: Estimate): Estimate {
  const possible = rangeOfOperation(operator, left.possible, right.possible);
  // What is multiplied by 256 is the high byte of an address, however small it is.
  const factor =
    operator === "<<" ? 2 ** right.likely.min : operator === "*" ? Math.max(left.likely.min, right.likely.min) : 0;
  return {
    likely: factor === PAGE ? possible : likelyResult(operator, left.likely, right.likely),
    possible,
    isComputed: true,
  };
}

function likelyResult(operator: BinaryOperator, left: Range, right: Range): Range {
  const isMask = operator === "&" || operator === "%";
  if (isMask && right.min > 0 && (left.min !== left.max || left.min === 0))
    return { min: 0, max: Math.max(0, Math.min(left.max, right.max - Number(operator === "%"))) };
  const corners = [left.min, left.max].flatMap((a) => [right.min, right.max].map((b) => operate(operator, a, b) ?? 0));
  return { min: Math.min(...corners), max: Math.max(...corners) };
}

/** RND and ABS follow their argument. Other functions read something in. */
function given({ word }: Call, first: Estimate | undefined): Estimate {
  const entry = wordNamed(word);
  const possible = rangeGiven(entry, () => first?.possible) ?? ANY;
  if (!first || typeof entry.gives !== "function" || entry.reads.some((state) => state !== "random"))
    return unknown(possible);
  return { likely: entry.gives(first.likely) ?? ZERO, possible, isComputed: true };
}
