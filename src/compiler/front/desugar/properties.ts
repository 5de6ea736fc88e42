/** Reading and writing a property, which may be a field or an accessor. */
import type TS from "typescript";
import type { Expression, Statement } from "../core.ts";
import { absent, conditional, constant, equals, evaluate, field, has, method, present, sequence } from "./build.ts";
import type { Reader } from "./reader.ts";

/** The string or number that an expression always is, by its type or as a sum of such. */
export function literalOf(reader: Reader, wrapped: TS.Expression): string | number | undefined {
  const { ts, checker } = reader;
  const node = reader.bare(wrapped);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken) {
    const [a, b] = [literalOf(reader, node.left), literalOf(reader, node.right)];
    if (a === undefined || b === undefined) return undefined;
    return typeof a === "number" && typeof b === "number" ? a + b : `${a}${b}`;
  }
  const type = checker.getTypeAtLocation(node);
  return type.isStringLiteral() || type.isNumberLiteral() ? type.value : undefined;
}

/** Undefined for a computed name that is not a constant. */
export function keyOf(reader: Reader, name: TS.PropertyName): string | undefined {
  if (!reader.ts.isComputedPropertyName(name)) return name.text;
  return literalOf(reader, name.expression)?.toString();
}

/** Whether an object of this type may lack the property. */
export function mayLack({ ts, checker, isPrelude }: Reader, owner: TS.Node, name: string): boolean {
  if (isPrelude || name === "length" || name.startsWith("#")) return false;
  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(owner)));
  if (checker.getTypeAtLocation(owner).flags & ts.TypeFlags.Any) return true;
  const property = checker.getPropertyOfType(type, name);
  return property ? (property.flags & ts.SymbolFlags.Optional) !== 0 : type.getStringIndexType() !== undefined;
}

export function readProperty(reader: Reader, object: Expression, name: string, mayMiss = false): Expression {
  if (!reader.project.accessors.has(name)) return field(object, name, mayMiss);
  const statements: Statement[] = [];
  const kept = reader.keep(object, statements);
  return sequence(
    statements,
    conditional(has(kept, `get ${name}`), method(kept, `get ${name}`), field(kept, name, mayMiss)),
  );
}

export function writeProperty(reader: Reader, object: Expression, name: string, value: Expression): Expression {
  if (!reader.project.accessors.has(name)) return { kind: "setField", object, name, value };
  const statements: Statement[] = [];
  const [owner, kept] = [reader.keep(object, statements), reader.keep(value, statements)];
  const set: Expression = { kind: "setField", object: owner, name, value: kept };
  return sequence(
    [...statements, evaluate(conditional(has(owner, `set ${name}`), method(owner, `set ${name}`, kept), set))],
    kept,
  );
}

/** Whether JavaScript would call a `toString` of the program's own to make text of it. */
export function hasToString(reader: Reader, node: TS.Expression): boolean {
  const { ts, checker } = reader;
  if (reader.isPrelude || !reader.mayBe(node, ts.TypeFlags.Object)) return false;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
  return checker.getPropertyOfType(type, "toString") !== undefined && !checker.getPropertyOfType(type, "valueOf");
}

/** A value that is about to be joined to a string. */
export function asText(reader: Reader, node: TS.Expression, value = reader.expression(node)): Expression {
  if (!hasToString(reader, node)) return value;
  const statements: Statement[] = [];
  const kept = reader.keep(value, statements);
  const nothing = conditional(equals(kept, constant(null)), constant(null), constant(undefined));
  const text = conditional(absent(kept), nothing, method(present(kept), "toString"));
  return sequence(statements, { kind: "template", parts: [text] });
}
