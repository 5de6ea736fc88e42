import { type Mask, read, type Variable } from "../../algebra/expression.ts";
import { alike, substitute } from "../../algebra/walk.ts";
import { closure } from "../../basic/graph.ts";
import { groupByCopies } from "../facts/clashes.ts";
import { analyseEffects, combine } from "../facts/effects.ts";
import { predecessorsIn } from "../facts/graph.ts";
import { Liveness } from "../facts/liveness.ts";
import { type Block, mapOperands, operandOf, renamed } from "../ir/instruction.ts";
import { operationsIn, renameVariables, type Unit } from "../ir/unit.ts";

/** `A=1:?A:A=2:?A` becomes `A=1:?A:B=2:?B`. Copies of a function then have variables of their own. */
export function splitVariables(unit: Unit): void {
  const liveness = new Liveness(unit);
  const effectsOf = analyseEffects(unit);
  const counts = new Map<Variable, number>();
  for (const operation of unit.operations)
    if ("variable" in operation) counts.set(operation.variable, (counts.get(operation.variable) ?? 0) + 1);
  const maskOf = ({ reads, writes }: { reads: Mask; writes: Mask }): Mask => reads | writes;
  // What a call touches, or a caller, goes from one routine to another, and is left whole.
  let { shared } = unit;
  let seen = 0n;
  for (const { blocks } of unit.routines) {
    const operations = operationsIn(blocks);
    const own = maskOf(combine(operations.filter(({ kind }) => kind !== "call").map(effectsOf)));
    const called = maskOf(combine(operations.filter(({ kind }) => kind === "call").map(effectsOf)));
    shared |= own & (seen | called | liveness.into(blocks[0] as Block));
    seen |= own;
  }
  const candidates = [...counts].flatMap(([variable, count]) =>
    count > 1 && !(variable.bit & shared) ? variable : [],
  );

  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const setIn = new Map(routine.blocks.map((block) => [block, combine(block.instructions.map(effectsOf)).writes]));
    const written = [...setIn.values()].reduce((all, mask) => all | mask, 0n) & ~shared;
    // A value that is live where a block starts is one with those at the ends of the blocks that lead there.
    const atStart = new Map<Block, Map<Variable, Variable>>(routine.blocks.map((block) => [block, new Map()]));
    for (const variable of candidates.filter(({ bit }) => bit & written)) {
      const isLive = (block: Block): boolean => (liveness.into(block) & variable.bit) !== 0n;
      const passesOn = (block: Block): boolean => !((setIn.get(block) as Mask) & variable.bit);
      const linked = (block: Block): Block[] => [
        ...predecessorsOf(block).flatMap((from) => [...from.exit.successors, ...(passesOn(from) ? [from] : [])]),
        ...(passesOn(block) ? block.exit.successors : []),
      ];
      unit.spend(routine.blocks.length / 2);
      for (const start of routine.blocks) {
        if (!isLive(start) || atStart.get(start)?.has(variable)) continue;
        const part = unit.newVariable(variable.name);
        for (const block of closure([start], (each) => linked(each).filter(isLive)))
          atStart.get(block)?.set(variable, part);
      }
    }
    const isCandidate = new Set(candidates);
    for (const block of routine.blocks) {
      const current = new Map(atStart.get(block));
      const reading = (variable: Variable): Variable => current.get(variable) ?? variable;
      const lastSet = new Map(
        block.instructions.flatMap((each, at) => ("variable" in each ? [[each.variable, at]] : [])),
      );
      block.instructions = block.instructions.map((instruction, position) =>
        renamed(instruction, reading, (variable) => {
          if (!isCandidate.has(variable)) return variable;
          const onward = lastSet.get(variable) === position ? block.exit.successors : [];
          const part = onward.map((next) => atStart.get(next)?.get(variable)).find((each) => each);
          current.set(variable, part ?? unit.newVariable(variable.name));
          return reading(variable);
        }),
      );
      block.exit = renamed(block.exit, reading);
    }
  }
}

/** `B=A:B=B+1:A=B` becomes `A=A+1`: the two sides of a copy are one variable, if they never differ while both are live. */
export function joinCopies(unit: Unit): void {
  const joined = new Map<Variable, Variable>();
  for (const { variables } of groupByCopies(unit)) {
    const isShared = ({ bit }: Variable): boolean => (bit & unit.shared) !== 0n;
    const kept = variables.find(isShared) ?? variables.find(({ name }) => name !== "") ?? (variables[0] as Variable);
    for (const variable of variables.filter((it) => !isShared(it))) joined.set(variable, kept);
  }
  renameVariables(unit, joined);
}

/** `B=A:A=[B]` becomes `B=A:A=[A]`. That leaves B to its later uses, which may want it to count from elsewhere. */
export function readOriginals(unit: Unit): void {
  for (const { instructions } of unit.blocks) {
    for (const [position, next] of instructions.entries()) {
      const copy = instructions[position - 1];
      if (copy?.kind !== "assign" || next.kind !== "assign" || !alike(operandOf(copy), read(next.variable))) continue;
      instructions[position] = mapOperands(next, (operand) => substitute(operand, copy.variable, operandOf(copy)));
    }
  }
}
