/** From TypeScript source to the checked tree. The source is parsed and checked, and never run. */
import type TS from "typescript";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Sources } from "../compilation.ts";
import type { TreeProgram } from "../tree.ts";
import { LIMITS } from "./limits.ts";
import { Refusals } from "./refusals.ts";
import { Findings, type Pass, Scope } from "./scope.ts";
import { readFiles } from "./source-files.ts";
import { lowerStatements } from "./statements.ts";
import { survey } from "./survey.ts";
import { createProgram, reportErrors } from "./type-check.ts";
import { cacheBytecode } from "./typescript.ts";
import { checkWholeProgram } from "./whole-program.ts";

/** Translates the files until a pass learns nothing that it should have known from the start. */
function translate(files: readonly TS.SourceFile[], settings: Pick<Pass, "checker" | "target" | "checked">): Pass {
  const findings = new Findings();
  const statements = files.flatMap((file) => [...file.statements]);
  for (;;) {
    const known = findings.count;
    const pass: Pass = {
      ...settings,
      findings,
      refused: [],
      warnings: new Map(),
      scopes: [],
      pending: [],
      tables: new Map(),
      identities: new Map(),
    };
    const main = new Scope(pass, "(main)", files.at(-1) as TS.SourceFile);
    main.tree.body = lowerStatements(main, statements);
    for (const lowerFunction of pass.pending) lowerFunction();
    if (findings.count === known) return pass;
  }
}

function read(sources: Sources, target: Firmware, checked: boolean): TreeProgram {
  const refusals = new Refusals();
  const { all, running } = readFiles(sources, refusals);
  const program = createProgram(all);
  const syntaxErrors = new Refusals();
  reportErrors(program, all, "syntax-error", syntaxErrors);
  syntaxErrors.throwIfAny();

  survey(
    all.map(({ syntax }) => syntax),
    refusals,
  );
  reportErrors(program, all, "type-error", refusals);
  const { refused, scopes, warnings } = translate(
    running.map(({ syntax }) => syntax),
    { checker: program.getTypeChecker(), target, checked },
  );
  cacheBytecode();
  refusals.addTranslations(refused);
  // With a statement missing, following the paths would find faults that are not there.
  refusals.throwIfAny();
  checkWholeProgram(scopes, refusals);
  refusals.throwIfAny();
  return { main: (scopes[0] as Scope).tree, warnings: [...warnings.values()] };
}

/** Throws a Failure with the refusals, if there are any. `checked` is for a build that traps mistakes. */
export function readProgram(sources: Sources, target: Firmware, checked = false): TreeProgram {
  try {
    return read(sources, target, checked);
  } catch (error) {
    // Shallow syntax can still lead deep: thousands of functions whose types each depend on the next.
    if (!(error instanceof RangeError && /call stack/.test(error.message))) throw error;
    throw programFailure(sourceMessages["nested-too-deeply"](LIMITS.nesting));
  }
}
