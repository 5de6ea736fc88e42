/** Judges a check: on ranges when building, to leave out those that cannot fail, and on numbers when running. */
import type { Range } from "../algebra/expression.ts";
import { ANY, exactly, holds, SHIFT_COUNTS, spanOf, within } from "../algebra/range.ts";
import { debuggerMessages as say } from "../diagnostics/catalogue/debugger.ts";
import type { Message } from "../diagnostics/message.ts";
import { EXACT, toInt16 } from "../firmware/memory.ts";
import type { Check, Formula } from "./debug-build.ts";

const PATTERNS: Range = { min: ANY.min, max: 0xffff };

function exactRange(formula: Formula, unknowns: readonly Range[]): Range {
  if (typeof formula === "number") return exactly(formula);
  if ("unknown" in formula) return unknowns[formula.unknown] as Range;
  const [a, b] = [exactRange(formula.left, unknowns), exactRange(formula.right, unknowns)];
  const operate = EXACT[formula.operator] as (a: number, b: number) => number;
  return spanOf([operate(a.min, b.min), operate(a.min, b.max), operate(a.max, b.min), operate(a.max, b.max)]);
}

/** Whoever moves a byte into the top half, as in `high * 256 + low`, means the sign bit to be one of them. */
function makesPattern(formula: Formula): boolean {
  if (typeof formula === "number" || "unknown" in formula) return false;
  const { operator, left, right } = formula;
  if (operator === "*") return left === 256 || right === 256;
  return operator === "<<" || makesPattern(left) || makesPattern(right);
}

export function mayFail(check: Check, values: readonly Range[]): boolean {
  const [value, limit] = values as [Range, Range];
  switch (check.what) {
    case "index":
      return value.min < 0 || value.max >= limit.min;
    case "room":
      return value.max > limit.min;
    case "divisor":
    case "case":
      return holds(value, 0);
    case "shift":
      return !within(value, SHIFT_COUNTS);
    case "address":
      return !within(limit, exactly(0));
    case "overflow":
      return !within(exactRange(check.formula, values), makesPattern(check.formula) ? PATTERNS : ANY);
  }
}

/** What went wrong, if anything did. */
export function failureOf(check: Check, values: readonly number[]): Message | undefined {
  const ranges = values.map(exactly);
  if (!mayFail(check, ranges)) return undefined;
  const [value, limit] = values as [number, number];
  if (check.what !== "overflow") return say[`checked-${check.what}`](check.name, value, limit);
  const { min: result } = exactRange(check.formula, ranges);
  return say["checked-overflow"](result, toInt16(result));
}
