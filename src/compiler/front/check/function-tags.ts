/** `@native` and `@int32`, and the prelude's own tags. */
import type TS from "typescript";
import { warningMessages } from "../../../diagnostics/catalogue/typescript-warnings.ts";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { placeIn, type TypeScript } from "./places.ts";

const commentsBefore = (node: TS.Node): string => node.getSourceFile().text.slice(node.pos, node.getStart());

/** A function's tags stand before it, or before the declaration or field that names it. */
function holdersOf(ts: TypeScript, node: TS.Node): TS.Node[] {
  const { parent } = node;
  if (ts.isVariableDeclaration(parent)) return [node, parent.parent.parent];
  return ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent) ? [node, parent] : [node];
}

export function tagsOf(ts: TypeScript, node: TS.FunctionLikeDeclaration): Set<string> {
  const comments = holdersOf(ts, node).flatMap((it) => commentsBefore(it).match(/\/\*\*.*?\*\//gs) ?? []);
  return new Set(comments.flatMap((comment) => comment.match(/(?<=[\s*]@)\w+/g) ?? []));
}

/** A line of a comment that is nothing but tags, so that a sentence about one is left alone. */
const TAG_LINE = /(?<=^[ \t/*]*(?:@\w+ +)*)@(native|int32)(?=(?: +@\w+)*[ \t*/]*$)/gm;

/** Warns of each tag that no function takes. */
export function strayTags(ts: TypeScript, file: TS.SourceFile): Diagnostic[] {
  const written = new Map<number, string>();
  const taken = new Map<number, Set<string>>();
  const visit = (node: TS.Node): void => {
    if (node !== file) written.set(node.pos, commentsBefore(node));
    if (ts.isFunctionLike(node) && "body" in node)
      for (const { pos } of holdersOf(ts, node)) taken.set(pos, tagsOf(ts, node));
    ts.forEachChild(node, visit);
  };
  if (/@(native|int32)/.test(file.text)) visit(file);
  return [...written].flatMap(([start, comments]) =>
    [...comments.matchAll(TAG_LINE)]
      .filter(([, name]) => !taken.get(start)?.has(name as string))
      .map(({ 0: tag, index }) => ({
        severity: "warning",
        message: warningMessages["stray-tag"](tag),
        place: placeIn(file, start + index, start + index + tag.length),
      })),
  );
}
