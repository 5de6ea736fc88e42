/** Object literals, `new`, and what `Object` tells of them. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { ascii, type Expression, type Field, type Statement } from "../core.ts";
import { readArguments } from "./arguments.ts";
import { builtin, conditional, constant, equals, evaluate, field, refused, sequence } from "./build.ts";
import { classNamed, memberName, readClass } from "./classes.ts";
import { readFunction } from "./functions.ts";
import { readNewArray } from "./new-arrays.ts";
import { keyOf, mayLack, writeProperty } from "./properties.ts";
import type { Reader } from "./reader.ts";

function readField(reader: Reader, node: TS.ObjectLiteralElementLike): Field {
  const { ts } = reader;
  if (ts.isSpreadAssignment(node)) return { value: reader.expression(node.expression) };
  const name = keyOf(reader, node.name);
  if (name === undefined) return { name: "", value: reader.placed(node.name, refused(say["needs-constant"]())) };
  if (ts.isShorthandPropertyAssignment(node)) return { name, value: reader.expression(node.name) };
  if (ts.isPropertyAssignment(node)) return { name, value: reader.expression(node.initializer) };
  return { name: memberName(reader, node), value: { kind: "function", definition: readFunction(reader, node) } };
}

export function readObject(reader: Reader, node: TS.ObjectLiteralExpression): Expression {
  return { kind: "object", fields: node.properties.map((it) => readField(reader, it)) };
}

export function readNew(reader: Reader, node: TS.NewExpression): Expression {
  const array = readNewArray(reader, node);
  if (array) return array;
  const global = reader.globalName(node.expression);
  const collections = reader.project.shipped.prelude
    .get("collections")
    ?.statements.filter(reader.ts.isClassDeclaration);
  const named = global
    ? collections?.find((it) => it.name?.text === `Board${global}`)
    : classNamed(reader, node.expression);
  if (!named) return reader.unsupported(node);
  const { members, initialiser } = readClass(reader, named);
  return {
    kind: "construct",
    members,
    initialiser: { kind: "function", definition: initialiser },
    args: readArguments(reader, node),
  };
}

/** `Colour[n]` is a lookup in a record of the names. */
export function enumNames(reader: Reader, node: TS.EnumDeclaration): Expression {
  const fields = node.members.map((member) => ({
    name: String(reader.checker.getConstantValue(member)),
    value: constant(ascii(keyOf(reader, member.name) ?? "")),
  }));
  return { kind: "object", fields };
}

const hasOnly = (object: Expression, names: readonly string[]): Expression =>
  builtin("hasOnlyFields", object, ...names.map((name) => constant(ascii(name))));

/** `Object.assign` sets each field that a source's type names, and is refused if the source has others. */
export function assignFields(reader: Reader, nodes: readonly TS.Expression[]): Expression {
  const { ts, checker } = reader;
  if (ts.isObjectLiteralExpression(nodes[0] as TS.Node))
    return { kind: "object", fields: nodes.map((it) => ({ value: reader.expression(it) })) };
  const statements: Statement[] = [];
  const [target = refused(), ...sources] = nodes.map((it) => reader.keep(reader.expression(it), statements));
  for (const [at, source] of sources.entries()) {
    const node = nodes[at + 1] as TS.Expression;
    const fields = checker
      .getPropertiesOfType(checker.getNonNullableType(checker.getTypeAtLocation(node)))
      .filter(({ valueDeclaration: it }) => !it || !ts.isClassElement(it) || ts.isPropertyDeclaration(it));
    const names = fields.map(({ name }) => name).filter((name) => !name.startsWith("#"));
    statements.push(evaluate(hasOnly(source, names)));
    for (const name of names) {
      const value = reader.keep(field(source, name, true), statements);
      const set = (given: Expression): Expression => writeProperty(reader, target, name, given);
      const type = checker.getTypeOfSymbol(fields.find((it) => it.name === name) as TS.Symbol);
      const isMeant =
        reader.mayBe(type, ts.TypeFlags.Undefined) &&
        !mayLack(reader, node, name) &&
        !reader.mayBe(node, ts.TypeFlags.Undefined | ts.TypeFlags.Null);
      statements.push(
        evaluate(
          isMeant ? set(value) : conditional(equals(value, constant(undefined)), value, set(builtin("given", value))),
        ),
      );
    }
  }
  return sequence(statements, target);
}

/** `Object.keys`, `values` or `entries` of a constant whose literal lists its fields. */
export function listFields(reader: Reader, what: string, node: TS.Expression): Expression {
  const { ts } = reader;
  const declaration = reader.declarationOf(reader.bare(node));
  const isConstant =
    declaration && ts.isVariableDeclaration(declaration) && ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
  const literal = reader.bare((isConstant && declaration.initializer) || node);
  const names = ts.isObjectLiteralExpression(literal)
    ? literal.properties.map((it) => it.name && keyOf(reader, it.name))
    : [undefined];
  if (!names.every((name) => name !== undefined)) return refused(say["fields-unknown"]());
  const statements: Statement[] = [];
  const object = reader.keep(reader.expression(node), statements);
  statements.push(evaluate(hasOnly(object, names)));
  // An object gives JavaScript's order: whole numbers first.
  const items = Object.keys(Object.fromEntries(names.map((name) => [name, 0]))).map((name): Expression => {
    const [key, value] = [constant(ascii(name)), field(object, name)];
    return what === "keys" ? key : what === "values" ? value : { kind: "array", items: [key, value] };
  });
  return sequence(statements, { kind: "array", items });
}
