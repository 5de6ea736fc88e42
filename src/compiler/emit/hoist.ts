import { type Expr, read } from "../../algebra/expression.ts";
import { rewriteUpward } from "../../algebra/walk.ts";
import { assign, type Exit, type Instruction, mapOperands, type Operator } from "../ir/instruction.ts";
import { operatorsOf, type Unit } from "../ir/unit.ts";

/** Assigns a value to a new temporary just before the current operation, and gives the temporary. */
export type Hoist = (value: Expr) => Expr;

export function hoistFrom(unit: Unit, rewrite: (operator: Operator, hoist: Hoist) => Operator): void {
  for (const block of unit.blocks) {
    const operators: Operator[] = [];
    for (const operator of operatorsOf(block)) {
      const hoist: Hoist = (value) => {
        const temporary = unit.newVariable();
        operators.push(assign(temporary, value, operator.origin));
        return read(temporary);
      };
      operators.push(rewrite(operator, hoist));
    }
    block.exit = operators.pop() as Exit;
    block.instructions = operators as Instruction[];
  }
}

/** Takes out, in order, every call that depends on the board. What is left may then be evaluated in any order. */
export function hoistEffects(operator: Operator, hoist: Hoist): Operator {
  return mapOperands(operator, (operand) =>
    rewriteUpward(operand, (part) => (part.kind === "board" && part.callee.reads !== 0n ? hoist(part) : part)),
  );
}
