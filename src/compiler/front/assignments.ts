/** `=`, `+=` and its kind, `++`, `--` and `[a, b] = [b, a]`. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";

import type { TreeExpression, TreeStatement } from "../tree.ts";
import { cellIndex, unpack, writable } from "./arrays.ts";
import { assign, binary, branch, isLeaf, isPlain, ONE, operandsOf, read, sequence, unary } from "./build.ts";
import { lower, lowerNumber } from "./expressions.ts";
import { bare, bindingOf, declarationOf } from "./names.ts";
import { operate, shortCircuit } from "./operators.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { indexAmongStrings } from "./string-variables.ts";
import { ts } from "./typescript.ts";
import {
  isScalar,
  nothing,
  number,
  numbersIn,
  refuseValue,
  replaceNumbers,
  scalar,
  storable,
  type Value,
} from "./values.ts";

const Kind = ts.SyntaxKind;

type Assignment = TS.BinaryExpression | TS.PrefixUnaryExpression | TS.PostfixUnaryExpression;

/** Something that can be assigned to. */
interface Target {
  /** To run first, so that the rest can be used more than once. */
  readonly setup: readonly TreeStatement[];
  get(): Value;
  set(value: Value): TreeStatement;
}

export function isAssignment(node: TS.Node): node is Assignment & { readonly assigns: true } {
  if (ts.isBinaryExpression(node)) {
    return node.operatorToken.kind >= Kind.FirstAssignment && node.operatorToken.kind <= Kind.LastAssignment;
  }
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
  return isUnary && (node.operator === Kind.PlusPlusToken || node.operator === Kind.MinusMinusToken);
}

function variableTarget(scope: Scope, node: TS.Identifier, whole: TS.Node): Target {
  const declaration = declarationOf(scope, node) ?? refuse(node);
  if (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) refuse(node);
  const binding = bindingOf(scope, node, declaration);
  const { variable } = binding;
  const set = (value: Value): TreeStatement => {
    if (!isScalar(value) && value.kind !== "text") refuseValue(whole, binding.value || variable ? value.kind : "mixed");
    if (value.kind === "text" && (binding.value?.kind ?? "text") === "text") {
      // Without a variable, this pass took the string for a constant. The next will know better.
      const index = indexAmongStrings(scope, declaration, whole, value);
      return assign(variable ?? refuse(node), index, placeOf(whole));
    }
    if (!variable) refuse(node);
    binding.value ??= { kind: scalar(whole, value).kind, tree: read(variable) };
    return assign(variable, storable(whole, value, scalar(node, binding.value).kind), placeOf(whole));
  };
  return { setup: [], get: () => lower(scope, node), set };
}

function elementTarget(scope: Scope, node: TS.ElementAccessExpression, whole: TS.Node, reused: boolean): Target {
  const view = lower(scope, node.expression);
  if (view.kind === "texts") refuse(node, say["string-at-run-time"]());
  if (view.kind !== "array") refuse(node);
  if (view.shape.length > 1) refuseValue(whole, "array");
  const array = writable(scope, view);
  const setup = [...view.setup];
  const computed = cellIndex(scope, node, view, lowerNumber(scope, node.argumentExpression));
  const index = reused ? scope.keep(node, computed, setup) : computed;
  const place = placeOf(node);
  return {
    setup,
    get: () => ({ kind: view.element, tree: { kind: "element", array, index, place } }),
    set: (value) => ({ kind: "store", array, index, value: storable(whole, value, view.element), place }),
  };
}

/** With `reused`, the target may be read, or read and written with anything in between. */
function targetOf(scope: Scope, wrapped: TS.Expression, whole: TS.Node, reused: boolean): Target {
  const node = bare(wrapped);
  if (ts.isIdentifier(node)) return variableTarget(scope, node, whole);
  if (ts.isElementAccessExpression(node)) return elementTarget(scope, node, whole, reused);
  refuse(node);
}

