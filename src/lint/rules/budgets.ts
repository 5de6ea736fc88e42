import { constantOf } from "../../analysis/constant.ts";
import { lineCost, listedLine, programBytes } from "../../basic/program.ts";
import { bracketDepth, expressionsOf } from "../../basic/tree.ts";
import { isTypable } from "../../firmware/charset.ts";
import { failsAt, type Rules, warnAt } from "../rule.ts";

/** What does not fit into the board. */
export const budgetRules = {
  *"out-of-memory"({ lines, target }) {
    const limit = target.limits.programBytes;
    let used = 0;
    for (const line of lines) {
      used += lineCost(line.text.length);
      if (used <= limit) continue;
      yield { severity: "error", line, values: [programBytes(lines), limit] };
      return;
    }
  },

  *"line-too-long"({ lines, target }) {
    const limit = target.limits.lineLength;
    const known = target.has("lineLengthKnown");
    for (const line of lines) {
      const { length } = listedLine(line);
      if (length <= limit) continue;
      const span = { start: line.text.length - (length - limit), end: line.text.length };
      yield { severity: known ? "error" : "warning", line, span, values: [length, limit, target.name, known] };
    }
  },

  *"untypable-byte"({ lines, target }) {
    for (const line of lines) {
      const start = [...line.text].findIndex((byte) => !isTypable(byte.charCodeAt(0), target));
      if (start >= 0)
        yield { severity: "error", line, span: { start, end: start + 1 }, values: [line.text.charCodeAt(start)] };
    }
  },

  *"bracket-depth"({ reachable, target }) {
    const limit = target.limits.bracketDepth;
    for (const { line, statement } of reachable) {
      for (const expression of expressionsOf(statement)) {
        const depth = bracketDepth(expression);
        if (depth > limit) yield { ...warnAt(line, expression.span), values: [depth, limit, target.name] };
      }
    }
  },

  *"index-out-of-range"(subject) {
    const cells = subject.target.limits.arrayCells;
    for (const step of subject.flow.steps) {
      const { statement } = step;
      for (const element of step.expressions) {
        const first = element.kind === "element" ? constantOf(element.index, step.around) : undefined;
        if (first === undefined) continue;
        const filled = statement.kind === "assign" && statement.destination === element ? statement.values.length : 1;
        const index = first < 0 ? first : first + filled - 1;
        if (index < 0 || index >= cells) yield { ...failsAt(subject, step, element.span), values: [index, cells - 1] };
      }
    }
  },
} satisfies Partial<Rules>;
