/**
 * The core language: what is left of TypeScript once names are resolved and the shorthand is spelled out. It has
 * JavaScript's values and meaning, no types, and nothing that depends on the target.
 */
import type { Diagnostic, Place } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { TreeBinaryOperator, TreeLabel, TreeUnaryOperator } from "../tree.ts";

export interface CoreProgram {
  /** The top-level statements of every file, in the order in which they run. */
  readonly main: CoreFunction;
  /** Those that the program may use. */
  readonly slots?: readonly number[];
  /** A function that a file of the prelude exports. With `isWide`, a copy whose arithmetic has 32 bits. */
  prelude(file: PreludeFile, name: string, isWide?: boolean): CoreFunction | undefined;
  readonly warnings?: readonly Diagnostic[];
  /** For reports. */
  readonly namedTexts?: ReadonlyMap<BoardText, string>;
}

export const PRELUDE_FILES = ["arrays", "strings", "numbers", "collections", "int32", "board"] as const;
export type PreludeFile = (typeof PRELUDE_FILES)[number];

export interface CoreFunction {
  readonly name: string;
  /** Undefined in the prelude, whose code is blamed on the user's call. */
  readonly place: Place | undefined;
  /** The function in which it was written. */
  readonly parent: CoreFunction | undefined;
  readonly traits: ReadonlySet<FunctionTrait>;
  /** `this`, and then the parameters. */
  readonly parameters: Local[];
  body: readonly Statement[];
  /** Whether it uses something that each call, or each pass of a loop, around it has afresh. */
  captures: boolean;
}

export type FunctionTrait =
  /** Its body takes the place of each call. */
  | "inline"
  /** It stands for a string, and is run only to write that, piece by piece. */
  | "writer"
  /** Its variables may hold 32 bits. */
  | "wide"
  /** It makes something whose layout may depend on a constant argument. */
  | "keepsConstants"
  /** `--checked` may stop in it, and must then name the line of that call. */
  | "traps"
  /** It becomes machine code. */
  | "native"
  | "constructor";

export interface Local {
  /** In brackets if the user did not write it. */
  readonly name: string;
  readonly owner: CoreFunction;
  readonly role: "constant" | "variable" | "parameter";
  isRead: boolean;
  isAssigned: boolean;
  /** Whether it is declared with no value. */
  startsEmpty?: boolean;
  /** Whether a function inside its owner uses it. */
  isCaptured: boolean;
  /** Where the user's name for it holds: in a range, or in a whole module. */
  scope?: { readonly declared: Place; readonly range?: Record<"from" | "to", Place> };
}

/** A constant string, as JavaScript holds it and as the board does. */
export interface Literal {
  readonly source: string;
  readonly bytes: BoardText;
}

export type Primitive = number | boolean | null | undefined | Literal;

/** What every object of a class has without storing it: methods, accessors, and a mark for each class that it is. */
export type Members = (name: string) => Expression | undefined;

export type ElementKind = "Int16Array" | "Uint8Array" | "Int8Array";
export type BinaryOperator = Exclude<TreeBinaryOperator, "==" | "!="> | "**";

