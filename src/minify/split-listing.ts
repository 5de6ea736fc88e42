/** Cuts a listing that is too large for the board into parts, where analysis shows that to be safe. */
import { estimateAccesses } from "../analysis/addresses.ts";
import { type Flow, reachableFrom, type Step } from "../analysis/flow.ts";
import { analyseStacks } from "../analysis/stacks.ts";
import { MOST_PARTS, type Part, spellSlots } from "../basic/parts.ts";
import { type Program, programBytes } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { splitMessages } from "../diagnostics/catalogue/split.ts";
import { type Failure, lineFailure, programFailure } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import { VARIABLE_NAMES } from "../firmware/memory.ts";
import { layOut, plainLines } from "../layout/layout.ts";
import { split } from "../split/split.ts";
import { AUTO_RUN } from "./minify.ts";
import { graphOf } from "./relayout.ts";
import { type RewriteOptions, survey } from "./survey.ts";

export interface SplitListing {
  readonly parts: readonly Part[];
  /** The line of the listing, and the statement in it, that a place in a part came from. */
  originOf(slot: number | undefined, line: number, offset: number): [line: number, span: Span | undefined];
}

interface Options extends RewriteOptions {
  readonly slots: readonly number[];
  /** For tests, which force a small listing into parts. */
  readonly partBytes?: number;
}

const HAZARD_KINDS = { unclear: "unclear", missing: "unclear", string: "text", "self-reading": "text" } as const;

/** Throws a Failure that names the line which prevents it. */
export function splitListing(program: Program, options: Options): SplitListing {
  const { target, slots, locate, partBytes = target.limits.programBytes } = options;
  const refusalAt = (message: Message, { line, statement }: Step): Failure =>
    lineFailure(message, line.number, locate?.(line.number, statement.span));

  const { flow, reachable, hazards } = survey(program, target, false);
  const [hazard] = hazards.toSorted((a, b) => a.line - b.line);
  if (hazard) {
    const kind = HAZARD_KINDS[hazard.obstacle as keyof typeof HAZARD_KINDS] ?? "numbers";
    throw lineFailure(splitMessages["split-hazard"](kind), hazard.line, locate?.(hazard.line, hazard.span));
  }
  const steps = flow.steps.filter((step) => reachable.has(step));
  const accesses = estimateAccesses(flow, reachable);
  const { memory } = target.platform;
  const inArea = accesses.find(
    ({ address, low, high }) => address.kind !== "string" && high >= memory.program && low < memory.programEnd,
  );
  if (inArea) throw refusalAt(splitMessages["split-hazard"]("text"), inArea.step);
  const { faults, closes, complete, recurses, gosubDepth } = analyseStacks(flow);
  const tangled =
    faults[0]?.step ?? [...closes].find(([next, loops]) => loops.size > 1 || !isClosedAtHome(next, loops))?.[0];
  if (tangled || !complete) throw refusalAt(splitMessages["split-hazard"]("stacks"), tangled ?? (steps[0] as Step));

  const touchesVariables = accesses.some(({ low, high }) => low < memory.screen && high >= memory.array);
  const whole = layOut(graphOf(flow, target), { target, effort: 0 });
  const outcome = split(graphOf(flow, target), programBytes(whole?.lines ?? program.lines), {
    target,
    slots,
    partBytes,
    spares: { letters: touchesVariables ? [] : spareLetters(flow, steps), firstCell: 0, cells: 0 },
    prelude: flow.lines[0]?.text.startsWith(AUTO_RUN) ? [AUTO_RUN] : [],
    mayOutline: !recurses && gosubDepth < target.limits.gosubDepth,
  });
  if (!outcome)
    throw programFailure(
      splitMessages["too-large-for-slots"](programBytes(program.lines), spellSlots(slots), MOST_PARTS),
    );
  if (!("parts" in outcome)) throw refusalAt(outcome.message, flow.steps[outcome.origin] as Step);
  return {
    parts: outcome.parts.map(({ slot, layout }) => ({ slot, program: { lines: plainLines(layout), data: [] } })),
    originOf(slot, line, offset) {
      const { lines } = (outcome.parts.find((part) => part.slot === slot) ?? outcome.parts[0])?.layout ?? {};
      const { origin = 0 } =
        lines?.find(({ number }) => number === line)?.statements.findLast((each) => each.offset <= offset) ?? {};
      const { line: from, statement } = flow.steps[origin] as Step;
      return [from.number, statement.span];
    },
  };
}

/** Whether a NEXT is reached from its FOR with no GOSUB or RETURN left open between them. */
function isClosedAtHome(next: Step, loops: ReadonlySet<Step>): boolean {
  const reached = new Set(loops);
  for (const { word, next: after, otherwise, jump } of reached) {
    const onward = word === "RETURN" ? [] : word !== "GOSUB" && jump?.kind === "known" ? [jump.to] : [after, otherwise];
    for (const step of onward) if (step) reached.add(step);
  }
  return reached.has(next);
}

/** None if a subroutine may clear them, or run machine code that might. */
function spareLetters(flow: Flow, steps: readonly Step[]): string[] {
  const callees = steps.flatMap(({ word, jump }) => (word === "GOSUB" && jump?.kind === "known" ? [jump.to] : []));
  const mayClear = ({ word, expressions }: Step): boolean =>
    word === "CLV" || expressions.some((each) => each.kind === "call" && each.word === "USR(");
  if ([...reachableFrom(flow, callees)].some(mayClear)) return [];
  const used = steps.flatMap(({ expressions }) =>
    expressions.flatMap((each) => (each.kind === "variable" ? [each.name] : [])),
  );
  return [...VARIABLE_NAMES].filter((name) => !used.includes(name));
}
