/** Smaller versions of a source, by cutting its syntax tree. Most no longer compile, and the caller skips those. */
import type TypeScript from "typescript";
import { children, ts } from "../reference/syntax.ts";

/** The nearest descendants that pass the test. */
function nearest(node: TypeScript.Node, test: (node: TypeScript.Node) => boolean): TypeScript.Node[] {
  return children(node).flatMap((child) => (test(child) ? [child] : nearest(child, test)));
}

function isOperand(node: TypeScript.Node): boolean {
  const { parent } = node;
  if (!ts.isExpression(node) || ts.isExpressionStatement(parent)) return false;
  const isName = "name" in parent && parent.name === node;
  const isLabel = "label" in parent && parent.label === node;
  const isOwner = (ts.isCallExpression(parent) || ts.isPropertyAccessExpression(parent)) && parent.expression === node;
  return !isName && !isLabel && !isOwner;
}

function replacements(node: TypeScript.Node): string[] {
  if (ts.isCaseClause(node) || ts.isDefaultClause(node) || ts.isClassElement(node)) return [""];
  if (ts.isStatement(node) || ts.isBlock(node)) {
    const inner = ts.isBlock(node) ? [] : nearest(node, (child) => ts.isStatement(child) || ts.isBlock(child));
    const unwrapped = inner.map((child) => (ts.isBlock(child) ? child.getText().slice(1, -1).trim() : child.getText()));
    const isListed = "statements" in node.parent;
    return [isListed ? "" : "{}", ...unwrapped];
  }
  if (!isOperand(node)) return [];
  const operands = nearest(node, isOperand).map((operand) => operand.getText());
  return [...operands, "0", "1", "input()"];
}

/** Large cuts come first. Each is shorter than the source, so that shrinking ends. */
export function reductions(source: string): string[] {
  const file = ts.createSourceFile("program.ts", source, ts.ScriptTarget.Latest, true);
  const found = new Set<string>();
  const level = file.statements.filter((node) => !ts.isImportDeclaration(node)).reverse() as TypeScript.Node[];
  for (const node of level) {
    level.push(...children(node));
    for (const text of replacements(node)) {
      if (text.length >= node.getWidth()) continue;
      found.add((source.slice(0, node.getStart()) + text + source.slice(node.end)).replace(/\n\s*\n/g, "\n"));
    }
  }
  return [...found].sort((a, b) => a.length - b.length);
}
