import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { fixMessages } from "../../diagnostics/catalogue/lint.ts";
import { listingMessages } from "../../diagnostics/catalogue/listing.ts";
import { callFailure, type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf, MAIN_TARGETS } from "../../firmware/firmware.ts";
import { readInput, STANDARD_INPUT, writeWhole } from "../../host/files.ts";
import { fixFile } from "../../lint/fix.ts";
import { lint } from "../../lint/lint.ts";
import { RULE_IDS } from "../../lint/rules.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import { openSource, type Source } from "../../source/source.ts";
import { printJson, printResult } from "../console.ts";
import { lintJson } from "./json.ts";
import type { FileResult, Verdict } from "./result.ts";
import { describeFile, describeTotals } from "./text.ts";

export interface LintFlags extends ReadChoices {
  readonly target?: Firmware | "all";
  readonly disable?: readonly string[];
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly json?: boolean;
}

/** Prints the result, and gives the exit status. */
export async function lintFiles(files: readonly string[], flags: LintFlags): Promise<number> {
  const unknown = flags.disable?.find(
    (id) => !RULE_IDS.some((rule) => rule === id) && !Object.hasOwn(listingMessages, id),
  );
  if (unknown !== undefined) throw callFailure(commonMessages["bad-choice"]("--disable", unknown, RULE_IDS.join(", ")));
  if (flags.fix && files.includes(STANDARD_INPUT)) throw callFailure(fixMessages["fix-needs-file"]());

  const results: FileResult[] = [];
  for (const file of files) {
    const result = await lintFile(file, flags);
    results.push(result);
    const text = flags.json ? "" : describeFile(result, { summary: !flags.quiet, details: files.length === 1 });
    if (text) printResult(text);
  }
  if (flags.json) printJson(results.map(lintJson));
  else if (!flags.quiet) printResult(describeTotals(results, !flags.fix));
  if (results.every(({ blame }) => blame === "call")) return 2;
  return Number(results.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === "error")));
}

async function lintFile(file: string, flags: LintFlags): Promise<FileResult> {
  const { target = firmwareOf(DEFAULT_TARGET), disable: disabled = [] } = flags;
  const isShown = ({ severity, message }: Diagnostic): boolean =>
    severity === "error" || !(flags.quiet || disabled.includes(message.id));
  try {
    const targets = target === "all" ? MAIN_TARGETS : [target];
    let source = await openSource(file, flags);
    const fixing =
      flags.fix && source.listing ? fixFile(readInput(file), { ...flags, file, targets, disabled }) : undefined;
    if (fixing?.bytes) {
      writeWhole(file, fixing.bytes, { replace: true });
      source = await openSource(file, flags);
    }
    const verdicts = targets.map((firmware): Verdict => {
      const verdict = judge(source, firmware, disabled);
      return { ...verdict, diagnostics: verdict.diagnostics.filter(isShown) };
    });
    const diagnostics = [
      ...[fixing, source.listing].flatMap((it) => it?.diagnostics.filter(isShown) ?? []),
      ...merged(verdicts),
    ];
    diagnostics.sort(
      (a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0) || (a.place?.column ?? 0) - (b.place?.column ?? 0),
    );
    return { file, diagnostics, verdicts, dataBytes: source.listing?.dataBytes ?? 0 };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { file, diagnostics: error.diagnostics, verdicts: [], dataBytes: 0, blame: error.blame };
  }
}

function judge(source: Source, target: Firmware, disabled: readonly string[]): Verdict {
  try {
    const listing = source.listingFor(target);
    // The compiler means the grouping that it writes.
    const off = source.listing ? disabled : [...disabled, "operator-grouping"];
    const { diagnostics, usage } = lint(listing.program, { target, disabled: off, locate: listing.placeOf });
    if (source.listing) return { target, diagnostics, usage };
    // Generated BASIC is in no file that could be fixed.
    return { target, diagnostics: [...listing.diagnostics, ...diagnostics.map(({ fix, ...rest }) => rest)], usage };
  } catch (error) {
    if (!(error instanceof Failure) || error.blame === "call") throw error;
    return { target, diagnostics: error.diagnostics };
  }
}

/** What several targets find at one place is told once, in the words of the newest that finds it. */
function merged(verdicts: readonly Verdict[]): Diagnostic[] {
  const key = ({ severity, message, basicLine, place }: Diagnostic): string =>
    [severity, message.id, basicLine, place?.file, place?.line, place?.column, place?.length].join();
  return [...new Map(verdicts.flatMap(({ diagnostics }) => diagnostics.map((found) => [key(found), found]))).values()];
}
