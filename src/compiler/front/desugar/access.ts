/** `a.b`, `a[b]` and `a(b)`, with and without `?.`. */
import type TS from "typescript";
import type { Expression, Statement } from "../core.ts";
import { readArguments } from "./arguments.ts";
import { absent, conditional, constant, evaluate, present, refused, sequence } from "./build.ts";
import { baseOf, initialiseFields } from "./classes.ts";
import { readSpecialCall, readVariadic } from "./library.ts";
import { isName, readName } from "./names.ts";
import { enumNames } from "./objects.ts";
import { mayLack, readProperty } from "./properties.ts";
import type { Reader } from "./reader.ts";

type Link = TS.PropertyAccessExpression | TS.ElementAccessExpression | TS.CallExpression;
/** What the rest of a chain does with the value so far. */
type Rest = (value: Expression) => Expression;

const isSuper = ({ ts }: Reader, node: TS.Node): boolean => node.kind === ts.SyntaxKind.SuperKeyword;

/** Reads what stands before a link. If the link has `?.` and that is absent, the whole rest is skipped. */
function readBefore(reader: Reader, link: Link, rest: Rest): Expression {
  const guarded: Rest = (value) => {
    if (!link.questionDotToken) return rest(value);
    const statements: Statement[] = [];
    const kept = reader.keep(value, statements);
    return sequence(statements, conditional(absent(kept), constant(undefined), rest(present(kept))));
  };
  let before: TS.Expression = link.expression;
  while (reader.ts.isNonNullChain(before)) before = before.expression;
  return reader.ts.isOptionalChain(before)
    ? readLink(reader, before as Link, guarded)
    : guarded(reader.expression(before));
}

/** `super(...)`, `super.method(...)` or `super.getter`. */
function readSuper(reader: Reader, node: TS.Node, member: string | undefined, args: Expression[]): Expression {
  const owner = reader.ts.findAncestor(node, reader.ts.isClassLike);
  const base = owner && baseOf(reader, owner);
  if (!owner || !base) return refused();
  const callee: Expression | undefined = member
    ? base.members(member)
    : { kind: "function", definition: base.initialiser };
  const called: Expression = callee ? { kind: "call", callee, self: reader.self(), args } : refused();
  return member ? called : sequence([evaluate(called), ...initialiseFields(reader, owner)], constant(undefined));
}

function readCall(reader: Reader, node: TS.CallExpression, rest: Rest): Expression {
  const special = readSpecialCall(reader, node);
  if (special) return rest(special);
  const callee = reader.bare(node.expression);
  const args = (): Expression[] => readArguments(reader, node);
  if (isSuper(reader, callee)) return rest(readSuper(reader, node, undefined, args()));
  if (!reader.ts.isPropertyAccessExpression(callee) || (isName(reader, callee) as boolean)) {
    return readBefore(reader, node, (value) => rest({ kind: "call", callee: value, args: args() }));
  }
  const name = callee.name.text;
  if (isSuper(reader, callee.expression)) return rest(readSuper(reader, node, name, args()));
  return readBefore(reader, callee, (value) => {
    if (!node.questionDotToken) {
      return rest(readVariadic(reader, node, value, name) ?? { kind: "method", self: value, name, args: args() });
    }
    const statements: Statement[] = [];
    const self = reader.keep(value, statements);
    const member = reader.keep(readProperty(reader, self, name, true), statements);
    const called = rest({ kind: "call", callee: present(member), self, args: args() });
    return sequence(statements, conditional(absent(member), constant(undefined), called));
  });
}

export function readLink(reader: Reader, node: Link, next: Rest = (value) => value): Expression {
  const { ts } = reader;
  const rest: Rest = (value) => next(reader.placed(node, value));
  if (ts.isCallExpression(node)) return readCall(reader, node, rest);
  if (ts.isPropertyAccessExpression(node)) {
    const name = node.name.text;
    if (isName(reader, node) as boolean) return rest(readName(reader, node));
    if (isSuper(reader, node.expression)) return rest(readSuper(reader, node, `get ${name}`, []));
    return readBefore(reader, node, (value) =>
      rest(readProperty(reader, value, name, mayLack(reader, node.expression, name))),
    );
  }
  const named = isName(reader, node.expression) ? reader.declarationOf(node.expression) : undefined;
  const at = (object: Expression): Expression =>
    rest({ kind: "index", object, index: reader.expression(node.argumentExpression), mayMiss: !reader.isPrelude });
  return named && ts.isEnumDeclaration(named) ? at(enumNames(reader, named)) : readBefore(reader, node, at);
}
