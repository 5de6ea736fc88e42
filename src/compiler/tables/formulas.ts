import { binary, constant, type Expr } from "../../algebra/expression.ts";
import { spanOf } from "../../algebra/range.ts";
import { linear, plus } from "../../algebra/sum.ts";
import { toInt16 } from "../../firmware/memory.ts";

/** Gives a table's value from an index that counts from 0. */
export type Reader = (index: Expr) => Expr;

const MOST_EXCEPTIONS = 2;
const LONGEST_PERIOD = 16;
const MOST_REMAINDERS = 6;
const LARGEST_MODULUS = 20;

/** `values[i]` is `digits[i]*scale+least`, with the digits as small as can be. */
export function toDigits(values: readonly number[]): { digits: number[]; scale: number; least: number; base: number } {
  const { min, max } = spanOf(values);
  const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
  const scale = values.reduce((common, value) => gcd(common, value - min), 0) || 1;
  return { digits: values.map((value) => (value - min) / scale), scale, least: min, base: (max - min) / scale + 1 };
}

/** The ways to work the values out with no table at all. */
export function formulasFor(values: readonly number[]): Reader[] {
  const { digits, scale, least, base } = toDigits(values);
  const scaled = (reader: Reader | undefined): Reader | undefined =>
    reader && ((index) => linear(reader(index), scale, least));
  return [...lines(values), ...steps(values), scaled(bits(digits, base)), scaled(remainders(digits))].flatMap(
    (reader) => reader ?? [],
  );
}

/** `[1, 2, 9, 4]` is `I+1+(I=2)*6`. */
function lines(values: readonly number[]): (Reader | undefined)[] {
  const slopes = new Set([
    0,
    ...values.slice(1, MOST_EXCEPTIONS + 2).map((value, at) => value - (values[at] as number)),
  ]);
  return [...slopes].flatMap((slope) => {
    const rests = values.map((value, at) => toInt16(value - slope * at));
    return [...new Set(rests.slice(0, MOST_EXCEPTIONS + 1))].map((offset) => {
      const exceptions = [...rests.entries()].filter(([, rest]) => rest !== offset);
      if (exceptions.length > MOST_EXCEPTIONS) return undefined;
      return (index: Expr) =>
        exceptions.reduce(
          (sum, [at, rest]) => plus(sum, linear(binary("=", index, constant(at)), rest - offset, 0)),
          linear(index, slope, offset),
        );
    });
  });
}

/** `[0, 1, 2, 32, 33, 34]` is `I/3*32+I%3`, and `[5, 5, 5, 7]` is `(I>2)*2+5`. */
function steps(values: readonly number[]): Reader[] {
  const [first = 0, second = 0] = values;
  const small = second - first;
  const period = values.findIndex((value, at) => value !== toInt16(first + small * at));
  if (period < 0 || period > LONGEST_PERIOD) return [];
  const large = (values[period] as number) - first;
  const fits = (expected: (at: number) => number): boolean =>
    values.every((value, at) => value === toInt16(expected(at)));
  const part = (operator: "/" | "%" | ">", index: Expr, by: number): Expr => binary(operator, index, constant(by));
  if (fits((at) => first + (at % period) * small + Math.trunc(at / period) * large))
    return [
      (index) => plus(linear(part("/", index, period), large, first), linear(part("%", index, period), small, 0)),
    ];
  const rise = large - small * period;
  if (!fits((at) => first + at * small + Number(at >= period) * rise)) return [];
  return [(index) => plus(linear(part(">", index, period - 1), rise, first), linear(index, small, 0))];
}

/** `[1, 0, 1, 1]` is `13>>I&1`. The top bit stays clear, since 1.0 shifts it differently. */
function bits(digits: readonly number[], base: number): Reader | undefined {
  const width = Math.ceil(Math.log2(base));
  if (width * digits.length > 16) return undefined;
  const word = digits.reduce((sum, digit, at) => sum + digit * 2 ** (at * width), 0);
  if (word > 0x7fff) return undefined;
  return (index) => binary("&", binary(">>", constant(word), linear(index, width, 0)), constant(2 ** width - 1));
}

/** `[0, 2, 1, 1]` is `N%(I+M)`, for the least N and M that happen to do. */
function remainders(digits: readonly number[]): Reader | undefined {
  if (digits.length > MOST_REMAINDERS) return undefined;
  let best: { word: number; modulus: number } | undefined;
  for (let modulus = 1; modulus <= LARGEST_MODULUS; modulus++) {
    // Each entry is met by steps that keep those before it, as in the Chinese remainder theorem.
    let [word, step] = [0, 1];
    const isMet = digits.every((digit, at) => {
      const by = modulus + at;
      for (let tries = 0; tries < by && word % by !== digit; tries++) word += step;
      for (const unit = step; step % by !== 0; ) step += unit;
      return word % by === digit && word <= 0x7fff;
    });
    if (isMet && (!best || `${word}${modulus}`.length < `${best.word}${best.modulus}`.length)) best = { word, modulus };
  }
  return best && ((index) => binary("%", constant(best.word), linear(index, 1, best.modulus)));
}
