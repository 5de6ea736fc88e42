import type TS from "typescript";
import type { Argument } from "../core.ts";
import { present } from "./build.ts";
import { arrayOf } from "./new-arrays.ts";
import type { Reader } from "./reader.ts";

/** The arguments of a call. Those for a rest parameter of the program's own come as one array. */
export function readArguments(reader: Reader, node: TS.CallExpression | TS.NewExpression): Argument[] {
  const { ts } = reader;
  const given = node.arguments ?? [];
  const signature = reader.isPrelude ? undefined : reader.checker.getResolvedSignature(node);
  const declaration = signature?.getDeclaration();
  // A board function takes its form from the arguments that are there, and the types say which are.
  const isWord =
    declaration?.getSourceFile() === reader.project.shipped.board &&
    !/^(print|write)$/.test(declaration.name?.getText() ?? "");
  const read = (it: TS.Expression): Argument => {
    if (ts.isSpreadElement(it)) return { ...reader.expression(it.expression), isSpread: true };
    const isThere = isWord && !reader.mayBe(it, ts.TypeFlags.VoidLike | ts.TypeFlags.Any);
    return isThere ? present(reader.expression(it)) : reader.expression(it);
  };
  const isPacked = declaration && !declaration.getSourceFile().isDeclarationFile && ts.hasRestParameter(declaration);
  if (!signature || !isPacked) return given.map(read);
  const named = signature.parameters.length - 1;
  const leading = Array.from(
    { length: named },
    (_, at): Argument => (given[at] ? read(given[at]) : { kind: "constant", value: undefined }),
  );
  return [...leading, arrayOf(reader, given.slice(named))];
}
