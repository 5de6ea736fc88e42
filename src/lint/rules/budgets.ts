import { lineCost, listedLine, programBytes } from "../../basic/program.ts";
import { bracketDepth, expressionsOf } from "../../basic/tree.ts";
import { isTypable } from "../../firmware/charset.ts";
import { type Rules, warnAt } from "../rule.ts";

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
} satisfies Partial<Rules>;
