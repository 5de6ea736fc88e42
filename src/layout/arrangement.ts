import { lineCost } from "../basic/program.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type Draft, type Drafts, orderLines } from "./line-order.ts";
import { type Below, LineWriter } from "./line-writer.ts";
import type { Pieces, Vertex } from "./pieces.ts";

export interface Arranged {
  readonly lines: readonly Draft[];
  /** Bytes, with fractions to break ties, and a large charge for each line that cannot be. */
  readonly score: number;
}

/** Between layouts of one size, the one with fewer jumps inside loops runs faster. */
const JUMP_IN_LOOP = 1 / 32;

export const IMPOSSIBLE_LINE = 1_000_000;

interface Drafted extends Drafts {
  /** The vertices whose being a head or not shapes this line. */
  readonly touches: ReadonlySet<Vertex>;
}

const digitsOf = (number: number): number => (number < 10 ? 1 : number < 100 ? 2 : String(number).length);

/** A choice of the vertices that start lines. The lines' text, order and size all follow from it. */
export class Arrangement {
  readonly #isHead: Uint8Array;
  readonly #vertices: readonly Vertex[];
  readonly #writer: LineWriter;
  readonly #limit: number;
  readonly #firstNumber: number;
  readonly #numbers: Uint16Array;
  #drafted = new Map<Vertex, Drafted>();
  #draftedBefore = this.#drafted;

  constructor(pieces: Pieces, heads: Iterable<Vertex>, target: Firmware, limit: number, firstNumber: number) {
    this.#vertices = pieces.vertices;
    this.#isHead = new Uint8Array(pieces.vertices.length);
    this.#numbers = new Uint16Array(pieces.vertices.length);
    this.#writer = new LineWriter(pieces, this.#isHead, limit, target.has("secondIfDropsLine"));
    this.#limit = limit;
    this.#firstNumber = firstNumber;
    for (const head of heads) this.#isHead[head.index] = 1;
  }

  isHead(vertex: Vertex): boolean {
    return this.#isHead[vertex.index] === 1;
  }

  toggle(vertices: readonly Vertex[]): void {
    this.#flip(vertices);
    this.#draftedBefore = this.#drafted;
    this.#drafted = new Map();
    for (const [head, drafted] of this.#draftedBefore) {
      if (!vertices.some((vertex) => drafted.touches.has(vertex))) this.#drafted.set(head, drafted);
    }
  }

  /** Takes back the last `toggle`. */
  undo(vertices: readonly Vertex[]): void {
    this.#flip(vertices);
    this.#drafted = this.#draftedBefore;
  }

  measure(): Arranged {
    const drafts: Drafts[] = [];
    for (const vertex of this.#vertices) if (this.#isHead[vertex.index]) drafts.push(this.#draftsOf(vertex));
    const lines = orderLines(drafts, this.#vertices.length);
    const numbers = this.#numbers;
    let number = this.#firstNumber;
    for (const { head } of lines) numbers[head.index] = number++;
    let score = 0;
    for (const line of lines) {
      let { length } = line;
      for (const { index, loops } of line.jumpsTo) {
        length += digitsOf(numbers[index] as number) - 1;
        score += loops * JUMP_IN_LOOP;
      }
      const fits = digitsOf(numbers[line.head.index] as number) + 1 + length <= this.#limit;
      score += fits ? lineCost(length) + length / 1024 : IMPOSSIBLE_LINE;
    }
    return { lines, score };
  }

  #flip(vertices: readonly Vertex[]): void {
    for (const { index } of vertices) this.#isHead[index] = this.#isHead[index] ? 0 : 1;
  }

  #draftsOf(head: Vertex): Drafted {
    const known = this.#drafted.get(head);
    if (known) return known;
    const touches = new Set([head]);
    const belows = new Set<Below>();
    for (const vertex of touches) {
      if (vertex.kind === "end") belows.add("end");
      if (vertex !== head && this.isHead(vertex)) belows.add(vertex);
      else for (const exit of vertex.exits) touches.add(exit);
    }
    const alone = this.#draft(head, undefined, 0);
    const aloneLength = Math.min(alone.length, IMPOSSIBLE_LINE);
    // Among equal gains, a line with fewer places to go chooses first.
    const falling = [...belows].map((below) => this.#draft(head, below, aloneLength - belows.size / 100));
    const drafted = { alone, falling: falling.filter(({ gain }) => gain > 0), touches };
    this.#drafted.set(head, drafted);
    return drafted;
  }

  #draft(head: Vertex, below: Below, lengthToBeat: number): Draft {
    const run = this.#writer.write(head, below);
    const jumpsTo: Vertex[] = [];
    for (let at = run; at; at = at.rest) if (at.piece.jumpsTo) jumpsTo.push(at.piece.jumpsTo);
    const length = run?.length ?? Infinity;
    return { head, below, run, length, jumpsTo, gain: lengthToBeat - length };
  }
}
