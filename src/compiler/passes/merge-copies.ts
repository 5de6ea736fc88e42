import { constant, read, type Variable } from "../../algebra/expression.ts";
import { question } from "../choices.ts";
import {
  assign,
  type Instruction,
  isAlike,
  type Operation,
  type Routine,
  renamed,
  totalSize,
} from "../ir/instruction.ts";
import { operationsIn, renameVariables, rewriteInstructions, type Unit, variablesIn } from "../ir/unit.ts";
import { countCalls, isRecursive } from "./inline.ts";
import type { Aids } from "./pass.ts";

const PICK_SIZE = "CHR$(P*3+32)".length;
const DOUBT = 20;

/** Copies of a function that differ only in what they print become one, which is told which text to pick. */
export function mergeCopies(unit: Unit, { choices }: Aids): void {
  const families = new Map<string, Routine[]>();
  for (const routine of unit.routines.slice(1).filter(({ frame }) => !(frame & unit.shared))) {
    const name = question("merge copies", routine);
    families.set(name, [...(families.get(name) ?? []), routine]);
  }
  for (const [name, [model, ...others]] of families) {
    if (!model || others.length === 0 || isRecursive(model, unit)) continue;
    const twins = others.flatMap((routine) => {
      const variables = isRecursive(routine, unit) ? undefined : match(routine, model);
      return variables ? { routine, variables } : [];
    });
    if (twins.length === 0) continue;
    const copies = [model, ...twins.map(({ routine }) => routine)];
    const all = copies.map(({ blocks }) => operationsIn(blocks));
    const picks = new Map<Operation, string[]>();
    for (const [at, operation] of operationsIn(model.blocks).entries()) {
      const among = all.flatMap(({ [at]: each }) => (each?.kind === "text" ? each.text : []));
      if (new Set(among).size > 1) picks.set(operation, among);
    }
    const counts = countCalls(unit);
    const calls = copies.reduce((sum, copy) => sum + (counts.get(copy) ?? 0), 0);
    const shared = totalSize(operationsIn(model.blocks).filter((operation) => !picks.has(operation)));
    if (!choices.weigh(name, twins.length * shared - picks.size * PICK_SIZE - calls * "P=0:GSB9:".length, DOUBT))
      continue;

    const which = unit.newVariable();
    rewriteInstructions(unit, (instruction): Instruction | Instruction[] => {
      const { origin } = instruction;
      const among = picks.get(instruction);
      if (among) return { kind: "pick", among, operands: [read(which)], origin };
      if (instruction.kind !== "call" || !copies.includes(instruction.callee)) return instruction;
      return [assign(which, constant(copies.indexOf(instruction.callee)), origin), { ...instruction, callee: model }];
    });
    // Callers assign the parameters, so the new names hold everywhere.
    renameVariables(unit, new Map(twins.flatMap(({ variables }) => [...variables])));
  }
}

/** The model's counterpart of each of the routine's own variables, if they then read the same but for their texts. */
function match(routine: Routine, model: Routine): Map<Variable, Variable> | undefined {
  const [ours, theirs] = [operationsIn(routine.blocks), operationsIn(model.blocks)];
  const own = ({ frame, parameters }: Routine, operations: Operation[]): Variable[] =>
    [...new Set([...parameters, ...operations.flatMap(variablesIn)])].filter(({ bit }) => bit & frame);
  const counterparts = own(model, theirs);
  const variables = new Map(own(routine, ours).map((variable, at) => [variable, counterparts[at] ?? variable]));
  const wiring = ({ blocks }: Routine): string =>
    blocks.map(({ exit }) => exit.successors.map((successor) => blocks.indexOf(successor))).join(" ");
  const agree = (operation: Operation, at: number): boolean => {
    const [a, b] = [renamed(operation, (variable) => variables.get(variable) ?? variable), theirs[at] as Operation];
    if (a.kind !== b.kind) return false;
    if ("successors" in a || "successors" in b) return a.operands[0]?.key === b.operands[0]?.key;
    return a.kind === "text" || isAlike(a, b);
  };
  const isSame = ours.length === theirs.length && routine.parameters.length === model.parameters.length;
  return isSame && ours.every(agree) && wiring(routine) === wiring(model) ? variables : undefined;
}
