import {
  type BinaryExpr,
  type CellArray,
  constant,
  type Expr,
  type Mask,
  type Range,
  type Variable,
  ZERO,
} from "../../algebra/expression.ts";
import { ANY, intersection, type Known, magnitude, rangeOf, truthOf, within } from "../../algebra/range.ts";
import { alike } from "../../algebra/walk.ts";
import { type Comparison, isComparison, MIRRORED, OPPOSITE } from "../../basic/comparisons.ts";

/** Every value that a variable or array is ever given, anywhere. */
export type Bounds = ReadonlyMap<Variable | CellArray, Range>;

/** The largest number whose square has 16 bits. */
export const LARGEST_ROOT = 181;

export const isSquare = (value: Expr): value is BinaryExpr =>
  value.kind === "binary" && value.operator === "*" && value.left.kind === "variable" && alike(value.left, value.right);

/** The range of each variable at one point. A variable that is not listed may hold anything within its bounds. */
export class State implements Known {
  readonly ranges: Map<Variable, Range>;
  readonly shiftsZerosIn: boolean;
  readonly #bounds: Bounds;

  constructor(bounds: Bounds, shiftsZerosIn: boolean, ranges = new Map<Variable, Range>()) {
    this.shiftsZerosIn = shiftsZerosIn;
    this.#bounds = bounds;
    this.ranges = ranges;
  }

  rangeOf(storage: Variable | CellArray): Range {
    return this.ranges.get(storage as Variable) ?? this.#bounds.get(storage) ?? ANY;
  }

  set(variable: Variable, range: Range): void {
    const bound = this.#bounds.get(variable) ?? ANY;
    if (within(bound, range)) this.ranges.delete(variable);
    else this.ranges.set(variable, within(range, bound) ? range : (intersection(range, bound) ?? range));
  }

  /** A copy that knows only these variables. */
  keeping(variables: Mask = -1n): State {
    const ranges = new Map<Variable, Range>();
    for (const [variable, range] of this.ranges) if (variable.bit & variables) ranges.set(variable, range);
    return new State(this.#bounds, this.shiftsZerosIn, ranges);
  }

  /** Narrows the ranges to where the condition has this truth. False if it cannot. */
  assume(condition: Expr, truth: boolean): boolean {
    if (truthOf(condition, this) === !truth) return false;
    if (condition.kind === "unary" && condition.operator === "!") return this.assume(condition.operand, !truth);
    if (condition.kind !== "binary") return this.#compare(condition, truth ? "<>" : "=", ZERO);
    const { operator, left, right } = condition;
    if (operator === (truth ? "AND" : "OR")) return this.assume(left, truth) && this.assume(right, truth);
    if (!isComparison(operator)) return true;
    const holding = truth ? operator : OPPOSITE[operator];
    return this.#compare(left, holding, right) && this.#compare(right, MIRRORED[holding], left);
  }

  #compare(subject: Expr, comparison: Comparison, other: Expr): boolean {
    if (isSquare(subject) && (comparison === "<" || comparison === "<=")) {
      // One that may wrap says nothing of its root.
      if (magnitude(rangeOf(subject.left, this)) > LARGEST_ROOT) return true;
      return this.#compare(subject.left, "<=", constant(Math.floor(Math.sqrt(Math.max(0, rangeOf(other, this).max)))));
    }
    if (subject.kind !== "variable") return true;
    const now = this.rangeOf(subject.variable);
    const narrowed = intersection(now, allowedBy(comparison, rangeOf(other, this), now));
    if (narrowed) this.set(subject.variable, narrowed);
    return narrowed !== undefined;
  }
}

function allowedBy(comparison: Comparison, other: Range, now: Range): Range {
  switch (comparison) {
    case "=":
      return other;
    case "<>":
      if (other.min !== other.max) return now;
      return { min: now.min + Number(now.min === other.min), max: now.max - Number(now.max === other.min) };
    case "<":
    case "<=":
      return { min: ANY.min, max: other.max - Number(comparison === "<") };
    case ">":
    case ">=":
      return { min: other.min + Number(comparison === ">"), max: ANY.max };
  }
}
