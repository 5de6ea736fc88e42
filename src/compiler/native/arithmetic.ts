/**
 * Chooses the instructions for expressions. A register holds a 16-bit number with its sign extended, so whatever may
 * wrap is followed by `sxth`. Those whose top half nothing looks at are dropped later.
 */
import { type BinaryExpr, constant, type Expr, type Mask, ZERO } from "../../algebra/expression.ts";
import { ANY, holds, isBoolean, type Known, magnitude, NOTHING_KNOWN, rangeOf, within } from "../../algebra/range.ts";
import { alike, isConstant } from "../../algebra/walk.ts";
import type { BinaryOperator } from "../../basic/syntax.ts";
import type { Op, Register } from "./machine.ts";
import { wideOperationIn } from "./wide.ts";

/** A register, or a number that may fit in the instruction. */
export type Operand = Register | { readonly number: number };
type Rule = (make: Arithmetic, expression: BinaryExpr) => Register;

export function numberIn(value: Expr): number | undefined {
  const [name, low, high] = wideOperationIn(value);
  if (name === "join" && low?.kind === "constant" && high?.kind === "constant")
    return (high.value << 16) | (low.value & 0xffff);
  return value.kind === "constant" ? value.value : undefined;
}

/** Undefined unless it is a power of two. */
export const log2 = (value = 0): number | undefined =>
  value > 0 && (value & (value - 1)) === 0 ? 31 - Math.clz32(value) : undefined;

const WIDE_SHIFTS: Readonly<Record<string, string>> = { "<<": "lsls", ">>": "asrs", ">>>": "lsrs" };

export abstract class Arithmetic {
  known: Known = NOTHING_KNOWN;
  /** The variables that a test has shown not to be 0, which no range can say. */
  nonZero: Mask = 0n;

  /** Adds an op that gives one value. */
  abstract add(op: Omit<Op, "to">): Register;
  /** Calls a routine of runtime.ts. */
  abstract help(label: string, args: readonly Register[], result: Register): Register;
  /** A variable, an element, or what the board gives. */
  protected abstract fetch(expression: Expr): Register;

  constant(number: number): Register {
    return this.add({ name: "const", from: [], number });
  }

  op(name: string, first: Register, second?: Operand): Register {
    if (second === undefined) return this.add({ name, from: [first] });
    if (typeof second === "number") return this.add({ name, from: [first, second] });
    const { number } = second;
    const isSum = name === "adds" || name === "subs";
    if (isSum && number < 0) return this.op(name === "adds" ? "subs" : "adds", first, { number: -number });
    if (name === "muls" && log2(number) !== undefined) return this.op("lsls", first, { number: Math.log2(number) });
    if (name === "ands" && number === 255) return this.op("uxtb", first);
    if (name === "ands" && number < 0 && number >= -256) return this.op("bics", first, { number: ~number });
    if (!(isSum ? number < 256 : /^[la]s[lr]s$/.test(name) && number >> 5 === 0))
      return this.op(name, first, this.constant(number));
    return number === 0 ? first : this.add({ name, from: [first], number });
  }

  shift(name: string, register: Register, number: number): Register {
    return this.op(name, register, { number });
  }

  operand(expression: Expr): Operand {
    const number = numberIn(expression);
    return number === undefined ? this.value(expression) : { number };
  }

  isNatural(expression: Expr): boolean {
    return (numberIn(expression) ?? rangeOf(expression, this.known).min) >= 0;
  }

  value(expression: Expr): Register {
    const range = rangeOf(expression, this.known);
    if (range.min === range.max) return this.constant(range.min);
    const [name, ...operands] = wideOperationIn(expression);
    if (name) return this.#wide(expression, name, operands as [Expr, Expr]);
    const wrapped = (register: Register): Register => (within(ANY, range) ? this.op("sxth", register) : register);
    if (expression.kind === "binary") {
      const signed = signedShiftIn(expression, this.known);
      if (signed) return this.op("asrs", this.value(signed[0]), this.operand(signed[1]));
      const { operator, right } = expression;
      const register = RULES[operator](this, expression);
      return /^[-+*]$|<<|>>/.test(operator) || (operator === "/" && holds(rangeOf(right, this.known), -1))
        ? wrapped(register)
        : register;
    }
    if (expression.kind === "unary") {
      const operand = this.value(expression.operand);
      if (expression.operator === "-") return wrapped(this.op("negs", operand));
      return this.op(expression.operator === "~" ? "mvns" : "isZero", operand);
    }
    if (expression.kind !== "board" || expression.callee.word !== "ABS(") return this.fetch(expression);
    const argument = this.value(expression.args[0] as Expr);
    const sign = this.shift("asrs", argument, 31);
    return wrapped(this.op("eors", this.op("adds", argument, sign), sign));
  }

