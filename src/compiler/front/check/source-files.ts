/** Reads and parses a program's files, following its imports. */
import type TS from "typescript";
import { commonMessages } from "../../../diagnostics/catalogue/common.ts";
import { sourceMessages } from "../../../diagnostics/catalogue/typescript-source.ts";
import { programFailure } from "../../../diagnostics/diagnostic.ts";
import type { Sources } from "../../compilation.ts";
import { LIMITS } from "../limits.ts";
import { parse, type TypeScript } from "./places.ts";
import type { Refusals } from "./refusals.ts";
import { BOARD_MODULE } from "./shipped.ts";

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

function* importsOf(ts: TypeScript, file: TS.SourceFile): Generator<{ specifier: TS.StringLiteral; runs: boolean }> {
  for (const statement of file.statements) {
    if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
    const specifier = statement.moduleSpecifier;
    const clause = ts.isImportDeclaration(statement) ? statement.importClause : statement;
    if (specifier && ts.isStringLiteral(specifier)) yield { specifier, runs: !clause?.isTypeOnly };
  }
}

function parseUsers(ts: TypeScript, name: string, path: string, text: string): TS.SourceFile {
  try {
    // Editors do not count a byte order mark as a column.
    return parse(ts, name, path, text.replace(/^\uFEFF/, ""));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // The parser ran out of stack, and clears its state only at the end of a parse.
    parse(ts, name, path, "");
    const lineText = text.split(/[\r\n]/, 1)[0] as string;
    const place = { file: path, line: 1, column: 1, length: 1, lineText };
    throw programFailure(sourceMessages["nested-too-deeply"](LIMITS.nesting), place);
  }
}

export function readFiles(ts: TypeScript, sources: Sources, refusals: Refusals): UserFiles {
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
    const file = { syntax: parseUsers(ts, `/${files.size}/source.ts`, path, text), imports };
    const earlier: UserFile[] = [];
    files.set(tidy(path), file);
    runsFirst.set(file, earlier);
    for (const { specifier, runs } of importsOf(ts, file.syntax)) {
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
