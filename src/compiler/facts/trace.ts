/**
 * Runs the program on ranges in place of numbers. Unlike ValueRanges it follows each call apart, and each pass of a
 * short loop, so it can tell that ten passes add ten characters. It gives no state to rewrite by, only what it saw.
 */
import { type CellArray, type Expr, type Range, readsOf, type Variable } from "../../algebra/expression.ts";
import { ANY, exactly, type Known, magnitude, rangeOf, truthOf, union, within } from "../../algebra/range.ts";
import { isComparison } from "../../basic/comparisons.ts";
import { closure } from "../../basic/graph.ts";
import { type Block, type Instruction, type Operation, operandOf, type Routine } from "../ir/instruction.ts";
import { operationsIn, type Unit } from "../ir/unit.ts";
import { analyseEffects, definedBy, type EffectsOf } from "./effects.ts";
import { calledFrom, loopHeads, predecessorsIn } from "./graph.ts";
import { Liveness } from "./liveness.ts";
import { State } from "./state.ts";

/** A loop is followed pass by pass for so many passes or steps, and no loop is once the whole has taken so many. */
const MOST_PASSES = 300;
const STEPS_PER_LOOP = 20_000;
const PATIENT_STEPS = 100_000;
const MOST_STEPS = 400_000;
/** Passes that are merged as they are before growing ranges are given up. */
const MERGED_PASSES = 2;

export type Observer = (operation: Operation, state: State) => void;

interface Loop {
  readonly blocks: readonly Block[];
  /** Whether a pass leaves the next anything but a counter. If not, there is no need to tell passes apart. */
  readonly hasTotals: boolean;
  readonly growsRoom: boolean;
}

type Pending = Map<Block, State>;
const TOO_LONG = Symbol("too long");

/** Tells whether it got to the end, and so saw all that can happen. The blocks must be tidy. */
export function trace(unit: Unit, arrays: Iterable<CellArray>, observe: Observer): boolean {
  const start = new State(new Map(), unit.target.has("unsignedShift"));
  for (const array of arrays) start.set(array as never, exactly(0));
  const tracer = new Tracer(unit, observe);
  try {
    tracer.run(unit.main, start);
    return true;
  } catch (thrown) {
    if (thrown !== TOO_LONG) throw thrown;
    return false;
  } finally {
    unit.work.spend(tracer.steps);
  }
}

/** A bound this near the end of the numbers is there for lack of a better one. */
const VAGUE = 32_000;

export const isVague = ({ min, max }: Range): boolean => min !== max && (min < -VAGUE || max > VAGUE);

const vaguely = ({ min, max }: Range): Range => ({ min: min < 0 ? ANY.min : 0, max: max > 0 ? ANY.max : 0 });

/** Whether the least and the greatest value rest on a bound that is vague. */
function vagueEnds(value: Expr, known: Known): [boolean, boolean] {
  const { min, max } = rangeOf(value, known);
  const own: [boolean, boolean] = [min < -VAGUE && min !== max, max > VAGUE && min !== max];
  if (min === max || value.kind !== "binary" || !/^[-+*/]$|<<|>>/.test(value.operator)) return own;
  const [left, right] = [vagueEnds(value.left, known), vagueEnds(value.right, known)];
  if (value.operator === "+") return [own[0] || left[0] || right[0], own[1] || left[1] || right[1]];
  if (value.operator === "-") return [own[0] || left[0] || right[1], own[1] || left[1] || right[0]];
  return [...left, ...right].includes(true) ? [min < 0, max > 0] : own;
}

/** The range, but still vague where it is only a vague one divided. A sixteenth of anything is no evidence either. */
export function boundsOf(value: Expr, known: Known): Range {
  const { min, max } = rangeOf(value, known);
  const [isLowVague, isHighVague] = vagueEnds(value, known);
  return { min: isLowVague ? ANY.min : min, max: isHighVague ? ANY.max : max };
}

/** How far the values in an array are first taken to grow: as far as fits each width that it may be given. */
const WIDTH_STOPS = [1, 3, 15, 255];

function merged(state: State | undefined, other: State, widens = false): State {
  if (!state) return other;
  for (const [variable, range] of state.ranges) {
    const { min, max } = union(range, other.rangeOf(variable));
    const stop = (variable.kind as string) === "array" ? WIDTH_STOPS.find((it) => it >= max) : undefined;
    const grown = { min: min < range.min ? ANY.min : min, max: max > range.max ? (stop ?? ANY.max) : max };
    state.set(variable, widens ? grown : { min, max });
  }
  return state;
}

const covers = (outer: State, inner: State): boolean =>
  [...outer.ranges].every(([variable, range]) => within(inner.rangeOf(variable), range));

/** A range whose width more than doubles in a pass is feeding on its own doubt, and so says nothing. */
function giveUpExploding(before: State, after: State): void {
  const widthOf = ({ min, max }: Range): number => max - min;
  for (const [variable, range] of after.ranges) {
    if (widthOf(range) > Math.max(MOST_PASSES, 2 * widthOf(before.rangeOf(variable))))
      after.set(variable, vaguely(range));
  }
}

/** Whether the loop's test is sure to pass, or counts towards a bound that is near. */
function isCounting({ exit }: Block, state: State): boolean {
  if (exit.kind !== "branch") return false;
  const test = operandOf(exit);
  if (truthOf(test, state) !== undefined) return true;
  if (test.kind !== "binary" || !isComparison(test.operator)) return false;
  const isExact = (side: Expr): boolean =>
    side.kind !== "constant" && rangeOf(side, state).min === rangeOf(side, state).max;
  return (
    [test.left, test.right].some(isExact) &&
    [test.left, test.right].every((side) => magnitude(rangeOf(side, state)) <= MOST_PASSES)
  );
}

