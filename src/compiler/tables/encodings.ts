import { binary, board, boardFunction, constant, data, read, ZERO } from "../../algebra/expression.ts";
import { spanOf } from "../../algebra/range.ts";
import { linear, plus } from "../../algebra/sum.ts";
import { visit } from "../../algebra/walk.ts";
import { fromBytes } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { gapAfterData, longestData } from "../ir/limits.ts";
import { formulasFor, type Reader, toDigits } from "./formulas.ts";

/** One way to hold a table in the program's text. */
export interface Encoding {
  readonly read: Reader;
  /** Estimated bytes, for the data and for every use. */
  readonly cost: number;
}

/** Two quotes, or a share of a line. */
const DATA_OVERHEAD = 2;
/** So many neighbouring bytes are all safe. */
const SAFE_RUN = 95;
const SHORTEST_PACKED = 12;
const MOST_SYMBOLS = 90;
/** Stands for any index while costs are compared. */
export const SOME_INDEX = read({ kind: "variable", id: -1, bit: 0n, name: "" });

/** Visible, not a quote, and not the yen sign, which a text file cannot tell from a backslash. */
export function isSafeByte(byte: number): boolean {
  return byte >= 0x20 && byte <= 0xff && byte !== 0x22 && byte !== 0x7f && byte !== 0xa0;
}

/** Finds the ways to hold tables of any 16-bit values, each of which is read in `uses` places. */
export class Encoder {
  readonly #target: Firmware;
  readonly #uses: number;

  constructor(target: Firmware, uses: number) {
    this.#target = target;
    this.#uses = uses;
  }

  /** Cheapest first. There is always one. */
  all(values: readonly number[]): Encoding[] {
    if (values.length === 0) return this.all([0]);
    return cheapestFirst([...this.#unpacked(values), this.#sloped(values), ...this.#packed(values)]);
  }

  #unpacked(values: readonly number[]): (Encoding | undefined)[] {
    const formulas = formulasFor(values).map((reader) => this.#encoding(reader));
    const bytes = this.#bytes(values);
    return [...formulas, bytes ?? this.#planes(values), this.#scaled(values), this.#remainders(values)];
  }

  #best(values: readonly number[]): Encoding {
    return cheapestFirst(this.#unpacked(values))[0] as Encoding;
  }

  #encoding(reader: Reader, bytes = 0): Encoding {
    return { read: reader, cost: bytes + this.#uses * reader(SOME_INDEX).size };
  }

  /** A reader made of others, which brings their data along. */
  #combine(reader: Reader, ...parts: Encoding[]): Encoding {
    const bytes = parts.reduce((sum, { cost, read }) => sum + cost - this.#encoding(read).cost, 0);
    return this.#encoding(reader, bytes);
  }

  /** `ASC("1415"+I)-48`. Digits and then ASCII are tried first, as they read best. */
  #bytes(values: readonly number[]): Encoding | undefined {
    const { min, max } = spanOf(values);
    const distinct = [...new Set(values)];
    const offsets = [0, 48, ...Array.from({ length: Math.max(0, 0xe0 - (max - min)) }, (_, step) => 0x20 + step - min)];
    const longest = longestData(this.#target);
    // A full line must not end in a blank, which an editor would strip.
    const fits = (offset: number): boolean =>
      distinct.every((value) => isSafeByte(value + offset)) &&
      values.every((value, at) => (at + 1) % longest !== 0 || ![0x20, 0x80].includes(value + offset));
    const offset = offsets.find(fits);
    if (offset === undefined) return undefined;
    const rows = Array.from({ length: Math.ceil(values.length / longest) }, (_, row) =>
      fromBytes(values.slice(row * longest, (row + 1) * longest).map((value) => value + offset)),
    );
    const word = this.#target.has("stringValues") ? "ASC(" : "PEEK(";
    const callee = { word, reads: 0n, writes: 0n, range: { min: min + offset, max: max + offset } };
    const gap = rows.length > 1 ? gapAfterData(longest) : 0;
    const reader: Reader = (index) => {
      const skipped = gap > 0 ? linear(binary("/", index, constant(longest)), gap, 0) : ZERO;
      return linear(board(callee, [plus(plus(data(rows.join("\n")), index), skipped)]), 1, -offset);
    };
    return this.#encoding(reader, values.length + DATA_OVERHEAD + gap * rows.length);
  }

  /** `ASC("1415"+I)%6` is shorter than taking 48 away, and needs no brackets as a factor. */
  #remainders(values: readonly number[]): Encoding | undefined {
    const { min, max } = spanOf(values);
    const modulus = max + 1;
    if (min < 0 || modulus > MOST_SYMBOLS) return undefined;
    const raise = (byte: number): number => (byte >= 0x30 && isSafeByte(byte) ? byte : raise(byte + modulus));
    const inner = this.#bytes(values.map(raise));
    return inner && this.#combine((index) => binary("%", inner.read(index), constant(modulus)), inner);
  }

  /** `[100, 500, 300]` is 200 times `[0, 2, 1]`, and 100. */
  #scaled(values: readonly number[]): Encoding | undefined {
    const { digits, scale, least } = toDigits(values);
    const inner = scale > 1 ? this.#bytes(digits) : undefined;
    return inner && this.#combine((index) => linear(inner.read(index), scale, least), inner);
  }

  /** Values that rise about evenly, as the starts of rows do, keep only their distance from a line. */
  #sloped(values: readonly number[]): Encoding | undefined {
    const slope = Math.round(((values.at(-1) as number) - (values[0] as number)) / Math.max(1, values.length - 1));
    const inner = this.#bytes(values.map((value, at) => value - slope * at));
    return inner && this.#combine((index) => plus(inner.read(index), linear(index, slope, 0)), inner);
  }

