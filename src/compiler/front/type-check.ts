/** Runs TypeScript's checker over a program, against our own declarations. */
import type TS from "typescript";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { EQUIVALENTS } from "./equivalents.ts";
import { LIMITS } from "./limits.ts";
import { missingLibrary } from "./missing-library.ts";
import type { Refusals } from "./refusals.ts";
import { BOARD_MODULE, parse, placeOf, type UserFile } from "./source-files.ts";
import { inJapanese, readDeclarations, ts } from "./typescript.ts";

// Parsed and bound once, and shared by every program.
export const BOARD_FILE = parse("/board.d.ts", BOARD_MODULE, readDeclarations("index"));
export const LANGUAGE_FILE = parse("/language.d.ts", "ichigo/language", readDeclarations("language"));
export const EQUIVALENTS_FILE = parse("/equivalents.ts", "ichigo/equivalents", EQUIVALENTS);

const OPTIONS: TS.CompilerOptions = {
  strict: true,
  noLib: true,
  noResolve: true,
  noEmit: true,
  types: [],
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  allowImportingTsExtensions: true,
  allowUnreachableCode: true,
};

export function createProgram(files: readonly UserFile[]): TS.Program {
  const all = [LANGUAGE_FILE, BOARD_FILE, EQUIVALENTS_FILE, ...files.map(({ syntax }) => syntax)];
  const byName = new Map(all.map((file) => [file.fileName, file]));
  const resolve = (specifier: string, importer: string): TS.ResolvedModuleFull | undefined => {
    if (specifier === BOARD_MODULE) return { resolvedFileName: BOARD_FILE.fileName, extension: ts.Extension.Dts };
    const name = files.find(({ syntax }) => syntax.fileName === importer)?.imports.get(specifier);
    return name === undefined ? undefined : { resolvedFileName: name, extension: ts.Extension.Ts };
  };
  return ts.createProgram([...byName.keys()], OPTIONS, {
    getSourceFile: (name) => byName.get(name),
    fileExists: (name) => byName.has(name),
    readFile: () => undefined,
    writeFile: () => undefined,
    getDefaultLibFileName: () => LANGUAGE_FILE.fileName,
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text }) => ({ resolvedModule: resolve(text, importer) })),
  });
}

type Stage = "syntax-error" | "type-error";

function errorsOf(program: TS.Program, files: readonly UserFile[], stage: Stage): TS.Diagnostic[] {
  return files.flatMap(({ syntax }) =>
    stage === "syntax-error" ? program.getSyntacticDiagnostics(syntax) : program.getSemanticDiagnostics(syntax),
  );
}

/** The error's first sentence, with files called what the user calls them. */
function wordsOf({ messageText }: TS.Diagnostic, files: readonly UserFile[]): string {
  const first = typeof messageText === "string" ? messageText : messageText.messageText;
  return first.replace(/"(?:\.\.)?\/(?:board|(\d+)\/source)"/g, (_, index?: string) => {
    const file = files[Number(index)]?.syntax;
    return `"${file ? placeOf(file).file : BOARD_MODULE}"`;
  });
}

/** TypeScript words an error as it finds it, so the Japanese takes a second look at fresh files. */
function japaneseErrors(files: readonly UserFile[], stage: Stage): TS.Diagnostic[] {
  return inJapanese(() => {
    const fresh = files.map(({ syntax, imports }) => ({ syntax: parse(syntax.fileName, "", syntax.text), imports }));
    return errorsOf(createProgram(fresh), fresh, stage);
  });
}

export function reportErrors(program: TS.Program, files: readonly UserFile[], stage: Stage, refusals: Refusals): void {
  let japanese: TS.Diagnostic[] | undefined;
  for (const error of errorsOf(program, files, stage).slice(0, 10 * LIMITS.refusals)) {
    const { file = files[0]?.syntax as TS.SourceFile, start = 0, length = 1, code } = error;
    // In a loop that follows `exit()`, TypeScript takes every name for `never`. Nothing is missing from the board.
    const isAboutNever = wordsOf(error, files).includes("'never'");
    const missing = stage === "type-error" && !isAboutNever && missingLibrary(file, start, code, BOARD_FILE);
    if (missing) {
      refusals.add(missing.node, missing.message);
      continue;
    }
    refusals.addTypeScripts(file, start, start + length, () => {
      japanese ??= japaneseErrors(files, stage);
      const twin = japanese.find((it) => it.file?.fileName === file.fileName && it.start === start && it.code === code);
      return sourceMessages[stage](wordsOf(error, files), wordsOf(twin ?? error, files), code);
    });
  }
}
