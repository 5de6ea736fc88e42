import {
  buildFlow,
  type Flow,
  isAnalysable,
  MAX_ANALYSED_BYTES,
  MAX_ANALYSED_LINE,
  reachableSteps,
  type Step,
} from "../analysis/flow.ts";
import { parseProgram } from "../basic/parser.ts";
import type { Line, Program } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import { type Diagnostic, type Place, programFailure } from "../diagnostics/diagnostic.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import type { Hazard } from "./hazard.ts";
import { findHazards } from "./hazards.ts";

export interface RewriteOptions {
  /** The result behaves as the original does on this firmware and every later one. */
  readonly target: Firmware;
  /** Where a stretch of a line's text stands in the user's file. */
  readonly locate?: (basicLine: number, span?: Span) => Place | undefined;
}

export interface Rewritten {
  readonly program: Program;
  /** Where it held back and why, and what code it dropped. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface Survey {
  readonly flow: Flow;
  readonly reachable: ReadonlySet<Step>;
  readonly hazards: readonly Hazard[];
}

/** The flow is the newest firmware's, on which OK no longer ends a program, so that no line it runs is dropped. */
export function flowOf(lines: readonly Line[], target: Firmware): Flow {
  return buildFlow(parseProgram(lines, target), releasesFrom(target).at(-1) as Firmware);
}

/** What a rewrite must know of a program. With `anyEntry`, it may be started at any line. */
export function survey(program: Program, target: Firmware, anyEntry: boolean): Survey {
  if (!isAnalysable(program.lines))
    throw programFailure(minifyMessages["too-large-to-rewrite"](MAX_ANALYSED_BYTES, MAX_ANALYSED_LINE));
  const flow = flowOf(program.lines, target);
  const reachable = reachableSteps(flow, anyEntry ? flow.entries.values() : []);
  const hazards = findHazards(program, flow, reachable, target);
  // Once numbers are data every line is kept, so the idioms of every line count.
  return !anyEntry && hazards.some(({ pinsNumbers }) => pinsNumbers)
    ? survey(program, target, true)
    : { flow, reachable, hazards };
}

/** The lines whose text must stay as it is. */
export function keptLines({ flow, hazards }: Survey): Set<number> {
  const frozenThrough = hazards.reduce((last, { freezesThrough = 0 }) => Math.max(last, freezesThrough), 0);
  const frozen = flow.lines.flatMap(({ number }) => (number <= frozenThrough ? [number] : []));
  return new Set([...frozen, ...hazards.flatMap(({ line, keepsText }) => (keepsText ? [line] : []))]);
}

/** One diagnostic for each kind of hazard, at the place where it holds back most. */
export function explain(hazards: readonly Hazard[], locate: RewriteOptions["locate"]): Diagnostic[] {
  const worst = new Map<string, Hazard>();
  for (const hazard of hazards) {
    const known = worst.get(hazard.message.id);
    if (!known || (hazard.freezesThrough ?? 0) > (known.freezesThrough ?? 0)) worst.set(hazard.message.id, hazard);
  }
  return [...worst.values()]
    .sort((a, b) => a.line - b.line)
    .map(({ message, line, span, isMistake }) => ({
      severity: isMistake ? "warning" : "note",
      message,
      basicLine: line,
      place: locate?.(line, span),
    }));
}
