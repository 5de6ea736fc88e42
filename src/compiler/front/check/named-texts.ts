import type TS from "typescript";
import type { BoardText } from "../../../firmware/charset.ts";
import { readLiteral } from "../desugar/board-text.ts";
import type { TypeScript } from "./places.ts";

/** The strings that a constant is made of, as in `const ROOMS = [{ name: "HALL" }]`, each with the constant's name. */
export function namedTexts(ts: TypeScript, files: readonly TS.SourceFile[]): Map<BoardText, string> {
  const names = new Map<BoardText, string>();
  const visit = (node: TS.Node, name?: string): void => {
    if (name && (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node))) {
      const text = readLiteral(node);
      if (text.kind === "constant" && typeof text.value === "object" && text.value && !names.has(text.value.bytes))
        names.set(text.value.bytes, name);
    }
    const isConstant = ts.isVariableDeclaration(node) && ts.getCombinedNodeFlags(node) & ts.NodeFlags.Const;
    const within = isConstant && ts.isIdentifier(node.name) ? node.name.text : name;
    // What a function prints, or is given, belongs to the function.
    const isOthers = (child: TS.Node): boolean =>
      ts.isFunctionLike(node) || (ts.isCallExpression(node) && child !== node.expression);
    ts.forEachChild(node, (child) => visit(child, isOthers(child) ? undefined : within));
  };
  for (const file of files) visit(file);
  return names;
}
