import {
  binary,
  type CellArray,
  constant,
  type Expr,
  element,
  read,
  type Variable,
  ZERO,
} from "../../algebra/expression.ts";
import { calledFrom, calleesIn } from "../facts/graph.ts";
import { Liveness } from "../facts/liveness.ts";
import { assign, type Block, type Instruction, type Routine } from "../ir/instruction.ts";
import { countMentions, type Unit } from "../ir/unit.ts";

type Call = Extract<Instruction, { kind: "call" }>;

interface Stack {
  readonly cells: CellArray;
  readonly pointer: Variable;
}

/**
 * `f(x+1)` becomes `p=x+1; call f`. A call that can come back to its caller first saves the caller's live locals
 * on a stack. After this pass every variable is static.
 */
export function passArguments(unit: Unit): void {
  const liveness = new Liveness(unit, true);
  const variables = [...countMentions(unit).keys()];
  // Each routine may reach all the others.
  unit.spend((unit.routines.length * calleesIn(unit.blocks).length) / 4);
  const reach = new Map(unit.routines.map((routine) => [routine, calledFrom(routine.blocks)]));
  const stack = { cells: unit.newArray("(stack)", 0, unit.main.place), pointer: unit.newVariable("(stack pointer)") };
  unit.stackPointer = stack.pointer;
  const expand = (routine: Routine, block: Block): Instruction[] => {
    const liveAfter = liveness.afterEach(block);
    return block.instructions.flatMap((call, position) => {
      if (call.kind !== "call") return call;
      if (!reach.get(call.callee)?.has(routine)) return plainCall(call, call.operands);
      const saved = variables.filter(({ bit }) => bit & routine.frame & (liveAfter[position] ?? 0n));
      unit.spend(variables.length / 4 + saved.length * 20);
      unit.largestFrame = Math.max(unit.largestFrame, saved.length);
      return recursiveCall(call, saved, stack, unit);
    });
  };
  const expanded = unit.routines.flatMap((routine) =>
    routine.blocks.map((block) => ({ block, code: expand(routine, block) })),
  );
  for (const { block, code } of expanded) block.instructions = code;
  const entry = unit.main.blocks[0] as Block;
  if (unit.largestFrame > 0) entry.instructions.unshift(assign(stack.pointer, ZERO, entry.exit.origin));
}

function plainCall(call: Call, values: readonly Expr[]): Instruction[] {
  const passes = call.callee.parameters.map((parameter, index) =>
    assign(parameter, values[index] as Expr, call.origin),
  );
  return [...passes, { ...call, operands: [] }];
}

function recursiveCall(call: Call, saved: readonly Variable[], { cells, pointer }: Stack, unit: Unit): Instruction[] {
  const { origin } = call;
  const slot = (offset: number): Expr => binary("+", read(pointer), constant(offset));
  const move = (by: number): Instruction[] => (by === 0 ? [] : [assign(pointer, slot(by), origin)]);
  // The arguments may read the very parameters that they replace.
  const held = call.operands.map((value) => ({ value, temporary: unit.newVariable() }));
  return [
    ...saved.map(
      (variable, index): Instruction => ({
        kind: "store",
        array: cells,
        operands: [slot(index), read(variable)],
        origin,
      }),
    ),
    ...move(saved.length),
    ...held.map(({ temporary, value }) => assign(temporary, value, origin)),
    ...plainCall(
      call,
      held.map(({ temporary }) => read(temporary)),
    ),
    ...move(-saved.length),
    ...saved.map((variable, index) => assign(variable, element(cells, slot(index)), origin)),
  ];
}
