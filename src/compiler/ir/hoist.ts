import { type Expr, read } from "../../algebra/expression.ts";
import { rewriteUpward } from "../../algebra/walk.ts";
import { assign, type Exit, type Instruction, mapOperands, type Operation } from "./instruction.ts";
import { operationsOf, type Unit } from "./unit.ts";

/** Assigns a value to a new temporary just before the current operation, and gives the temporary. */
export type Hoist = (value: Expr) => Expr;

export function hoistFrom(unit: Unit, rewrite: (operation: Operation, hoist: Hoist) => Operation): void {
  for (const block of unit.blocks) {
    const operations: Operation[] = [];
    for (const operation of operationsOf(block)) {
      const hoist: Hoist = (value) => {
        const temporary = unit.newVariable();
        operations.push(assign(temporary, value, operation.origin));
        return read(temporary);
      };
      operations.push(rewrite(operation, hoist));
    }
    block.exit = operations.pop() as Exit;
    block.instructions = operations as Instruction[];
  }
}

/** Takes out, in order, every call that depends on the board. What is left may then be evaluated in any order. */
export function hoistEffects(operation: Operation, hoist: Hoist): Operation {
  return mapOperands(operation, (operand) =>
    rewriteUpward(operand, (part) => (part.kind === "board" && part.callee.reads !== 0n ? hoist(part) : part)),
  );
}
