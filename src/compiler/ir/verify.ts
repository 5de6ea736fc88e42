import { predecessorsIn } from "../facts/graph.ts";
import type { Block, Operation, Routine } from "./instruction.ts";
import { printUnit } from "./print.ts";
import { operationsOf, type Unit } from "./unit.ts";

const SUCCESSORS = { jump: 1, branch: 2, next: 2, return: 0, end: 0 };

/** The least and the most operands. */
const OPERANDS: Readonly<Record<Operation["kind"], readonly [number, number]>> = {
  assign: [1, 1],
  store: [2, Infinity],
  fill: [1, 1],
  allocate: [0, 0],
  claim: [0, 0],
  command: [0, Infinity],
  text: [0, 0],
  pick: [1, 1],
  write: [1, 2],
  input: [0, 0],
  call: [0, 0],
  native: [1, 2],
  for: [2, 2],
  require: [1, 2],
  jump: [0, 0],
  branch: [1, 2],
  next: [2, 2],
  return: [0, 0],
  end: [0, 0],
};

/** Throws, naming the pass and showing the program, unless the form is as every pass expects to find it. */
export function verify(pass: string, unit: Unit): void {
  const faults = unit.routines.flatMap((routine) => [...faultsIn(routine, unit)]);
  if (new Set(unit.blocks).size < unit.blocks.length) faults.push("a block is listed twice");
  if (faults.length > 0) throw new Error(`after ${pass}, ${faults.join("; ")}\n${printUnit(unit)}`);
}

function* faultsIn(routine: Routine, unit: Unit): Generator<string> {
  const predecessorsOf = predecessorsIn(routine);
  const own = new Set(routine.blocks);
  for (const [index, block] of routine.blocks.entries()) {
    const { exit } = block;
    if ((predecessorsOf(block).length === 0) !== (index === 0)) yield "only an entry may lack a way in, and it must";
    if (exit.successors.length !== SUCCESSORS[exit.kind]) yield `a ${exit.kind} has the wrong number of successors`;
    if (!exit.successors.every((successor) => own.has(successor))) yield "a jump leaves its routine";
    if (exit.kind === "return" && routine === unit.main) yield "the main program returns";
    if (exit.kind === "next") {
      const opens = ({ instructions }: Block): boolean => {
        const last = instructions.at(-1);
        return last?.kind === "for" && last.variable === exit.variable && last.step === exit.step;
      };
      if (!predecessorsOf(exit.successors[0] as Block).some(opens)) yield "a NEXT does not go back to its FOR";
    }
    for (const operation of operationsOf(block)) {
      const [least, most] = OPERANDS[operation.kind];
      const { length } = operation.operands;
      if (length < least || length > most) yield `a ${operation.kind} has ${length} operands`;
      if (operation.kind === "call" && !unit.routines.includes(operation.callee)) yield "a callee is gone";
    }
  }
}
