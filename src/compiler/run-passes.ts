import type { Choices } from "./choices.ts";
import { ValueRanges } from "./facts/value-ranges.ts";
import { type Operation, totalSize } from "./ir/instruction.ts";
import { tidy } from "./ir/tidy.ts";
import type { Unit } from "./ir/unit.ts";
import type { Aids, Pass } from "./passes/pass.ts";

/** Passes by name, in the order in which they run. */
export type Passes = Readonly<Record<string, Pass>>;

/** Sees the program after each pass that changed it. */
export type Watcher = (pass: string, unit: Unit) => void;

const MOST_ROUNDS = 12;

/** Runs passes on one program, tidying after each. */
export class PassRunner implements Aids {
  readonly unit: Unit;
  readonly choices: Choices;
  readonly #watcher: Watcher | undefined;
  #ranges: ValueRanges | undefined;
  #areRangesFresh = false;
  #operations: readonly Operation[];

  constructor(unit: Unit, choices: Choices, watcher?: Watcher) {
    this.unit = unit;
    this.choices = choices;
    this.#watcher = watcher;
    this.#operations = unit.operations;
  }

  get ranges(): ValueRanges {
    this.#areRangesFresh ||= !this.#ranges;
    this.#ranges ??= new ValueRanges(this.unit);
    return this.#ranges;
  }

  /** The same runner for another program. */
  on(unit: Unit): PassRunner {
    return new PassRunner(unit, this.choices, this.#watcher);
  }

  /** Whether the program changed. */
  run(passes: Passes): boolean {
    return Object.entries(passes)
      .map(([name, pass]) => this.#apply(name, pass, false))
      .includes(true);
  }

  /** Goes round the passes until each has had a turn without a change. */
  settle(passes: Passes, keepRanges: readonly Pass[]): void {
    const list = Object.entries(passes);
    for (let turn = 0, idle = 0; idle < list.length && turn < MOST_ROUNDS * list.length; turn++) {
      const [name, pass] = list[turn % list.length] as [string, Pass];
      if (turn % list.length === 0 && !this.#areRangesFresh) this.#ranges = undefined;
      idle = this.#apply(name, pass, keepRanges.includes(pass)) ? 0 : idle + 1;
    }
    if (!this.#areRangesFresh) this.#ranges = undefined;
  }

  #apply(name: string, pass: Pass, keepsRanges: boolean): boolean {
    const { unit } = this;
    const before = this.#operations;
    unit.spend(before.length);
    pass(unit, this);
    // Operations are replaced, never changed, so the same objects mean the same program.
    const after = unit.operations;
    if (after.length === before.length && after.every((operation, index) => operation === before[index])) return false;
    tidy(unit);
    unit.spend(totalSize(after) / 4);
    this.#operations = unit.operations;
    this.#areRangesFresh = false;
    if (!keepsRanges) this.#ranges = undefined;
    this.#watcher?.(name, unit);
    return true;
  }
}
