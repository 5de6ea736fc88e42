/**
 * The program's functions. Only numbers can be passed on the board, so a function has a version for each set of
 * arrays, strings and functions that it is given.
 */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeStatement } from "../tree.ts";
import { evaluate, movedTo, read, sequence } from "./build.ts";
import { declare, kindOfType } from "./declarations.ts";
import { discard, lower, lowerEffect } from "./expressions.ts";
import { LIMITS } from "./limits.ts";
import { Refused, refuse } from "./refusals.ts";
import { type FunctionNode, type Pass, type ResultKind, Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { lowerStatements } from "./statements.ts";
import { indexAmongStrings, oneOfStrings } from "./string-variables.ts";
import { EQUIVALENTS_FILE } from "./type-check.ts";
import { ts } from "./typescript.ts";
import {
  type FunctionValue,
  isScalar,
  nothing,
  numbersIn,
  refuseValue,
  replaceNumbers,
  storable,
  type Value,
} from "./values.ts";

function nameOf(node: FunctionNode): TS.Node | undefined {
  return node.name ?? (ts.isVariableDeclaration(node.parent) ? node.parent.name : undefined);
}

function resultOf({ checker }: Pass, node: FunctionNode): ResultKind {
  const type = checker.getSignatureFromDeclaration(node)?.getReturnType() ?? refuse(node);
  const kind = kindOfType(type);
  if (kind) return kind;
  const isArray = type.getNumberIndexType() !== undefined && !type.isUnion();
  const given = type.getCallSignatures().length > 0 ? "function" : isArray ? "array" : "mixed";
  refuseValue(node.type ?? nameOf(node) ?? node, given);
}

/** Equal for arguments that differ only in the numbers that are passed. */
function versionKey({ identities }: Pass, args: readonly Value[], callSite: TS.Node | undefined): string {
  const identity = (thing: object): number => {
    if (!identities.has(thing)) identities.set(thing, identities.size);
    return identities.get(thing) as number;
  };
  const blank: TreeExpression = { kind: "string", text: "" };
  const outlines = args.map((arg) => (isScalar(arg) ? arg.kind : replaceNumbers(arg, () => blank)));
  return JSON.stringify({ outlines, node: callSite }, (key, value) =>
    ["storage", "origin", "node", "home"].includes(key) && value ? identity(value) : value,
  );
}

/** An argument as the function sees it: with a new parameter for each number in it. */
function receive(scope: Scope, node: TS.Node, name: string, arg: Value): Value {
  const parameter = (): TreeExpression => {
    const variable = scope.variable(node, name);
    scope.tree.parameters.push(variable);
    return read(variable);
  };
  return isScalar(arg) ? { kind: arg.kind, tree: parameter() } : replaceNumbers(arg, parameter);
}

function bindParameter(scope: Scope, parameter: TS.ParameterDeclaration, value: Value): TreeStatement[] {
  const { captured, strings } = scope.pass.findings;
  if (captured.has(parameter) || strings.has(parameter)) return declare(scope, parameter, value);
  scope.bind(parameter, value, isScalar(value) && value.tree.kind === "variable" ? value.tree.variable : undefined);
  return [];
}

function returning(scope: Scope, node: TS.Node, value: Value): TreeStatement[] {
  const { result } = scope;
  const place = placeOf(node);
  if (result === "nothing" || result === "never") return [...discard(scope, node, value), { kind: "return", place }];
  const tree =
    result === "text" ? indexAmongStrings(scope, scope.node as TS.Node, node, value) : storable(node, value, result);
  return [{ kind: "return", value: tree, place }];
}

export function lowerReturn(scope: Scope, node: TS.Node, expression: TS.Expression | undefined): TreeStatement[] {
  if (!scope.node) refuse(node);
  if (scope.result === "nothing" || scope.result === "never") {
    return [...(expression ? lowerEffect(scope, expression) : []), { kind: "return", place: placeOf(node) }];
  }
  const value = lower(scope, expression ?? refuse(node, say["missing-return"](scope.tree.name)));
  // `return exit()` gives no value, and needs none.
  if (value.kind === "nothing" && value.statements.at(-1)?.kind === "exit") return [...value.statements];
  return returning(scope, node, value);
}

function lowerBody(scope: Scope, callee: FunctionValue, received: readonly Value[]): TreeStatement[] {
  const { parameters, body = refuse(callee.node) } = callee.node;
  const statements = parameters.flatMap((parameter, index) => {
    const value = received[index];
    if (value) return bindParameter(scope, parameter, value);
    return declare(scope, parameter, lower(scope, parameter.initializer ?? refuse(parameter)));
  });
  if (received.length >= parameters.length) {
    const rest = ts.isBlock(body) ? lowerStatements(scope, body.statements) : lowerReturn(scope, body, body);
    return [...statements, ...rest];
  }
  // This version only supplies the defaults, so that the body is not there twice.
  const all = parameters.map((parameter) => scope.bindings.get(parameter)?.value ?? refuse(parameter));
  return [...statements, ...returning(scope, callee.node, callFunction(scope, callee.node, callee, all))];
}

function versionOf(caller: Scope, at: TS.Node, callee: FunctionValue, args: readonly Value[]): Scope {
  const { node, home } = callee;
  const { pass } = caller;
  const versions = home.versions.get(node) ?? new Map<string, Scope>();
  home.versions.set(node, versions);
  const callSite = node.getSourceFile() === EQUIVALENTS_FILE ? (caller.callSite ?? at) : undefined;
  // A trap names a line, so with traps each call of an equivalent has its own.
  const key = versionKey(pass, args, pass.checked ? callSite : undefined);
  const known = versions.get(key);
  if (known) return known;

  const name = nameOf(node)?.getText() ?? "(function)";
  if (versions.size >= LIMITS.versions) refuse(at, say["too-many-versions"](name, LIMITS.versions));
  const scope = new Scope(pass, name, callSite ?? nameOf(node) ?? node, {
    node,
    parent: home,
    result: resultOf(pass, node),
  });
  scope.callSite = callSite;
  versions.set(key, scope);
  const received = args.map((arg, index) =>
    receive(scope, node, node.parameters[index]?.name.getText() ?? "(unused)", arg),
  );
  pass.pending.push(() => {
    const earlier = pass.refused.length;
    scope.tree.body = scope.attempt(() => lowerBody(scope, callee, received), []);
    if (!callSite) return;
    // The user has never seen this code, so point at the call.
    pass.refused.push(...pass.refused.splice(earlier).map(({ message }) => new Refused(callSite, message)));
    scope.tree.body = movedTo(scope.tree.place, scope.tree.body);
  });
  return scope;
}

export function callFunction(scope: Scope, node: TS.Node, callee: FunctionValue, given: readonly Value[]): Value {
  if (given.some(({ kind }) => kind === "nothing")) refuseValue(node, "nothing");
  const omitted = callee.node.parameters.slice(given.length).find(({ initializer }) => !initializer);
  if (omitted) refuse(node, omitted.questionToken && say["optional-parameter"](omitted.name.getText()));

  const statements: TreeStatement[] = [];
  const takesSteps = (arg: Value): boolean =>
    arg.kind === "array" ? arg.setup.length > 0 : arg.kind === "text" && numbersIn(arg).length > 1;
  const args = given.some(takesSteps) ? given.map((arg) => scope.settle(node, arg, statements)) : given;
  const version = versionOf(scope, node, callee, args);
  scope.calls.push({ callee: version, node, declared: scope.bindings.size });
  const place = placeOf(node);
  const numbers = args.flatMap((arg) => (isScalar(arg) ? arg.tree : numbersIn(arg)));
  const tree = sequence(statements, { kind: "call", callee: version.tree, args: numbers, place });
  const { result } = version;
  if (result === "never") return nothing([...evaluate(tree, place), { kind: "exit", place }]);
  if (result === "nothing") return nothing(evaluate(tree, place));
  return result === "text" ? oneOfStrings(scope, callee.node, tree) : { kind: result, tree };
}

export function callEquivalent(scope: Scope, node: TS.Node, name: string, args: readonly Value[]): Value {
  const declaration = EQUIVALENTS_FILE.statements.filter(ts.isFunctionDeclaration).find((it) => it.name?.text === name);
  if (!declaration) throw new Error(`there is no equivalent named ${name}`);
  return callFunction(scope, node, { kind: "function", node: declaration, home: scope.pass.scopes[0] as Scope }, args);
}
