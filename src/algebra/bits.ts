import { type BinaryExpr, binary, constant, type Expr } from "./expression.ts";
import { type Known, rangeOf, SHIFT_COUNTS, within } from "./range.ts";
import { fromSum, smallest, toSum } from "./sum.ts";
import { alike, mapChildren } from "./walk.ts";

export const ALL_BITS = 0xffff;

/** The bits up to the highest of these. Carries go upward, so they are all that a sum or a product needs. */
const upTo = (bits: number): number => 2 ** (32 - Math.clz32(bits)) - 1;

/** An expression that agrees in the wanted bits, without the work done for others: `(A&255)+256` gives `A` for a byte. */
export function keepBits(expression: Expr, wanted: number, known: Known): Expr {
  const narrowTo = (bits: number) => (child: Expr) => keepBits(child, bits, known);
  if (expression.kind === "unary" && expression.operator !== "!")
    return mapChildren(expression, narrowTo(upTo(wanted)));
  if (expression.kind !== "binary") return mapChildren(expression, narrowTo(ALL_BITS));
  const { operator, left, right } = expression;
  const value = right.kind === "constant" ? right.value : undefined;
  if (operator === "&" && value !== undefined) {
    const inner = keepBits(left, wanted & value, known);
    return (wanted & ~value) === 0 ? inner : inner === left ? expression : binary("&", inner, right);
  }
  const shifted = wanted === ALL_BITS ? undefined : withoutSign(expression, wanted, known);
  if (shifted) return shifted;
  if (operator === "&" || operator === "|" || operator === "^") return mapChildren(expression, narrowTo(wanted));
  const low = upTo(wanted);
  if (operator === "%" && value && value % (low + 1) === 0) return keepBits(left, wanted, known);
  if (operator !== "+" && operator !== "-" && operator !== "*") return mapChildren(expression, narrowTo(ALL_BITS));
  const narrowed = mapChildren(expression, narrowTo(low));
  if (low === ALL_BITS || narrowed.writes !== 0n) return narrowed;
  const { terms, offset } = toSum(narrowed);
  const kept = terms.filter(({ factor }) => factor & low);
  return smallest(narrowed, ...[offset & low, offset | ~low].map((each) => fromSum({ terms: kept, offset: each })));
}

/** A shift that keeps the sign is a plain one, if none of the bits that come in is wanted. */
function withoutSign({ operator, left, right }: BinaryExpr, wanted: number, known: Known): Expr | undefined {
  if (!known.shiftsZerosIn) return undefined;
  const plain = (value: Expr, count: Expr): Expr | undefined =>
    wanted * 2 ** Math.min(SHIFT_COUNTS.max, rangeOf(count, known).max) <= ALL_BITS
      ? binary(">>", keepBits(value, ALL_BITS, known), count)
      : undefined;
  // `(A&-8)/8`
  if (operator === "/" && right.kind === "constant" && left.kind === "binary" && left.operator === "&") {
    const count = Math.log2(right.value);
    const isShift = Number.isInteger(count) && alike(left.right, constant(-right.value));
    return isShift ? plain(left.left, constant(count)) : undefined;
  }
  // `(A^S)>>N^S`, where S is 0 or -1.
  const [shift, sign] = left.kind === "binary" && left.operator === ">>" ? [left, right] : [right, left];
  if (operator !== "^" || shift.kind !== "binary" || shift.operator !== ">>") return undefined;
  const flipped = shift.left;
  if (flipped.kind !== "binary" || flipped.operator !== "^" || !within(rangeOf(sign, known), { min: -1, max: 0 }))
    return undefined;
  const value = alike(flipped.right, sign) ? flipped.left : alike(flipped.left, sign) ? flipped.right : undefined;
  return value && plain(value, shift.right);
}