/** Without a place, a node stands where the one around it does. */
export type Expression = { readonly place?: Place } & (
  | { readonly kind: "constant"; readonly value: Primitive; readonly isBits?: boolean }
  | { readonly kind: "local"; readonly local: Local }
  | { readonly kind: "function"; readonly definition: CoreFunction }
  /** A function or constant of `ichigo/board`, or an operation that the prelude is built on. */
  | { readonly kind: "builtin"; readonly name: string }
  | { readonly kind: "assign"; readonly local: Local; readonly value: Expression }
  | { readonly kind: "unary"; readonly operator: TreeUnaryOperator; readonly operand: Expression }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
      readonly isWide?: boolean;
      /** Set where a result that wraps would be a surprise. */
      readonly mustFit?: boolean;
    }
  /** `===`. */
  | { readonly kind: "equals"; readonly left: Expression; readonly right: Expression }
  /** `value == null`. */
  | { readonly kind: "absent"; readonly value: Expression }
  /** `value!`. With `ruledOut`, a local that tests have shown not to be of these sorts, unless it is ever assigned. */
  | { readonly kind: "present"; readonly value: Expression; readonly ruledOut?: readonly string[] }
  | { readonly kind: "logical"; readonly operator: "&&" | "||"; readonly left: Expression; readonly right: Expression }
  | {
      readonly kind: "conditional";
      readonly condition: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  /** The statements never jump out of it. */
  | { readonly kind: "sequence"; readonly statements: readonly Statement[]; readonly value: Expression }
  | { readonly kind: "template"; readonly parts: readonly Expression[] }
  /** A field with no name is spread. */
  | { readonly kind: "object"; readonly fields: readonly Field[] }
  | {
      readonly kind: "construct";
      readonly members: Members;
      readonly initialiser: Expression;
      readonly args: readonly Argument[];
    }
  | { readonly kind: "array"; readonly items: readonly Argument[]; readonly of?: ElementKind }
  /** An array with `item` worked out for each `index`. Without an item, the elements are yet to be set. */
  | {
      readonly kind: "generate";
      readonly length: Expression;
      readonly index: Local;
      readonly item?: Expression;
      readonly of?: ElementKind | "source";
      /** The array that the items come from, front to back, so that the new one may take its place. */
      readonly source?: Local;
      /** Whether the items read no array but `source`, and that at `index`. */
      readonly isCopy?: boolean;
    }
  | { readonly kind: "field"; readonly object: Expression; readonly name: string; readonly mayMiss?: boolean }
  | { readonly kind: "setField"; readonly object: Expression; readonly name: string; readonly value: Expression }
  | { readonly kind: "index"; readonly object: Expression; readonly index: Expression; readonly mayMiss?: boolean }
  | {
      readonly kind: "setIndex";
      readonly object: Expression;
      readonly index: Expression;
      readonly value: Expression;
      /** Whether the index may be the length. */
      readonly mayAppend?: boolean;
      /** Whether the types let it add any key to a record. */
      readonly hasOpenKeys?: boolean;
    }
  | {
      readonly kind: "call";
      readonly callee: Expression;
      readonly self?: Expression;
      readonly args: readonly Argument[];
    }
  | { readonly kind: "method"; readonly self: Expression; readonly name: string; readonly args: readonly Argument[] }
  /** An error, if it can run. Without a message, a cast hid a type error. */
  | { readonly kind: "refused"; readonly message?: Message }
);

export type Node<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;
export type Argument = Expression & { readonly isSpread?: boolean };

export interface Field {
  readonly name?: string;
  readonly value: Expression;
  /** The fields that a spread leaves out. */
  readonly without?: readonly string[];
}

/** A debugger stops at one that `pauses`. */
export type Statement = { readonly place?: Place; readonly pauses?: boolean } & (
  | { readonly kind: "declare"; readonly local: Local; readonly value?: Expression }
  | { readonly kind: "evaluate"; readonly value: Expression }
  | {
      readonly kind: "if";
      readonly condition: Expression;
      readonly whenTrue: readonly Statement[];
      readonly whenFalse: readonly Statement[];
    }
  | {
      readonly kind: "loop";
      readonly label: TreeLabel;
      readonly body: readonly Statement[];
      readonly step: readonly Statement[];
    }
  | { readonly kind: "block"; readonly label: TreeLabel; readonly body: readonly Statement[] }
  | { readonly kind: "break" | "continue"; readonly label: TreeLabel }
  /** Without a value, the types say that it is never reached. */
  | { readonly kind: "return"; readonly value?: Expression }
);

/** A function for every kind of node, so that a new kind cannot be forgotten. */
export type Visitor<Context, Result> = {
  readonly [Kind in Expression["kind"]]: (context: Context, node: Node<Kind>) => Result;
};

export function accept<Context, Result>(visitor: Visitor<Context, Result>, context: Context, node: Expression): Result {
  return (visitor[node.kind] as (context: Context, node: Expression) => Result)(context, node);
}

/** The node whose value an expression has, past the statements that prepare it. */
export function finalNode(node: Expression): Expression {
  return node.kind === "sequence" ? finalNode(node.value) : node;
}

export const ascii = (source: string): Literal => ({ source, bytes: source });
