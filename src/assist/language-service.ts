/** Completion and hover help from TypeScript's language service, which sees only what the board has. */
import type TS from "typescript";
import type { Host, Sources } from "../compiler/compilation.ts";
import { Refusals } from "../compiler/front/check/refusals.ts";
import { BOARD_MODULE, shippedFiles } from "../compiler/front/check/shipped.ts";
import { readFiles, type UserFile } from "../compiler/front/check/source-files.ts";
import { survey } from "../compiler/front/check/survey.ts";
import { compilerOptions } from "../compiler/front/check/type-check.ts";
import { withinWork } from "../compiler/work.ts";
import { editorWords } from "../diagnostics/catalogue/editor.ts";
import { LANGUAGE_WORDS } from "../diagnostics/catalogue/language-words.ts";
import type { Text } from "../diagnostics/message.ts";
import { OLDEST_FIRMWARE } from "../firmware/firmware.ts";
import type { Assistant, Completion, Draft, Edit } from "./assistant.ts";
import { attempt } from "./failures.ts";

const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;
/** A sentence of English may quote a kana. */
const QUOTED_CODE = /`[^`]*`/g;
const BOARD_IMPORT = /^import\s*\{([^{}]*)\}\s*from\s*["']ichigo\/board["']/dm;
const OPENING_COMMENTS = /^\uFEFF?(?:(?:\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)\r?\n)*/;
/** A `?` has said that already. */
const IMPLIED_UNDEFINED = /(?<=\?: [^,()]*) \| undefined/g;

/** TypeScript would also offer `try`, `async` and others that the compiler refuses. */
const KEYWORDS =
  `as boolean break case class const continue default do else enum export extends false for from function if import in
  instanceof interface let new null number of private readonly return static string super switch this true type void while`.split(
    /\s+/,
  );
/** Declared only because TypeScript needs them. */
const UNUSABLE = /^(globalThis|arguments|Symbol|\w*Function|IArguments|RegExp|__.*)$/;

const KINDS: Readonly<Record<string, Completion["kind"]>> = {
  function: "function",
  "local function": "function",
  method: "method",
  property: "property",
  const: "constant",
  "enum member": "constant",
  class: "type",
  enum: "type",
  interface: "type",
  type: "type",
  keyword: "keyword",
};

/** Gives the edit that imports a name from `ichigo/board`. */
export function importEdit(text: string): (name: string) => Edit {
  const found = BOARD_IMPORT.exec(text);
  const names = found?.[1]?.trimEnd() ?? "";
  // A comment at the top may hold a tag such as @slots, which has to stay there.
  const start = found ? (found.indices?.[1]?.[0] ?? 0) + names.length : (OPENING_COMMENTS.exec(text)?.[0].length ?? 0);
  const comma = /(^|,)$/.test(names) ? "" : ",";
  return (name) => ({
    start,
    end: start,
    text: found ? `${comma} ${name}` : `import { ${name} } from "${BOARD_MODULE}";\n`,
  });
}

/** Our declarations have a paragraph for each language. A comment with only one serves for both. */
function aboutOf(comment: string, tags: readonly TS.JSDocTagInfo[] = []): Text | undefined {
  if (comment === "") return undefined;
  const paragraphs = comment.split(/\n\s*\n/).map((paragraph) => paragraph.replace(/\s*\n\s*/g, " "));
  const pick = (isJapanese: boolean): string =>
    paragraphs.filter((paragraph) => JAPANESE.test(paragraph.replace(QUOTED_CODE, "")) === isJapanese).join("\n\n");
  const about = { en: pick(false) || pick(true), ja: pick(true) || pick(false) };
  const since = tags.find(({ name }) => name === "since")?.text?.[0]?.text;
  return since && since !== OLDEST_FIRMWARE.name ? editorWords.since(about, since) : about;
}

export function languageHelp(host: Host, sourcesOf: (draft: Draft) => Sources): Pick<Assistant, "complete" | "hover"> {
  const { ts } = host;
  let files: readonly UserFile[] = [];
  let service: TS.LanguageService | undefined;

  function start(): TS.LanguageService {
    const { board, language } = shippedFiles(host);
    const all = (): TS.SourceFile[] => [language, board, ...files.map(({ syntax }) => syntax)];
    const read = (name: string): string | undefined => all().find(({ fileName }) => fileName === name)?.text;
    return ts.createLanguageService({
      getCompilationSettings: () => compilerOptions(host),
      getScriptFileNames: () => all().map(({ fileName }) => fileName),
      getScriptVersion: (name) => read(name) ?? "",
      getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(read(name) ?? ""),
      getCurrentDirectory: () => "/",
      getDefaultLibFileName: () => language.fileName,
      readFile: read,
      fileExists: (name) => read(name) !== undefined,
      resolveModuleNameLiterals: (literals, importer) =>
        literals.map(({ text }) => {
          const { imports } = files.find(({ syntax }) => syntax.fileName === importer) ?? {};
          const name = text === BOARD_MODULE ? board.fileName : imports?.get(text);
          return { resolvedModule: name ? { resolvedFileName: name, extension: ts.Extension.Ts } : undefined };
        }),
    });
  }

  /** A source that the compiler refuses as too large or too deep gets no answer. */
  function ask<Answer>(
    draft: Draft,
    question: (service: TS.LanguageService, entry: string) => Answer,
  ): Answer | undefined {
    // The compiler drops a byte order mark, which would move every offset.
    const sources = sourcesOf({ ...draft, text: draft.text.replace(/^\uFEFF/, " ") });
    const answer = (): Answer => {
      files = readFiles(ts, sources, new Refusals(ts)).all;
      const trees = files.map(({ syntax }) => syntax);
      survey(ts, trees, new Refusals(ts));
      service ??= start();
      return question(service, trees[0]?.fileName ?? "");
    };
    return attempt<Answer | undefined>(
      () => withinWork(answer),
      () => undefined,
    );
  }

  function languageHelpOn(name: string, declaredIn: string | undefined): Text | undefined {
    const row = declaredIn === shippedFiles(host).language.fileName ? LANGUAGE_WORDS.get(name) : undefined;
    return row && { en: row[0], ja: row[1] };
  }

  function describe(checker: TS.TypeChecker, label: string, named: TS.Symbol): Completion {
    const symbol = named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    const type = checker.getTypeOfSymbol(symbol);
    const [call] = type.getCallSignatures();
    const isType =
      !(symbol.flags & ts.SymbolFlags.Value) || symbol.flags & (ts.SymbolFlags.Enum | ts.SymbolFlags.Class);
    return {
      label,
      kind: call ? "function" : isType ? "type" : "variable",
      signature:
        label +
        (call
          ? checker.signatureToString(call).replace(IMPLIED_UNDEFINED, "")
          : isType
            ? ""
            : `: ${checker.typeToString(type)}`),
      about:
        languageHelpOn(label, symbol.declarations?.[0]?.getSourceFile().fileName) ??
        aboutOf(ts.displayPartsToString(symbol.getDocumentationComment(checker)), symbol.getJsDocTags(checker)),
    };
  }

  function optionsAt(service: TS.LanguageService, entry: string, text: string, offset: number): Completion[] {
    const found = service.getCompletionsAtPosition(entry, offset, { includeSymbol: true });
    const program = service.getProgram() as TS.Program;
    const checker = program.getTypeChecker();
    const options = (found?.entries ?? [])
      .filter(({ name, kind }) =>
        kind === "keyword" ? KEYWORDS.includes(name) : kind !== "warning" && !UNUSABLE.test(name),
      )
      .map(({ name, kind, symbol }): Completion => {
        const option = symbol ? describe(checker, name, symbol) : { label: name, kind: "constant" as const };
        return { ...option, kind: KINDS[kind] ?? option.kind };
      });
    // A global in the list shows that any name may stand here.
    if (!options.some(({ label }) => label === "Math")) return options;
    const board = checker.getSymbolAtLocation(
      program.getSourceFile(shippedFiles(host).board.fileName) as TS.SourceFile,
    );
    const addImport = importEdit(text);
    const notImported = checker
      .getExportsOfModule(board as TS.Symbol)
      .filter(({ name }) => !options.some(({ label }) => label === name))
      .map((symbol) => ({ ...describe(checker, symbol.name, symbol), edits: [addImport(symbol.name)] }));
    return [...options, ...notImported];
  }

  return {
    complete(draft, offset) {
      let start = offset;
      while (/[\p{ID_Continue}$]/u.test(draft.text.charAt(start - 1))) start--;
      const options = ask(draft, (service, entry) => optionsAt(service, entry, draft.text, offset)) ?? [];
      return { start, end: offset, options };
    },
    hover: (draft, offset) =>
      ask(draft, (service, entry) => {
        const info = service.getQuickInfoAtPosition(entry, offset);
        if (!info) return undefined;
        const { start, length } = info.textSpan;
        const signature = ts.displayPartsToString(info.displayParts).replace(/^\(alias\) |\nimport \S+$/g, "");
        const declaredIn = service.getDefinitionAtPosition(entry, offset)?.[0]?.fileName;
        const about =
          languageHelpOn(draft.text.slice(start, start + length), declaredIn) ??
          aboutOf(ts.displayPartsToString(info.documentation), info.tags);
        return { start, end: start + length, signature, about };
      }),
  };
}
