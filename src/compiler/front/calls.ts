/** Calls: of the program's functions, the board's, `Math` and the methods of strings and arrays. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeStatement } from "../tree.ts";
import { fill, spread } from "./arrays.ts";
import { callBoard } from "./board-calls.ts";
import { binary, conditional, constant, isLeaf, isPlain, sequence, ZERO } from "./build.ts";
import { lower } from "./expressions.ts";
import { callEquivalent, callFunction } from "./functions.ts";
import { bare, holdsNames } from "./names.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { characterAt, charCodeAt, repeat, toText } from "./strings.ts";
import { ts } from "./typescript.ts";
import { boolean, isScalar, number, refuseValue, scalar, type Value } from "./values.ts";

/** Evaluates numbers that are needed twice. A variable is copied only if a later one might change it. */
function withKept(
  scope: Scope,
  node: TS.Node,
  trees: readonly TreeExpression[],
  use: (...kept: TreeExpression[]) => TreeExpression,
): TreeExpression {
  const statements: TreeStatement[] = [];
  const steady = trees.every(isPlain);
  const kept = trees.map((tree) => (steady && isLeaf(tree) ? tree : scope.keep(node, tree, statements)));
  return sequence(statements, use(...kept));
}

function extreme(scope: Scope, node: TS.Node, operator: "<" | ">", trees: readonly TreeExpression[]): TreeExpression {
  if (trees.length === 0) refuse(node, say["number-too-large"]("Infinity"));
  return trees.reduce((best, next) =>
    withKept(scope, node, [best, next], (a, b) => conditional(binary(operator, a, b, placeOf(node)), a, b)),
  );
}

function callLanguage(scope: Scope, node: TS.Node, name: string, args: readonly Value[]): Value | undefined {
  const place = placeOf(node);
  const numbers = (): TreeExpression[] =>
    args.map((arg) => {
      const { tree, wrapped } = isScalar(arg) ? arg : refuseValue(node, arg.kind);
      return wrapped ? refuse(node, say["negative-pattern"]()) : tree;
    });
  const only = (): TreeExpression => (args.length === 1 ? (numbers()[0] as TreeExpression) : refuse(node));
  switch (name) {
    case "Math.abs": {
      const x = only();
      return number(x.kind === "constant" ? constant(Math.abs(x.value)) : { kind: "board", word: "ABS(", args: [x] });
    }
    case "Math.sign": {
      const sign = (x: TreeExpression) => binary("-", binary(">", x, ZERO, place), binary("<", x, ZERO, place), place);
      return number(withKept(scope, node, [only()], sign));
    }
    case "Math.min":
      return number(extreme(scope, node, "<", numbers()));
    case "Math.max":
      return number(extreme(scope, node, ">", numbers()));
    case "Math.trunc":
    case "Number":
      return number(only());
    case "Boolean":
      return boolean(binary("!=", only(), ZERO, place));
    case "String":
      return args.length === 1 ? toText(node, args[0] as Value) : refuse(node);
    default:
      return undefined;
  }
}

function callMethod(scope: Scope, node: TS.Node, owner: Value, name: string, args: readonly Value[]): Value {
  const only = (): Value => (args.length === 1 ? (args[0] as Value) : refuse(node));
  if (owner.kind === "number" && name === "toString") {
    return args.length === 0 ? toText(node, owner) : refuse(node, say["no-radix"]());
  }
  if (owner.kind === "text") {
    if (name === "charAt") return characterAt(scope, node, owner, scalar(node, only()).tree);
    if (name === "charCodeAt") return number(charCodeAt(scope, node, owner, scalar(node, only()).tree));
    if (name === "repeat") return repeat(node, owner, scalar(node, only()).tree);
  }
  if (owner.kind === "array" && name === "fill") return fill(scope, node, owner, args);
  if (owner.kind === "texts" && name === "fill") refuseValue(node, "text");
  if ((owner.kind === "array" || owner.kind === "texts") && (name === "indexOf" || name === "includes")) {
    if (only().kind === "array") refuseValue(node, "array");
    const index = scalar(node, callEquivalent(scope, node, "indexOf", [owner, only()])).tree;
    return name === "indexOf" ? number(index) : boolean(binary(">=", index, ZERO, placeOf(node)));
  }
  refuse(node);
}

export function lowerCall(scope: Scope, node: TS.CallExpression): Value {
  const callee = bare(node.expression);
  const isMethod = ts.isPropertyAccessExpression(callee) && !holdsNames(scope, callee.expression);
  const subject = lower(scope, isMethod ? callee.expression : callee);
  const args = node.arguments.flatMap((arg) => (ts.isSpreadElement(arg) ? spread(scope, arg) : lower(scope, arg)));
  if (isMethod) return callMethod(scope, node, subject, callee.name.text, args);
  if (subject.kind === "function") return callFunction(scope, node, subject, args);
  if (subject.kind !== "builtin") refuse(callee);
  return callLanguage(scope, node, subject.name, args) ?? callBoard(scope, node, subject.name, args);
}
