/** A class is a table of members, and a function that gives a new object its fields. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { CoreFunction, Expression, Statement } from "../core.ts";
import { constant, declare, evaluate, get, refused } from "./build.ts";
import { readFunction } from "./functions.ts";
import { keyOf } from "./properties.ts";
import { type CoreClass, Reader } from "./reader.ts";

export function isStatic({ ts }: Reader, node: TS.Declaration): boolean {
  return (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static) !== 0;
}

/** The member that every object of a class, or of one derived from it, has. */
export const markOf = (node: TS.ClassDeclaration): string => `(${node.getSourceFile().fileName} ${node.pos})`;

export function classNamed(reader: Reader, name: TS.Expression): TS.ClassDeclaration | undefined {
  const declaration = reader.declarationOf(reader.bare(name));
  return declaration && reader.ts.isClassDeclaration(declaration) ? declaration : undefined;
}

function baseName({ ts }: Reader, node: TS.ClassLikeDeclaration): TS.Expression | undefined {
  return node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]?.expression;
}

export function baseOf(reader: Reader, node: TS.ClassLikeDeclaration): CoreClass | undefined {
  const name = baseName(reader, node);
  const base = name && classNamed(reader, name);
  return base && readClass(reader, base);
}

/** The name under which an object has a method or an accessor. */
export function memberName(reader: Reader, member: TS.MethodDeclaration | TS.AccessorDeclaration): string {
  const { ts } = reader;
  return `${ts.isGetAccessor(member) ? "get " : ts.isSetAccessor(member) ? "set " : ""}${keyOf(reader, member.name)}`;
}

/** Sets the fields that a class declares. `reader` reads its constructor. */
export function initialiseFields(reader: Reader, node: TS.ClassLikeDeclaration): Statement[] {
  const { ts } = reader;
  const set = (member: TS.Node, name: string | undefined, value: Expression): Statement =>
    reader.placed(
      member,
      evaluate(
        name === undefined
          ? refused(say["needs-constant"]())
          : { kind: "setField", object: reader.self(), name, value },
      ),
    );
  const parameters = node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body)?.parameters ?? [];
  const properties = parameters.filter((it) => ts.isParameterPropertyDeclaration(it, it.parent));
  const fields = node.members.filter(ts.isPropertyDeclaration).filter((it) => !isStatic(reader, it));
  return [
    ...properties.map((it) => set(it, it.name.getText(), get(reader.local(it)))),
    ...fields.flatMap((it) => {
      if (it.initializer) return set(it, keyOf(reader, it.name), reader.expression(it.initializer));
      return reader.mayBe(it, ts.TypeFlags.Undefined) ? set(it, keyOf(reader, it.name), constant(undefined)) : [];
    }),
  ];
}

export function readClass(user: Reader, node: TS.ClassDeclaration): CoreClass {
  const { ts } = user;
  const home = user.homeOf(node);
  const known = home.classes.get(node);
  if (known) return known;
  const base = baseOf(home, node);
  const members = new Map([[markOf(node), constant(true)]]);
  // A method may make an object of its own class, so the class is known before any is read.
  const name = node.name?.text ?? "(class)";
  const reader = new Reader(home.project, node.name ?? node, {
    name,
    traits: new Set(["constructor", "keepsConstants", "inline"]),
    node,
    parent: home,
  });
  const read: CoreClass = { members: (key) => members.get(key) ?? base?.members(key), initialiser: reader.definition };
  home.classes.set(node, read);

  const written = node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  const forward = (definition: CoreFunction, count: number): Statement => {
    const given = Array.from({ length: count }, () => reader.newLocal("(parameter)", "parameter"));
    reader.definition.parameters.push(...given);
    return evaluate({
      kind: "call",
      callee: { kind: "function", definition },
      self: reader.self(),
      args: given.map(get),
    });
  };
  const body: Statement[] = [];
  if (written) {
    const opening = (it: Reader): Statement[] => (base ? [] : initialiseFields(it, node));
    body.push(forward(readFunction(home, written, { opening }), written.parameters.length));
  } else {
    if (base) body.push(forward(base.initialiser, base.initialiser.parameters.length - 1));
    body.push(...initialiseFields(reader, node));
  }
  reader.definition.body = [...body, { kind: "return", value: constant(undefined) }];
  for (const member of node.members) {
    if (!(ts.isMethodDeclaration(member) || ts.isAccessor(member)) || !member.body || isStatic(home, member)) continue;
    members.set(memberName(home, member), { kind: "function", definition: readFunction(home, member) });
  }
  return read;
}

/** Where a class stands, only its static fields are set. Each is a variable. */
export function declareClass(reader: Reader, node: TS.ClassDeclaration): Statement[] {
  const { ts } = reader;
  const base = baseName(reader, node);
  if (base && !classNamed(reader, base)) return [evaluate(reader.placed(base, reader.unsupported(base.parent.parent)))];
  readClass(reader, node);
  return node.members.flatMap((member) => {
    if (ts.isClassStaticBlockDeclaration(member)) return reader.statement(member.body);
    if (!ts.isPropertyDeclaration(member) || !isStatic(reader, member)) return [];
    const unset = reader.mayBe(member, ts.TypeFlags.Undefined) ? constant(undefined) : undefined;
    return declare(reader.local(member), member.initializer ? reader.expression(member.initializer) : unset);
  });
}
