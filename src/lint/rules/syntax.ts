import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import type { Span, Unreadable } from "../../basic/syntax.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { firstRelease } from "../../firmware/firmware.ts";
import { type Finding, failsAt, type Rules } from "../rule.ts";
import type { Subject } from "../subject.ts";

type Fault = { readonly step: Step; readonly fault: Unreadable };

function faultsOf({ flow }: Subject, habit: ReturnType<typeof habitOf>): Fault[] {
  return flow.steps
    .flatMap((step) => (step.statement.kind === "unreadable" ? [{ step, fault: step.statement }] : []))
    .filter((fault) => habitOf(fault) === habit);
}

/** Two habits from other BASICs have rules of their own. */
function habitOf({ step, fault }: Fault): "then-line" | "next-variable" | undefined {
  if (/^NEXT *[A-Z] *($|[:,]|ELSE)/i.test(fault.text)) return "next-variable";
  const before = step.line.statements[step.line.statements.indexOf(fault) - 1];
  return (before?.kind === "if" || before?.kind === "else") && /^\d[\d ]*($|:|ELSE)/i.test(fault.text)
    ? "then-line"
    : undefined;
}

function stepAt({ flow }: Subject, line: Step["line"], { start }: Span): Step {
  let step = flow.entries.get(line.number) as Step;
  for (let next = flow.steps[step.id + 1]; next?.line === line && (next.statement.span as Span).start <= start; ) {
    step = next;
    next = flow.steps[step.id + 1];
  }
  return step;
}

/** A program that asks VER() may keep a newer word from an older board in ways that we cannot follow. */
function lacksAt(subject: Subject, line: Step["line"], span: Span): Omit<Finding, "values">[] {
  const asksVersion = ({ expressions }: Step): boolean =>
    expressions.some((e) => e.kind === "call" && e.word === "VER(" && e.args.length === 0);
  const isFollowed = ({ statement, around }: Step): boolean =>
    statement.kind === "if" && constantOf(statement.condition, around) !== undefined;
  const questions = subject.flow.steps.filter(asksVersion);
  const step = stepAt(subject, line, span);
  if (questions.length > 0 && !subject.reachable.has(step)) return [];
  const mayBeGuarded =
    !questions.every(isFollowed) &&
    subject.flow.steps.some(({ id, statement }) => id < step.id && statement.kind === "if");
  return [mayBeGuarded ? { severity: "warning", line, span } : failsAt(subject, step, span)];
}

/** What the target cannot read. */
export const syntaxRules = {
  *"syntax-error"(subject) {
    for (const { step, fault } of faultsOf(subject, undefined)) {
      // `PRIMT 1` fails at the R, but it is the whole word that is wrong.
      const name = fault.expected === "=" ? /^[A-Z][A-Z0-9$.]+/i.exec(fault.text)?.[0] : undefined;
      const start = (fault.span as Span).start;
      const span = name ? { start, end: start + name.length } : fault.at;
      const found = toUnicode(step.line.text.slice(span.start, span.end));
      yield { ...failsAt(subject, step, span), values: [name ? "statement" : fault.expected, found] };
    }
  },

  *"then-line-number"(subject) {
    for (const { step, fault } of faultsOf(subject, "then-line")) {
      yield { ...failsAt(subject, step, fault.at), values: [step.line.text.slice(fault.at.start, fault.at.end)] };
    }
  },

  *"next-variable"(subject) {
    for (const { step, fault } of faultsOf(subject, "next-variable"))
      yield { ...failsAt(subject, step, fault.at), values: [] };
  },

  *"missing-word"(subject) {
    const { target, foreign } = subject;
    for (const line of foreign.keys()) {
      for (const token of line.tokens) {
        const word = token.kind === "label" ? "@" : token.word && token.text;
        if (!word || target.hasWord(word)) continue;
        const first = firstRelease((firmware) => firmware.hasWord(word));
        const since = first && first.versionNumber > target.versionNumber ? first.name : undefined;
        for (const spot of lacksAt(subject, line, token))
          yield { ...spot, values: [word.replace(/\(\)?$/, ""), target.name, since] };
      }
    }
  },

  *"missing-form"(subject) {
    const { target, foreign } = subject;
    for (const [line, { reader, onTarget }] of foreign) {
      const fault = onTarget.statements.find((statement) => statement.kind === "unreadable") as Unreadable;
      const span = stepAt(subject, line, fault.at).statement.span as Span;
      const isMissing = ({ kind, word, text, start }: (typeof line.tokens)[number]): boolean =>
        start < span.end && (kind === "label" ? !target.hasWord("@") : word !== "" && !target.hasWord(text));
      if (line.tokens.some(isMissing)) continue;
      for (const spot of lacksAt(subject, line, span)) yield { ...spot, values: [target.name, reader.name] };
    }
  },

  *"unconfirmed-word"({ flow, target }) {
    const seen = new Set<string>();
    for (const line of flow.lines) {
      for (const token of line.tokens) {
        if (!token.word || seen.has(token.text) || !target.hasWord(token.text) || target.surelyHasWord(token.text))
          continue;
        seen.add(token.text);
        yield { severity: "note", line, span: token, values: [token.text, target.name, token.word] };
      }
    }
  },
} satisfies Partial<Rules>;
