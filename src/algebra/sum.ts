import { toInt16 } from "../firmware/memory.ts";
import { binary, constant, type Expr, precedenceOf, unary } from "./expression.ts";
import { alike, conflict } from "./walk.ts";

export interface Term {
  readonly factor: number;
  readonly value: Expr;
}

/** `factor*value + ... + offset`. Sixteen-bit sums and products wrap, so they may be regrouped freely. */
export interface Sum {
  terms: Term[];
  offset: number;
}

export function toSum(expression: Expr): Sum {
  return gather({ terms: [], offset: 0 }, expression, 1);
}

/** `value*factor+offset` in its shortest form. */
export function linear(value: Expr, factor: number, offset: number): Expr {
  return fromSum(gather({ terms: [], offset: toInt16(offset) }, value, factor));
}

export function plus(left: Expr, right: Expr): Expr {
  return fromSum(gather(toSum(left), right, 1));
}

export function difference(left: Expr, right: Expr): Sum {
  return gather(toSum(left), right, -1);
}

function isNegation(value: Expr): value is Expr & { kind: "unary" } {
  return value.kind === "unary" && value.operator === "-";
}

function gather(sum: Sum, value: Expr, scale: number): Sum {
  const factor = toInt16(scale);
  if (value.kind === "constant") {
    sum.offset = toInt16(sum.offset + value.value * factor);
    return sum;
  }
  if (value.kind === "unary" && value.operator !== "!") {
    if (value.operator === "~") sum.offset = toInt16(sum.offset - factor);
    return gather(sum, value.operand, -factor);
  }
  if (value.kind === "binary") {
    const { operator, left, right } = value;
    if (operator === "+" || operator === "-")
      return gather(gather(sum, left, factor), right, operator === "+" ? factor : -factor);
    if (operator === "*" && right.kind === "constant") return gather(sum, left, factor * right.value);
    if (operator === "*" && left.kind === "constant") return gather(sum, right, factor * left.value);
    if (operator === "*" && isNegation(left)) return gather(sum, binary("*", left.operand, right), -factor);
    if (operator === "*" && isNegation(right)) return gather(sum, binary("*", left, right.operand), -factor);
    if (operator === "<<" && right.kind === "constant" && right.value >> 4 === 0)
      return gather(sum, left, factor << right.value);
  }
  // A later reading is another value once something in between has acted.
  const at = sum.terms.findIndex((term) => alike(term.value, value));
  const earlier =
    at >= 0 && !sum.terms.slice(at).some((term) => conflict(term.value, value)) ? sum.terms[at] : undefined;
  const merged = { factor: toInt16(factor + (earlier?.factor ?? 0)), value };
  const kept = merged.factor !== 0 || value.writes !== 0n ? [merged] : [];
  if (earlier) sum.terms.splice(at, 1, ...kept);
  else sum.terms.push(...kept);
  return sum;
}

export function smallest(first: Expr, ...others: (Expr | undefined)[]): Expr {
  let best = first;
  for (const other of others) {
    if (other && (other.size < best.size || (other.size === best.size && other.depth < best.depth))) best = other;
  }
  return best;
}

function scaled(value: Expr, factor: number): Expr {
  if (factor === 1) return value;
  const product = binary("*", value, constant(factor));
  if (factor === -1) return smallest(unary("-", value), product);
  const shift = Math.log2(factor & 0xffff);
  return Number.isInteger(shift) ? smallest(product, binary("<<", value, constant(shift))) : product;
}

/** Factors are taken out in every order, which takes exponential time. */
const MOST_FACTORS = 5;

/** The shortest expression that we can find for a sum. */
export function fromSum({ terms, offset }: Sum): Expr {
  const isOrdered = terms.some((term, index) =>
    terms.slice(index + 1).some((later) => conflict(term.value, later.value)),
  );
  if (isOrdered) return chain(terms, offset);
  const plain = smallest(reordered(terms, offset), withoutRemainder(terms, offset));
  const commons = [...new Set(terms.map(({ factor }) => Math.abs(factor)))];
  if (terms.length < 2 || commons.length > MOST_FACTORS) return plain;
  return smallest(plain, ...commons.map((common) => factored(terms, offset, common)));
}

/** `A/9*32+A%9` becomes `A/9*23+A`, since `A%9` is `A-A/9*9`. */
function withoutRemainder(terms: readonly Term[], offset: number): Expr | undefined {
  for (const term of terms) {
    const { value: remainder, factor } = term;
    if (remainder.kind !== "binary" || remainder.operator !== "%" || remainder.right.kind !== "constant") continue;
    const quotient = binary("/", remainder.left, remainder.right);
    if (!terms.some(({ value }) => alike(value, quotient))) continue;
    const sum = { terms: terms.filter((other) => other !== term), offset };
    return fromSum(gather(gather(sum, quotient, -factor * remainder.right.value), remainder.left, factor));
  }
  return undefined;
}

/** `A*20+B*20+C` becomes `(A+B)*20+C`. */
function factored(terms: readonly Term[], offset: number, common: number): Expr | undefined {
  const inside = terms.filter(({ factor }) => factor % common === 0);
  if (common < 2 || inside.length < 2) return undefined;
  const outside = terms.filter((term) => !inside.includes(term));
  const divided = inside.map(({ factor, value }) => ({ factor: factor / common, value }));
  const grouped = (inner: number): Expr =>
    fromSum({
      terms: [{ factor: common, value: fromSum({ terms: divided, offset: inner }) }, ...outside],
      offset: offset - inner * common,
    });
  return offset !== 0 && offset % common === 0 ? smallest(grouped(0), grouped(offset / common)) : grouped(0);
}

/** The first term needs no sign, and no brackets if it is an `|`. */
function reordered(terms: readonly Term[], offset: number): Expr {
  const isAdded = ({ factor }: Term): boolean => factor > 0;
  const lead = terms.find(({ factor, value }) => factor === 1 && precedenceOf(value) === 4) ?? terms.find(isAdded);
  if (lead) return chain([lead, ...terms.filter((term) => term !== lead)], offset);
  const [only] = terms;
  if (only?.factor === -1 && terms.length === 1 && offset === -1)
    return smallest(unary("~", only.value), chain(terms, offset));
  return offset === 0 ? chain(terms, 0) : chain([{ factor: 1, value: constant(offset) }, ...terms], 0);
}

function chain(terms: readonly Term[], offset: number): Expr {
  let total: Expr | undefined;
  for (const { factor, value } of terms) {
    total = total ? binary(factor < 0 ? "-" : "+", total, scaled(value, Math.abs(factor))) : scaled(value, factor);
  }
  if (!total) return constant(offset);
  return offset === 0 ? total : binary(offset < 0 ? "-" : "+", total, constant(Math.abs(offset)));
}
