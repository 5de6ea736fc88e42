import type { Piece, Pieces, Vertex } from "./pieces.ts";

/** Statements in a row, as a list that shares its tail. */
export interface Run {
  readonly piece: Piece;
  readonly rest: Run | undefined;
  readonly length: number;
}

/** What stands below a line: another line's head, the end of the program, or nothing that it can fall into. */
export type Below = Vertex | "end" | undefined;

/** What an earlier IF on the line still allows. */
enum Allows {
  /** Before an ELSE, a second IF would take that ELSE or hide it. */
  NoIf,
  /** After an IF without ELSE, old firmware would give a later ELSE to that IF too. */
  NoElse,
  Anything,
}

const FAILS = Symbol("fails");
type Written = Run | undefined | typeof FAILS;

const isTerminal = ({ kind }: Vertex): boolean => kind === "return" || kind === "end";
const lengthOf = (run: Written): number => (run === FAILS ? Infinity : (run?.length ?? 0));

/** Writes the shortest line that starts at a head, taking in every vertex it reaches that heads no line itself. */
export class LineWriter {
  readonly #pieces: Pieces;
  readonly #isHead: Uint8Array;
  readonly #limit: number;
  readonly #afterOpenIf: Allows;
  #head: Vertex | undefined;
  #below: Below;

  constructor(pieces: Pieces, isHead: Uint8Array, limit: number, secondIfDropsLine: boolean) {
    this.#pieces = pieces;
    this.#isHead = isHead;
    this.#limit = limit;
    this.#afterOpenIf = secondIfDropsLine ? Allows.Anything : Allows.NoElse;
  }

  /** Undefined when the line cannot be written. */
  write(head: Vertex, below: Below): Run | undefined {
    this.#head = head;
    this.#below = below;
    const run = this.#statements(head, Allows.Anything, this.#limit);
    return run === FAILS || lengthOf(run) > this.#limit ? undefined : run;
  }

  #fallsInto(vertex: Vertex): boolean {
    const below = this.#below;
    if (vertex === below || below === undefined) return vertex === below;
    return isTerminal(vertex) && vertex.kind === (below === "end" ? below : below.kind);
  }

  #continueAt(vertex: Vertex, allows: Allows, room: number): Written {
    if (this.#fallsInto(vertex)) return undefined;
    if (!this.#isHead[vertex.index] || isTerminal(vertex)) return this.#statements(vertex, allows, room);
    return this.#prepend((vertex === this.#head && this.#pieces.cont) || vertex.goto, undefined);
  }

  #statements(vertex: Vertex, allows: Allows, room: number): Written {
    if (room <= 0) return FAILS;
    if (vertex.kind === "branch") {
      if (allows === Allows.NoIf) return FAILS;
      const asWritten = this.#branch(vertex, 0, allows, room);
      const reversed = this.#branch(vertex, 1, allows, room);
      return lengthOf(reversed) < lengthOf(asWritten) ? reversed : asWritten;
    }
    const [piece] = vertex.pieces;
    const [next] = vertex.exits;
    const rest = next && this.#continueAt(next, allows, room - (piece?.length ?? 0) - 1);
    return piece ? this.#prepend(piece, rest) : rest;
  }

  #branch(vertex: Vertex, side: 0 | 1, allows: Allows, room: number): Written {
    const test = vertex.pieces[side];
    if (!test) return FAILS;
    const taken = vertex.exits[side] as Vertex;
    const skipped = vertex.exits[1 - side] as Vertex;
    const left = room - test.length;
    if (this.#fallsInto(skipped)) {
      const guarded = this.#continueAt(taken, this.#afterOpenIf, left);
      return (vertex.nested[side] as Piece[]).reduceRight((rest, piece) => this.#prepend(piece, rest), guarded);
    }
    if (allows === Allows.NoElse) return FAILS;
    const then = this.#continueAt(taken, Allows.NoIf, left);
    if (then === FAILS || then === undefined) return FAILS;
    const otherwise = this.#continueAt(skipped, allows, left - then.length - this.#pieces.else.length);
    return this.#prepend(test, this.#concatenate(then, this.#prepend(this.#pieces.else, otherwise)));
  }

  #concatenate(first: Run | undefined, second: Written): Written {
    return first ? this.#prepend(first.piece, this.#concatenate(first.rest, second)) : second;
  }

  #prepend(piece: Piece, rest: Written): Written {
    if (rest === FAILS) return FAILS;
    const after = rest ? this.#pieces.joint(piece, rest.piece) + rest.length : -piece.savedAtEnd;
    return { piece, rest, length: piece.length + after };
  }
}

export function piecesOf(run: Run | undefined): Piece[] {
  const pieces: Piece[] = [];
  for (let at = run; at; at = at.rest) pieces.push(at.piece);
  return pieces;
}
