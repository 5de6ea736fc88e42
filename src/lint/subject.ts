import { buildFlow, type Flow, isAnalysable, reachableSteps, type Step } from "../analysis/flow.ts";
import { analyseStacks, type StackUse } from "../analysis/stacks.ts";
import { labelsOf, type ParsedLine, type ParsedText, parseLine, parseProgram } from "../basic/parser.ts";
import type { Line } from "../basic/program.ts";
import type { BoardText } from "../firmware/charset.ts";
import { type Firmware, MAIN_LINE, RELEASES, releasesFrom } from "../firmware/firmware.ts";
import { ALL_WORDS } from "../firmware/words.ts";

/** A program as the rules see it. */
export interface Subject {
  readonly target: Firmware;
  readonly lines: readonly Line[];
  /** Empty for a listing too large to analyse. */
  readonly flow: Flow;
  readonly reachable: ReadonlySet<Step>;
  readonly stacks: StackUse;
  /** The lines that the target misreads and another release reads better. The flow holds the better reading. */
  readonly foreign: ReadonlyMap<ParsedLine, Foreign>;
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

export function examine(lines: readonly Line[], target: Firmware): Subject {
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
  const flow = buildFlow(parsed, target, target.versionNumber);
  return { target, lines, flow, reachable: reachableSteps(flow), stacks: analyseStacks(flow), foreign };
}