/** `a[i] += x` reads the element straight after its index, so a short index may as well be worked out twice. */
function updatedTarget(scope: Scope, node: TS.Expression, whole: TS.Node): Target {
  const target = targetOf(scope, node, whole, true);
  const [only, ...rest] = target.setup;
  if (only?.kind !== "assign" || rest.length > 0) return target;
  const isShort = (tree: TreeExpression): boolean => isPlain(tree) && operandsOf(tree).every(isLeaf);
  return isShort(only.value) ? targetOf(scope, node, whole, false) : target;
}

export function assignTo(scope: Scope, node: TS.Expression, value: Value): TreeStatement[] {
  const target = targetOf(scope, node, node, false);
  return [...target.setup, target.set(value)];
}

function assignPattern(scope: Scope, pattern: TS.ArrayLiteralExpression, source: TS.Expression): Value {
  const statements: TreeStatement[] = [];
  const at = unpack(scope, pattern, source, statements);
  pattern.elements.forEach((element, index) => {
    if (ts.isSpreadElement(element) || isAssignment(element) || ts.isArrayLiteralExpression(element)) {
      refuse(element, say["plain-patterns"]());
    }
    if (!ts.isOmittedExpression(element)) statements.push(...assignTo(scope, element, at(index)));
  });
  return nothing(statements);
}

/** Runs the statements, and then gives the value. */
function after(node: TS.Node, statements: readonly TreeStatement[], value: Value): Value {
  if (isScalar(value)) return { kind: value.kind, tree: sequence(statements, value.tree) };
  if (value.kind !== "text" || numbersIn(value).length !== 1) refuseValue(node, value.kind);
  return replaceNumbers(value, (tree) => sequence(statements, tree));
}

function store(scope: Scope, node: TS.Node, target: Target, value: Value, used: boolean): Value {
  if (!used) return nothing([...target.setup, target.set(value)]);
  const tried = target.set(value);
  if (tried.kind === "assign") return after(node, [...target.setup, tried], target.get());
  // The index may have changed by the time the element has been written.
  const keeping: TreeStatement[] = [];
  const kept = scope.settle(node, value, keeping);
  const stored = replaceNumbers(kept, (tree) => sequence(keeping, tree));
  return after(node, [...target.setup, target.set(stored)], kept);
}

function lowerStep(scope: Scope, node: TS.PrefixUnaryExpression | TS.PostfixUnaryExpression, used: boolean): Value {
  const target = updatedTarget(scope, node.operand, node);
  const step = (tree: TreeExpression): Value =>
    number(binary(node.operator === Kind.PlusPlusToken ? "+" : "-", tree, ONE, placeOf(node)));
  const old = scalar(node, target.get()).tree;
  if (!used || ts.isPrefixUnaryExpression(node)) return store(scope, node, target, step(old), used);
  const statements = [...target.setup];
  const kept = scope.keep(node, old, statements);
  return number(sequence([...statements, target.set(step(kept))], kept));
}

/** Unless the value is `used`, the result is only statements. */
export function lowerAssignment(scope: Scope, node: Assignment, used: boolean): Value {
  if (!ts.isBinaryExpression(node)) return lowerStep(scope, node, used);
  const operator = (ts.tokenToString(node.operatorToken.kind) as string).slice(0, -1);
  const right = (): Value => lower(scope, node.right);
  if (ts.isArrayLiteralExpression(node.left)) return assignPattern(scope, node.left, node.right);
  if (operator === "") return store(scope, node, targetOf(scope, node.left, node, false), right(), used);
  const target = updatedTarget(scope, node.left, node);
  const old = target.get();
  if (operator !== "&&" && operator !== "||") {
    if (old.kind === "text") refuseValue(node, "text");
    return store(scope, node, target, operate(scope, node, operator, old, right()), used);
  }
  const assigned = (): Value => store(scope, node, { ...target, setup: [] }, right(), true);
  if (used) return after(node, target.setup, shortCircuit(scope, node, operator, old, assigned));
  const { tree } = isScalar(old) ? old : refuseValue(node, old.kind);
  const condition = operator === "&&" ? tree : unary("!", tree);
  return nothing([...target.setup, ...branch(condition, [target.set(right())], [], placeOf(node))]);
}
