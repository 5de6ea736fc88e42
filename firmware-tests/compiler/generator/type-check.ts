/** TypeScript's strict checker with the standard library, which says whether a refusal is the generator's fault. */
import { readFileSync } from "node:fs";
import type TypeScript from "typescript";
import { NODE_HOST } from "../../../src/source/compiler-host.ts";
import { ts } from "../reference/syntax.ts";

const SOURCE = "/program.ts";
const BOARD = "/board.d.ts";

const OPTIONS: TypeScript.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.Preserve,
  lib: ["lib.es2023.d.ts"],
  types: [],
  paths: { "ichigo/board": [BOARD] },
};

const parsed = new Map<string, TypeScript.SourceFile>();

function libraryFile(path: string): TypeScript.SourceFile {
  const read = () => (path === BOARD ? NODE_HOST.readShipped("index.d.ts") : readFileSync(path, "utf8"));
  const file = parsed.get(path) ?? ts.createSourceFile(path, read(), ts.ScriptTarget.ES2023);
  parsed.set(path, file);
  return file;
}

/** Each error with its line. */
export function typeErrors(source: string): string[] {
  const file = ts.createSourceFile(SOURCE, source, ts.ScriptTarget.ES2023);
  const program = ts.createProgram([SOURCE], OPTIONS, {
    ...ts.createCompilerHost(OPTIONS),
    fileExists: (path) => path === BOARD,
    directoryExists: undefined,
    getSourceFile: (path) => (path === SOURCE ? file : libraryFile(path)),
  });
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ messageText, start = 0 }) => {
      const { line } = file.getLineAndCharacterOfPosition(start);
      return `${ts.flattenDiagnosticMessageText(messageText, " ")}\n  ${source.split("\n")[line].trim()}`;
    },
  );
}
