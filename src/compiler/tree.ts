/**
 * The checked tree: what the front end hands to the back end. It has TypeScript's meaning (left to right, short
 * circuits, a frame per call) on 16-bit numbers, with names resolved and constants folded. A boolean is 0 or 1.
 */
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";

export interface TreeProgram {
  /** The top-level statements of every file, in the order in which they run. */
  readonly main: TreeFunction;
  readonly warnings: readonly Diagnostic[];
}

export interface TreeFunction {
  readonly name: string;
  readonly place: Place;
  readonly parameters: readonly TreeVariable[];
  /** Filled in after the function is made, since functions may call each other. */
  body: readonly TreeStatement[];
  readonly isMain?: true;
  /** Whether it is marked `@native`, and whether this copy is part of machine code, as one that such a function calls is. */
  readonly isNative?: boolean;
  readonly isMachineCode?: boolean;
  /** The main program has none. */
  readonly charge?: Charge | "caller";
}

/** The named function of the user's in which code stands, or from which the prelude's is called. */
export interface Charge {
  readonly name: string;
  readonly declared: Place;
  /** For the prelude's code, the user's call. */
  readonly call?: Place;
}

/** Variables, arrays and functions are compared by identity. A variable is assigned before it is read. */
export interface TreeVariable {
  readonly name: string;
  /** The function that has a copy of it for each call. Undefined for a module's variable. */
  readonly owner: TreeFunction | undefined;
  /** Set if it holds the number of an object, which it then keeps in use. */
  readonly pointsTo?: TreePool;
}

/** A capacity that the back end decides: how long an array may grow, or how many objects there may be at once. */
export interface TreeRoom {
  readonly name: string;
  readonly place: Place;
  /** A bound that the front end knows of. */
  readonly most?: number;
}

/** Objects that are known by numbers, which are used again once nothing points to them. */
export interface TreePool {
  /** Unless they are parts, the numbers are handed out by `allocate`. */
  readonly room?: TreeRoom;
  /** Each run of `each` numbers belongs to one object of that pool, or to one that is there for good. */
  readonly partOf?: { readonly pool: TreePool | undefined; readonly each: number };
  /** The choice to go back on if a `claim` fails. */
  readonly choice?: string;
}

/** Statements give it its first values. */
export interface TreeArray {
  readonly name: string;
  readonly place: Place;
  /** To be multiplied by each of the rooms. */
  readonly length: number;
  readonly rooms: readonly TreeRoom[];
  /** The objects whose fields or elements it holds, and those whose numbers its cells hold. */
  readonly keptBy?: TreePool;
  readonly pointsTo?: TreePool;
  /** It has a cell for each object, and is a plain variable if there is only one. */
  readonly isField?: boolean;
  /** The field that says how many of its cells are in use. */
  readonly count?: TreeArray;
  readonly isBytes?: boolean;
  /** Whether its address is taken, so that the board may read and write it as memory. */
  isExposed?: boolean;
}

/** An array or string that nothing writes to, with its values known. Tables with equal values become one. */
export interface TreeTable {
  readonly name: string;
  readonly place: Place;
  readonly values: readonly number[];
}

/** In machine code, a "board" word that starts so is an operator on 32 bits, or `join`, `low` or `high` for their halves. */
export const WIDE = "32:";

export type TreeUnaryOperator = "-" | "~" | "!";
export type TreeBinaryOperator =
  "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>" | ">>>" | "==" | "!=" | "<" | "<=" | ">" | ">=";

