/** What the source language changes in JavaScript: 16-bit numbers, fixed arrays, and the mistakes left undefined. */

export type MistakeKind = "index" | "division" | "shift" | "recursion" | "poke";

export class Mistake extends Error {
  constructor(
    readonly kind: MistakeKind,
    readonly line: number,
  ) {
    super(`${kind}, line ${line}`);
  }
}

/** The program went on for longer than any test means one to. */
export class Endless extends Error {}

export function int16(value: number): number {
  return (Math.trunc(value) << 16) >> 16;
}

const OPERATIONS: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
  "**": (left, right) => Number(BigInt.asIntN(16, BigInt(left) ** BigInt(right))),
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right) => (left & 0xffff) >>> right,
};

interface Cell {
  value: number;
}

type Callable = (...args: unknown[]) => unknown;

export class Machine {
  /** The line of the call that began last. */
  line = 0;
  #steps = 0;
  /** The functions being run, each known by where it stands in the source. */
  readonly #calls: number[] = [];

  constructor(
    readonly deepestRecursion: number,
    readonly mostSteps: number,
  ) {}

  wrap<T>(value: T): T | number {
    return typeof value === "number" ? int16(value) : value;
  }

  operate(operator: string, left: number, right: number, line: number): number {
    if ((operator === "/" || operator === "%") && right === 0) throw new Mistake("division", line);
    if (/^(<<|>>)/.test(operator) && (right < 0 || right > 15)) throw new Mistake("shift", line);
    return this.wrap(OPERATIONS[operator](left, right));
  }

  /** `array[index]` as something that can be read and assigned. */
  cell(array: number[], index: number, line: number): Cell {
    if (index < 0 || index >= array.length) throw new Mistake("index", line);
    return {
      get value() {
        return array[index];
      },
      set value(value) {
        array[index] = value;
      },
    };
  }

  update(operator: string, cell: Cell, operand: () => number, line: number): number {
    const result = this.operate(operator, cell.value, operand(), line);
    cell.value = result;
    return result;
  }

  apply(callee: Callable, args: unknown[], line: number): unknown {
    this.line = line;
    return this.wrap(callee(...args));
  }

  method(owner: Record<string, Callable>, name: string, args: unknown[], line: number): unknown {
    this.line = line;
    const result = owner[name](...args);
    if (name === "charCodeAt" && Number.isNaN(result)) throw new Mistake("index", line);
    return this.wrap(result);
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
