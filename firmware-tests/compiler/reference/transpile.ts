/** Rewrites a source so that each operation on numbers and arrays goes through `Machine`, and then transpiles it. */
import { transformSync } from "esbuild";
import type TypeScript from "typescript";
import { type Bits, isArithmetic } from "./machine.ts";
import {
  bare,
  callsMath,
  children,
  isAssigned,
  isNarrowed,
  isRounded,
  isWide,
  isWidePlace,
  mayMiss,
  methodOf,
  operatorOf,
  ts,
  whole,
} from "./syntax.ts";

/** The name by which transpiled code knows its `Machine`. */
export const MACHINE = "$machine";

/** TypeScript cannot parse the source. */
export class Unreadable extends Error {}

type Node = TypeScript.Node;

const { SyntaxKind } = ts;

/** The space parts it from a keyword, as in `return-x`. */
function machine(method: string, ...args: (string | number)[]): string {
  return ` ${MACHINE}.${method}(${args.join(", ")})`;
}

function lineOf(node: Node): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

function bitsOf(node: Node): Bits {
  return isWide(node) ? 32 : 16;
}

function operate(operator: string, left: string, right: string, at: Node): string {
  return machine("operate", `"${operator}"`, left, right, bitsOf(at), lineOf(at));
}

function cell(node: TypeScript.ElementAccessExpression, ...readEnd: number[]): string {
  return machine("cell", emit(node.expression), emit(node.argumentExpression), lineOf(node), ...readEnd);
}

/** `target operator= operand`, with the target's owner and index evaluated once and its old value read first. */
function update(target: Node, operator: string, operand: string, at: Node): string {
  const place = bare(target);
  if (ts.isNonNullExpression(place)) return update(place.expression, operator, operand, at);
  const assign = (name: string) =>
    `${name} = ${machine("wrap", operate(operator, name, operand, at), isWidePlace(place) ? 32 : 16)}`;
  if (ts.isElementAccessExpression(place)) return machine("using", cell(place), `($cell) => ${assign("$cell.value")}`);
  if (!ts.isPropertyAccessExpression(place)) return machine("wrap", assign(place.getText()), 32);
  return machine("using", emit(place.expression), `($owner) => ${assign(`$owner.${place.name.text}`)}`);
}

function unary(node: TypeScript.PrefixUnaryExpression | TypeScript.PostfixUnaryExpression): string | undefined {
  if (node.operator === SyntaxKind.MinusToken) return operate("-", "0", emit(node.operand), node);
  if (node.operator !== SyntaxKind.PlusPlusToken && node.operator !== SyntaxKind.MinusMinusToken) return undefined;
  const [forth, back] = node.operator === SyntaxKind.PlusPlusToken ? ["+", "-"] : ["-", "+"];
  const updated = update(node.operand, forth, "1", node);
  return ts.isPrefixUnaryExpression(node) ? updated : operate(back, updated, "1", node);
}

function binary(node: TypeScript.BinaryExpression): string | undefined {
  const operator = operatorOf(node);
  if (operator === "/" && isRounded(node)) return machine("fraction", emit(node.left), emit(node.right), lineOf(node));
  if (isArithmetic(operator)) return operate(operator, emit(node.left), emit(node.right), node);
  const isCompound = operator.endsWith("=") && isArithmetic(operator.slice(0, -1));
  return isCompound ? update(node.left, operator.slice(0, -1), emit(node.right), node) : undefined;
}

/** The `n` of `Math.floor(Math.random() * n)`. */
function randomLimit(node: Node): Node | undefined {
  const product = callsMath(node, "floor") && bare(node.arguments[0]);
  if (!product || !ts.isBinaryExpression(product) || operatorOf(product) !== "*") return undefined;
  if (callsMath(bare(product.left), "random")) return product.right;
  return callsMath(bare(product.right), "random") ? product.left : undefined;
}

