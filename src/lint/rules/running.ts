import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import { labelOf } from "../../basic/parser.ts";
import type { Span } from "../../basic/syntax.ts";
import { expressionsOf } from "../../basic/tree.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { failsAt, type Rules, warnAt } from "../rule.ts";

const isCode = ({ statement }: Step): boolean => !["comment", "label", "else"].includes(statement.kind);

/** What reads well but fails, or never happens, when the program runs. */
export const runningRules = {
  *"missing-line"(subject) {
    for (const step of subject.flow.steps) {
      const number = step.jump?.kind === "missing" ? step.jump.line : undefined;
      if (number === undefined) continue;
      const following = subject.lines.find((line) => line.number > number)?.number;
      yield { ...failsAt(subject, step, step.expressions[0]?.span), values: [number, following] };
    }
    for (const { step, from, slot, line } of subject.crossings) {
      const lines = subject.parts.find((part) => part.slot === slot)?.lines;
      if (from !== subject.slot || !line || !lines || lines.some(({ number }) => number === line)) continue;
      const following = lines.find(({ number }) => number > line)?.number;
      yield { ...failsAt(subject, step, expressionsOf(step.statement)[1]?.span), values: [line, following, slot] };
    }
  },

  *"missing-label"(subject) {
    const { flow, foreign } = subject;
    for (const step of flow.steps) {
      for (const label of step.expressions) {
        if (label.kind !== "label" || flow.labels.has(label.name)) continue;
        // On a target without labels, missing-word has said all there is to say.
        if (foreign.has(step.line) && labelOf(label.name, flow.firmware) === undefined) continue;
        yield { ...failsAt(subject, step, label.span), values: [toUnicode(label.name)] };
      }
    }
  },

  *"backwards-for"(subject) {
    for (const step of subject.flow.steps) {
      const { statement, around } = step;
      if (statement.kind !== "for") continue;
      const [start, end] = [constantOf(statement.start, around), constantOf(statement.end, around)];
      const stride = statement.step ? constantOf(statement.step, around) : 1;
      if (start === undefined || end === undefined || stride === undefined) continue;
      if ((end - start) * stride < 0) yield { ...failsAt(subject, step), values: [start, end, stride] };
    }
  },

  *"divide-by-zero"(subject) {
    for (const step of subject.flow.steps) {
      for (const division of step.expressions) {
        if (division.kind !== "binary" || (division.operator !== "/" && division.operator !== "%")) continue;
        if (constantOf(division.right) === 0) yield { ...failsAt(subject, step, division.span), values: [] };
      }
    }
  },

  /** One finding for each stretch of lines. */
  *"unreachable-line"({ flow, reachable, parts, crossings }) {
    // A program that is not among the parts may come back to any line.
    const staysWithin = parts.length > 0 && crossings.every(({ slot }) => parts.some((part) => part.slot === slot));
    if (!staysWithin && (crossings.length > 0 || [...reachable].some(({ word }) => word === "LRUN"))) return;
    const live = new Set([...reachable].map(({ line }) => line));
    let stretch: Step[] = [];
    for (const step of [...flow.steps, undefined]) {
      if (step && !live.has(step.line)) {
        if (isCode(step)) stretch.push(step);
        continue;
      }
      const [first] = stretch;
      if (first) yield { ...warnAt(first.line), values: [first.line.number, (stretch.at(-1) as Step).line.number] };
      stretch = [];
    }
  },

  *"unreachable-statement"({ flow, reachable }) {
    for (const step of flow.steps) {
      const before = flow.steps[step.id - 1];
      if (!before || before.line !== step.line || reachable.has(step) || !reachable.has(before) || !isCode(step))
        continue;
      // `IF 0` switches code off on purpose, and so does a test of the version.
      const isSwitch = ({ line, statement, around }: Step): boolean =>
        line === step.line && statement.kind === "if" && constantOf(statement.condition, around) !== undefined;
      if (flow.steps.some(isSwitch)) continue;
      const span = { start: (step.statement.span as Span).start, end: step.line.text.length };
      yield { ...warnAt(step.line, span), values: [before.word || "ELSE"] };
    }
  },
} satisfies Partial<Rules>;
