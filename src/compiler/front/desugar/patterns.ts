/** Destructuring, in a declaration and in an assignment. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { Expression, Statement } from "../core.ts";
import { builtin, conditional, constant, declare, equals, evaluate, method, refused } from "./build.ts";
import { keyOf, mayLack, readProperty } from "./properties.ts";
import type { Reader } from "./reader.ts";

/** One thing that a pattern takes out: by its key, or without one by its position. */
export interface Taking {
  readonly node: TS.Node;
  readonly key?: TS.PropertyName;
  readonly isRest: boolean;
  readonly fallback: TS.Expression | undefined;
  give(value: Expression): void;
}

/** A hole in an array pattern is undefined. */
export function takeApart(
  reader: Reader,
  pattern: TS.Node,
  takings: readonly (Taking | undefined)[],
  source: Expression,
  statements: Statement[],
): void {
  // `[a, b] = [b, a]` needs no array, whose elements would have only 16 bits.
  const isListed = source.kind === "array" && !source.items.some((it) => it.isSpread);
  const isPaired = isListed && takings.every((it) => !it?.key && !it?.isRest);
  const items = isPaired ? source.items.map((it) => reader.keep(it, statements)) : undefined;
  const whole = items ? source : reader.keep(source, statements);
  const partOf = ({ key, isRest, fallback }: Taking, position: number): Expression => {
    const index = constant(position);
    if (items) return items[position] ?? constant(undefined);
    if (!key) return isRest ? method(whole, "slice", index) : { kind: "index", object: whole, index, mayMiss: true };
    const name = keyOf(reader, key);
    if (name === undefined) return refused(say["plain-patterns"]());
    if (isRest) {
      const without = takings.flatMap((it) => (it?.key && !it.isRest ? (keyOf(reader, it.key) ?? []) : []));
      return { kind: "object", fields: [{ value: whole, without }] };
    }
    return readProperty(reader, whole, name, fallback !== undefined || mayLack(reader, pattern, name));
  };
  for (const [position, taking] of takings.entries()) {
    if (!taking) continue;
    const part = reader.placed(taking.node, partOf(taking, position));
    if (!taking.fallback) taking.give(part);
    else {
      const kept = reader.keep(part, statements);
      taking.give(
        conditional(equals(kept, constant(undefined)), reader.expression(taking.fallback), builtin("given", kept)),
      );
    }
  }
}

export function bindPattern(
  reader: Reader,
  pattern: TS.BindingPattern,
  source: Expression,
  statements: Statement[],
): void {
  const { ts } = reader;
  const takings = pattern.elements.map((node): Taking | undefined => {
    if (!ts.isBindingElement(node)) return undefined;
    const key = ts.isObjectBindingPattern(pattern) ? (node.propertyName ?? (node.name as TS.Identifier)) : undefined;
    const give = (value: Expression): void => bind(reader, node, value, statements);
    return { node, key, isRest: node.dotDotDotToken !== undefined, fallback: node.initializer, give };
  });
  takeApart(reader, pattern, takings, source, statements);
}

/** Gives a declared name, or each name in a pattern, its first value. */
export function bind(
  reader: Reader,
  declaration: TS.VariableDeclaration | TS.BindingElement | TS.ParameterDeclaration,
  value: Expression | undefined,
  statements: Statement[],
): void {
  const { name } = declaration;
  if (reader.ts.isIdentifier(name))
    statements.push(reader.placed(declaration, declare(reader.local(declaration), value)));
  else if (value) bindPattern(reader, name, value, statements);
  else statements.push(evaluate(refused()));
}
