import { buildFlow, type Flow, isAnalysable, reachableSteps, type Step } from "../analysis/flow.ts";
import { analyseStacks, type StackUse } from "../analysis/stacks.ts";
import { labelsOf, type ParsedLine, type ParsedText, parseLine, parseProgram } from "../basic/parser.ts";
import type { Line } from "../basic/program.ts";
import { type Firmware, RELEASES, releasesFrom } from "../firmware/firmware.ts";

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

export interface Foreign {
  readonly reader: Firmware;
  readonly onTarget: ParsedText;
}

/** How far into its line the first fault lies. */
function readableLength({ statements }: ParsedText): number {
  const fault = statements.find(({ kind }) => kind === "unreadable");
  return fault?.span?.start ?? Infinity;
}

export function examine(lines: readonly Line[], target: Firmware): Subject {
  const later = releasesFrom(target);
  const others = [...later.slice(1), ...RELEASES.slice(0, -later.length).toReversed()];
  const labels = new Map<Firmware, readonly string[]>();
  const foreign = new Map<ParsedLine, Foreign>();

  const bestReading = (onTarget: ParsedLine): ParsedLine => {
    let best = onTarget;
    for (const reader of others) {
      if (readableLength(best) === Infinity) break;
      labels.set(reader, labels.get(reader) ?? labelsOf(lines, reader));
      const reading = { ...onTarget, ...parseLine(onTarget.text, reader, labels.get(reader)) };
      // An older release may get further only because it lacks a word; that is no better reading.
      const isBetter = readableLength(reading) > readableLength(best);
      if (
        !isBetter ||
        !(later.includes(reader) || reading.tokens.some(({ word, text }) => word && !target.hasWord(text)))
      )
        continue;
      foreign.delete(best);
      foreign.set(reading, { reader, onTarget });
      best = reading;
    }
    return best;
  };

  const parsed = isAnalysable(lines) ? parseProgram(lines, target).map(bestReading) : [];
  const flow = buildFlow(parsed, target, target.versionNumber);
  return { target, lines, flow, reachable: reachableSteps(flow), stacks: analyseStacks(flow), foreign };
}