export type TreeExpression =
  | { readonly kind: "constant"; readonly value: number }
  | { readonly kind: "variable"; readonly variable: TreeVariable }
  | { readonly kind: "element"; readonly array: TreeArray; readonly index: TreeExpression }
  | { readonly kind: "lookup"; readonly table: TreeTable; readonly index: TreeExpression }
  /** The index, which is a mistake unless it is from 0 to below the length. */
  | {
      readonly kind: "within";
      readonly index: TreeExpression;
      readonly length: TreeExpression;
      readonly name: string;
      readonly place: Place;
    }
  | { readonly kind: "capacity"; readonly room: TreeRoom }
  | { readonly kind: "address"; readonly array: TreeArray }
  /** A string as the argument of a board function or statement. It holds only typable bytes, and no `"`. */
  | { readonly kind: "string"; readonly text: BoardText }
  | { readonly kind: "unary"; readonly operator: TreeUnaryOperator; readonly operand: TreeExpression }
  | {
      readonly kind: "binary";
      readonly operator: TreeBinaryOperator;
      readonly left: TreeExpression;
      readonly right: TreeExpression;
      readonly place: Place;
      /** Set where a result that wraps deserves a warning. */
      readonly mustFit?: boolean;
    }
  /** Short-circuits. Any operand but 0 is true, and the value is 0 or 1. */
  | {
      readonly kind: "logical";
      readonly operator: "&&" | "||";
      readonly left: TreeExpression;
      readonly right: TreeExpression;
    }
  | {
      readonly kind: "conditional";
      readonly condition: TreeExpression;
      readonly whenTrue: TreeExpression;
      readonly whenFalse: TreeExpression;
    }
  | {
      readonly kind: "call";
      readonly callee: TreeFunction;
      readonly args: readonly TreeExpression[];
      readonly place: Place;
    }
  | {
      readonly kind: "board";
      /** Spelled as in the word table: "RND(", "FREE()". */
      readonly word: string;
      readonly args: readonly TreeExpression[];
    }
  /** Runs the statements, then gives the value: `i++`, `(a = b)`, `input()`. They never jump out of it. */
  | { readonly kind: "sequence"; readonly statements: readonly TreeStatement[]; readonly value: TreeExpression };

export type TreePrintPart =
  /** Any bytes at all. */
  | { readonly kind: "text"; readonly text: BoardText }
  | { readonly kind: "number"; readonly value: TreeExpression }
  /** One of several texts, of any bytes. Where it needs a table, that is the table of `among.join("")`. */
  | { readonly kind: "pick"; readonly among: readonly BoardText[]; readonly index: TreeExpression }
  /** "CHR$(", "DEC$(", "HEX$(", "BIN$(" or "STR$(". */
  | { readonly kind: "format"; readonly word: string; readonly args: readonly TreeExpression[] };

/** What `break` and `continue` name, compared by identity. */
export interface TreeLabel {
  readonly name: string;
}

export type TreeStatement = { readonly place: Place } & (
  | { readonly kind: "assign"; readonly variable: TreeVariable; readonly value: TreeExpression }
  | {
      readonly kind: "store";
      readonly array: TreeArray;
      readonly index: TreeExpression;
      readonly value: TreeExpression;
    }
  | {
      readonly kind: "fill";
      readonly array: TreeArray;
      readonly value: TreeExpression;
      readonly start: TreeExpression;
      readonly count: TreeExpression;
    }
  /** Gives the variable a number of its pool that nothing points to, but perhaps `spare`. */
  | { readonly kind: "allocate"; readonly variable: TreeVariable; readonly spare?: TreeVariable }
  /** Says that nothing points into the pool here. */
  | { readonly kind: "claim"; readonly pool: TreePool }
  /** Stops the program with a message unless the room holds so many. */
  | { readonly kind: "reserve"; readonly room: TreeRoom; readonly count: TreeExpression }
  /** `cut` is never run. It is arithmetic on leaves, meant exactly, whose result is about to lose all but 16 bits. */
  | { readonly kind: "evaluate"; readonly value: TreeExpression; readonly cut?: TreeExpression }
  | {
      readonly kind: "command";
      /** "POKE", "LC", "CLS" and so on. */
      readonly word: string;
      readonly args: readonly TreeExpression[];
      /** An array that the command reads from `[0]` on, as WS.LED does. */
      readonly readsArray?: TreeArray;
    }
  /** Evaluates every part, then writes them with nothing between. A new line is the text "\n". */
  | { readonly kind: "print"; readonly parts: readonly TreePrintPart[] }
  /** The prompt may hold any bytes. Without one the board shows `?`. */
  | { readonly kind: "input"; readonly prompt?: BoardText; readonly variable: TreeVariable }
  | {
      readonly kind: "if";
      readonly condition: TreeExpression;
      readonly whenTrue: readonly TreeStatement[];
      readonly whenFalse: readonly TreeStatement[];
    }
  /** Repeats body and step until a break. `for (; c; s) b` is a body of `if (!c) break; b` and a step of `s`. */
  | {
      readonly kind: "loop";
      readonly label: TreeLabel;
      readonly body: readonly TreeStatement[];
      readonly step: readonly TreeStatement[];
    }
  /** Something to break out of: a labelled block, or a case of a switch. */
  | { readonly kind: "block"; readonly label: TreeLabel; readonly body: readonly TreeStatement[] }
  | { readonly kind: "break" | "continue"; readonly label: TreeLabel }
  | { readonly kind: "return"; readonly value?: TreeExpression }
  /** Ends the program. It is a mistake to arrive where the types say that every case has returned. */
  | { readonly kind: "exit"; readonly isMistake?: boolean }
);