function call(node: TypeScript.CallExpression): string {
  const limit = randomLimit(node);
  if (limit) return machine("random", machine("wrap", emit(limit)));
  if (callsMath(node, "random")) throw new Error("the reference has no fractions");
  const method = methodOf(node);
  const args = node.arguments.map((each) => (method === "repeat" ? `Math.max(0, ${emit(each)})` : emit(each)));
  const text = `${emit(node.expression)}${node.questionDotToken ? "?." : ""}(...${machine("passing", `[${args}]`, lineOf(node))})`;
  // A tagged callback gives 32 bits, and an element holds 16.
  return ["map", "from"].includes(method) && !ts.isOptionalChain(node) ? machine("wrapElements", text) : text;
}

/** Wraps what a call or a property gives, which may be a number from the library, an enum or a tagged function. */
function result(node: Node, text: string): string {
  const { parent } = whole(node);
  const isCallee = (ts.isCallExpression(parent) || ts.isNewExpression(parent)) && parent.expression === whole(node);
  const isLink = ts.isOptionalChain(node) && ts.isOptionalChain(node.parent) && node.parent.expression === node;
  return isCallee || isLink || isAssigned(node) ? text : machine("wrap", text, bitsOf(node));
}

/** Counts the calls in progress. A tagged caller may pass 32 bits, which only a tagged function keeps. */
function functionBody(node: Node, { parameters, end }: TypeScript.SignatureDeclaration): string {
  const names = parameters.map(({ name }) => name.getText()).filter((name) => /^(?!this$)\w+$/.test(name));
  const narrowing = isWide(node) ? [] : names.map((name) => `${name} = ${machine("wrap", name)};`);
  return `{ ${narrowing.join("")} return ${machine("call", `() => ${rewrite(node)}`, end)}; }`;
}

function withChildren(node: Node): string {
  const { text } = node.getSourceFile();
  let [written, position] = ["", node.getStart()];
  for (const child of children(node)) {
    written += text.slice(position, child.getStart()) + emit(child);
    position = child.end;
  }
  return written + text.slice(position, node.end);
}

function rewrite(node: Node): string {
  if (ts.isTypeNode(node) || ts.isImportDeclaration(node) || ts.isEnumDeclaration(node)) return node.getText();
  if (ts.isIdentifier(node) && node.text === "Infinity") return machine("infinity");
  if (ts.isNumericLiteral(node) && Number(node.text) > 32767) return machine("wrap", node.text, bitsOf(node));
  if (ts.isElementAccessExpression(node) && !mayMiss(node) && !ts.isOptionalChain(node))
    return `${isAssigned(node) ? cell(node) : cell(node, node.end)}.value`;
  if (ts.isCallExpression(node) && node.expression.kind !== SyntaxKind.SuperKeyword) return result(node, call(node));
  if (ts.isPropertyAccessExpression(node)) return result(node, withChildren(node));
  if (ts.isNonNullExpression(node) && !isAssigned(node)) return machine("present", emit(node.expression), lineOf(node));
  if (ts.isShorthandPropertyAssignment(node) && !isAssigned(node.parent)) {
    return `${node.name.text}: ${machine("wrap", node.name.text)}`;
  }
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
  return (isUnary ? unary(node) : ts.isBinaryExpression(node) ? binary(node) : undefined) ?? withChildren(node);
}

function emit(node: Node): string {
  const { parent } = node;
  if (ts.isIterationStatement(parent, false) && parent.statement === node) {
    return `{ ${machine("step")}; ${rewrite(node)} }`;
  }
  // A constructor's `super()` has to stay at its top level.
  const isBody = ts.isFunctionLike(parent) && "body" in parent && parent.body === node;
  if (isBody && !ts.isConstructorDeclaration(parent)) return functionBody(node, parent);
  return isWide(node) && isNarrowed(node) ? machine("wrap", rewrite(node)) : rewrite(node);
}

/** A CommonJS module that expects `require`, `module` and MACHINE. */
export function transpile(source: string): string {
  const file = ts.createSourceFile("program.ts", source, ts.ScriptTarget.Latest, true);
  const [fault] = (file as unknown as { parseDiagnostics: TypeScript.Diagnostic[] }).parseDiagnostics;
  if (fault) throw new Unreadable(ts.flattenDiagnosticMessageText(fault.messageText, "\n"));
  return transformSync(withChildren(file), { loader: "ts", format: "cjs", banner: '"use strict";' }).code;
}
