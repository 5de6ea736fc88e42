import type { BoardText } from "../firmware/charset.ts";

/** Offsets into a line's text. Parsed nodes have one; built nodes need none. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Node {
  readonly span?: Span;
}

export type UnaryOperator = "-" | "~" | "!";

/** Higher binds tighter. All group to the left. */
export const PRECEDENCE = {
  OR: 1,
  AND: 2,
  "=": 3,
  "<>": 3,
  "<": 3,
  "<=": 3,
  ">": 3,
  ">=": 3,
  "+": 4,
  "-": 4,
  "|": 4,
  "*": 5,
  "/": 5,
  "%": 5,
  "&": 5,
  "^": 5,
  "<<": 5,
  ">>": 5,
} as const;
export const UNARY_PRECEDENCE = 6;

export type BinaryOperator = keyof typeof PRECEDENCE;

export interface NumberLiteral extends Node {
  readonly kind: "number";
  /** Already wrapped to 16 bits. */
  readonly value: number;
}

export interface Variable extends Node {
  readonly kind: "variable";
  /** A capital letter. */
  readonly name: string;
}

export interface Element extends Node {
  readonly kind: "element";
  readonly index: Expression;
}

export interface StringLiteral extends Node {
  readonly kind: "string";
  readonly text: BoardText;
}

export interface LabelReference extends Node {
  readonly kind: "label";
  /** With its `@`. */
  readonly name: BoardText;
}

export interface Unary extends Node {
  readonly kind: "unary";
  readonly operator: UnaryOperator;
  readonly operand: Expression;
}

export interface Binary extends Node {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/** A function, a named constant such as LEFT, or a PRINT format such as CHR$. */
export interface Call extends Node {
  readonly kind: "call";
  /** Spelled as in the word table: "RND(", "FREE()", "LEFT". */
  readonly word: string;
  readonly args: readonly Expression[];
}

/** Brackets that the author wrote. The printer adds those that precedence needs by itself. */
export interface Group extends Node {
  readonly kind: "group";
  readonly inner: Expression;
}

export type Destination = Variable | Element;
export type Expression = NumberLiteral | Destination | StringLiteral | LabelReference | Unary | Binary | Call | Group;

export interface Assignment extends Node {
  readonly kind: "assign";
  readonly destination: Destination;
  /** More than one only in `LET[0],1,2,3`. */
  readonly values: readonly Expression[];
}

/** A line is flat, as on the board: IF and ELSE are statements that govern those after them. */
export interface If extends Node {
  readonly kind: "if";
  readonly condition: Expression;
}

export interface Else extends Node {
  readonly kind: "else";
}

export interface For extends Node {
  readonly kind: "for";
  readonly counter: Destination;
  readonly start: Expression;
  readonly end: Expression;
  readonly step?: Expression;
}

export interface PrintItem {
  readonly value: Expression;
  readonly separator?: ";" | ",";
}

export interface Print extends Node {
  readonly kind: "print";
  readonly items: readonly PrintItem[];
}

export interface Input extends Node {
  readonly kind: "input";
  readonly prompt?: BoardText;
  readonly destination: Destination;
}

/** Every statement that is a word and a list of expressions, GOTO, GOSUB, RETURN and NEXT among them. */
export interface Command extends Node {
  readonly kind: "command";
  /** The one name of its synonyms: GOSUB, RETURN, LC, CLV. */
  readonly word: string;
  readonly args: readonly Expression[];
}

export interface LabelDefinition extends Node {
  readonly kind: "label";
  /** From the `@` up to the next colon. */
  readonly text: BoardText;
}

export interface Comment extends Node {
  readonly kind: "comment";
  readonly text: BoardText;
}

/** Where the board would stop with a syntax error. It runs to the next ELSE or the end of the line. */
export interface Unreadable extends Node {
  readonly kind: "unreadable";
  readonly text: BoardText;
  /** The token at fault. */
  readonly at: Span;
  /** What could have stood there: a word, or "statement", "expression", "variable" or "end". */
  readonly expected: string;
}

export type Statement = Assignment | If | Else | For | Print | Input | Command | LabelDefinition | Comment | Unreadable;
