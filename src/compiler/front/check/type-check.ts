/** Runs TypeScript's checker over a program, against our own declarations. */
import type TS from "typescript";
import { sourceMessages } from "../../../diagnostics/catalogue/typescript-source.ts";
import type { Host } from "../../compilation.ts";
import { LIMITS } from "../limits.ts";
import { missingLibrary } from "./missing-library.ts";
import { parse, placeOf } from "./places.ts";
import type { Refusals } from "./refusals.ts";
import { BOARD_MODULE, shippedFiles } from "./shipped.ts";
import type { UserFile } from "./source-files.ts";

export function compilerOptions({ ts }: Host): TS.CompilerOptions {
  return {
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
}

export function createProgram(host: Host, files: readonly UserFile[]): TS.Program {
  const { ts } = host;
  const { board, language, builtins, prelude } = shippedFiles(host);
  const all = [language, board, builtins, ...prelude.values(), ...files.map(({ syntax }) => syntax)];
  const byName = new Map(all.map((file) => [file.fileName, file]));
  const nameOf = (specifier: string, importer: string): string | undefined => {
    if (specifier === BOARD_MODULE) return board.fileName;
    const user = files.find(({ syntax }) => syntax.fileName === importer);
    if (user) return user.imports.get(specifier);
    return specifier === "./builtins" ? builtins.fileName : `/prelude${specifier.slice(1)}.ts`;
  };
  return ts.createProgram([...byName.keys()], compilerOptions(host), {
    getSourceFile: (name) => byName.get(name),
    fileExists: (name) => byName.has(name),
    readFile: () => undefined,
    writeFile: () => undefined,
    getDefaultLibFileName: () => language.fileName,
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text }) => {
        const name = nameOf(text, importer);
        const extension = name?.endsWith(".d.ts") ? ts.Extension.Dts : ts.Extension.Ts;
        return { resolvedModule: name === undefined ? undefined : { resolvedFileName: name, extension } };
      }),
  });
}

/** TypeScript gave up on a name's type, as it does in a loop that narrows an enum. Our analysis needs none. */
const CIRCULAR_INFERENCE = 7022;

type Stage = "syntax-error" | "type-error";

function errorsOf(program: TS.Program, files: readonly UserFile[], stage: Stage): TS.Diagnostic[] {
  const errors = files.flatMap(({ syntax }) =>
    stage === "syntax-error" ? program.getSyntacticDiagnostics(syntax) : program.getSemanticDiagnostics(syntax),
  );
  return errors.filter(({ code }) => code !== CIRCULAR_INFERENCE);
}

/** The error's first sentence, with files called what the user calls them. */
function wordsOf({ messageText }: TS.Diagnostic, files: readonly UserFile[]): string {
  const first = typeof messageText === "string" ? messageText : messageText.messageText;
  return first.replace(/"(?:\.\.)?\/(?:index|(\d+)\/source)"/g, (_, index?: string) => {
    const file = files[Number(index)]?.syntax;
    return `"${file ? placeOf(file).file : BOARD_MODULE}"`;
  });
}

/** TypeScript words an error as it finds it, so the Japanese takes a second look at fresh files. */
function japaneseErrors(host: Host, files: readonly UserFile[], stage: Stage): TS.Diagnostic[] {
  // The public way to choose a language has no way back.
  const { setLocalizedDiagnosticMessages } = host.ts as unknown as {
    setLocalizedDiagnosticMessages(table?: object): void;
  };
  setLocalizedDiagnosticMessages(host.japaneseMessages());
  try {
    const fresh = files.map(({ syntax, imports }) => ({
      syntax: parse(host.ts, syntax.fileName, "", syntax.text),
      imports,
    }));
    return errorsOf(createProgram(host, fresh), fresh, stage);
  } finally {
    setLocalizedDiagnosticMessages();
  }
}

export function reportErrors(
  host: Host,
  program: TS.Program,
  files: readonly UserFile[],
  stage: Stage,
  refusals: Refusals,
): void {
  let japanese: TS.Diagnostic[] | undefined;
  for (const error of errorsOf(program, files, stage).slice(0, 10 * LIMITS.refusals)) {
    const { file = files[0]?.syntax as TS.SourceFile, start = 0, length = 1, code } = error;
    // In a loop that follows `exit()`, TypeScript takes every name for `never`. Nothing is missing from the board.
    const isAboutNever = wordsOf(error, files).includes("'never'");
    const missing = stage === "type-error" && !isAboutNever && missingLibrary(host, file, start, code);
    if (missing) {
      refusals.add(missing.node, missing.message);
      continue;
    }
    refusals.addTypeScripts(file, start, start + length, () => {
      japanese ??= japaneseErrors(host, files, stage);
      const twin = japanese.find((it) => it.file?.fileName === file.fileName && it.start === start && it.code === code);
      return sourceMessages[stage](wordsOf(error, files), wordsOf(twin ?? error, files), code);
    });
  }
}
