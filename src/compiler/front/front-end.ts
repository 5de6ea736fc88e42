/** From TypeScript source to the checked tree. The source is parsed and checked, and never run. */
import type TS from "typescript";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Choices } from "../choices.ts";
import type { Host, Sources } from "../compilation.ts";
import type { TreeProgram } from "../tree.ts";
import { withinWork } from "../work.ts";
import { strayTags } from "./check/function-tags.ts";
import { namedTexts } from "./check/named-texts.ts";
import { Refusals } from "./check/refusals.ts";
import { readSlotsTag } from "./check/slots-tag.ts";
import { readFiles } from "./check/source-files.ts";
import { survey } from "./check/survey.ts";
import { createProgram, reportErrors } from "./check/type-check.ts";
import type { CoreProgram } from "./core.ts";
import { desugar } from "./desugar/desugar.ts";
import { analyse } from "./infer/analyse.ts";
import { LIMITS } from "./limits.ts";
import type { Stepper } from "./translate/frame.ts";
import { translate } from "./translate/translate.ts";

/** Checks the files and gives them in the core language. Throws a Failure with the refusals, if there are any. */
export function readProgram(host: Host, sources: Sources, target?: Firmware, given?: readonly number[]): CoreProgram {
  const { ts } = host;
  const read = (): CoreProgram => {
    const refusals = new Refusals(ts);
    const { all, running } = readFiles(ts, sources, refusals);
    const program = createProgram(host, all);
    const syntaxErrors = new Refusals(ts);
    reportErrors(host, program, all, "syntax-error", syntaxErrors);
    syntaxErrors.throwIfAny();

    const files = all.map(({ syntax }) => syntax);
    survey(ts, files, refusals);
    reportErrors(host, program, all, "type-error", refusals);
    const slots = given ?? readSlotsTag(ts, files[0] as TS.SourceFile, target);
    refusals.throwIfAny();
    const core = desugar(
      host,
      program.getTypeChecker(),
      files,
      running.map(({ syntax }) => syntax),
    );
    return { ...core, slots, namedTexts: namedTexts(ts, files), warnings: files.flatMap((it) => strayTags(ts, it)) };
  };
  // Shallow syntax can still lead deep: thousands of functions, each of which calls the next.
  return withinWork(read, sourceMessages["nested-too-deeply"](LIMITS.nesting));
}

/** Finds what every value can be, decides how each is kept, and only then translates. */
export function toTree(
  program: CoreProgram,
  target: Firmware,
  choices: Choices,
  checked = false,
  { stepper, native }: { readonly stepper?: Stepper; readonly native?: boolean } = {},
): TreeProgram {
  const tree = translate(analyse(program, target, choices, checked), stepper, native);
  return { ...tree, warnings: [...(program.warnings ?? []), ...tree.warnings] };
}
