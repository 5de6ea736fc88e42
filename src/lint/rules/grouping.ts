import { constantOf } from "../../analysis/constant.ts";
import { isComparison } from "../../basic/comparisons.ts";
import type { Binary, BinaryOperator, Span } from "../../basic/syntax.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { type Rules, warnAt } from "../rule.ts";

/** Higher binds tighter. Comparisons and logic are left out: there the board's grouping is the one people want. */
const IN_C: Partial<Record<BinaryOperator, number>> = {
  "|": 1,
  "^": 2,
  "&": 3,
  "<<": 4,
  ">>": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
};

/** Dense listings lean on the board's precedence on purpose, so a difference from C alone is no evidence. */
function looksUnintended(outer: Binary, inner: Binary, text: string): boolean {
  // `A=1|B=2` is `(A=(1|B))=2`.
  if (isComparison(outer.operator)) {
    const middle = inner.right;
    return (
      inner === outer.left && isComparison(inner.operator) && middle.kind === "binary" && "&|".includes(middle.operator)
    );
  }
  const [outerInC, innerInC] = [IN_C[outer.operator], IN_C[inner.operator]];
  if (outerInC === undefined || innerInC === undefined || innerInC >= outerInC) return false;
  const isSpaced = ({ left, right }: Binary): boolean => text.slice(left.span?.end, right.span?.start).includes(" ");
  if (isSpaced(inner) && !isSpaced(outer)) return true;
  // Nobody writes `1&7` for 1, so `X+1&7` was meant as `(X+1)&7`.
  if (constantOf(inner) !== undefined) return true;
  const mask = inner.operator === "&" ? constantOf(inner.right) : undefined;
  const wrapsSum = inner === outer.right && outer.left.kind === "variable" && inner.left.kind === "variable";
  return wrapsSum && mask !== undefined && mask > 1 && (mask & (mask + 1)) === 0;
}

export const groupingRules = {
  *"operator-grouping"({ reachable }) {
    for (const { line, expressions } of reachable) {
      for (const outer of expressions) {
        if (outer.kind !== "binary") continue;
        const inner = [outer.left, outer.right].find(
          (side) => side.kind === "binary" && looksUnintended(outer, side, line.text),
        );
        if (!inner) continue;
        const whole = outer.span as Span;
        const part = (isComparison(outer.operator) ? (inner as Binary).right : inner).span as Span;
        const piece = (start: number, end: number): string => toUnicode(line.text.slice(start, end));
        const reading = `${piece(whole.start, part.start)}(${piece(part.start, part.end)})${piece(part.end, whole.end)}`;
        yield { ...warnAt(line, whole), values: [reading] };
      }
    }
  },
} satisfies Partial<Rules>;
