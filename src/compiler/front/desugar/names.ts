/** Finds what a name stands for. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { BOARD_FUNCTIONS } from "../board-functions.ts";
import type { Expression, Local } from "../core.ts";
import { call, constant, get, refused } from "./build.ts";
import { isStatic } from "./classes.ts";
import { type FunctionNode, readFunction } from "./functions.ts";
import type { Reader } from "./reader.ts";

/** The functions of JavaScript's library that are values like any other, as the prelude's numbers.ts names them. */
const LIBRARY_FUNCTIONS: Readonly<Record<string, string>> = {
  "Math.abs": "abs",
  "Math.sign": "sign",
  "Math.min": "min",
  "Math.max": "max",
  "Math.pow": "power",
  Number: "toNumber",
  parseInt: "parseInteger",
  "Number.parseInt": "parseInteger",
  Boolean: "toBoolean",
  String: "toText",
};

/** Whether `node` is itself a name, as `Key.Left`, `Math.abs` and a static field are. */
export function isName(reader: Reader, node: TS.Node): node is TS.Identifier | TS.PropertyAccessExpression {
  const { ts } = reader;
  if (!ts.isPropertyAccessExpression(node)) return ts.isIdentifier(node);
  if (reader.globalName(node)) return true;
  const { expression } = node;
  if (expression.kind === ts.SyntaxKind.ThisKeyword) {
    const member = ts.findAncestor(node, ts.isClassElement);
    return member !== undefined && isStatic(reader, member);
  }
  const owner = isName(reader, expression) ? reader.declarationOf(expression) : undefined;
  return owner !== undefined && (ts.isSourceFile(owner) || ts.isEnumDeclaration(owner) || ts.isClassDeclaration(owner));
}

/** A jump to another case passes over the declarations of this one. */
function isInOtherCase({ ts }: Reader, declaration: TS.Node, use: TS.Node): boolean {
  const holder = ts.findAncestor(declaration, ts.isStatement)?.parent;
  return holder !== undefined && ts.isCaseOrDefaultClause(holder) && (use.pos < holder.pos || use.pos >= holder.end);
}

/** The variable that a name means, or else its value. */
export function resolve(reader: Reader, node: TS.Identifier | TS.PropertyAccessExpression): Local | Expression {
  const { ts, project } = reader;
  if (ts.isIdentifier(node) && node.text === "undefined") return constant(undefined);
  const declaration = reader.declarationOf(node) as TS.NamedDeclaration | undefined;
  if (!declaration) return refused();
  const file = declaration.getSourceFile();
  const name = declaration.name?.getText() ?? "";
  if (file === project.shipped.language) {
    const global = reader.globalName(node) ?? name;
    if (global === "String.fromCharCode") return { kind: "builtin", name: "chr" };
    if (global === "Array.isArray") return { kind: "builtin", name: "isArray" };
    if (global === "Infinity") return constant(Infinity);
    const known = Object.hasOwn(LIBRARY_FUNCTIONS, global) ? LIBRARY_FUNCTIONS[global] : undefined;
    return known ? reader.prelude("numbers", known) : refused(say["only-in-idiom"](global));
  }
  if (ts.isEnumDeclaration(declaration) || ts.isSourceFile(declaration) || ts.isClassDeclaration(declaration)) {
    return refused(say["not-a-value"](node.getText()));
  }
  if (file === project.shipped.board || file === project.shipped.builtins) {
    if (ts.isEnumMember(declaration)) return constant(Number(declaration.initializer?.getText()));
    const written = file === project.shipped.board && !(name in BOARD_FUNCTIONS) && project.prelude("board", name);
    return written ? { kind: "function", definition: written } : { kind: "builtin", name };
  }
  if (isInOtherCase(reader, declaration, node)) return refused(say["used-too-early"](node.getText()));
  if (!ts.isFunctionLike(declaration)) return reader.local(declaration);
  const value: Expression = {
    kind: "function",
    definition: readFunction(reader.homeOf(declaration), declaration as FunctionNode),
  };
  return ts.isGetAccessor(declaration) ? call(value) : value;
}

const membersOf = (type: TS.Type): TS.Type[] => (type.isUnion() ? type.types : [type]);

/** As the analysis's `sortOf` names it. */
function sortOf({ ts, checker }: Reader, type: TS.Type): string {
  const { Undefined, Null, NumberLike, StringLike, BooleanLike } = ts.TypeFlags;
  const flags = { undefined: Undefined, null: Null, number: NumberLike, string: StringLike, boolean: BooleanLike };
  const [sort] = Object.entries(flags).find(([, flag]) => type.flags & flag) ?? [];
  return (
    sort ?? (checker.isArrayLikeType(type) ? "array" : type.getCallSignatures().length > 0 ? "function" : "object")
  );
}

/** The sorts of value that tests have shown a name not to be here. */
function ruledOutAt(reader: Reader, node: TS.Node): string[] {
  const { ts, checker } = reader;
  const sortsOf = (types: readonly TS.Type[]): string[] => types.map((it) => sortOf(reader, it));
  const declaration = reader.declarationOf(node) as TS.Declaration;
  const declared = checker.getTypeAtLocation(declaration);
  if (!declared.isUnion() || reader.mayBe(node, ts.TypeFlags.Never)) return [];
  // TypeScript also narrows a name to the type of its first value, which a lookup that finds nothing may belie.
  const given = ts.isVariableDeclaration(declaration) && declaration.initializer;
  const first = given && !reader.mayBe(given, ts.TypeFlags.Any) ? checker.getTypeAtLocation(given) : declared;
  const here = checker.getTypeAtLocation(node);
  // A generic or an intersection may stand for anything but nothing.
  const isOpen = membersOf(here).some((it) => it.flags & ts.TypeFlags.Instantiable || it.isIntersection());
  const mayStay = (it: TS.Type): boolean =>
    checker.isTypeAssignableTo(it, here) || (isOpen && !reader.mayBe(it, ts.TypeFlags.Undefined | ts.TypeFlags.Null));
  const [before, left] = [sortsOf(membersOf(first)), sortsOf([...membersOf(here), ...declared.types.filter(mayStay)])];
  return sortsOf(declared.types).filter((sort) => before.includes(sort) && !left.includes(sort));
}

export function readName(reader: Reader, node: TS.Identifier | TS.PropertyAccessExpression): Expression {
  const meaning = resolve(reader, node);
  if ("kind" in meaning) return meaning;
  const ruledOut = reader.isPrelude ? [] : ruledOutAt(reader, node);
  return ruledOut.length > 0 ? { kind: "present", value: get(meaning), ruledOut } : get(meaning);
}
