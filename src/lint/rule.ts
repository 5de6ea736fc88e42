import type { Step } from "../analysis/flow.ts";
import type { Line } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import type { lintMessages } from "../diagnostics/catalogue/lint.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Subject } from "./subject.ts";

type Messages = typeof lintMessages;
export type RuleId = keyof Messages;

/** ASCII text in place of a stretch, never empty, of a line. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

export function edited(line: BoardText, { span, text }: Edit): BoardText {
  return line.slice(0, span.start) + text + line.slice(span.end);
}

export interface Finding<Id extends RuleId = RuleId> {
  readonly severity: Severity;
  readonly line: Line;
  /** Absent: the whole line. */
  readonly span?: Span;
  /** For the catalogue's message of the same id. */
  readonly values: Parameters<Messages[Id]>;
  /** Only where there is one sure cure. */
  readonly fix?: Edit;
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
