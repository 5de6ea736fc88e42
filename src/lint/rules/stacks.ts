import type { StackFault } from "../../analysis/stacks.ts";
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

  "unmatched-return": (subject) =>
    faults(subject, "unmatched", "RETURN").map((fault) => ({ ...fault, values: [fault.certain] })),

  "unmatched-next": (subject) =>
    faults(subject, "unmatched", "NEXT").map((fault) => ({ ...fault, values: [fault.certain] })),

  "for-leak": (subject) =>
    faults(subject, "leak", "").map((fault) => ({ ...fault, values: [subject.target.limits.forDepth] })),

  "unbounded-recursion": (subject) =>
    faults(subject, "recursion", "GOSUB").map((fault) => ({ ...fault, values: [subject.target.limits.gosubDepth] })),
} satisfies Partial<Rules>;