  /** Values too far apart for a byte are quotients in one table and remainders in another. */
  #planes(values: readonly number[]): Encoding {
    const { min } = spanOf(values);
    const base = SAFE_RUN - 1;
    const high = this.#best(values.map((value) => Math.floor((value - min) / base)));
    const low = this.#best(values.map((value) => (value - min) % base));
    return this.#combine((index) => plus(linear(high.read(index), base, min), low.read(index)), high, low);
  }

  /** Few distinct values go several to a byte, as they are or as numbers in a table of symbols. */
  #packed(values: readonly number[]): (Encoding | undefined)[] {
    const symbols = [...new Set(values)].sort((a, b) => a - b);
    if (values.length < SHORTEST_PACKED || symbols.length > MOST_SYMBOLS) return [];
    const meaning = this.#best(symbols);
    const numbers = values.map((value) => symbols.indexOf(value));
    const { digits, scale, least, base } = toDigits(values);
    const bases = (needed: number): number[] => [...new Set([needed, 2 ** Math.ceil(Math.log2(needed))])];
    return [
      ...bases(base).map((each) => {
        const inner = this.#digits(digits, each);
        return inner && this.#combine((index) => linear(inner.read(index), scale, least), inner);
      }),
      ...bases(symbols.length).map((each) => {
        const inner = this.#digits(numbers, each) ?? this.#bytes(numbers);
        return inner && this.#combine((index) => meaning.read(inner.read(index)), inner, meaning);
      }),
    ];
  }

  /** Entry I is digit I%K of byte I/K. Digits above those are free, and make the byte a safe one. */
  #digits(digits: readonly number[], base: number): Encoding | undefined {
    for (let count = Math.floor(8 / Math.log2(Math.max(2, base))); count > 1; count--) {
      const powers = Array.from({ length: count }, (_, place) => base ** place);
      const codes = Array.from({ length: Math.ceil(digits.length / count) }, (_, at) =>
        powers.reduce((code, power, place) => code + power * (digits[at * count + place] ?? 0), 0),
      );
      const modulus = base ** count;
      const raised = codes.map((code) => code + modulus * Math.max(0, Math.ceil((0x23 - code) / modulus)));
      const bytes = cheapestFirst([raised, codes].map((each) => this.#bytes(each)))[0] ?? this.#turned(codes, modulus);
      if (!bytes) continue;
      const width = Math.log2(base);
      const power = Number.isInteger(width) ? undefined : this.#best(powers);
      const reader: Reader = (index) => {
        const byte = bytes.read(binary("/", index, constant(count)));
        const place = binary("%", index, constant(count));
        return power
          ? binary("%", binary("/", byte, power.read(place)), constant(base))
          : binary("&", binary(">>", byte, linear(place, width, 0)), constant(base - 1));
      };
      return this.#combine(reader, bytes, ...(power ? [power] : []));
    }
    return undefined;
  }

  /** Adds the modulus to the codes below some point, which moves the gaps between them over the unsafe bytes. */
  #turned(codes: readonly number[], modulus: number): Encoding | undefined {
    for (const point of [...new Set(codes)].sort((a, b) => a - b)) {
      const bytes = this.#bytes(codes.map((code) => (code < point ? code + modulus : code)));
      if (bytes) return bytes;
    }
    return undefined;
  }
}

export function costOfTable(values: readonly number[], uses: number, target: Firmware): number {
  return (new Encoder(target, uses).all(values)[0] as Encoding).cost;
}

/** How often it evaluates an index that acts, which stays even where it is multiplied by 0. */
export function timesRead({ read }: Encoding): number {
  let count = 0;
  const index = board(boardFunction("INKEY("), []);
  visit(read(index), (part) => {
    if (part === index) count++;
  });
  return count;
}

function cheapestFirst(encodings: readonly (Encoding | undefined)[]): Encoding[] {
  return encodings.filter((encoding) => encoding !== undefined).sort((a, b) => a.cost - b.cost);
}
