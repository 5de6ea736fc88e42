import { acts, type Range, type State, wordNamed } from "../basic/dictionary.ts";
import { spellNumber } from "../basic/spelling.ts";
import { type BinaryOperator, PRECEDENCE, UNARY_PRECEDENCE, type UnaryOperator } from "../basic/syntax.ts";
import type { Place } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";
import { toInt16 } from "../firmware/memory.ts";

/** A set of places that hold state: a bit for each variable and array, and the two below. */
export type Mask = bigint;
/** The screen, memory, keys, pins and everything else that the board keeps. */
export const BOARD: Mask = 1n;
export const RANDOM: Mask = 2n;

export type { Range };

interface Storage {
  readonly id: number;
  readonly bit: Mask;
  /** As in the source. Empty for a temporary. */
  readonly name: string;
}

/** Every variable is static, as in BASIC. A recursive call saves what it needs on a stack of array cells. */
export interface Variable extends Storage {
  readonly kind: "variable";
}

export interface CellArray extends Storage {
  readonly kind: "array";
  readonly place: Place;
  /** 0 for the stack, which takes all the cells that are left. These three are settled when memory is planned. */
  length: number;
  /** Whether two elements share a cell. */
  isBytes?: boolean;
  /** The first cell of one whose address the program uses. Its `bit` includes BOARD. */
  start?: number;
}

export interface Table {
  readonly id: number;
  readonly name: string;
  readonly place: Place;
  readonly values: readonly number[];
  readonly range: Range;
}

export interface BoardFunction {
  readonly word: string;
  readonly reads: Mask;
  readonly writes: Mask;
  /** Narrower than the dictionary's. */
  readonly range?: Range;
}

const maskOf = (states: readonly State[]): Mask =>
  states.reduce((mask, state) => mask | (state === "random" ? RANDOM : BOARD), 0n);

/** What a word of the dictionary reads and writes. Looking at the outside counts as a write, which keeps its turn. */
export function boardFunction(word: string): BoardFunction {
  const entry = wordNamed(word);
  return { word, reads: maskOf(entry.reads), writes: maskOf(entry.writes) || (acts(entry) ? BOARD : 0n) };
}

/** Operators mean what they do in BASIC: AND and OR evaluate both sides, and `>>` shifts zeros in. */
type Shape =
  | { readonly kind: "constant"; readonly value: number }
  /** The address of the text. That of data is given later, when it has a place in the program. */
  | { readonly kind: "string"; readonly text: BoardText; readonly isData?: true }
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "element"; readonly array: CellArray; readonly index: Expr }
  | { readonly kind: "lookup"; readonly table: Table; readonly index: Expr }
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly operand: Expr }
  | { readonly kind: "binary"; readonly operator: BinaryOperator; readonly left: Expr; readonly right: Expr }
  | { readonly kind: "board"; readonly callee: BoardFunction; readonly args: readonly Expr[] };

/** Immutable, and measured as it is built, so that any rewrite can be judged by its size. */
export type Expr = Shape & {
  /** Equal keys mean the same text. */
  readonly key: string;
  readonly reads: Mask;
  readonly writes: Mask;
  /** Characters of BASIC. */
  readonly size: number;
  /** Nesting of brackets. */
  readonly depth: number;
};
export type BinaryExpr = Extract<Expr, { kind: "binary" }>;

export function constant(number: number): Expr {
  const value = toInt16(number);
  const key = spellNumber(value);
  return { kind: "constant", key, reads: 0n, writes: 0n, size: key.length, depth: 0, value };
}

export const ZERO = constant(0);
export const ONE = constant(1);

export function string(text: BoardText): Expr {
  return { kind: "string", key: `"${text}"`, reads: 0n, writes: 0n, size: text.length + 2, depth: 0, text };
}

/** It may hold quotes, and "\n" where it goes on in the next line of the program. */
export function data(text: BoardText): Expr {
  return { kind: "string", key: `'${text}'`, reads: 0n, writes: 0n, size: 2, depth: 0, text, isData: true };
}

export function read(variable: Variable): Expr {
  return { kind: "variable", key: `v${variable.id}`, reads: variable.bit, writes: 0n, size: 1, depth: 0, variable };
}

export function element(array: CellArray, index: Expr): Expr {
  const { writes, size, depth } = index;
  const key = `a${array.id}[${index.key}]`;
  return {
    kind: "element",
    key,
    reads: index.reads | array.bit,
    writes,
    size: size + 2,
    depth: depth + 1,
    array,
    index,
  };
}

export function lookup(table: Table, index: Expr): Expr {
  const { reads, writes, depth } = index;
  const size = index.size + "ASC(T+)".length;
  return { kind: "lookup", key: `t${table.id}[${index.key}]`, reads, writes, size, depth: depth + 1, table, index };
}

export function precedenceOf(expression: Expr): number {
  return expression.kind === "binary" ? PRECEDENCE[expression.operator] : UNARY_PRECEDENCE;
}

export function unary(operator: UnaryOperator, operand: Expr): Expr {
  const { reads, writes } = operand;
  const brackets = operand.kind === "binary" ? 1 : 0;
  const size = 1 + operand.size + 2 * brackets;
  const key = `(${operator}${operand.key})`;
  return { kind: "unary", key, reads, writes, size, depth: operand.depth + brackets, operator, operand };
}

export function binary(operator: BinaryOperator, left: Expr, right: Expr): Expr {
  const aroundLeft = precedenceOf(left) < PRECEDENCE[operator] ? 1 : 0;
  const aroundRight = precedenceOf(right) <= PRECEDENCE[operator] ? 1 : 0;
  return {
    kind: "binary",
    key: `(${left.key}${operator}${right.key})`,
    reads: left.reads | right.reads,
    writes: left.writes | right.writes,
    size: left.size + operator.length + right.size + 2 * (aroundLeft + aroundRight),
    depth: Math.max(left.depth + aroundLeft, right.depth + aroundRight),
    operator,
    left,
    right,
  };
}

export function board(callee: BoardFunction, args: readonly Expr[]): Expr {
  const { word } = callee;
  return {
    kind: "board",
    key: `${word}${args.map(({ key }) => key)})`,
    reads: callee.reads | readsOf(args),
    writes: callee.writes | writesOf(args),
    size: word.length + (word.endsWith("(") ? Math.max(1, sizeOf(args) + args.length) : 0),
    depth: word.endsWith("(") ? depthOf(args) + 1 : 0,
    callee,
    args,
  };
}

export function readsOf(expressions: readonly Expr[]): Mask {
  let mask = 0n;
  for (const { reads } of expressions) mask |= reads;
  return mask;
}

export function writesOf(expressions: readonly Expr[]): Mask {
  let mask = 0n;
  for (const { writes } of expressions) mask |= writes;
  return mask;
}

export function sizeOf(expressions: readonly Expr[]): number {
  return expressions.reduce((sum, { size }) => sum + size, 0);
}

export function depthOf(expressions: readonly Expr[]): number {
  return expressions.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
}
