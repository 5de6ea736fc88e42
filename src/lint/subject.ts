import { buildFlow, type Flow, isAnalysable, reachableSteps, type Step } from "../analysis/flow.ts";
import { analyseStacks, type StackUse } from "../analysis/stacks.ts";
import { labelsOf, type ParsedLine, type ParsedText, parseLine, parseProgram } from "../basic/parser.ts";
import type { Line } from "../basic/program.ts";
import type { BoardText } from "../firmware/charset.ts";
import { type Firmware, MAIN_LINE, RELEASES, releasesFrom } from "../firmware/firmware.ts";
import { ALL_WORDS } from "../firmware/words.ts";

/** A program's lines as the target reads them. */
export interface Reading {
  readonly target: Firmware;
  readonly lines: readonly Line[];
  /** Empty for a listing too large to analyse. */
  readonly flow: Flow;
  /** The lines that the target misreads and another release reads better. The flow holds the better reading. */
  readonly foreign: ReadonlyMap<ParsedLine, Foreign>;
}

/** An LRUN. What is computed is undefined, and line 0 is the first. */
export interface Crossing {
  readonly step: Step;
  readonly from: number;
  readonly slot: number | undefined;
  readonly line: number | undefined;
}

/** A program, or one part of it, as the rules see it. */
export interface Subject extends Reading {
  /** Where it is known to be entered, by RUN or LRUN. */
  readonly starts: readonly Step[];
  readonly reachable: ReadonlySet<Step>;
  readonly stacks: StackUse;
  /** Absent for a program that stands alone, whose `parts` and `crossings` are empty. */
  readonly slot?: number;
  /** Every part, this one too. */
  readonly parts: readonly Subject[];
  /** Those that can run, in every part. */
  readonly crossings: readonly Crossing[];
}

interface Foreign {
  readonly reader: Firmware;
  readonly onTarget: ParsedText;
}

/** How far into its line the first fault lies. */
function readableLength({ statements }: ParsedText): number {
  const fault = statements.find(({ kind }) => kind === "unreadable");
  return fault?.span?.start ?? Infinity;
}

/** The newest release, and one that has each word the newest lacks. Between them they read every word. */
const READERS: readonly Firmware[] = [
  ...new Set(ALL_WORDS.map((word) => [...RELEASES, ...MAIN_LINE].findLast((it) => it.hasWord(word)) as Firmware)),
];

/** The first release that gets further into a line than the target does, with its reading. */
function betterReading(
  line: ParsedLine,
  target: Firmware,
  labelsFor: (firmware: Firmware) => readonly BoardText[],
): [Firmware, ParsedText] | undefined {
  if (readableLength(line) === Infinity) return undefined;
  const later = releasesFrom(target);
  const read = (firmware: Firmware): ParsedText => parseLine(line.text, firmware, labelsFor(firmware));
  for (const reader of READERS) {
    const reading = read(reader);
    if (readableLength(reading) <= readableLength(line)) continue;
    const first = later.find((firmware) => readableLength(read(firmware)) >= readableLength(reading));
    if (first) return [first, read(first)];
    // An older release may get further only because it lacks a word, which is no better reading.
    if (reading.tokens.some(({ word, text }) => word && !target.hasWord(text))) return [reader, reading];
  }
  return undefined;
}

export function readLines(lines: readonly Line[], target: Firmware): Reading {
  const labels = new Map<Firmware, readonly BoardText[]>();
  const labelsFor = (firmware: Firmware): readonly BoardText[] => {
    if (!labels.has(firmware)) labels.set(firmware, labelsOf(lines, firmware));
    return labels.get(firmware) as readonly BoardText[];
  };
  const foreign = new Map<ParsedLine, Foreign>();
  const parsed = (isAnalysable(lines) ? parseProgram(lines, target) : []).map((onTarget) => {
    const better = betterReading(onTarget, target, labelsFor);
    if (!better) return onTarget;
    const line = { ...onTarget, ...better[1] };
    foreign.set(line, { reader: better[0], onTarget });
    return line;
  });
  return { target, lines, flow: buildFlow(parsed, target, target.versionNumber), foreign };
}

/** With `anyEntry`, every line counts as reachable. */
export function examine(lines: readonly Line[], target: Firmware, anyEntry = false): Subject {
  const reading = readLines(lines, target);
  const { flow } = reading;
  const reachable = reachableSteps(flow, anyEntry ? flow.entries.values() : []);
  return {
    ...reading,
    starts: flow.steps.slice(0, 1),
    reachable,
    stacks: analyseStacks(flow),
    parts: [],
    crossings: [],
  };
}

/** All that may set a variable: variables outlast an LRUN. */
export function stepsOfEveryPart({ flow, parts }: Subject): readonly Step[] {
  return parts.length > 0 ? parts.flatMap((part) => part.flow.steps) : flow.steps;
}
