import { endsRun } from "../basic/dictionary.ts";
import { labelOf, type ParsedLine } from "../basic/parser.ts";
import { type Line, programBytes } from "../basic/program.ts";
import type { Expression, Statement } from "../basic/syntax.ts";
import { allExpressionsOf, bracketDepth, expressionsOf } from "../basic/tree.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { constantOf, type Surroundings } from "./constant.ts";

/** One statement, and where the board goes from it. An absent successor is the end of the program. */
export interface Step {
  readonly id: number;
  readonly line: ParsedLine;
  readonly statement: Statement;
  /** A command's word; empty for other statements. */
  readonly word: string;
  /** The statement's expressions and all inside them. */
  readonly expressions: readonly Expression[];
  readonly around: Surroundings;
  /** What follows in the text. After ELSE that is the next line. */
  next?: Step;
  /** Where a false IF goes. */
  otherwise?: Step;
  /** Set on GOTO, GOSUB, CONT and RUN. */
  jump?: Jump;
}

export type Jump =
  | { readonly kind: "known"; readonly line: number; readonly to?: Step }
  | { readonly kind: "missing"; readonly line?: number }
  | { readonly kind: "computed" };

export interface Flow {
  readonly firmware: Firmware;
  readonly lines: readonly ParsedLine[];
  readonly steps: readonly Step[];
  /** Each label's line. The first of two equal labels wins. */
  readonly labels: ReadonlyMap<BoardText, number>;
  /** The first step at or after each line. */
  readonly entries: ReadonlyMap<number, Step | undefined>;
}

export const MAX_ANALYSED_BYTES = 16_384;
export const MAX_ANALYSED_LINE = 1024;

/** Far past what a board holds, only sizes are worth checking, and time stays linear. */
export function isAnalysable(lines: readonly Line[]): boolean {
  return programBytes(lines) <= MAX_ANALYSED_BYTES && lines.every(({ text }) => text.length <= MAX_ANALYSED_LINE);
}

/** `version` is what VER() answers. Without it, both ways of a test of the version count. */
export function buildFlow(lines: readonly ParsedLine[], firmware: Firmware, version?: number): Flow {
  const labels = new Map<BoardText, number>();
  for (const { number, text } of lines) {
    const label = labelOf(text, firmware);
    if (label !== undefined && !labels.has(label)) labels.set(label, number);
  }

  const steps: Step[] = [];
  const starts = lines.map((line) => {
    const start = steps.length;
    const around = { line: line.number, version, labels };
    for (const statement of line.statements) {
      const word = statement.kind === "command" ? statement.word : "";
      const expressions = allExpressionsOf(statement);
      steps.push({
        id: steps.length,
        line,
        statement,
        word,
        expressions,
        around,
        next: undefined,
        otherwise: undefined,
        jump: undefined,
      });
    }
    return start;
  });
  const entries = new Map(lines.map(({ number }, index) => [number, steps[starts[index] as number]]));

  for (const [lineIndex, line] of lines.entries()) {
    const start = starts[lineIndex] as number;
    const nextLine = steps[start + line.statements.length];
    for (const index of line.statements.keys()) {
      const step = steps[start + index] as Step;
      const elseIndex = line.elseOf.get(index);
      step.next = step.statement.kind === "else" ? nextLine : steps[step.id + 1];
      if (step.statement.kind === "if")
        step.otherwise = elseIndex === undefined ? nextLine : steps[start + elseIndex + 1];
      step.jump = jumpOf(step, entries, (lines[0] as ParsedLine).number);
    }
  }
  return { firmware, lines, steps, labels, entries };
}

function jumpOf(step: Step, entries: Flow["entries"], firstLine: number): Jump | undefined {
  const toLine = (line: number): Jump =>
    entries.has(line) ? { kind: "known", line, to: entries.get(line) } : { kind: "missing", line };
  if (step.word === "CONT") return toLine(step.line.number);
  if (step.word === "RUN") return toLine(firstLine);
  if (step.word !== "GOTO" && step.word !== "GOSUB") return undefined;
  const argument = step.expressions[0] as Expression;
  const line = constantOf(argument, step.around);
  if (line !== undefined) return toLine(line);
  return { kind: argument.kind === "label" ? "missing" : "computed" };
}

/** The ways out of an IF that its condition leaves open. */
export function branchesOf(step: Step): (Step | undefined)[] {
  const value = constantOf(step.expressions[0] as Expression, step.around);
  if (value === undefined) return [step.next, step.otherwise];
  return [value ? step.next : step.otherwise];
}

/**
 * Where the board may go from a step, without regard to the stacks: GOSUB goes both in and on, NEXT only on, and
 * RETURN nowhere. A fault is stepped over, so that one mistake does not hide the next.
 */
export function successorsOf(step: Step, firmware: Firmware): (Step | undefined)[] {
  if (step.statement.kind === "if") return branchesOf(step);
  if (step.word === "RETURN" || endsRun(step.word, firmware)) return [];
  if (!step.jump || step.jump.kind === "missing") return [step.next];
  const into = step.jump.kind === "known" ? [step.jump.to] : [];
  return step.word === "GOSUB" ? [...into, step.next] : into;
}

/** The steps that can run when the program is entered at these. Computed jumps are not followed. */
export function reachableFrom(flow: Flow, entries: Iterable<Step | undefined>): Set<Step> {
  const reached = new Set<Step>();
  for (const entry of entries) if (entry) reached.add(entry);
  for (const step of reached) {
    for (const successor of successorsOf(step, flow.firmware)) if (successor) reached.add(successor);
  }
  return reached;
}

/** The steps that RUN, or an LRUN to one of `entries`, may lead to. Once a computed jump is among them, so is every line. */
export function reachableSteps(flow: Flow, entries: Iterable<Step | undefined> = []): Set<Step> {
  // A jump that stands in a faulty statement will work once the fault is mended.
  const faults = flow.steps.flatMap(({ statement }) => (statement.kind === "unreadable" ? [statement.text] : []));
  const meant = [...faults.join(":").matchAll(/(?:^|:|GO *TO|GO *SUB|GSB|THEN|ELSE) *(\d+|@\w+)/gi)].map(
    ([, to = ""]) => flow.entries.get(flow.labels.get(to) ?? Number(to)),
  );
  const reached = reachableFrom(flow, [flow.steps[0], ...entries, ...meant]);
  const jumpsAnywhere = [...reached].some(({ jump }) => jump?.kind === "computed");
  return jumpsAnywhere ? reachableFrom(flow, flow.entries.values()) : reached;
}

/** The lines that hold more than comments and labels, none of which can run. */
export function deadLines({ lines }: Flow, reachable: ReadonlySet<Step>): ParsedLine[] {
  const live = new Set([...reachable].map(({ line }) => line));
  return lines.filter(
    (line) => !live.has(line) && line.statements.some(({ kind }) => kind !== "comment" && kind !== "label"),
  );
}

export function deepestBrackets({ steps }: Flow): number {
  let deepest = 0;
  for (const { statement } of steps)
    for (const expression of expressionsOf(statement)) deepest = Math.max(deepest, bracketDepth(expression));
  return deepest;
}
