import type { CellArray, Expr, Mask, Table, Variable } from "../../algebra/expression.ts";
import { spanOf } from "../../algebra/range.ts";
import { visit } from "../../algebra/walk.ts";
import { MOST_PARTS } from "../../basic/parts.ts";
import type { DataRun } from "../../basic/program.ts";
import type { Diagnostic, Place } from "../../diagnostics/diagnostic.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Recipe } from "../compilation.ts";
import type { Blob } from "../native/blob.ts";
import { Work } from "../work.ts";
import {
  type Block,
  type Exit,
  type Instruction,
  mapOperands,
  type Operation,
  type Routine,
  renamed,
} from "./instruction.ts";

/** The bits below this belong to the board. */
const FIRST_ID = 2;
const WIDE_MASK = 2000;

/** What makes a program easier to cut into parts, at a cost. */
export interface Easing {
  /** A table or a list of texts of more bytes is divided. */
  readonly mostData: number;
  /** So many cells are left free, for links. */
  readonly cells: number;
}

/** A whole program in the intermediate form. */
export class Unit {
  readonly target: Firmware;
  /** The main program comes first. */
  routines: Routine[] = [];
  /** Whether the program opens with CLV, and so may rely on zeros. */
  startsCleared = false;
  /** The most cells that one recursive call saves. */
  largestFrame = 0;
  stackPointer: Variable | undefined;
  /** The arrays that have their cells already, since the program uses their addresses. */
  pinned: readonly CellArray[] = [];
  /** What may run out of room, since its need could not be proved or met. */
  rooms: readonly { readonly name: string; readonly place: Place; readonly capacity: number }[] = [];
  /** How its memory was planned, for a debug build to plan it alike. */
  plan: Pick<Recipe, "answers" | "rooms"> = { answers: new Map(), rooms: new Map() };
  /** The most FOR frames open at once. */
  forDepth = 0;
  /** The source's names for values that now live only in a temporary. For reports alone. */
  aliases = new Map<Variable, string>();
  /** The name of the table or the constant that each text belongs to. For reports alone, and shared with its copies. */
  labels = new Map<BoardText, string>();
  /** Whether loops have become FOR where they can, so that their tests no longer need to stay as they are. */
  loopsAreFormed = false;
  /** Once placed: the lines at the top that hold tables, and each array's first cell. */
  comments: readonly BoardText[] = [];
  arrayStarts: ReadonlyMap<CellArray, number> = new Map();
  warnings: readonly Diagnostic[] = [];
  /** How many slots it may fill. 0 if it names none. */
  readonly parts: number;
  readonly easing: Easing | undefined;
  /** Machine code, once it is final. It stands at the end of the program area, before the saved value. */
  machineCode: DataRun | undefined;
  /** The same before it knows its letters, and the variables that it shares with BASIC. Those keep their identity. */
  blob: Blob | undefined;
  shared: Mask = 0n;
  /** In machine code, the variables that each call has for itself, and so no callee changes. */
  perCall: Mask = 0n;
  /** Shared with its copies. */
  work: Work;
  #nextId = FIRST_ID;
  #tables = new Map<string, Table>();

  constructor(target: Firmware, slots = 0, easing?: Easing) {
    this.target = target;
    this.parts = Math.min(slots, MOST_PARTS);
    this.easing = easing;
    this.work = new Work(this);
  }

  get main(): Routine {
    return this.routines[0] as Routine;
  }

  get blocks(): Block[] {
    const all: Block[] = [];
    for (const { blocks } of this.routines) for (const block of blocks) all.push(block);
    return all;
  }

  get operations(): Operation[] {
    return operationsIn(this.blocks);
  }

