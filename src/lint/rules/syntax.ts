import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import { variableSetBy } from "../../analysis/paths.ts";
import type { Span, Unreadable } from "../../basic/syntax.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { type Firmware, firstRelease, releasesFrom } from "../../firmware/firmware.ts";
import { type Habit, habitAt, heals } from "../habits.ts";
import { type Edit, type Finding, failsAt, type Rules } from "../rule.ts";
import type { Subject } from "../subject.ts";

interface Fault {
  readonly step: Step;
  readonly fault: Unreadable;
  readonly habit?: Habit;
}

/** Two habits from other BASICs have rules of their own. */
function faultsOf({ flow }: Subject, rule: Habit["rule"]): Fault[] {
  return flow.steps.flatMap((step) => {
    if (step.statement.kind !== "unreadable") return [];
    const habit = habitAt(step.line, step.statement);
    return habit?.rule === rule ? [{ step, fault: step.statement, habit }] : [];
  });
}

/** Offered only if curing habits makes the whole line readable. A line that never runs may be data. */
function cureOf({ reachable, target, flow }: Subject, { step, habit }: Fault): Edit | undefined {
  return habit && reachable.has(step) && heals(step.line, habit, target, [...flow.labels.keys()])
    ? habit.cure
    : undefined;
}

/** `NEXT I` may be meant to leave the loops inside that of I, which NEXT alone does not. */
function closesInnermost({ flow }: Subject, { step, fault }: Fault): boolean {
  const open: (string | undefined)[] = [];
  const namedBy = (text: string): string[] =>
    /^NEXT((?: *,? *[A-Z]\b)*)/i.exec(text)?.[1]?.toUpperCase().match(/[A-Z]/g) ?? [];
  for (const earlier of flow.steps.slice(0, step.id)) {
    const { statement, word } = earlier;
    if (statement.kind === "for") open.push(variableSetBy(earlier));
    else if (word === "NEXT") open.pop();
    else if (statement.kind === "unreadable") for (const _ of namedBy(statement.text)) open.pop();
  }
  return namedBy(fault.text).every((name) => name === open.pop());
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
    for (const each of faultsOf(subject, undefined)) {
      const { step, fault, habit } = each;
      // `PRIMT 1` fails at the R, but it is the whole word that is wrong.
      const name = fault.expected === "=" ? /^[A-Z][A-Z0-9$.]+/i.exec(fault.text)?.[0] : undefined;
      const start = (fault.span as Span).start;
      const span = habit?.span ?? (name ? { start, end: start + name.length } : fault.at);
      const found = toUnicode(step.line.text.slice(span.start, span.end));
      const values = [name ? "statement" : fault.expected, found, habit?.kind, habit?.cure?.text] as const;
      yield { ...failsAt(subject, step, span), values: [...values], fix: cureOf(subject, each) };
    }
  },

  *"then-line-number"(subject) {
    for (const each of faultsOf(subject, "then-line-number")) {
      const { step, fault } = each;
      const number = step.line.text.slice(fault.at.start, fault.at.end);
      yield { ...failsAt(subject, step, fault.at), values: [number], fix: cureOf(subject, each) };
    }
  },

  *"next-variable"(subject) {
    for (const each of faultsOf(subject, "next-variable")) {
      const fix = closesInnermost(subject, each) ? cureOf(subject, each) : undefined;
      yield { ...failsAt(subject, each.step, each.fault.at), values: [], fix };
    }
  },

  *"missing-word"(subject) {
    const { target, foreign } = subject;
    for (const line of foreign.keys()) {
      for (const token of line.tokens) {
        const word = token.kind === "label" ? "@" : token.word && token.text;
        if (!word || target.hasWord(word)) continue;
        const first = firstRelease((firmware) => firmware.hasWord(word), target) as Firmware;
        const since = releasesFrom(target).includes(first) ? first.name : undefined;
        const board = first.platform.memory === target.platform.memory ? undefined : first.platform.name;
        const fix = token.word && target.hasWord(token.word) ? { span: token, text: token.word } : undefined;
        for (const spot of lacksAt(subject, line, token))
          yield { ...spot, values: [word.replace(/\(\)?$/, ""), target.name, since, board], fix };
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
