/** Finds what a name stands for. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import { boardConstant } from "./board-functions.ts";
import { constant } from "./build.ts";
import { refuse } from "./refusals.ts";
import type { Binding, Scope } from "./scope.ts";
import { BOARD_FILE, LANGUAGE_FILE } from "./type-check.ts";
import { ts } from "./typescript.ts";
import { number, numbersIn, type Value } from "./values.ts";

/** Looks through brackets and what only concerns types. */
export function bare(node: TS.Expression): TS.Expression {
  const wraps =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return wraps ? bare(node.expression) : node;
}

function findDeclaration(checker: TS.TypeChecker, node: TS.Node): TS.Declaration | undefined {
  const named = checker.getSymbolAtLocation(node);
  const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  // Overloads come before the declaration that has the body.
  return symbol?.declarations?.find((it) => ts.isFunctionDeclaration(it) && it.body) ?? symbol?.valueDeclaration;
}

export function declarationOf({ pass: { checker, findings } }: Scope, node: TS.Node): TS.Declaration | undefined {
  if (!findings.declarations.has(node)) findings.declarations.set(node, findDeclaration(checker, node));
  return findings.declarations.get(node);
}

/** Whether `node.something` is itself a name, as `Key.Left` and `Math.abs` are. */
export function holdsNames(scope: Scope, node: TS.Expression): boolean {
  const declaration =
    ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) ? declarationOf(scope, node) : undefined;
  if (!declaration) return false;
  const isGlobal = ts.isVariableDeclaration(declaration) && declaration.getSourceFile() === LANGUAGE_FILE;
  return isGlobal || ts.isSourceFile(declaration) || ts.isEnumDeclaration(declaration);
}

function homeOf(scope: Scope, declaration: TS.Node): Scope {
  const owner = ts.findAncestor(declaration.parent, ts.isFunctionLike);
  let home = scope;
  while (home.parent && home.node !== owner) home = home.parent;
  return home;
}

/** A jump to another case passes over the declarations of this one. */
function isInOtherCase(declaration: TS.Node, use: TS.Node): boolean {
  const holder = ts.findAncestor(declaration, ts.isStatement)?.parent;
  return holder !== undefined && ts.isCaseOrDefaultClause(holder) && (use.pos < holder.pos || use.pos >= holder.end);
}

export function bindingOf(scope: Scope, node: TS.Node, declaration: TS.Node): Binding {
  const home = homeOf(scope, declaration);
  const binding = home.bindings.get(declaration);
  if (!binding || isInOtherCase(declaration, node)) {
    const isOurs = [ts.isVariableDeclaration, ts.isBindingElement, ts.isEnumMember, ts.isParameter];
    const early = isOurs.some((is) => is(declaration)) && !ts.isCatchClause(declaration.parent);
    refuse(node, early && scope.pass.refused.length === 0 ? say["used-too-early"](node.getText()) : undefined);
  }
  if (home !== scope) {
    scope.outerUses.set(binding, node);
    const { findings } = scope.pass;
    const holdsNumbers = binding.variable || (binding.value && numbersIn(binding.value).length > 0);
    if (home.node && holdsNumbers) findings.note(findings.captured, declaration);
  }
  return binding;
}

function shippedValue(scope: Scope, node: TS.Node, declaration: TS.Declaration): Value {
  const name = ts.getNameOfDeclaration(declaration)?.getText() ?? refuse(node);
  if (ts.isEnumMember(declaration)) return number(constant(Number(declaration.initializer?.getText())));
  const known = boardConstant(name, scope.pass.target);
  if (known !== undefined) return number(constant(known));
  const owner = ts.findAncestor(declaration.parent, ts.isVariableDeclaration);
  return { kind: "builtin", name: owner ? `${owner.name.getText()}.${name}` : name };
}

export function lowerName(scope: Scope, node: TS.Identifier | TS.PropertyAccessExpression): Value {
  const declaration = declarationOf(scope, node) ?? refuse(node);
  if (ts.isEnumDeclaration(declaration) || ts.isSourceFile(declaration)) refuse(node, say["no-objects"]());
  const file = declaration.getSourceFile();
  if (file === BOARD_FILE || file === LANGUAGE_FILE) return shippedValue(scope, node, declaration);
  if (ts.isFunctionDeclaration(declaration) || ts.isFunctionExpression(declaration)) {
    if (isInOtherCase(declaration, node)) refuse(node, say["used-too-early"](node.getText()));
    return { kind: "function", node: declaration, home: homeOf(scope, declaration) };
  }
  const { value, variable } = bindingOf(scope, node, declaration);
  return value ?? refuse(node, variable && say["read-before-assigned"](node.getText()));
}