class Tracer {
  steps = 0;
  readonly #observe: Observer;
  readonly #liveness: Liveness;
  readonly #effectsOf: EffectsOf;
  readonly #loops = new Map<Block, Loop>();
  readonly #recursive: ReadonlySet<Routine>;
  readonly #running = new Map<Routine, State | undefined>();

  constructor(unit: Unit, observe: Observer) {
    this.#observe = observe;
    this.#liveness = new Liveness(unit);
    this.#effectsOf = analyseEffects(unit);
    this.#recursive = new Set(unit.routines.filter((routine) => calledFrom(routine.blocks).has(routine)));
    for (const routine of unit.routines) {
      const { blocks } = routine;
      const predecessorsOf = predecessorsIn(routine);
      for (const head of loopHeads(blocks)) {
        const later = blocks.slice(blocks.indexOf(head));
        const latches = predecessorsOf(head).filter((block) => later.includes(block));
        const body = closure([head, ...latches], (block) => (block === head ? [] : predecessorsOf(block)));
        const operations = operationsIn([...body, ...[...calledFrom(body)].flatMap((callee) => callee.blocks)]);
        const carried = operations.reduce((mask, it) => mask | definedBy(it), 0n) & this.#liveness.into(head);
        this.#loops.set(head, {
          blocks: later.filter((block) => body.has(block)),
          hasTotals: (carried & ~readsOf(head.exit.operands)) !== 0n,
          growsRoom: operations.some((it) => it.kind === "require" && it.what === "room"),
        });
      }
    }
  }

  /** The state in which it returns, if it does. */
  run(routine: Routine, state: State): State | undefined {
    this.#running.set(routine, undefined);
    this.#runBlocks(routine, routine.blocks, new Map([[routine.blocks[0] as Block, state]]));
    const returned = this.#running.get(routine);
    this.#running.delete(routine);
    return returned;
  }

  #runBlocks(routine: Routine, blocks: readonly Block[], pending: Pending, head?: Block): void {
    for (const block of blocks) {
      const state = pending.get(block);
      if (!state) continue;
      if (block !== head && this.#loops.has(block)) this.#runLoop(routine, block, pending);
      else if (pending.delete(block)) this.#runBlock(routine, block, state, pending);
    }
  }

  #runLoop(routine: Routine, head: Block, pending: Pending): void {
    const { blocks, hasTotals, growsRoom } = this.#loops.get(head) as Loop;
    const limit = growsRoom
      ? this.steps + STEPS_PER_LOOP
      : hasTotals
        ? Math.min(this.steps + STEPS_PER_LOOP, PATIENT_STEPS)
        : 0;
    let last: State | undefined;
    for (let [passes, merges] = [0, 0]; pending.has(head); passes++) {
      const state = pending.get(head) as State;
      if (last && covers(last, state)) break;
      const isApart = merges === 0 && passes < MOST_PASSES && this.steps < limit && isCounting(head, state);
      if (isApart && last && passes > 2) giveUpExploding(last, state);
      last = isApart ? state : merged(last, state, ++merges > (this.steps < limit ? MERGED_PASSES : 1));
      pending.set(head, last.keeping());
      this.#runBlocks(routine, blocks, pending, head);
    }
    pending.delete(head);
  }

  #runBlock(routine: Routine, block: Block, start: State, pending: Pending): void {
    let state: State | undefined = start;
    this.steps += block.instructions.length + 1 + (start.ranges.size >> 3);
    if (this.steps > MOST_STEPS) throw TOO_LONG;
    for (const instruction of block.instructions) {
      this.#observe(instruction, state);
      state = this.#step(instruction, state);
      if (!state) return;
    }
    const { exit } = block;
    this.#observe(exit, state);
    if (exit.kind === "return") this.#running.set(routine, merged(this.#running.get(routine), state));
    for (const [way, successor] of exit.successors.entries()) {
      const live = this.#liveness.into(successor);
      const onward = state.keeping(live | readsOf(exit.operands));
      if (exit.kind === "branch" && !onward.assume(operandOf(exit), way === 0)) continue;
      for (const variable of onward.ranges.keys()) if (!(variable.bit & live)) onward.ranges.delete(variable);
      pending.set(successor, merged(pending.get(successor), onward));
    }
  }

  #step(instruction: Instruction, state: State): State | undefined {
    const valueAt = (at: number): Range => boundsOf(instruction.operands[at] as Expr, state);
    if (instruction.kind === "call") {
      const { callee } = instruction;
      if (!this.#recursive.has(callee)) return this.run(callee, state);
      // What a recursion changes is given up, so that one look at it covers every depth.
      const unchanged = state.keeping(~this.#effectsOf(instruction).writes);
      if (!this.#running.has(callee)) this.run(callee, unchanged.keeping());
      return unchanged;
    }
    if (instruction.kind === "store" || instruction.kind === "fill") {
      const given = valueAt(instruction.kind === "store" ? 1 : 0);
      state.set(instruction.array as CellArray & Variable, union(state.rangeOf(instruction.array), given));
    } else if ("variable" in instruction)
      state.set(instruction.variable, instruction.kind === "assign" ? valueAt(0) : ANY);
    return state;
  }
}