  /** Whatever may take more than one look at each operation counts its work here. Sets of many variables are slower. */
  spend(operations: number): void {
    this.work.spend(operations * (1 + this.#nextId / WIDE_MASK));
  }

  newVariable(name = ""): Variable {
    const id = this.#nextId++;
    return { kind: "variable", id, bit: 1n << BigInt(id), name };
  }

  nameOf(variable: Variable): string {
    return variable.name || (this.aliases.get(variable) ?? "");
  }

  newArray(name: string, length: number, place: Place): CellArray {
    return { ...this.newVariable(name), kind: "array", length, place };
  }

  /** Equal values give the same table. */
  tableOf(name: string, values: readonly number[], place: Place): Table {
    const key = values.join();
    const table = this.#tables.get(key) ?? { id: this.#tables.size, name, place, values, range: spanOf(values) };
    this.#tables.set(key, table);
    return table;
  }

  /** A copy to try something on. Expressions and variables never change, so they are shared. */
  clone(): Unit {
    const copy: Unit = Object.assign(new Unit(this.target), this, { aliases: new Map(this.aliases) });
    copy.#nextId = this.#nextId;
    copy.#tables = this.#tables;
    const routines = new Map(
      this.routines.map((routine) => [routine, { ...routine, blocks: cloneBlocks(routine.blocks) }]),
    );
    copy.routines = [...routines.values()];
    rewriteInstructions(copy, (instruction) =>
      instruction.kind === "call"
        ? { ...instruction, callee: routines.get(instruction.callee) as Routine }
        : instruction,
    );
    return copy;
  }
}

export function cloneBlocks(blocks: readonly Block[]): Block[] {
  const copies = new Map(blocks.map((block) => [block, { instructions: [...block.instructions], exit: block.exit }]));
  for (const copy of copies.values()) redirect(copy, (successor) => copies.get(successor) as Block);
  return [...copies.values()];
}

export function redirect(block: Block, replace: (successor: Block) => Block): void {
  const { exit } = block;
  const successors = exit.successors.map((successor) => replace(successor));
  if (successors.some((successor, index) => successor !== exit.successors[index])) block.exit = { ...exit, successors };
}

export function operationsOf(block: Block): Operation[] {
  return [...block.instructions, block.exit];
}

export function operationsIn(blocks: Iterable<Block>): Operation[] {
  const all: Operation[] = [];
  for (const { instructions, exit } of blocks) {
    for (const instruction of instructions) all.push(instruction);
    all.push(exit);
  }
  return all;
}

/** Puts an operation at its position in a block, where the last position is the exit's. */
export function setOperation(block: Block, position: number, operation: Operation): void {
  if (position < block.instructions.length) block.instructions[position] = operation as Instruction;
  else block.exit = operation as Exit;
}

export function rewriteInstructions(
  unit: Unit,
  rewrite: (instruction: Instruction) => Instruction | Instruction[],
): void {
  for (const block of unit.blocks)
    block.instructions = block.instructions.flatMap((instruction) => rewrite(instruction));
}

export function rewriteOperands(unit: Unit, rewrite: (operand: Expr) => Expr): void {
  for (const block of unit.blocks) rewriteOperandsIn(block, rewrite);
}

export function rewriteOperandsIn(block: Block, rewrite: (operand: Expr) => Expr): void {
  block.instructions = block.instructions.map((instruction) => mapOperands(instruction, (operand) => rewrite(operand)));
  block.exit = mapOperands(block.exit, (operand) => rewrite(operand));
}

/** Cuts a block before an instruction. The first half keeps its identity, and its exit is the caller's to set. */
export function splitBlock(routine: Routine, block: Block, position: number): Block {
  const rest = { instructions: block.instructions.splice(position), exit: block.exit };
  routine.blocks.splice(routine.blocks.indexOf(block) + 1, 0, rest);
  return rest;
}

export function visitExpressions(unit: Unit, visitor: (part: Expr) => void): void {
  for (const { operands } of unit.operations) for (const operand of operands) visit(operand, visitor);
}

export function renameVariables(unit: Unit, names: ReadonlyMap<Variable, Variable>): void {
  const rename = (variable: Variable): Variable => names.get(variable) ?? variable;
  for (const block of unit.blocks) {
    block.instructions = block.instructions.map((instruction) => renamed(instruction, rename));
    block.exit = renamed(block.exit, rename);
  }
}

/** Each as often as the operation names it. */
export function variablesIn(operation: Operation): Variable[] {
  const variables = "variable" in operation ? [operation.variable] : [];
  if (operation.kind === "native") variables.push(...operation.shares);
  for (const operand of operation.operands)
    visit(operand, (part) => part.kind === "variable" && variables.push(part.variable));
  return variables;
}

/** Every variable that the program names, with how often. */
export function countMentions(unit: Unit): Map<Variable, number> {
  const mentions = new Map<Variable, number>();
  for (const variable of unit.operations.flatMap(variablesIn))
    mentions.set(variable, (mentions.get(variable) ?? 0) + 1);
  return mentions;
}

/** The arrays that `rgbLeds` is given. */
export const ledArraysIn = ({ operations }: Unit): CellArray[] =>
  operations.flatMap((it) => (it.kind === "command" && it.readsArray) || []);
