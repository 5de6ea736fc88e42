import type TS from "typescript";
import type { Place } from "../../../diagnostics/diagnostic.ts";
import type { Local } from "../core.ts";

export type TypeScript = typeof TS;

const shownPaths = new WeakMap<TS.SourceFile, string>();

/** `name` is for TypeScript, which has views on paths and extensions. Messages show `path`. */
export function parse(ts: TypeScript, name: string, path: string, text: string): TS.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(name, text, options, true);
  shownPaths.set(file, path);
  return file;
}

export function placeIn(file: TS.SourceFile, start: number, end: number): Place {
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  const lineStarts = file.getLineStarts();
  let lineEnd = lineStarts[line + 1] ?? file.text.length;
  while (lineEnd > start && "\r\n\u2028\u2029".includes(file.text.charAt(lineEnd - 1))) lineEnd--;
  return {
    file: shownPaths.get(file) as string,
    line: line + 1,
    column: character + 1,
    length: Math.max(1, Math.min(end, lineEnd) - start),
    lineText: file.text.slice(start - character, lineEnd),
  };
}

export function placeOf(node: TS.Node): Place {
  const file = node.getSourceFile();
  return placeIn(file, node.getStart(file), node.end);
}

/** Where the name that a declaration gives can be used. */
export function scopeOf(ts: TypeScript, declaration: TS.Node): Local["scope"] {
  const block = ts.findAncestor(
    declaration.parent,
    (it) => ts.isBlock(it) || ts.isCaseBlock(it) || ts.isIterationStatement(it, false) || ts.isFunctionLike(it),
  );
  const range = block && { from: placeOf(block), to: placeIn(block.getSourceFile(), block.end - 1, block.end) };
  return { declared: placeOf(declaration), range };
}
