import { type CellArray, type Expr, type Mask, type Range, sizeOf, type Variable } from "../../algebra/expression.ts";
import { renameIn } from "../../algebra/walk.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { Charge, TreePool, TreeRoom } from "../tree.ts";

export interface Origin {
  readonly place: Place;
  /** The function in the source, even once it has been inlined. */
  readonly owner: string;
  /** The table that it fills, if that is all it does. */
  readonly table?: string;
  /** Who pays for its time. In code that several places share, that is whichever ran it. */
  readonly charge?: Charge | "caller";
}

/** Whatever its kind, an operation evaluates its operands in order and then acts, so passes treat all alike. */
interface Common {
  readonly operands: readonly Expr[];
  readonly origin: Origin;
}

/** What must hold for a program's behaviour to be defined. */
export type Requirement =
  /** The operands are the index and the length. */
  | { readonly what: "index"; readonly name: string }
  /** The operands are how many are needed and the room's capacity. Every build tests this one. */
  | { readonly what: "room"; readonly room: TreeRoom }
  | { readonly what: "divisor" | "shift" }
  /** That this is never reached. The operand is 0. */
  | { readonly what: "case" }
  /** That a formula fits 16 bits. It is only warned of, and is gone once memory is planned. */
  | { readonly what: "fit" }
  /** The operands are an address and a count of bytes, negative to go backward. */
  | { readonly what: "address" };

export type Instruction = Common &
  (
    | { readonly kind: "assign"; readonly variable: Variable }
    /** The index, then a value for that cell and for each one after it. */
    | { readonly kind: "store"; readonly array: CellArray }
    /** The value. Until memory is planned, also the first cell and how many. */
    | { readonly kind: "fill"; readonly array: CellArray }
    /** As in the tree. These two go when memory is planned. */
    | { readonly kind: "allocate"; readonly variable: Variable; readonly spare?: Variable }
    | { readonly kind: "claim"; readonly pool: TreePool }
    | { readonly kind: "command"; readonly word: string; readonly readsArray?: CellArray }
    | { readonly kind: "text"; readonly text: BoardText }
    /** Prints the text that its operand numbers. */
    | { readonly kind: "pick"; readonly among: readonly BoardText[] }
    /** A number, or the arguments of a format such as "CHR$(". */
    | { readonly kind: "write"; readonly format?: string }
    | { readonly kind: "input"; readonly prompt?: BoardText; readonly variable: Variable }
    /** The arguments are operands only until `passArguments` assigns them. */
    | { readonly kind: "call"; readonly callee: Routine }
    /** `A=USR(address, argument)`. The code also reads and may set arrays, and the variables that it `shares`. */
    | {
        readonly kind: "native";
        readonly variable: Variable;
        readonly range: Range;
        readonly shares: readonly Variable[];
        readonly reads: Mask;
        readonly sets: ReadonlyMap<Variable | CellArray, Range>;
      }
    /** The start and the end. */
    | { readonly kind: "for"; readonly variable: Variable; readonly step: number }
    | ({ readonly kind: "require" } & Requirement)
  );

export type Exit = Common & { readonly successors: readonly Block[] } & (
    | { readonly kind: "jump" | "return" | "end" }
    /** To the first successor if the operand is true. A second operand, added last of all, is its opposite. */
    | { readonly kind: "branch" }
    /** Back to the body, or on. NEXT reads its FOR's start and end again, so they are its operands too. */
    | { readonly kind: "next"; readonly variable: Variable; readonly step: number }
  );

export type Operation = Instruction | Exit;

export interface Block {
  instructions: Instruction[];
  exit: Exit;
}

export interface Routine {
  readonly name: string;
  readonly place: Place;
  readonly charge?: Origin["charge"];
  readonly parameters: readonly Variable[];
  /** Its parameters, locals and temporaries: what each call has its own copy of in the source. */
  frame: Mask;
  /** The entry comes first, and nothing jumps to it. */
  blocks: Block[];
  /** Whether it is marked to become machine code. */
  readonly isNative?: boolean;
}

export function assign(variable: Variable, value: Expr, origin: Origin): Instruction {
  return { kind: "assign", operands: [value], origin, variable };
}

export function jump(successor: Block, origin: Origin): Exit {
  return { kind: "jump", operands: [], origin, successors: [successor] };
}

export function branch(condition: Expr, whenTrue: Block, whenFalse: Block, origin: Origin): Exit {
  return { kind: "branch", operands: [condition], origin, successors: [whenTrue, whenFalse] };
}

export function leave(kind: "return" | "end", origin: Origin): Exit {
  return { kind, operands: [], origin, successors: [] };
}

/** The word of a command that tells a debugger its operands. */
export const PROBE = "(probe)";

export function isPoke(operation: Operation): boolean {
  return operation.kind === "command" && operation.word === "POKE";
}

/** The operand of an operation that has one, or the first of several. */
export function operandOf(operation: Operation): Expr {
  return operation.operands[0] as Expr;
}

/** Gives the same object when no operand changes. */
export function mapOperands<O extends Operation>(operation: O, rewrite: (operand: Expr, index: number) => Expr): O {
  const operands = operation.operands.map(rewrite);
  return operands.every((operand, index) => operand === operation.operands[index])
    ? operation
    : { ...operation, operands };
}

/** Gives it other variables to read, and then another to set. */
export function renamed<O extends Operation>(
  operation: O,
  reading: (variable: Variable) => Variable,
  setting = reading,
): O {
  const mapped = mapOperands(operation, (operand) => renameIn(operand, reading));
  if (!("variable" in mapped)) return mapped;
  const variable = setting(mapped.variable);
  return variable === mapped.variable ? mapped : { ...mapped, variable };
}

/** Whether two instructions differ in their operands alone. */
export function haveSameShape(a: Instruction, b: Instruction): boolean {
  if (a.operands.length !== b.operands.length) return false;
  if (a.kind === "assign" && b.kind === "assign") return a.variable === b.variable;
  if (a.kind === "store" && b.kind === "store") return a.array === b.array;
  if (a.kind === "write" && b.kind === "write") return a.format === b.format;
  if (a.kind === "text" && b.kind === "text") return a.text === b.text;
  if (a.kind === "call" && b.kind === "call") return a.callee === b.callee;
  return a.kind === "command" && b.kind === "command" && a.word === b.word && a.readsArray === b.readsArray;
}

/** Whether two instructions read the same. */
export function isAlike(a: Instruction, b: Instruction): boolean {
  return haveSameShape(a, b) && a.operands.every(({ key }, at) => key === b.operands[at]?.key);
}

export function totalSize(operations: readonly Operation[]): number {
  return operations.reduce((sum, operation) => sum + estimateSize(operation), 0);
}

/** About how many characters it takes, with the colon after it. */
export function estimateSize(operation: Operation): number {
  const operands = sizeOf(operation.operands) + operation.operands.length;
  switch (operation.kind) {
    case "command":
      return operation.word.length + Math.max(1, operands);
    case "text":
      return operation.text.length + 3;
    case "pick":
      return operation.among.join('"').length + operands;
    case "write":
      return (operation.format?.length ?? 0) + 2 + operands;
    case "input":
      return "INPUTA:".length + (operation.prompt === undefined ? 0 : operation.prompt.length + 3);
    case "call":
    case "next":
      return 5;
    case "for":
    case "native":
    case "branch":
      return 6 + operands;
    case "jump":
    case "return":
    case "end":
      return 0;
    default:
      return 2 + operands;
  }
}
