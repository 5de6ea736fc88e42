import { binary, type Expr, ONE, read, type Variable, ZERO } from "../../algebra/expression.ts";
import { assign, type Block, branch, type Instruction, jump, type Origin, type Routine } from "./instruction.ts";

/** Ends a block with a loop that runs the instructions with the counter from 0 to below `count`, then goes to `after`. */
export function appendLoop(
  routine: Routine,
  block: Block,
  {
    counter,
    count,
    instructions,
    origin,
  }: { counter: Variable; count: Expr; instructions: Instruction[]; origin: Origin },
  after: Block,
): void {
  const test: Block = { instructions: [], exit: after.exit };
  const step = assign(counter, binary("+", read(counter), ONE), origin);
  const body = { instructions: [...instructions, step], exit: jump(test, origin) };
  test.exit = branch(binary("<", read(counter), count), body, after, origin);
  block.instructions.push(assign(counter, ZERO, origin));
  block.exit = jump(test, origin);
  routine.blocks.push(test, body);
}
