/** `const`, `let` and `enum`. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeStatement } from "../tree.ts";
import { unpack } from "./arrays.ts";
import { assign, constant, constantOf, read } from "./build.ts";
import { lower } from "./expressions.ts";
import { refuse } from "./refusals.ts";
import type { ResultKind, Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { indexAmongStrings, oneOfStrings } from "./string-variables.ts";
import { ts } from "./typescript.ts";
import { isScalar, number, numbersIn, refuseValue, type ScalarKind, storable, type Value } from "./values.ts";

type Declaration = TS.VariableDeclaration | TS.BindingElement | TS.ParameterDeclaration;

/** How a value of this type is held, if one can be. */
export function kindOfType(type: TS.Type): ResultKind | undefined {
  const Flags = ts.TypeFlags;
  const members = type.isUnion() ? type.types : [type];
  const has = (flags: number) => (member: TS.Type) =>
    (member.isIntersection() ? member.types : [member]).some((part) => part.flags & flags);
  if (type.flags & Flags.Never) return "never";
  if (members.some(has(Flags.VoidLike))) return "nothing";
  if (members.every(has(Flags.NumberLike))) return "number";
  if (members.every(has(Flags.BooleanLike))) return "boolean";
  if (members.every(has(Flags.StringLike))) return "text";
  const scalars = Flags.NumberLike | Flags.BooleanLike | Flags.Any | Flags.Unknown | Flags.TypeParameter;
  return members.every(has(scalars)) ? "mixed" : undefined;
}

function annotatedKind(scope: Scope, declaration: Declaration): ScalarKind | undefined {
  if (!ts.isVariableDeclaration(declaration) || !declaration.type) return undefined;
  const kind = kindOfType(scope.pass.checker.getTypeFromTypeNode(declaration.type));
  return kind === "number" || kind === "boolean" || kind === "mixed" ? kind : undefined;
}

/** Gives a name its first value, or for `let x;` none. */
export function declare(scope: Scope, declaration: Declaration, value: Value | undefined): TreeStatement[] {
  const { name } = declaration;
  if (!ts.isIdentifier(name)) return declarePattern(scope, name, value ?? refuse(name));
  if (value?.kind === "nothing") refuseValue(name, value.kind);
  const { captured, strings } = scope.pass.findings;
  const shared = captured.has(declaration);
  if (shared) scope.singles.push({ node: name, kind: "captured" });
  const statements: TreeStatement[] = [];
  const isConst = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
  const holdsString = strings.has(declaration) && (!value || value.kind === "text");
  if (value && !holdsString && (isConst || !isScalar(value))) {
    scope.bind(declaration, scope.settle(name, value, statements, name.text, shared));
    return statements;
  }

  const variable = scope.variable(name, name.text, shared);
  const kind = annotatedKind(scope, declaration) ?? (value && isScalar(value) ? value.kind : undefined);
  if (!value) scope.startEmpty.push({ node: name, variable });
  else if (value.kind === "text") {
    statements.push(assign(variable, indexAmongStrings(scope, declaration, name, value), placeOf(declaration)));
  } else if (kind) statements.push(assign(variable, storable(name, value, kind), placeOf(declaration)));
  const held = kind && { kind, tree: read(variable) };
  scope.bind(declaration, holdsString ? oneOfStrings(scope, declaration, read(variable)) : held, variable);
  return statements;
}

function declarePattern(scope: Scope, pattern: TS.BindingPattern, value: Value): TreeStatement[] {
  if (!ts.isArrayBindingPattern(pattern)) refuse(pattern);
  const statements: TreeStatement[] = [];
  const next = unpack(scope, pattern, value, statements);
  declareEach(scope, pattern, next, statements);
  return statements;
}

function declareEach(
  scope: Scope,
  pattern: TS.ArrayBindingPattern,
  at: (index: number) => Value,
  statements: TreeStatement[],
) {
  pattern.elements.forEach((element, index) => {
    if (!ts.isBindingElement(element)) return;
    if (element.dotDotDotToken || element.initializer) refuse(element, say["plain-patterns"]());
    statements.push(...declare(scope, element, at(index)));
  });
}

/** Marks names whose declaration was refused, so that their uses add no refusals of their own. */
export function declareRefused(scope: Scope, declaration: Declaration): void {
  if (ts.isIdentifier(declaration.name)) scope.bind(declaration, undefined);
  else
    for (const element of declaration.name.elements) if (ts.isBindingElement(element)) declareRefused(scope, element);
}

export function lowerDeclarations(scope: Scope, list: TS.VariableDeclarationList): TreeStatement[] {
  return list.declarations.flatMap((declaration) => {
    const { name, initializer } = declaration;
    const statements = scope.attempt(() => {
      if (!initializer || !ts.isArrayBindingPattern(name)) {
        return declare(scope, declaration, initializer && lower(scope, initializer));
      }
      const unpacking: TreeStatement[] = [];
      declareEach(scope, name, unpack(scope, name, initializer, unpacking), unpacking);
      return unpacking;
    }, undefined);
    if (!statements) declareRefused(scope, declaration);
    return statements ?? [];
  });
}

export function declareEnum(scope: Scope, node: TS.EnumDeclaration): void {
  let next = 0;
  for (const member of node.members) {
    const value = scope.attempt(() => {
      const given = member.initializer ? lower(scope, member.initializer) : number(constant(next));
      if (numbersIn(given).length > 0 || given.kind === "nothing") refuse(member, say["needs-constant"]());
      if (isScalar(given)) next = (constantOf(given.tree) as number) + 1;
      return given;
    }, undefined);
    scope.bind(member, value);
  }
}
