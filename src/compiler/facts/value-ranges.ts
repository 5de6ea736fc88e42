import {
  BOARD,
  binary,
  type CellArray,
  constant,
  type Expr,
  type Range,
  read,
  type Variable,
} from "../../algebra/expression.ts";
import { ANY, exactly, rangeOf, union, within } from "../../algebra/range.ts";
import { childrenOf } from "../../algebra/walk.ts";
import { type Block, type Instruction, type Operation, operandOf, type Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { analyseEffects, type EffectsOf } from "./effects.ts";
import { Liveness } from "./liveness.ts";
import { type Bounds, isSquare, LARGEST_ROOT, State } from "./state.ts";

/** A growing range jumps to the next of these. The half-way stop lets `i + 1` be tested before it can wrap. */
const STOPS_ABOVE = [1, 16383, ANY.max];
const STOPS_BELOW = [0, -1, -16384, ANY.min];
/** With this stop, `d * d <= n` bounds `d`. It costs a round, so only a program with such a test gets it. */
const STOPS_FOR_SQUARES = STOPS_ABOVE.toSpliced(1, 0, LARGEST_ROOT);
/** Calls make cycles that are not loops, so any block that keeps changing is widened in the end. */
const PATIENCE = 10;

/** The values that each variable can hold at each point, through calls. Blocks must be in reverse postorder. */
export class ValueRanges {
  readonly liveness: Liveness;
  readonly #unit: Unit;
  readonly #effectsOf: EffectsOf;
  readonly #order: Map<Block, number>;
  readonly #stopsAbove: readonly number[];
  readonly #atStart = new Map<Block, State>();
  readonly #atReturn = new Map<Routine, State>();
  readonly #changes = new Map<State, number>();
  readonly #stale = new Set<Block>();
  readonly #callers = new Map<Routine, Set<Block>>();
  #given = new Map<Variable | CellArray, Range>();

  constructor(unit: Unit) {
    this.#unit = unit;
    this.liveness = new Liveness(unit);
    this.#effectsOf = analyseEffects(unit);
    this.#order = new Map(unit.blocks.map((block, index) => [block, index]));
    const testsSquare = unit.blocks.some(({ exit }) => exit.operands.some(hasSquare));
    this.#stopsAbove = testsSquare ? STOPS_FOR_SQUARES : STOPS_ABOVE;
    // Widening overshoots, but what the first run sees assigned bounds every variable in the second.
    this.#solve(new Map());
    this.#solve(this.#given);
  }

  /** A copy to step through the block with. Undefined if the block never runs. */
  enter(block: Block): State | undefined {
    return this.#atStart.get(block)?.keeping();
  }

  /** Every value that it is ever given. */
  boundsOf(storage: Variable | CellArray): Range {
    return this.#given.get(storage) ?? ANY;
  }

  /** The state before the block's exit. */
  atExit(block: Block): State | undefined {
    const state = this.enter(block);
    return state && block.instructions.every((instruction) => this.step(state, instruction)) ? state : undefined;
  }

  /** Shows each operation with the state before it, which is undefined where it never runs. */
  visit(
    blocks: readonly Block[],
    visitor: (operation: Operation, state: State | undefined, block: Block) => void,
  ): void {
    for (const block of blocks) {
      let state = this.enter(block);
      for (const instruction of block.instructions) {
        visitor(instruction, state, block);
        if (state && !this.step(state, instruction)) state = undefined;
      }
      visitor(block.exit, state, block);
    }
  }

  /** Moves a state past an instruction. False if control never comes back. */
  step(state: State, instruction: Instruction): boolean {
    if (instruction.kind === "assign" || instruction.kind === "for") {
      state.set(instruction.variable, rangeOf(operandOf(instruction), state));
    } else if (instruction.kind === "input") {
      state.set(instruction.variable, ANY);
    } else if (instruction.kind === "native") {
      for (const [storage, range] of instruction.sets)
        if (storage.kind === "variable") state.set(storage, union(state.rangeOf(storage), range));
      state.set(instruction.variable, instruction.range);
    } else if (instruction.kind === "call") {
      const returned = this.#atReturn.get(instruction.callee);
      if (!returned) return false;
      const { writes } = this.#effectsOf(instruction);
      this.#unit.spend((state.ranges.size + returned.ranges.size) / 2);
      for (const variable of state.ranges.keys()) if (variable.bit & writes) state.ranges.delete(variable);
      for (const [variable, range] of returned.ranges) if (variable.bit & writes) state.set(variable, range);
    }
    return true;
  }

  /** The state on the way to one of a block's successors. Undefined if that way is never taken. */
  along({ exit }: Block, way: number, atExit: State): State | undefined {
    const state = atExit.keeping();
    if (exit.kind === "branch") return state.assume(operandOf(exit), way === 0) ? state : undefined;
    if (exit.kind !== "next" || way === 1) return state;
    const counter = read(exit.variable);
    // Taking in the end at once saves going round for each step, and the overshoot of widening.
    const end = exit.operands[1] as Expr;
    state.set(exit.variable, union(rangeOf(binary("+", counter, constant(exit.step)), state), rangeOf(end, state)));
    // A loop that runs once still keeps its NEXT, so this way is never reported as closed.
    const narrowed = state.keeping();
    return narrowed.assume(binary(exit.step > 0 ? "<=" : ">=", counter, end), true) ? narrowed : state;
  }

  #solve(bounds: Bounds): void {
    this.#atStart.clear();
    this.#atReturn.clear();
    this.#given = new Map();
    this.#flowInto(
      this.#unit.main.blocks[0] as Block,
      new State(bounds, this.#unit.target.has("unsignedShift")),
      false,
    );
    while (this.#stale.size > 0) {
      this.#unit.spend(this.#order.size / 8);
      for (const routine of this.#unit.routines) {
        for (const block of routine.blocks) if (this.#stale.delete(block)) this.#run(routine, block);
      }
    }
  }

  #run(routine: Routine, block: Block): void {
    const state = this.enter(block) as State;
    this.#unit.spend(2 * (block.instructions.length + 1) + state.ranges.size);
    for (const instruction of block.instructions) {
      if (instruction.kind === "call") {
        this.#callers.set(instruction.callee, (this.#callers.get(instruction.callee) ?? new Set<Block>()).add(block));
        this.#flowInto(instruction.callee.blocks[0] as Block, state, false);
      }
      if (instruction.kind === "store" || instruction.kind === "fill") {
        // An array may start as zeros that no instruction stores.
        const given = union(exactly(0), rangeOf(instruction.operands.at(-1) as Expr, state));
        // The board may write to one whose address it has.
        this.#give(instruction.array, instruction.array.bit & BOARD ? ANY : given);
      }
      if (instruction.kind === "native") for (const [storage, range] of instruction.sets) this.#give(storage, range);
      if (!this.step(state, instruction)) return;
      if ("variable" in instruction) this.#give(instruction.variable, state.rangeOf(instruction.variable));
    }
    const { exit } = block;
    if (
      exit.kind === "return" &&
      this.#merge(this.#atReturn, routine, state.keeping(this.liveness.outOf(block)), false)
    ) {
      for (const caller of this.#callers.get(routine) ?? []) if (this.#atStart.has(caller)) this.#stale.add(caller);
    }
    for (const [way, successor] of exit.successors.entries()) {
      const onward = this.along(block, way, state);
      if (!onward) continue;
      if (exit.kind === "next") this.#give(exit.variable, onward.rangeOf(exit.variable));
      const loopsBack = (this.#order.get(successor) as number) <= (this.#order.get(block) as number);
      this.#flowInto(successor, onward, loopsBack, exit.kind === "next" ? exit.variable : undefined);
    }
  }

  #give(storage: Variable | CellArray, range: Range): void {
    this.#given.set(storage, union(this.#given.get(storage) ?? range, range));
  }

  #flowInto(block: Block, state: State, loopsBack: boolean, counter?: Variable): void {
    const incoming = this.#atStart.has(block) ? state : state.keeping(this.liveness.into(block));
    if (this.#merge(this.#atStart, block, incoming, loopsBack, counter)) this.#stale.add(block);
  }

  #merge<Key>(states: Map<Key, State>, key: Key, incoming: State, loopsBack: boolean, counter?: Variable): boolean {
    const state = states.get(key);
    if (!state) {
      states.set(key, incoming);
      return true;
    }
    const changes = this.#changes.get(state) ?? 0;
    let changed = false;
    for (const [variable, range] of state.ranges) {
      const other = incoming.rangeOf(variable);
      if (within(other, range)) continue;
      state.set(
        variable,
        (loopsBack && variable !== counter) || changes > PATIENCE
          ? widen(range, other, this.#stopsAbove)
          : union(range, other),
      );
      changed ||= !within(state.rangeOf(variable), range);
    }
    if (changed) this.#changes.set(state, changes + 1);
    return changed;
  }
}

const hasSquare = (value: Expr): boolean => isSquare(value) || childrenOf(value).some(hasSquare);

function widen(range: Range, other: Range, stopsAbove: readonly number[]): Range {
  return {
    min: other.min < range.min ? (STOPS_BELOW.find((stop) => stop <= other.min) as number) : range.min,
    max: other.max > range.max ? (stopsAbove.find((stop) => stop >= other.max) as number) : range.max,
  };
}
