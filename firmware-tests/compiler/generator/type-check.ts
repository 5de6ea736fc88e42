/** TypeScript's strict checker with the standard library, which says whether a refusal is the generator's fault. */
import { readFileSync } from "node:fs";
import type TypeScript from "typescript";
import { ts } from "../reference/syntax.ts";

const SOURCE = "/program.ts";
const BOARD = "/board.d.ts";

/** Overloads of board functions that the generator uses, whether or not the compiler declares them yet. */
const MORE_DECLARATIONS = `
type Bytes = Uint8Array | Int16Array;
export function inputLine(prompt?: string): string;
export function i2cRead(device: number, command: Bytes, commandLength: number, to: Bytes, length: number): boolean;
export function i2cWrite(device: number, command: Bytes, commandLength: number, from: Bytes, length: number): boolean;`;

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
  const read = () =>
    path === BOARD
      ? readFileSync(new URL("../../../board/index.d.ts", import.meta.url), "utf8") + MORE_DECLARATIONS
      : readFileSync(path, "utf8");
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
