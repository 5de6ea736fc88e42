/** The assistant for TypeScript. Findings are the compiler's own. */
import { needsSlots } from "../basic/parts.ts";
import { Choices } from "../compiler/choices.ts";
import type { Compilation, Host, Sources } from "../compiler/compilation.ts";
import { compile } from "../compiler/compile.ts";
import { Refusals } from "../compiler/front/check/refusals.ts";
import { BOARD_MODULE } from "../compiler/front/check/shipped.ts";
import { readFiles } from "../compiler/front/check/source-files.ts";
import { readProgram, toTree } from "../compiler/front/front-end.ts";
import { OverBudget } from "../compiler/over-budget.ts";
import { withinWork } from "../compiler/work.ts";
import { editorWords } from "../diagnostics/catalogue/editor.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Assistant, Draft, Finding, Report } from "./assistant.ts";
import { attempt } from "./failures.ts";
import { toFindings } from "./findings.ts";
import { importEdit, languageHelp } from "./language-service.ts";

function sourcesOf({ file, text, read }: Draft): Sources {
  return { entry: file, read: (path) => (path === file ? text : read?.(path)) };
}

function figuresOf(compilation: Compilation, { limits }: Firmware): Pick<Report, "size" | "parts" | "compilation"> {
  const { budget, reservedBytes, parts } = compilation;
  const limit = limits.programBytes * Math.max(1, parts.length);
  const size = { bytes: reservedBytes.reduce((sum, bytes) => sum + bytes, budget.bytes), limit };
  return { size, parts: needsSlots(parts) ? parts : undefined, compilation };
}

/** It imports `ichigo/board`, or files that do and no other package. */
function isBoardProgram({ ts }: Host, draft: Draft): boolean {
  const packagesIn = (text: string): string[] =>
    ts
      .preProcessFile(text)
      .importedFiles.map(({ fileName }) => fileName)
      .filter((name) => !name.startsWith("."));
  const own = packagesIn(draft.text);
  if (own.length > 0) return own.includes(BOARD_MODULE);
  const files = attempt(
    () => readFiles(ts, sourcesOf(draft), new Refusals(ts)).all,
    () => [],
  );
  const all = files.flatMap(({ syntax }) => packagesIn(syntax.text));
  return all.length > 0 && all.every((name) => name === BOARD_MODULE);
}

export function typeScriptAssistant(host: Host): Assistant {
  const findingsOf = (draft: Draft, diagnostics: readonly Diagnostic[]): Finding[] =>
    toFindings(draft, diagnostics).map((finding) => {
      const { message, span } = finding;
      if (span && message.id === "import-missing") {
        const name = draft.text.slice(span.start, span.end);
        return { ...finding, fix: { title: editorWords.addImport(name), edits: [importEdit(draft.text)(name)] } };
      }
      if (!span || message.id !== "no-var") return finding;
      const edit = { start: span.start, end: span.start + "var".length, text: "let" };
      return { ...finding, fix: { title: editorWords.replace("var", "let"), edits: [edit] } };
    });
  const report = (draft: Draft, make: (sources: Sources, target: Firmware) => Report): Report => {
    const imports = new Set<string>();
    const read = (path: string): string | undefined => {
      imports.add(path);
      return draft.read?.(path);
    };
    const made = attempt(
      () => make(sourcesOf({ ...draft, read }), requireFirmware(draft.target)),
      (failure) => ({
        findings: findingsOf(draft, failure.diagnostics),
        ...(failure instanceof OverBudget && figuresOf(failure.measured, requireFirmware(draft.target))),
      }),
    );
    return { ...made, imports: [...imports] };
  };

  return {
    ...languageHelp(host, sourcesOf),
    isProgram: (draft) => isBoardProgram(host, draft),
    check: (draft) =>
      report(draft, (sources, target) => {
        const program = readProgram(host, sources, target);
        const { warnings } = withinWork(() => toTree(program, target, new Choices()));
        return { findings: findingsOf(draft, warnings) };
      }),
    build: (draft, options) =>
      report(draft, (sources, target) => {
        const compilation = compile(host, sources, { ...options, target });
        const { program, warnings } = compilation;
        return { findings: findingsOf(draft, warnings), program, ...figuresOf(compilation, target) };
      }),
  };
}
