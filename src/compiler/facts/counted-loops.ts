import { BOARD, binary, constant, type Expr, type Mask, read, type Variable, ZERO } from "../../algebra/expression.ts";
import { ANY, holds, NOTHING_KNOWN, rangeOf } from "../../algebra/range.ts";
import { simplify } from "../../algebra/simplify.ts";
import { toSum } from "../../algebra/sum.ts";
import { visit } from "../../algebra/walk.ts";
import { type Comparison, isComparison, MIRRORED, OPPOSITE } from "../../basic/comparisons.ts";
import { closure } from "../../basic/graph.ts";
import { type Block, type Instruction, operandOf, type Routine } from "../ir/instruction.ts";
import { operationsOf, type Unit } from "../ir/unit.ts";
import { analyseEffects, combine, type EffectsOf } from "./effects.ts";
import { calledFrom, loopHeads, predecessorsIn } from "./graph.ts";
import type { State } from "./state.ts";
import type { ValueRanges } from "./value-ranges.ts";

/** A loop that FOR and NEXT would run exactly as it runs now. */
export interface CountedLoop {
  readonly routine: Routine;
  /** The one block that leads in. */
  readonly before: Block;
  /** Holds only the test. */
  readonly head: Block;
  /** Which of the test's successors is the body. */
  readonly bodyWay: number;
  /** The one block that jumps back, and the counter's step in it. */
  readonly latch: Block;
  readonly increment: Instruction;
  /** Where its FOR frame would be on the stack: the body, and all that follows an exit that skips NEXT. */
  readonly occupies: ReadonlySet<Block>;
  readonly variable: Variable;
  readonly start: Expr;
  readonly end: Expr;
  readonly step: number;
  /** Whether anything but the step writes to the counter. */
  readonly isChanged: boolean;
  readonly isLeftEarly: boolean;
}

export const LONGEST_BOUND = 12;

export function findCountedLoops(unit: Unit, ranges: ValueRanges): CountedLoop[] {
  const effectsOf = analyseEffects(unit);
  return unit.routines.flatMap((routine) => {
    const predecessorsOf = predecessorsIn(routine);
    const heads = loopHeads(routine.blocks);
    unit.spend((heads.size * unit.blocks.length) / 2);
    return routine.blocks.flatMap(
      (head) => (heads.has(head) && loopAt(head, routine, predecessorsOf, ranges, effectsOf)) || [],
    );
  });
}

function loopAt(
  head: Block,
  routine: Routine,
  predecessorsOf: (block: Block) => Block[],
  ranges: ValueRanges,
  effectsOf: EffectsOf,
): CountedLoop | undefined {
  const [before, latch, third] = predecessorsOf(head);
  const state = ranges.enter(head);
  if (head.instructions.length > 0 || head.exit.kind !== "branch" || !state) return undefined;
  if (!before || latch?.exit.kind !== "jump" || third) return undefined;
  const body = closure([latch], (block) => predecessorsOf(block).filter((other) => other !== head));
  const [bodyWay, secondWay] = [0, 1].filter((way) => body.has(head.exit.successors[way] as Block));
  if (bodyWay === undefined || secondWay !== undefined || body.has(routine.blocks[0] as Block) || body.has(before))
    return undefined;

  // Leaving by a jump strands the frame. That is harmless only if no NEXT or RETURN outside can follow.
  const sideExits = [...body]
    .flatMap(({ exit }) => exit.successors)
    .filter((successor) => successor !== head && !body.has(successor));
  const stranded = closure(sideExits, ({ exit }) => exit.successors);
  if (stranded.has(head) || [...stranded].some(({ exit }) => exit.kind === "return")) return undefined;
  const occupies = new Set([...body, ...stranded]);
  if (calledFrom(occupies).has(routine)) return undefined;

  const effects = [...body].flatMap(operationsOf).map(effectsOf);
  const written = combine(effects).writes;
  for (const [variable, comparison, bound] of readings(operandOf(head.exit), bodyWay === 0)) {
    const increment = latch.instructions.findLast(
      (other) => (effectsOf(other).reads | effectsOf(other).writes) & variable.bit,
    );
    const step = increment && stepOf(increment, variable);
    const end = step && isSteady(bound, written) ? lastValue(variable, comparison, bound, step, state) : undefined;
    if (!increment || !step || !end) continue;
    const start = startOf(variable, before, written, effectsOf);
    // NEXT takes the direction from the start and the end, which a changed counter could confuse.
    const isChanged = effects.filter(({ writes }) => writes & variable.bit).length > 1;
    if (isChanged && (step < 0 || !start)) continue;
    return {
      routine,
      before,
      isChanged,
      isLeftEarly: stranded.size > 0,
      head,
      bodyWay,
      latch,
      increment,
      occupies,
      variable,
      start: start ?? read(variable),
      end,
      step,
    };
  }
  return undefined;
}

