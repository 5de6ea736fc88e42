/** Shares out items among bins of limited size, so that few ties between them are cut. It knows nothing of BASIC. */

export interface Item {
  readonly bytes: number;
  /** Indexes of what a bin must hold, once, if it holds this item. */
  readonly needs: readonly number[];
  readonly isInFirst: boolean;
}

/** It is cut unless all its items share a bin. */
export interface Tie {
  readonly items: readonly number[];
  /** What a cut adds to the bin of the first item. */
  readonly bytes: number;
  /** What else a cut costs, counted as bytes. */
  readonly stake: number;
}

export interface Problem {
  /** In an order in which neighbours belong together. */
  readonly items: readonly Item[];
  readonly needBytes: readonly number[];
  readonly ties: readonly Tie[];
  readonly capacities: readonly number[];
}

export interface Solution {
  /** For each item. */
  readonly bins: readonly number[];
  readonly loads: readonly number[];
  /** All the bytes and stakes, with a heavy charge for each byte too many. */
  readonly cost: number;
  readonly fits: boolean;
}

/** The charge for a byte too many starts low, so that two runs of items can change places in two moves. */
const OVERFLOW_CHARGES = [0.5, 3, 1000];

/** Starts from equal runs of items, turned round by each of `turns` (0 to 1), and keeps the best result. */
export function partition(problem: Problem, turns: readonly number[]): Solution {
  const solutions = turns.map((turn) => {
    const bins = new Bins(problem);
    bins.deal(turn);
    for (const charge of OVERFLOW_CHARGES) while (bins.improve(charge));
    return bins.solution();
  });
  return solutions.reduce((best, each) => (each.cost < best.cost ? each : best));
}

class Bins {
  readonly #problem: Problem;
  readonly #count: number;
  readonly #binOf: number[];
  readonly #loads: number[];
  readonly #tiesOf: number[][];
  /** For each need or tie, and each bin: how many of its items are there. */
  readonly #users: Int32Array;
  readonly #members: Int32Array;
  #stakes = 0;

  constructor(problem: Problem) {
    const { items, ties, needBytes, capacities } = problem;
    this.#problem = problem;
    this.#count = capacities.length;
    this.#binOf = items.map(() => 0);
    this.#loads = capacities.map(() => 0);
    this.#tiesOf = items.map(() => []);
    this.#users = new Int32Array(needBytes.length * this.#count);
    this.#members = new Int32Array(ties.length * this.#count);
    for (const [tie, { items: tied }] of ties.entries()) for (const item of tied) this.#tiesOf[item]?.push(tie);
    for (const item of items.keys()) this.#tally(item, 1);
  }

  deal(turn: number): void {
    const { items } = this.#problem;
    const total = items.reduce((sum, { bytes }) => sum + bytes, 0);
    let before = 0;
    for (const [item, { bytes, isInFirst }] of items.entries()) {
      if (!isInFirst) this.#move(item, Math.floor(this.#count * (before / total) + turn) % this.#count);
      before += bytes;
    }
  }

  /** From each item in turn, moves the run of items that gains most. Gives whether any did. */
  improve(charge: number): boolean {
    const { items, capacities } = this.#problem;
    const before = this.#cost(charge);
    let least = before;
    for (const first of items.keys()) {
      for (const [bin, capacity] of capacities.entries()) {
        if (this.#binOf[first] === bin) continue;
        const left: number[] = [];
        let kept = 0;
        for (let item = first; item < items.length && (this.#loads[bin] as number) < 1.5 * capacity; item++) {
          left.push(this.#binOf[item] as number);
          if (!items[item]?.isInFirst) this.#move(item, bin);
          const cost = this.#cost(charge);
          if (cost < least - 0.01) [least, kept] = [cost, left.length];
        }
        while (left.length > kept) this.#move(first + left.length - 1, left.pop() as number);
      }
    }
    return least < before;
  }

  solution(): Solution {
    const cost = this.#cost(OVERFLOW_CHARGES.at(-1) as number);
    return { bins: this.#binOf, loads: this.#loads, cost, fits: cost === this.#cost(0) };
  }

  #cost(charge: number): number {
    let cost = this.#stakes;
    for (let bin = 0; bin < this.#count; bin++) {
      const load = this.#loads[bin] as number;
      cost += load + charge * Math.max(0, load - (this.#problem.capacities[bin] as number));
    }
    return cost;
  }

  #move(item: number, bin: number): void {
    if (this.#binOf[item] === bin) return;
    this.#chargeCuts(item, -1);
    this.#tally(item, -1);
    this.#binOf[item] = bin;
    this.#tally(item, 1);
    this.#chargeCuts(item, 1);
  }

  /** Counts an item into its bin, or out of it. */
  #tally(item: number, sign: 1 | -1): void {
    const { bytes, needs } = this.#problem.items[item] as Item;
    const bin = this.#binOf[item] as number;
    let added = bytes;
    for (const need of needs) {
      const users = this.#users[need * this.#count + bin] as number;
      this.#users[need * this.#count + bin] = users + sign;
      if (users === 0 || users + sign === 0) added += this.#problem.needBytes[need] as number;
    }
    (this.#loads[bin] as number) += sign * added;
    for (const tie of this.#tiesOf[item] as number[]) (this.#members[tie * this.#count + bin] as number) += sign;
  }

  #chargeCuts(item: number, sign: 1 | -1): void {
    for (const tie of this.#tiesOf[item] as number[]) {
      const { items, bytes, stake } = this.#problem.ties[tie] as Tie;
      const bin = this.#binOf[items[0] as number] as number;
      if (this.#members[tie * this.#count + bin] === items.length) continue;
      (this.#loads[bin] as number) += sign * bytes;
      this.#stakes += sign * stake;
    }
  }
}
