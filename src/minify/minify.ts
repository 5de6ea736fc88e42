import { deadLines, deepestBrackets, type Flow } from "../analysis/flow.ts";
import { type Line, listedLine, type Program, programBytes } from "../basic/program.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { confirmed } from "./compare-runs.ts";
import { relayout } from "./relayout.ts";
import { explain, flowOf, keptLines, type RewriteOptions, type Rewritten, type Survey, survey } from "./survey.ts";
import { tightenLines } from "./tighten-lines.ts";

export interface MinifyOptions extends RewriteOptions {
  /** Keep a first line that is a comment, which FILES shows as the title. */
  readonly keepTitle?: boolean;
  /** Keep every line under its number, for a program that is entered from the prompt or by `LRUN n,line`. */
  readonly keepLines?: boolean;
}

/** On the first line of slot 0, it starts the program at power-on. */
export const AUTO_RUN = "@ARUN";

/** The same behaviour in no more bytes. docs/minify.md says what counts as the same. */
export function minify(program: Program, options: MinifyOptions): Rewritten {
  return confirmed(program, minifyUnconfirmed(program, options), options.target);
}

/** Without the emulator's last word, which would hide a wrong rewrite from the tests. */
export function minifyUnconfirmed(
  program: Program,
  { target, locate, keepTitle = false, keepLines = false }: MinifyOptions,
): Rewritten {
  const found = survey(program, target, keepLines);
  const { flow, hazards } = found;
  const kept = keptLines(found);
  const pinned = keepLines || hazards.some(({ pinsNumbers }) => pinsNumbers);

  const [first] = flow.lines;
  const startsItself = first?.text.startsWith(AUTO_RUN) ?? false;
  const isHeading = first?.statements.every(({ kind }) => kind === "comment" || kind === "label") ?? false;
  const heading = first && (startsItself || (keepTitle && isHeading)) ? first : undefined;
  if (heading) kept.add(heading.number);

  const tightened = tightenLines(flow, target, { kept, pinned });
  const candidates = [program.lines, tightened];
  if (!pinned && hazards.length === 0 && flow.steps.length > 0) {
    const prelude = heading ? [isHeading ? heading.text : AUTO_RUN] : [];
    // Merged statements are shorter, but can hide a shared tail.
    for (const start of [flow, flowOf(tightened, target)]) {
      const laidOut = relayout(start, target, prelude);
      if (laidOut)
        candidates.push(tightenLines(flowOf(laidOut, target), target, { kept: new Set(heading ? [1] : []), pinned }));
    }
  }

  const lines = smallest(candidates, flow, target);
  const dropped = lines === program.lines ? [] : droppedCode(found, kept, locate);
  return { program: { lines, data: program.data }, diagnostics: [...explain(hazards, locate), ...dropped] };
}

/** The first candidate is the original. Among those no larger, one whose lines can be typed comes first. */
function smallest(candidates: readonly (readonly Line[])[], original: Flow, target: Firmware): readonly Line[] {
  const depthAllowed = Math.max(target.limits.bracketDepth, deepestBrackets(original));
  const overlong = (lines: readonly Line[]): number =>
    Number(lines.some((line) => listedLine(line).length > target.limits.lineLength));
  return candidates
    .filter(
      (lines) =>
        programBytes(lines) <= programBytes(original.lines) && deepestBrackets(flowOf(lines, target)) <= depthAllowed,
    )
    .sort((a, b) => overlong(a) - overlong(b) || programBytes(a) - programBytes(b))[0] as readonly Line[];
}

function droppedCode(
  { flow, reachable }: Survey,
  kept: ReadonlySet<number>,
  locate: RewriteOptions["locate"],
): Diagnostic[] {
  const dead = deadLines(flow, reachable).filter(({ number }) => !kept.has(number));
  const [first] = dead;
  if (!first) return [];
  const message = minifyMessages["dropped-lines"](dead.map(({ number }) => number));
  return [{ severity: "note", message, basicLine: first.number, place: locate?.(first.number) }];
}
