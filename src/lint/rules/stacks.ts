import { reachableFrom } from "../../analysis/flow.ts";
import { analyseStacks, type StackFault } from "../../analysis/stacks.ts";
import { entryOf } from "../parts.ts";
import type { Finding, Rules } from "../rule.ts";
import type { Subject } from "../subject.ts";

/** `word` is empty for FOR, which is not a command. */
function faults({ stacks }: Subject, kind: StackFault["kind"], word: string): (Omit<Finding, "values"> & StackFault)[] {
  return stacks.faults
    .filter((fault) => fault.kind === kind && fault.step.word === word)
    .map((fault) => ({
      ...fault,
      severity: fault.certain ? "error" : "warning",
      line: fault.step.line,
      span: fault.step.statement.span,
    }));
}

/** One that comes after an LRUN which emptied its stack is told so. */
function unmatched(subject: Subject, word: "RETURN" | "NEXT"): Finding<"unmatched-return" | "unmatched-next">[] {
  const { flow, parts, crossings } = subject;
  const found = faults(subject, "unmatched", word);
  const dropping = crossings.filter(({ step }) => parts.some(({ stacks }) => stacks.dropped[word].has(step)));
  const entries = crossings.flatMap((crossing) => entryOf(crossing, subject) ?? []);
  // To go back to the very start is to begin afresh.
  const resumed = entries.filter((entry) => entry !== parts[0]?.flow.steps[0]);
  const afterLrun = found.length > 0 && dropping.length > 0 ? analyseStacks(flow, resumed).faults : [];
  return found.map((fault) => {
    if (!afterLrun.some(({ step }) => step === fault.step)) return { ...fault, values: [fault.certain] };
    // Had this LRUN come back as a call does, the board would have gone on to the fault.
    const meant = dropping.find(
      ({ step, from }) => from === subject.slot && reachableFrom(flow, [step.next]).has(fault.step),
    );
    const cause = meant ?? (fault.certain ? dropping[0] : undefined);
    if (!cause) return { ...fault, values: [false] };
    return { ...fault, severity: "error", values: [true, { line: cause.step.line.number, slot: cause.from }] };
  });
}

/** What goes wrong with the GOSUB and FOR stacks along the control flow. */
export const stackRules = {
  "gosub-depth": (subject) =>
    faults(subject, "overflow", "GOSUB").map((fault) => ({
      ...fault,
      values: [subject.stacks.gosubDepth, subject.target.limits.gosubDepth, subject.target.name],
    })),

  "for-depth": (subject) =>
    faults(subject, "overflow", "").map((fault) => ({
      ...fault,
      values: [subject.stacks.forDepth, subject.target.limits.forDepth, subject.target.name],
    })),

  "unmatched-return": (subject) => unmatched(subject, "RETURN"),

  "unmatched-next": (subject) => unmatched(subject, "NEXT"),

  "for-leak": (subject) =>
    faults(subject, "leak", "").map((fault) => ({ ...fault, values: [subject.target.limits.forDepth] })),

  "unbounded-recursion": (subject) =>
    faults(subject, "recursion", "GOSUB").map((fault) => ({ ...fault, values: [subject.target.limits.gosubDepth] })),
} satisfies Partial<Rules>;
