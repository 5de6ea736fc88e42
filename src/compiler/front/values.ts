/**
 * What an expression stands for while it is translated. Only numbers exist on the board, so a string, an array or a
 * function is known when building, save for the numbers inside it: which row, which of several strings.
 */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { TreeArray, TreeExpression, TreeStatement, TreeTable } from "../tree.ts";
import { conditional, ZERO } from "./build.ts";
import { refuse } from "./refusals.ts";
import type { FunctionNode, Scope } from "./scope.ts";

/** "mixed" may be either, and then false cannot be told from 0. */
export type ScalarKind = "number" | "boolean" | "mixed";

export interface Scalar {
  readonly kind: ScalarKind;
  readonly tree: TreeExpression;
  /** Written as 0x8000 or more, and so negative here though positive in JavaScript. */
  readonly wrapped?: boolean;
  /** The same, but worked out from constants, as `1 << 15` is. */
  readonly pattern?: boolean;
}

/** A constant string, as JavaScript holds it and as the board does. */
export interface Literal {
  readonly kind: "literal";
  readonly source: string;
  readonly bytes: BoardText;
}

export type Piece =
  | Literal
  | { readonly kind: "number"; readonly value: TreeExpression }
  | { readonly kind: "format"; readonly word: string; readonly args: readonly TreeExpression[] }
  | { readonly kind: "character"; readonly of: Literal; readonly index: TreeExpression }
  | { readonly kind: "pick"; readonly among: readonly Literal[]; readonly index: TreeExpression }
  | { readonly kind: "choice"; readonly condition: TreeExpression; readonly whenTrue: Text; readonly whenFalse: Text }
  /** Written by one of the equivalents. */
  | { readonly kind: "routine"; readonly name: string; readonly args: readonly Value[] };

export interface Text {
  readonly kind: "text";
  readonly pieces: readonly Piece[];
  /** As in `empty ? "-" : count`: it prints as these pieces, but need not be a string. */
  readonly maybeNumber?: boolean;
}

/** A whole array, or a row of one. Rows lie one after another. */
export interface ArrayView {
  readonly kind: "array";
  readonly storage: TreeArray | TreeTable;
  /** The expression that made the storage. */
  readonly origin: TS.Node;
  readonly element: ScalarKind;
  /** The length, then the length of each row, and so on. */
  readonly shape: readonly [number, ...number[]];
  readonly offset: TreeExpression;
  /** To run first: gives a new array its values. */
  readonly setup: readonly TreeStatement[];
}

export interface FunctionValue {
  readonly kind: "function";
  readonly node: FunctionNode;
  readonly home: Scope;
}

export type Value =
  | Scalar
  | Text
  | ArrayView
  | FunctionValue
  | { readonly kind: "texts"; readonly among: readonly Literal[] }
  /** A function of the board or the language: "print", "Math.abs". */
  | { readonly kind: "builtin"; readonly name: string }
  /** The call of something that gives no result. */
  | { readonly kind: "nothing"; readonly statements: readonly TreeStatement[] };

export const number = (tree: TreeExpression): Scalar => ({ kind: "number", tree });
export const boolean = (tree: TreeExpression): Scalar => ({ kind: "boolean", tree });
export const nothing = (statements: readonly TreeStatement[]): Value => ({ kind: "nothing", statements });

export function isScalar(value: Value): value is Scalar {
  return "tree" in value;
}

export function isString(value: Value): boolean {
  return value.kind === "text" && !value.maybeNumber;
}

/** Refuses a value for being used as a number: stored, chosen or computed with while the program runs. */
export function refuseValue(node: TS.Node, kind: Value["kind"]): never {
  if (kind === "text") refuse(node, say["string-at-run-time"]());
  if (kind === "array" || kind === "texts") refuse(node, say["array-as-value"]());
  if (kind === "function" || kind === "builtin") refuse(node, say["function-as-value"]());
  refuse(node, kind === "nothing" ? say["no-value"]() : undefined);
}

/** Where a number is needed, TypeScript has objected to anything else. */
export function scalar(node: TS.Node, value: Value): Scalar {
  return isScalar(value) ? value : refuse(node, value.kind === "nothing" ? say["no-value"]() : undefined);
}

/** The number to keep in a variable, element or result of this kind. */
export function storable(node: TS.Node, value: Value, kind: ScalarKind): TreeExpression {
  const given = scalar(node, value);
  if (kind === "mixed" || given.kind === kind) return given.tree;
  refuse(node, given.kind === "mixed" ? say["number-or-boolean"]() : undefined);
}

type Replace = (tree: TreeExpression) => TreeExpression;

function replaceInPiece(piece: Piece, replace: Replace, guarded: boolean): Piece {
  switch (piece.kind) {
    case "literal":
      return piece;
    case "number":
      return { ...piece, value: replace(piece.value) };
    case "format":
      return { ...piece, args: piece.args.map(replace) };
    case "character":
    case "pick":
      return { ...piece, index: replace(piece.index) };
    case "routine":
      return { ...piece, args: piece.args.map((arg) => replaceNumbers(arg, replace, guarded)) };
    case "choice": {
      const condition = replace(piece.condition);
      const arm = (text: Text, guard: Replace): Text =>
        replaceNumbers(text, (tree) => replace(guarded ? guard(tree) : tree), guarded);
      const whenTrue = arm(piece.whenTrue, (tree) => conditional(condition, tree, ZERO));
      const whenFalse = arm(piece.whenFalse, (tree) => conditional(condition, ZERO, tree));
      return { kind: "choice", condition, whenTrue, whenFalse };
    }
  }
}

/**
 * Replaces each expression in a value that is not constant, in the order of evaluation. With `guarded`, one in an arm
 * of a choice comes wrapped in the replaced condition, so that it is evaluated only if its arm is chosen.
 */
export function replaceNumbers<V extends Value>(value: V, replaceEach: Replace, guarded = false): V {
  const replace: Replace = (tree) => (tree.kind === "constant" ? tree : replaceEach(tree));
  if (isScalar(value)) return { ...value, tree: replace(value.tree) };
  if (value.kind === "array") return { ...value, offset: replace(value.offset) };
  if (value.kind !== "text") return value;
  return { ...value, pieces: value.pieces.map((piece) => replaceInPiece(piece, replace, guarded)) };
}

export function numbersIn(value: Value): TreeExpression[] {
  const trees: TreeExpression[] = [];
  replaceNumbers(value, (tree) => {
    trees.push(tree);
    return tree;
  });
  return trees;
}
