import type { Random } from "fast-check";

/** A weight, and how to make the thing. Undefined means that it cannot be made here. */
export type Choice<T> = readonly [weight: number, make: () => T | undefined];

const BIASES = [0, 0, 1, 1, 1, 4];

/**
 * The random choices of one program. Each program drops some constructs and favours others ("swarm testing"), since
 * a pass often needs several of a kind and nothing else in its way.
 */
export class Dice {
  readonly #random: Random;
  readonly #biases = new Map<string, number>();

  constructor(random: Random) {
    this.#random = random;
  }

  between(least: number, most: number): number {
    return this.#random.nextInt(least, most);
  }

  chance(percent: number): boolean {
    return this.between(0, 99) < percent;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }

  /** Undefined when there are none. The later an item, the likelier. */
  recent<T>(items: readonly T[]): T | undefined {
    const last = items.length - 1;
    return last < 0 ? undefined : items[Math.max(this.between(0, last), this.between(0, last))];
  }

  several<T>(least: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  /** One of the choices by weight. The first is never dropped, and must always be possible. */
  choose<T>(choices: Readonly<Record<string, Choice<T>>>): T {
    const weighted = Object.entries(choices).map(([name, [weight, make]], index) => ({
      weight: index === 0 ? weight : weight * this.#bias(name),
      make,
    }));
    const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
    for (;;) {
      let roll = this.between(0, total - 1);
      let index = 0;
      while (roll >= weighted[index].weight) roll -= weighted[index++].weight;
      const made = weighted[index].make();
      if (made !== undefined) return made;
    }
  }

  #bias(name: string): number {
    const bias = this.#biases.get(name) ?? this.pick(BIASES);
    this.#biases.set(name, bias);
    return bias;
  }
}
