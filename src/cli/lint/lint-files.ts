import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { fixMessages } from "../../diagnostics/catalogue/lint.ts";
import { listingMessages } from "../../diagnostics/catalogue/listing.ts";
import { partMessages } from "../../diagnostics/catalogue/parts.ts";
import { callFailure, type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf, MAIN_TARGETS } from "../../firmware/firmware.ts";
import { readInput, STANDARD_INPUT, writeWhole } from "../../host/files.ts";
import { fixFile } from "../../lint/fix.ts";
import { RULE_IDS } from "../../lint/rules.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import { requireSlots } from "../../source/slots.ts";
import { openSource } from "../../source/source.ts";
import { printJson, printResult } from "../console.ts";
import { lintJson } from "./json.ts";
import { type Judged, judge, type Opened } from "./judge.ts";
import type { FileResult, Verdict } from "./result.ts";
import { describeFile, describeTotals } from "./text.ts";

export interface LintFlags extends ReadChoices {
  readonly target?: Firmware | "all";
  readonly slots?: readonly number[];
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
  const { slots, target = firmwareOf(DEFAULT_TARGET) } = flags;
  if (slots && slots.length < files.length)
    throw callFailure(partMessages["too-few-slots"](files.length, slots.length));
  if (slots && target !== "all") requireSlots(slots, target);

  const results: FileResult[] = [];
  for (const program of slots ? [files] : files.map((file) => [file])) {
    const found = await lintProgram(program, target === "all" ? MAIN_TARGETS : [target], flags);
    results.push(...found);
    for (const result of flags.json ? [] : found) {
      const text = describeFile(result, { summary: !flags.quiet, details: files.length === 1 && found.length === 1 });
      if (text) printResult(text);
    }
  }
  if (flags.json) printJson(results.map(lintJson));
  else if (!flags.quiet) printResult(describeTotals(results, !flags.fix));
  if (results.every(({ blame }) => blame === "call")) return 2;
  return Number(results.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === "error")));
}

async function open(file: string, targets: readonly Firmware[], flags: LintFlags, slot?: number): Promise<Opened> {
  const options = slot === undefined ? flags : { ...flags, slots: [slot] };
  let source = await openSource(file, options);
  const fixOptions = { ...flags, file, targets, disabled: flags.disable ?? [], isPart: slot !== undefined };
  const fixing = flags.fix && source.listing && !source.parts ? fixFile(readInput(file), fixOptions) : undefined;
  if (fixing?.bytes) {
    writeWhole(file, fixing.bytes, { replace: true });
    source = await openSource(file, options);
  }
  return { file, source, slot, remarks: [fixing, source.listing].flatMap((it) => it?.diagnostics ?? []) };
}

/** A result for each part. Several files are a part each; one file has as many as it is built into. */
async function lintProgram(
  files: readonly string[],
  targets: readonly Firmware[],
  flags: LintFlags,
): Promise<FileResult[]> {
  const { disable: disabled = [] } = flags;
  const isShown = ({ severity, message }: Diagnostic): boolean =>
    severity === "error" || !(flags.quiet || disabled.includes(message.id));
  const failed = (file: string, error: unknown): FileResult => {
    if (!(error instanceof Failure)) throw error;
    return { file, diagnostics: error.diagnostics, verdicts: [], blame: error.blame };
  };
  const entries: (Opened | FileResult)[] = [];
  for (const [index, file] of files.entries()) {
    const slot = files.length > 1 ? flags.slots?.[index] : undefined;
    entries.push(await open(file, targets, flags, slot).catch((error) => failed(file, error)));
  }
  let judged: Judged[];
  try {
    const opened = entries.filter((entry) => "source" in entry);
    judged = targets.flatMap((target) => judge(opened, target, disabled));
  } catch (error) {
    return files.map((file) => failed(file, error));
  }
  return entries.flatMap((entry) => {
    if (!("source" in entry)) return entry;
    const own = judged.filter(({ opened }) => opened === entry);
    const [first, ...later] = new Set(own.flatMap(({ slot }) => slot ?? []));
    return [first, ...later].map((slot): FileResult => {
      const verdicts = own
        .filter((verdict) => (verdict.slot ?? first) === slot)
        .map((verdict) => ({ ...verdict, diagnostics: verdict.diagnostics.filter(isShown) }));
      const diagnostics = [...(slot === first ? entry.remarks.filter(isShown) : []), ...merged(verdicts)];
      diagnostics.sort(
        (a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0) || (a.place?.column ?? 0) - (b.place?.column ?? 0),
      );
      return { file: entry.file, slot, diagnostics, verdicts };
    });
  });
}

/** What several targets find at one place is told once, in the words of the newest that finds it. */
function merged(verdicts: readonly Verdict[]): Diagnostic[] {
  const key = ({ severity, message, basicLine, place }: Diagnostic): string =>
    [severity, message.id, basicLine, place?.file, place?.line, place?.column, place?.length].join();
  return [...new Map(verdicts.flatMap(({ diagnostics }) => diagnostics.map((found) => [key(found), found]))).values()];
}
