/** What the source language changes in JavaScript: whole numbers that wrap, and the mistakes left undefined. */

export type MistakeKind = "index" | "division" | "shift" | "recursion" | "poke";

export class Mistake extends Error {
  constructor(
    readonly kind: MistakeKind,
    readonly line: number,
    /** Where the source of an `a[i]` ends, if it is read and finds nothing. */
    readonly readEnd?: number,
  ) {
    super(`${kind}, line ${line}`);
  }
}

/** The program went on for longer than any test means one to. */
export class Endless extends Error {}

/** The width of numbers: 32 in a function tagged `@int32`. */
export type Bits = 16 | 32;

export function int16(value: number): number {
  return (value << 16) >> 16;
}

const OPERATIONS: Record<string, (left: number, right: number, bits: Bits) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": Math.imul,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
  "**": (left, right) => Number(BigInt.asIntN(32, BigInt(left) ** BigInt(right))),
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right, bits) => (bits === 16 ? left & 0xffff : left) >>> right,
};

export function isArithmetic(operator: string): boolean {
  return operator in OPERATIONS;
}

type Owner = Record<string | number, unknown>;

function checkIndex(owner: unknown, key: unknown, line: number, readEnd?: number): void {
  const isRow = typeof owner === "string" || Array.isArray(owner) || ArrayBuffer.isView(owner);
  if (isRow && typeof key === "number" && !(key >= 0 && key < (owner as string).length))
    throw new Mistake("index", line, readEnd);
}

export class Machine {
  /** The line of the call that began last. */
  line = 0;
  /** How many more stores just past the end may add an element to a plain array, as they do in JavaScript. */
  appends = 0;
  /** Whether a store's index is checked after its value is worked out, which is when JavaScript stores, and not before. */
  checksStoresLate = false;
  #steps = 0;
  #meansInfinity = false;
  /** The functions being run, each known by where it stands in the source. */
  readonly #calls: number[] = [];

  constructor(
    readonly deepestRecursion: number,
    readonly mostSteps: number,
    /** The board's `random`. */
    readonly random: (limit: number) => number,
  ) {}

  infinity(): number {
    this.#meansInfinity = true;
    return Infinity;
  }

  /** Unless the program names it, only a read past the end gives NaN or an infinity: `"".charCodeAt(0)`, `Math.max(...[])`. */
  wrap<T>(value: T, bits: Bits = 16): T | number {
    if (typeof value !== "number") return value;
    if (this.#meansInfinity && Math.abs(value) === Infinity) return value;
    if (!Number.isFinite(value)) throw new Mistake("index", this.line);
    return bits === 16 ? int16(value) : value | 0;
  }

  wrapElements<T>(value: T): T | unknown[] {
    return Array.isArray(value) ? value.map((element) => this.wrap(element)) : value;
  }

  /** What `!` promises. */
  present<T>(value: T, line: number): T {
    if (value === undefined || value === null) throw new Mistake("index", line);
    return value;
  }

  fraction(left: number, right: number, line: number): number {
    if (right === 0) throw new Mistake("division", line);
    return left / right;
  }

  operate(operator: string, left: number, right: number, bits: Bits, line: number): number {
    if ((operator === "/" || operator === "%") && right === 0) throw new Mistake("division", line);
    if (/^(<<|>>)/.test(operator) && (right < 0 || right >= bits)) throw new Mistake("shift", line);
    this.line = line;
    return this.wrap(OPERATIONS[operator](left, right, bits), bits);
  }

  /** `owner[key]` as something that can be read and assigned. The array may shrink in between. */
  cell(owner: Owner, key: string | number, line: number, readEnd?: number): { value: unknown } {
    const mayAppend = () => this.appends > 0 && Array.isArray(owner) && key === owner.length;
    if (readEnd || !this.checksStoresLate) checkIndex(owner, key, line, readEnd);
    const store = (value: unknown) => {
      if (mayAppend()) this.appends--;
      else checkIndex(owner, key, line);
      owner[key] = value;
    };
    return {
      get value() {
        checkIndex(owner, key, line, readEnd);
        return owner[key];
      },
      set value(value) {
        store(value);
      },
    };
  }

  /** Evaluates the owner of an updated place once. */
  using<T>(owner: T, update: (owner: T) => unknown): unknown {
    return update(owner);
  }

  /** Notes the line once a call's arguments are known. */
  passing(args: unknown[], line: number): unknown[] {
    this.line = line;
    return args;
  }

  call(body: () => unknown, position: number): unknown {
    this.step();
    const calls = this.#calls;
    calls.push(position);
    if (calls.length > this.deepestRecursion && new Set(calls).size < calls.length) {
      throw new Mistake("recursion", this.line);
    }
    const result = body();
    calls.pop();
    return result;
  }

  step(): void {
    if (++this.#steps > this.mostSteps) throw new Endless();
  }
}
