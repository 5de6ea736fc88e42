/** Questions about a node's place in the source, on which its meaning depends. */
import { createRequire } from "node:module";
import type TypeScript from "typescript";

export const ts: typeof TypeScript = createRequire(import.meta.url)("typescript");

type Node = TypeScript.Node;

const { SyntaxKind } = ts;
const STORING_METHODS = ["push", "unshift", "splice", "fill", "with", "of", "add", "set"];

export function children(node: Node): Node[] {
  const found: Node[] = [];
  ts.forEachChild(node, (child) => void found.push(child));
  return found;
}

function isWrapper(node: Node): node is Node & { expression: Node } {
  return ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node);
}

/** Without brackets and casts. */
export function bare(node: Node): Node {
  return isWrapper(node) ? bare(node.expression) : node;
}

/** With its brackets and casts. */
export function whole(node: Node): Node {
  return isWrapper(node.parent) ? whole(node.parent) : node;
}

export function operatorOf(node: Node): string {
  return ts.isBinaryExpression(node) ? (ts.tokenToString(node.operatorToken.kind) ?? "") : "";
}

/** The name in `owner.name(...)`. */
export function methodOf(node: Node): string {
  return ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression) ? node.expression.name.text : "";
}

/** Whether the node is one of these functions of `Math` being called. */
export function callsMath(node: Node, ...names: string[]): node is TypeScript.CallExpression {
  return names.includes(methodOf(node)) && node.getText().startsWith(`Math.${methodOf(node)}(`);
}

/** Whether it is assigned by `=`, `||=` and the like, directly or as part of a pattern. */
export function isAssigned(node: Node): boolean {
  const { parent } = whole(node);
  const isPatternPart = ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent);
  if (isPatternPart || ts.isPropertyAssignment(parent) || ts.isSpreadElement(parent)) return isAssigned(parent);
  if (ts.isNonNullExpression(parent)) return isAssigned(parent);
  return ts.isDeleteExpression(parent) || (isPlainAssignment(parent) && parent.left === whole(node));
}

function isPlainAssignment(node: Node): node is TypeScript.BinaryExpression {
  return ["=", "&&=", "||=", "??="].includes(operatorOf(node));
}

/** Whether the program expects `a[i]` to find nothing at times: before `??` or `?.`, or compared with undefined. */
export function mayMiss(node: Node): boolean {
  const outer = whole(node);
  const { parent } = outer;
  if (ts.isOptionalChain(parent)) return parent.expression === outer;
  if (!ts.isBinaryExpression(parent)) return false;
  if (operatorOf(parent) === "??") return parent.left === outer;
  const other = parent.left === outer ? parent.right : parent.left;
  return /^[=!]==?$/.test(operatorOf(parent)) && ["undefined", "null"].includes(other.getText());
}

/** A quotient keeps its fraction just long enough to be rounded. */
export function isRounded(node: Node): boolean {
  const { parent } = whole(node);
  const isReceiver = ts.isPropertyAccessExpression(parent) && methodOf(parent.parent) === "toFixed";
  return isReceiver || callsMath(parent, "floor", "ceil", "round", "trunc");
}

function isTagged(node: Node): boolean {
  return ts.isFunctionLike(node) && ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "int32");
}

/** Whether the node is, or is within, a function tagged `@int32`. */
export function isWide(node: Node): boolean {
  return ts.findAncestor(node, isTagged) !== undefined;
}

/** Whether a scope has this variable or parameter of its own. */
function declares(scope: Node, name: string): boolean {
  return children(scope).some((child) => {
    if (ts.isIdentifier(child)) {
      const isDeclaration = ts.isVariableDeclaration(scope) || ts.isParameter(scope) || ts.isBindingElement(scope);
      return isDeclaration && scope.name === child && child.text === name;
    }
    const isScope = ts.isBlock(child) || ts.isIterationStatement(child, false) || ts.isFunctionLike(child);
    return !isScope && declares(child, name);
  });
}

/** Whether a place holds 32 bits: a parameter or a local of a tagged function. */
export function isWidePlace(place: Node): boolean {
  const name = bare(place);
  const scope = ts.isIdentifier(name) && ts.findAncestor(name, (node) => declares(node, name.text));
  return Boolean(scope && isWide(scope));
}

/** Whether an operand of a tagged function goes into a place of 16 bits. */
export function isNarrowed(node: Node): boolean {
  const { parent } = node;
  if (!ts.isExpression(node) || ts.isSpreadElement(node) || ts.isOmittedExpression(node) || isAssigned(node))
    return false;
  if (isPlainAssignment(parent)) return parent.right === node && !isWidePlace(parent.left);
  if (ts.isPropertyAssignment(parent)) return parent.initializer === node;
  if (ts.isNewExpression(parent)) return parent.expression !== node;
  if (ts.isCallExpression(parent)) return parent.expression !== node && STORING_METHODS.includes(methodOf(parent));
  if (!ts.isArrayLiteralExpression(parent)) return false;
  // `[a, b] = [b, a]` makes no array.
  const { parent: user } = parent;
  if (ts.isVariableDeclaration(user)) return user.name.kind !== SyntaxKind.ArrayBindingPattern;
  const pattern = isPlainAssignment(user) && ts.isArrayLiteralExpression(user.left) ? user.left : undefined;
  const place = pattern?.elements[parent.elements.indexOf(node)];
  return !place || !isWidePlace(place);
}
