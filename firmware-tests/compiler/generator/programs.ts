/** The fast-check arbitrary of whole programs. */
import fc from "fast-check";
import { Endless } from "../reference/machine.ts";
import { ENTRY, type Expected, reference } from "../reference/run.ts";
import { Unreadable } from "../reference/transpile.ts";
import type { World } from "../world.ts";
import { Dice } from "./dice.ts";
import { EDGES } from "./expressions.ts";
import type { Mix } from "./features.ts";
import { markNative } from "./native.ts";
import { reductions } from "./reductions.ts";
import { drawSource } from "./source.ts";

export interface Specimen {
  readonly source: string;
  /** Each world with what the program does in it. */
  readonly runs: readonly { readonly world: World; readonly expected: Expected }[];
}

/** A run costs far less than a build, and each takes other branches. */
const WORLDS = 3;
const MOST_STEPS = 200;
const LINES = ["", "a", "ab", "12", "Hi there", "B+", 'a"b'];

/** `??`, `?.`, a comparison with nothing, or a default in a pattern. */
const TEST_OF_ABSENCE = /\?[?.]|undefined|null|[{[,] ?\w+(: \w+)? = /;

function drawWorld(dice: Dice): World {
  const edges = dice.pick([0, 20, 60]);
  const answer = () => {
    if (dice.chance(edges)) return dice.pick(dice.chance(50) ? EDGES : [32767, -32768]);
    return dice.chance(85) ? dice.between(-2, 6) : dice.between(-32768, 32767);
  };
  const bytes = () => dice.several(3, 3, () => dice.between(0, 255));
  return {
    seed: dice.between(1, 32767),
    inputs: dice.several(7, 7, answer),
    lines: dice.several(3, 3, () => dice.pick(LINES)),
    levels: dice.several(4, 4, () => dice.pick([0, 1023, dice.between(0, 1023)])),
    devices: { 80: { 0: bytes(), 1: bytes() } },
  };
}

/** Programs that end. Only careless ones index out of range, divide by zero or shift too far. */
export class Programs extends fc.Arbitrary<Specimen> {
  constructor(
    readonly mix: Mix,
    readonly careless = false,
  ) {
    super();
  }

  generate(random: fc.Random): fc.Value<Specimen> {
    for (;;) {
      const dice = new Dice(random);
      const worlds = dice.several(WORLDS, WORLDS, () => drawWorld(dice));
      try {
        const source = drawSource(dice, this.mix, this.careless);
        const specimen = this.#specimen(this.mix.isNative ? markNative(source, dice) : source, worlds);
        if (specimen) return new fc.Value(specimen, 0);
      } catch (thrown) {
        // TypeScript takes `a < (b > (c) ? d : e)` for a call with a type argument.
        if (!(thrown instanceof Unreadable)) throw thrown;
      }
    }
  }

  canShrinkWithoutContext(_value: unknown): _value is Specimen {
    return false;
  }

  /** The context is how far the last round got: the cuts before that failed then, so they are tried last. */
  shrink(specimen: Specimen, context: unknown): fc.Stream<fc.Value<Specimen>> {
    return fc.stream(this.#smaller(specimen, Number(context)));
  }

  *#smaller({ source, runs }: Specimen, start: number): IterableIterator<fc.Value<Specimen>> {
    if (runs.length > 1) yield* runs.map((run) => new fc.Value({ source, runs: [run] }, start));
    const worlds = runs.map(({ world }) => world);
    const cuts = [...reductions(source).entries()];
    for (const [index, cut] of [...cuts.slice(start), ...cuts.slice(0, start)]) {
      let smaller: Specimen | undefined;
      try {
        smaller = this.#specimen(cut, worlds);
      } catch {
        // The cut removed a declaration, or broke the syntax.
      }
      if (smaller) yield new fc.Value(smaller, index);
    }
  }

  /** Keeps the worlds in which the program ends soon and, unless it may be careless, makes no mistake. */
  #specimen(source: string, worlds: readonly World[]): Specimen | undefined {
    const run = reference({ [ENTRY]: source });
    const runs = worlds.flatMap((world) => {
      try {
        const expected = run(world, { steps: MOST_STEPS * (this.mix.isNative ? 2 : 1) });
        return expected.mistake && !this.careless ? [] : [{ world, expected }];
      } catch (thrown) {
        if (thrown instanceof Endless) return [];
        throw thrown;
      }
    });
    // A lookup that finds nothing is no mistake if its result can reach a test, however far off. With `!` it always is.
    const end = runs.map(({ expected }) => expected.mistake?.readEnd).find((at) => at && source[at] !== "!");
    if (end && TEST_OF_ABSENCE.test(source))
      return this.#specimen(`${source.slice(0, end)}!${source.slice(end)}`, worlds);
    return runs.length > 0 ? { source, runs } : undefined;
  }
}