  #wide(whole: Expr, name: string, [left, right]: [Expr, Expr]): Register {
    const known = numberIn(whole);
    if (known !== undefined) return this.constant(known);
    const first = (): Register => this.value(left);
    if (name === "low") return this.op("sxth", first());
    if (name === "high") return this.shift("asrs", first(), 16);
    if (name === "join" && isConstant(right, 0)) return this.isNatural(left) ? first() : this.op("uxth", first());
    if (name === "join") return this.op("orrs", this.op("uxth", first()), this.shift("lsls", this.value(right), 16));
    const [count, shift] = [numberIn(right), WIDE_SHIFTS[name]];
    if (shift)
      return this.op(
        shift,
        first(),
        count === undefined ? this.op("ands", this.value(right), { number: 31 }) : { number: count & 31 },
      );
    if (name === "/" || name === "%") {
      const places = log2(count);
      if (!places)
        return this.help(
          `divide_${(count ?? 0) > 0 ? "signed" : "any_checked"}`,
          [first(), this.value(right)],
          name === "/" ? 2 : 0,
        );
      const dividend = first();
      const quotient = this.shift(
        "asrs",
        this.op("adds", dividend, this.shift("lsrs", this.shift("asrs", dividend, 31), 32 - places)),
        places,
      );
      return name === "/" ? quotient : this.op("subs", dividend, this.shift("lsls", quotient, places));
    }
    if (!/^[<=>]/.test(name) || name === "=") return RULES[name as BinaryOperator](this, { left, right } as BinaryExpr);
    const [a, b] = (name === ">" || name === "<=" ? [right, left] : [left, right]).map((it) => this.value(it)) as [
      Register,
      Register,
    ];
    const gap = this.op("subs", a, b);
    if (name === "<>") return this.shift("lsrs", this.op("orrs", this.op("negs", gap), gap), 31);
    // The sign of the difference, turned round if that has wrapped.
    const isLess = this.shift(
      "lsrs",
      this.op("eors", gap, this.op("ands", this.op("eors", a, b), this.op("eors", gap, a))),
      31,
    );
    return name.length === 1 ? isLess : this.op("eors", isLess, { number: 1 });
  }

  /** Of 16-bit numbers it cannot wrap, since a register has 32 bits. */
  difference(left: Expr, right: Expr): Register {
    if (isConstant(left, 0)) return this.op("negs", this.value(right));
    return this.op("subs", this.value(left), this.operand(right));
  }

  /** 1 if `low + gap <= high`, and otherwise 0. */
  isBelow(low: Expr, high: Expr, gap: number): Register {
    const bound = numberIn(high);
    if (bound !== undefined)
      return this.shift("lsrs", this.op("subs", this.value(low), { number: bound + 1 - gap }), 31);
    return this.shift("lsrs", this.op("subs", this.difference(low, high), { number: 1 - gap }), 31);
  }

  differs(left: Expr, right: Expr = ZERO): Register {
    const gap = this.difference(left, right);
    if (isConstant(right, 0) && isBoolean(left, this.known)) return gap;
    const negated = this.op("negs", gap);
    return this.shift(
      "lsrs",
      isConstant(right, 0) && this.isNatural(left) ? negated : this.op("orrs", negated, gap),
      31,
    );
  }

  /** By a constant that is at least 2, towards zero. */
  quotient(dividend: Expr, register: Register, by: number): Register {
    const isNatural = this.isNatural(dividend);
    const places = log2(by);
    if (places !== undefined) {
      // The top bits of a negative number are all ones, and so make the `by - 1` that rounds it up.
      const rounded = isNatural ? register : this.op("adds", register, this.shift("lsrs", register, 32 - places));
      return this.shift("asrs", rounded, places);
    }
    // The least power for which rounding the factor up cannot add a whole 1. The product always fits 32 bits.
    const most = magnitude(rangeOf(dividend, this.known));
    let power = 1;
    while ((Math.ceil(2 ** power / by) * by - 2 ** power) * most >= 2 ** power) power++;
    const floor = this.shift("asrs", this.op("muls", register, { number: Math.ceil(2 ** power / by) }), power);
    return isNatural ? floor : this.op("adds", floor, this.shift("lsrs", register, 31));
  }

  divide({ operator, left, right }: BinaryExpr): Register {
    const [dividend, by] = [this.value(left), Math.abs(numberIn(right) ?? 0)];
    if (by < 2) {
      const divisors = rangeOf(right, this.known);
      const label = `divide${divisors.min < 0 ? "_any" : this.isNatural(left) ? "" : "_signed"}`;
      const checked =
        holds(divisors, 0) && !(right.kind === "variable" && right.reads & this.nonZero) ? `${label}_checked` : label;
      return this.help(checked, [dividend, this.value(right)], operator === "/" ? 2 : 0);
    }
    if (operator === "%" && log2(by) !== undefined && this.isNatural(left))
      return this.op("ands", dividend, { number: by - 1 });
    const quotient = this.quotient(left, dividend, by);
    if (operator === "%") return this.op("subs", dividend, this.op("muls", quotient, { number: by }));
    return this.isNatural(right) ? quotient : this.op("negs", quotient);
  }
}

