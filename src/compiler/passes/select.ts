import { asBoolean } from "../../algebra/compare.ts";
import { BOARD, binary, constant, type Expr, read } from "../../algebra/expression.ts";
import { polishCondition, polishValue } from "../../algebra/polish.ts";
import { isHarmless } from "../../algebra/range.ts";
import { negate, simplify } from "../../algebra/simplify.ts";
import { smallest } from "../../algebra/sum.ts";
import { alike, conflict } from "../../algebra/walk.ts";
import { question } from "../choices.ts";
import { definedBy } from "../facts/effects.ts";
import { predecessorsIn } from "../facts/graph.ts";
import type { State } from "../facts/state.ts";
import { type Block, estimateSize, haveSameShape, type Instruction, jump, operandOf } from "../ir/instruction.ts";
import { allowedDepth } from "../ir/limits.ts";
import type { Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** An IF governs the rest of its line, so what follows needs a new one. */
const LINE_BREAK_SIZE = 4;
const ELSE_SIZE = 3;
/** What the estimate cannot see: whether the line would have ended anyway. */
const DOUBT = 4;
/** What a temporary's `T=`, colon and one use cost, which go once its value is a single expression. */
const TEMPORARY_SIZE = 4;

/** `IF K=29 X=X+1` becomes `X=X+(K=29)`, and `IF C A=5 ELSE A=3` becomes `A=C*2+3`, where that is shorter. */
export function selectByArithmetic(unit: Unit, { ranges, choices }: Aids): void {
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const armAt = (block: Block): Arm => {
      // As the false side of `X = A && B` is. It stays for the other ways in, so first let the tests merge if they can.
      const isShared = predecessorsOf(block).length > 1;
      if (block.instructions.length !== 1 || block.exit.kind !== "jump" || (isShared && !unit.loopsAreFormed))
        return { join: block };
      return { instruction: block.instructions[0], isShared, join: block.exit.successors[0] as Block };
    };
    for (const block of routine.blocks.toReversed()) {
      const { exit } = block;
      if (exit.kind !== "branch") continue;
      const arms = matchArms(exit.successors.map(armAt) as [Arm, Arm], exit.successors);
      const state = arms && ranges.atExit(block);
      const merged = state && mergeArms(operandOf(exit), arms, state);
      if (
        !merged ||
        merged.operands.some(({ depth }, at) => depth > allowedDepth(merged, at, unit.target.limits.bracketDepth))
      )
        continue;

      const written = arms.flatMap(({ instruction, isShared }) => (isShared ? [] : (instruction ?? [])));
      const isTemporary =
        merged.kind === "assign" &&
        (merged.variable.name === "" ||
          block.instructions.some((earlier) => definedBy(earlier) === merged.variable.bit));
      const branching =
        "IF".length +
        polishCondition(operandOf(exit), state).size +
        LINE_BREAK_SIZE +
        (written.length - 1) * ELSE_SIZE +
        written.reduce((sum, instruction) => sum + estimateSize(instruction), 0);
      const operands = merged.operands.map((operand) => polishValue(operand, state));
      const gain = branching + (isTemporary ? TEMPORARY_SIZE : 0) - estimateSize({ ...merged, operands });
      // A small loss is asked about only once the code around it has settled.
      if ((gain < 0 && !unit.loopsAreFormed) || !choices.weigh(question("select", exit.origin), gain, DOUBT)) continue;
      block.instructions.push(merged);
      block.exit = jump(arms[0].join, exit.origin);
    }
  }
}

interface Arm {
  readonly instruction?: Instruction;
  readonly isShared?: boolean;
  readonly join: Block;
}

function matchArms([first, second]: [Arm, Arm], successors: readonly Block[]): [Arm, Arm] | undefined {
  if (first.join === second.join) return [first, second];
  if (first.join === successors[1]) return [first, { join: first.join }];
  return second.join === successors[0] ? [{ join: second.join }, second] : undefined;
}

function mergeArms(condition: Expr, [first, second]: [Arm, Arm], state: State): Instruction | undefined {
  const whenTrue = asCode(first.instruction) ?? idleTwin(second.instruction);
  const whenFalse = asCode(second.instruction) ?? idleTwin(first.instruction);
  if (!whenTrue || !whenFalse || !haveSameShape(whenTrue, whenFalse)) return undefined;
  const all = [...whenTrue.operands, ...whenFalse.operands];
  if (all.some((operand) => operand.writes !== 0n || conflict(operand, condition))) return undefined;
  const [at, another] = whenTrue.operands.flatMap((operand, index) =>
    alike(operand, whenFalse.operands[index] as Expr) ? [] : index,
  );
  if (at === undefined || another !== undefined || (at >= 2 && condition.reads & BOARD)) return undefined;
  const [yes, no] = [whenTrue.operands[at], whenFalse.operands[at]] as [Expr, Expr];
  if (![yes, no].every((value) => value.kind !== "string" && isHarmless(value, state))) return undefined;
  const chosen = smallest(choose(condition, yes, no, state), choose(negate(condition, state), no, yes, state));
  return { ...whenTrue, operands: whenTrue.operands.with(at, chosen) };
}

/** One character is a number to choose, as `?"#";` is `?CHR$(35);`. */
function asCode(instruction: Instruction | undefined): Instruction | undefined {
  if (instruction?.kind !== "text" || instruction.text.length !== 1) return instruction;
  const operands = [constant(instruction.text.charCodeAt(0))];
  return { kind: "write", format: "CHR$(", operands, origin: instruction.origin };
}

/** An arm that does nothing assigns the variable to itself. */
function idleTwin(instruction: Instruction | undefined): Instruction | undefined {
  return instruction?.kind === "assign" ? { ...instruction, operands: [read(instruction.variable)] } : undefined;
}

/** `no + (yes - no) * condition`. The difference matters only where the condition holds, so it may assume that. */
function choose(condition: Expr, yes: Expr, no: Expr, state: State): Expr {
  const where = state.keeping();
  where.assume(condition, true);
  const flag = asBoolean(condition, state);
  const added = binary("+", no, binary("*", simplify(binary("-", yes, no), where), flag));
  const isMasking = yes.kind === "binary" && (yes.operator === "|" || yes.operator === "^") && alike(yes.left, no);
  const masked = isMasking ? binary(yes.operator, no, binary("*", yes.right, flag)) : undefined;
  return smallest(simplify(added, state), masked && simplify(masked, state));
}
