/** The program's variables and calls, as its probes have told them. Nothing here depends on where the build keeps them. */
import type { Place } from "../diagnostics/diagnostic.ts";
import type { Cells, DebugBuild, Probe } from "./debug-build.ts";

/** One object's stay in its place. Once another takes the place, a copy is kept for the variables that still name it. */
export interface Life {
  remains?: Held;
}

export interface Cell {
  readonly value: number;
  readonly life?: Life;
}

export type Held = Map<number, Cell[]>;

/** One call of a function. */
export interface Call {
  readonly routine: number;
  readonly held: Held;
  /** The call of the same function that it hides. */
  outer?: Call;
  /** The statement that it has reached. */
  at?: Place;
  scope?: number;
  leavesWithCallee?: boolean;
}

/** A function that calls itself as its last act may do so for ever. */
const DEEPEST = 200;

export class Mirror {
  /** Outermost first. */
  calls: Call[] = [];
  /** By routine. A call that has ended stays, since a function made in it may still use its variables. */
  #latest: Call[] = [];
  #lives: Life[][] = [];
  readonly #cells: readonly Cells[];

  constructor({ cells }: DebugBuild) {
    this.#cells = cells;
  }

  /** As the innermost call, or the one at `depth`, sees it. */
  heldBy(cell: number, depth?: number): Held | undefined {
    const { routine = 0 } = this.#cells[cell] as Cells;
    const own =
      depth === undefined ? undefined : this.calls.findLast((it, at) => at <= depth && it.routine === routine);
    return (own ?? this.#latest[routine])?.held;
  }

  hear(probe: Probe, [value = 0, start = 0, count = 1]: readonly number[]): void {
    const call = this.calls.at(-1);
    if (probe.kind === "enter") this.#enter(probe.routine);
    else if (probe.kind === "leave") this.#leave();
    else if (probe.kind === "tail" && call) call.leavesWithCallee = true;
    else if (probe.kind === "set") this.#set(probe.cell, value, start, count);
    else if (probe.kind === "allocate") this.#allocate(probe.pool, value, probe.inherits);
    else if (probe.kind === "forget") for (const cell of probe.cells) this.heldBy(cell)?.delete(cell);
  }

  #enter(routine: number): void {
    if (routine === 0) [this.calls, this.#latest, this.#lives] = [[], [], []];
    const { calls } = this;
    const spent = calls.length > DEEPEST ? calls.findIndex((it) => it.leavesWithCallee) : -1;
    const [dropped] = spent < 0 ? [] : calls.splice(spent, 1);
    for (const call of dropped ? calls : []) if (call.outer === dropped) call.outer = dropped?.outer;
    const call: Call = { routine, held: new Map(), outer: calls.findLast((it) => it.routine === routine) };
    this.#latest[routine] = call;
    calls.push(call);
  }

  #leave(): void {
    do {
      const outer = this.calls.pop()?.outer;
      if (outer) this.#latest[outer.routine] = outer;
    } while (this.calls.at(-1)?.leavesWithCallee);
  }

  #set(cell: number, value: number, start: number, count: number): void {
    const { pointsTo } = this.#cells[cell] as Cells;
    const held = this.heldBy(cell);
    const cells = held?.get(cell) ?? [];
    const life = pointsTo && this.#lives[pointsTo.pool]?.[Math.floor(value / pointsTo.each)];
    for (let index = start; index < start + count; index++) cells[index] = { value, life };
    held?.set(cell, cells);
  }

  #allocate(pool: number, number: number, inherits: boolean): void {
    const lives = this.#lives[pool] ?? [];
    const remains: Held = new Map();
    for (const [cell, { keptBy }] of this.#cells.entries()) {
      const cells = keptBy?.pool === pool ? (this.heldBy(cell)?.get(cell) ?? []) : undefined;
      if (cells) remains.set(cell, cells.slice());
      const each = inherits ? 0 : (keptBy?.each ?? 0);
      cells?.fill(undefined as never, number * each, (number + 1) * each);
    }
    if (lives[number]) lives[number].remains = remains;
    lives[number] = {};
    this.#lives[pool] = lives;
  }
}
