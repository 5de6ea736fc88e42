// A SOURCE and the firmware asked for, to checked programs with their budgets.

import type { Program } from "../../basic/program.ts";
import type { Compilation } from "../../compiler/compilation.ts";
import { buildMessages } from "../../diagnostics/catalogue/cli.ts";
import { buildWords } from "../../diagnostics/catalogue/reports.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { printable } from "../../diagnostics/render.ts";
import { type Firmware, MAIN_TARGETS } from "../../firmware/firmware.ts";
import { lint, type Usage } from "../../lint/lint.ts";
import type { Source } from "../../source/source.ts";
import { say } from "../console.ts";

export interface ProductOptions {
  readonly optimise?: boolean;
  readonly checked?: boolean;
  /** What a listing may fail on: any of the linter's errors, only its size, or nothing. */
  readonly refuse: "errors" | "oversize" | "nothing";
}

export interface Product {
  readonly source: Source;
  readonly firmware: Firmware;
  readonly program: Program;
  readonly budget: Pick<Usage, "bytes" | "longestLine" | "gosubDepth" | "forDepth"> &
    Partial<Pick<Usage, "depthsExact">>;
  readonly diagnostics: readonly Diagnostic[];
  readonly compilation?: Compilation;
}

export interface Misfit {
  readonly source: Source;
  readonly firmware: Firmware;
  readonly reason: Message;
}

/** A compile may take a second, so a terminal is told which is under way. */
function whileShowing<Result>(job: string, work: () => Result): Result {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return work();
  process.stderr.write(printable(say(buildWords.building(job))));
  try {
    return work();
  } finally {
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}

export function makeProduct(
  source: Source,
  firmware: Firmware,
  { optimise, checked, refuse }: ProductOptions,
): Product {
  const { program, compilation, diagnostics } = whileShowing(`${source.name} (${firmware.name})`, () =>
    source.programFor(firmware, { optimise, checked, lint: false }),
  );
  if (compilation) return { source, firmware, program, budget: compilation.budget, diagnostics, compilation };
  const { diagnostics: found, usage } = lint(program, { target: firmware, locate: source.listing?.placeOf });
  const errors = found.filter(({ severity }) => severity === "error");
  const refused = refuse === "errors" ? errors.length > 0 : refuse === "oversize" && usage.freeBytes < 0;
  if (refused) throw new Failure(errors);
  // What `lint` would only warn of is left to `lint`.
  const warnings = errors.map((error): Diagnostic => ({ ...error, severity: "warning" }));
  return { source, firmware, program, budget: usage, diagnostics: warnings };
}

/** A product for each firmware that the source fits, and why not for the others. It must fit one. */
export function makeWhereItFits(source: Source, options: ProductOptions): (Product | Misfit)[] {
  let causes: readonly Diagnostic[] = [];
  const results = MAIN_TARGETS.map((firmware) => {
    try {
      return makeProduct(source, firmware, options);
    } catch (error) {
      if (!(error instanceof Failure) || error.blame === "call" || !error.diagnostics[0]) throw error;
      causes = error.diagnostics;
      return { source, firmware, reason: error.diagnostics[0].message };
    }
  });
  if (results.some(isProduct)) return results;
  throw new Failure([{ severity: "error", message: buildMessages["fits-no-firmware"](source.name) }, ...causes]);
}

export function isProduct(result: Product | Misfit): result is Product {
  return "program" in result;
}