const plain =
  (name: string, commutes = true): Rule =>
  (make, { left, right }) =>
    commutes && numberIn(left) !== undefined
      ? make.op(name, make.value(right), make.operand(left))
      : make.op(name, make.value(left), make.operand(right));

const RULES: Readonly<Record<BinaryOperator, Rule>> = {
  "+": plain("adds"),
  "-": (make, { left, right }) => make.difference(left, right),
  "*": plain("muls"),
  "/": (make, expression) => make.divide(expression),
  "%": (make, expression) => make.divide(expression),
  "&": plain("ands"),
  "|": plain("orrs"),
  "^": plain("eors"),
  "<<": plain("lsls", false),
  ">>": (make, { left, right }) =>
    make.op("lsrs", make.isNatural(left) ? make.value(left) : make.op("uxth", make.value(left)), make.operand(right)),
  "=": (make, { left, right }) => make.op("isZero", make.difference(left, right)),
  "<>": (make, { left, right }) => make.differs(left, right),
  "<": (make, { left, right }) => make.isBelow(left, right, 1),
  "<=": (make, { left, right }) => make.isBelow(left, right, 0),
  ">": (make, { left, right }) => make.isBelow(right, left, 1),
  ">=": (make, { left, right }) => make.isBelow(right, left, 0),
  AND: (make, { left, right }) => make.op("ands", make.differs(left), make.differs(right)),
  OR: (make, { left, right }) => make.op("orrs", make.differs(left), make.differs(right)),
};

/** The value and the count, if this is one of the forms that lower/shifts.ts gives TypeScript's `>>`. */
function signedShiftIn({ operator, left, right }: BinaryExpr, known: Known): [Expr, Expr] | undefined {
  const places = log2(numberIn(right));
  if (operator === "/" && places && left.kind === "binary" && left.operator === "&")
    return isConstant(left.right, -(2 ** places)) ? [left.left, constant(places)] : undefined;
  const [shift, sign] = left.kind === "binary" && left.operator === ">>" ? [left, right] : [right, left];
  if (operator !== "^" || shift.kind !== "binary" || shift.operator !== ">>") return undefined;
  const flipped = shift.left;
  if (flipped.kind !== "binary" || flipped.operator !== "^" || !within(rangeOf(sign, known), { min: -1, max: 0 }))
    return undefined;
  const value = alike(flipped.right, sign) ? flipped.left : alike(flipped.left, sign) ? flipped.right : undefined;
  return value && sign.key === `(-(${value.key}<0))` ? [value, shift.right] : undefined;
}
