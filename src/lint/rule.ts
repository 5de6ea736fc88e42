import type { Step } from "../analysis/flow.ts";
import type { Line } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import type { lintMessages } from "../diagnostics/catalogue/lint.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import type { Subject } from "./subject.ts";

type Messages = typeof lintMessages;
export type RuleId = keyof Messages;

export interface Finding<Id extends RuleId = RuleId> {
  readonly severity: Severity;
  readonly line: Line;
  /** Absent: the whole line. */
  readonly span?: Span;
  /** For the catalogue's message of the same id. */
  readonly values: Parameters<Messages[Id]>;
}

/** Each rule's check, under its id. */
export type Rules = { readonly [Id in RuleId]: (subject: Subject) => Iterable<Finding<Id>> };

type Spot = Omit<Finding, "values">;

/** The board fails whenever it runs this step. That is an error only if something leads to the step. */
export function failsAt({ reachable }: Subject, step: Step, span = step.statement.span): Spot {
  return { severity: reachable.has(step) ? "error" : "warning", line: step.line, span };
}

export function warnAt(line: Line, span?: Span): Spot {
  return { severity: "warning", line, span };
}
