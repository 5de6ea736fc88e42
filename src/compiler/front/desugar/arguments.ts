import type TS from "typescript";
import type { Argument } from "../core.ts";
import { arrayOf } from "./new-arrays.ts";
import type { Reader } from "./reader.ts";

/** The arguments of a call. Those for a rest parameter of the program's own come as one array. */
export function readArguments(reader: Reader, node: TS.CallExpression | TS.NewExpression): Argument[] {
  const { ts } = reader;
  const given = node.arguments ?? [];
  const read = (it: TS.Expression): Argument =>
    ts.isSpreadElement(it) ? { ...reader.expression(it.expression), isSpread: true } : reader.expression(it);
  const signature = reader.isPrelude ? undefined : reader.checker.getResolvedSignature(node);
  const declaration = signature?.getDeclaration();
  const isPacked = declaration && !declaration.getSourceFile().isDeclarationFile && ts.hasRestParameter(declaration);
  if (!signature || !isPacked) return given.map(read);
  const named = signature.parameters.length - 1;
  const leading = Array.from(
    { length: named },
    (_, at): Argument => (given[at] ? read(given[at]) : { kind: "constant", value: undefined }),
  );
  return [...leading, arrayOf(reader, node, given.slice(named))];
}