/** The ways to read "go on while..." as a variable against a bound. */
function readings(test: Expr, truth: boolean): [Variable, Comparison, Expr][] {
  if (test.kind === "unary" && test.operator === "!") return readings(test.operand, !truth);
  if (test.kind === "variable") return truth ? [[test.variable, "<>", ZERO]] : [];
  if (test.kind !== "binary" || !isComparison(test.operator)) return [];
  const comparison = truth ? test.operator : OPPOSITE[test.operator];
  const reading = (side: Expr, how: Comparison, bound: Expr): [Variable, Comparison, Expr][] =>
    side.kind === "variable" ? [[side.variable, how, bound]] : [];
  return [...reading(test.left, comparison, test.right), ...reading(test.right, MIRRORED[comparison], test.left)];
}

function stepOf(instruction: Instruction, variable: Variable): number | undefined {
  if (instruction.kind !== "assign" || instruction.variable !== variable) return undefined;
  const { terms, offset } = toSum(binary("-", operandOf(instruction), read(variable)));
  return terms.length === 0 ? offset : undefined;
}

/** NEXT evaluates the start and the end on every pass. They cannot be split later, so they must be small too. */
function isSteady(value: Expr, written: Mask): boolean {
  let readsMemory = false;
  visit(value, ({ kind, reads }) => {
    readsMemory ||= kind === "element" || kind === "lookup" || (reads & BOARD) !== 0n;
  });
  return (
    !readsMemory && value.writes === 0n && !(value.reads & written) && value.depth <= 1 && value.size <= LONGEST_BOUND
  );
}

/** What follows TO. NEXT stops there, so the source must not wrap round and go on. */
function lastValue(
  variable: Variable,
  comparison: Comparison,
  bound: Expr,
  step: number,
  state: State,
): Expr | undefined {
  const direction = Math.sign(step);
  const counter = state.rangeOf(variable);
  const { min, max } = rangeOf(bound, state);
  const cannotPass = Math.abs(step) === 1 && (step > 0 ? counter.max <= min : counter.min >= max);
  const isStrict = comparison === (step > 0 ? "<" : ">") || (comparison === "<>" && cannotPass);
  if (!isStrict && comparison !== (step > 0 ? "<=" : ">=")) return undefined;
  const back = isStrict ? direction : 0;
  if (!holds(ANY, (step > 0 ? max : min) - back + step)) return undefined;
  const end = simplify(binary("-", bound, constant(back)), NOTHING_KNOWN);
  return end.depth <= 1 ? end : undefined;
}

function startOf(variable: Variable, before: Block, writtenInLoop: Mask, effectsOf: EffectsOf): Expr | undefined {
  let written = writtenInLoop | effectsOf(before.exit).writes;
  if (effectsOf(before.exit).writes & variable.bit) return undefined;
  for (const instruction of before.instructions.toReversed()) {
    const { writes } = effectsOf(instruction);
    if (writes & variable.bit)
      return instruction.kind === "assign" && isSteady(operandOf(instruction), written)
        ? operandOf(instruction)
        : undefined;
    written |= writes;
  }
  return undefined;
}
