/** Reads and parses a program's files, following its imports. */
import type TS from "typescript";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { type Place, programFailure } from "../../diagnostics/diagnostic.ts";
import type { Sources } from "../compilation.ts";
import { LIMITS } from "./limits.ts";
import type { Refusals } from "./refusals.ts";
import { ts } from "./typescript.ts";

export const BOARD_MODULE = "ichigo/board";

export interface UserFile {
  readonly syntax: TS.SourceFile;
  /** The name under which TypeScript knows the file that each import means. */
  readonly imports: ReadonlyMap<string, string>;
}

interface UserFiles {
  readonly all: readonly UserFile[];
  /** Those that run, in order: a file after what it imports. */
  readonly running: readonly UserFile[];
}

const shownPaths = new WeakMap<TS.SourceFile, string>();

/** `name` is for TypeScript, which has views on paths and extensions. Messages show `path`. */
export function parse(name: string, path: string, text: string): TS.SourceFile {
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

function tidy(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && !["..", ""].includes(parts.at(-1) as string)) parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function candidates(importer: string, specifier: string): string[] {
  const path = tidy(importer.slice(0, importer.lastIndexOf("/") + 1) + specifier);
  return /\.[jt]s$/.test(path) ? [`${path.slice(0, -3)}.ts`] : [`${path}.ts`, `${path}/index.ts`];
}

function* importsOf(file: TS.SourceFile): Generator<{ specifier: TS.StringLiteral; runs: boolean }> {
  for (const statement of file.statements) {
    if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
    const specifier = statement.moduleSpecifier;
    const clause = ts.isImportDeclaration(statement) ? statement.importClause : statement;
    if (specifier && ts.isStringLiteral(specifier)) yield { specifier, runs: !clause?.isTypeOnly };
  }
}

function parseUsers(name: string, path: string, text: string): TS.SourceFile {
  try {
    // Editors do not count a byte order mark as a column.
    return parse(name, path, text.replace(/^\uFEFF/, ""));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // The parser ran out of stack, and clears its state only at the end of a parse.
    parse(name, path, "");
    const lineText = text.split(/[\r\n]/, 1)[0] as string;
    const place = { file: path, line: 1, column: 1, length: 1, lineText };
    throw programFailure(sourceMessages["nested-too-deeply"](LIMITS.nesting), place);
  }
}

export function readFiles(sources: Sources, refusals: Refusals): UserFiles {
  const files = new Map<string, UserFile>();
  const runsFirst = new Map<UserFile, UserFile[]>();
  let characters = 0;

  function load(path: string): UserFile | undefined {
    const known = files.get(tidy(path));
    const text = known ? undefined : sources.read(path);
    if (text === undefined) return known;
    characters += text.length;
    if (characters > LIMITS.characters || files.size >= LIMITS.files) {
      throw programFailure(sourceMessages["source-too-large"](path));
    }
    const imports = new Map<string, string>();
    const file = { syntax: parseUsers(`/${files.size}/source.ts`, path, text), imports };
    const earlier: UserFile[] = [];
    files.set(tidy(path), file);
    runsFirst.set(file, earlier);
    for (const { specifier, runs } of importsOf(file.syntax)) {
      if (specifier.text === BOARD_MODULE) continue;
      const paths = /^\.\.?\//.test(specifier.text) ? candidates(path, specifier.text) : [];
      const found = paths.reduce<UserFile | undefined>((first, next) => first ?? load(next), undefined);
      if (found) imports.set(specifier.text, found.syntax.fileName);
      else if (paths[0]) refusals.add(specifier, sourceMessages["import-not-found"](paths[0]));
      else refusals.add(specifier, sourceMessages["import-unsupported"](specifier.text));
      if (found && runs) earlier.push(found);
    }
    return file;
  }

  const entry = load(sources.entry);
  if (!entry) throw programFailure(commonMessages["file-missing"](sources.entry));
  const running: UserFile[] = [];
  function run(file: UserFile): void {
    const earlier = runsFirst.get(file);
    if (!earlier) return;
    runsFirst.delete(file);
    earlier.forEach(run);
    running.push(file);
  }
  run(entry);
  return { all: [...files.values()], running };
}
