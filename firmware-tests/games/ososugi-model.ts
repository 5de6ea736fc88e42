// The rules of Ososugi, written from their description and sharing nothing with the game's source.

export const SIZE = 8;
export const BROTHERS = 6;

/** A crowd is a string of 64 of these, or of the digits 1-8, row by row. */
export const Look = { Person: "?", Empty: ".", Brother: "*" } as const;

export type Outcome = "playing" | "won" | "lost";

export interface Answer {
  readonly row: number;
  readonly column: number;
}

export const CELLS: readonly number[] = Array.from({ length: SIZE * SIZE }, (_, cell) => cell);

export function answerFor(cell: number): Answer {
  return { row: Math.floor(cell / SIZE), column: cell % SIZE };
}

export function cellsShowing(crowd: string, look: string): number[] {
  return CELLS.filter((cell) => crowd[cell] === look);
}

const NEIGHBOURS = CELLS.map((cell) => {
  const here = answerFor(cell);
  return CELLS.filter((other) => {
    const there = answerFor(other);
    return Math.max(Math.abs(here.row - there.row), Math.abs(here.column - there.column)) === 1;
  });
});

export class OsosugiModel {
  outcome: Outcome = "playing";
  private readonly looks: string[] = CELLS.map(() => Look.Person);

  constructor(private readonly brothers: readonly number[]) {}

  get crowd(): string {
    return this.looks.join("");
  }

  answer({ row, column }: Answer): void {
    if (row < 0 || row >= SIZE || column < 0 || column >= SIZE) return;
    const cell = row * SIZE + column;
    if (this.brothers.includes(cell)) {
      this.end("lost");
      return;
    }
    this.open(cell);
    if (this.looks.filter((look) => look === Look.Person).length === this.brothers.length) this.end("won");
  }

  private open(cell: number): void {
    if (this.looks[cell] !== Look.Person) return;
    const around = NEIGHBOURS[cell] ?? [];
    const seen = around.filter((neighbour) => this.brothers.includes(neighbour)).length;
    this.looks[cell] = seen === 0 ? Look.Empty : String(seen);
    if (seen === 0) for (const neighbour of around) this.open(neighbour);
  }

  private end(outcome: Outcome): void {
    this.outcome = outcome;
    for (const cell of this.brothers) this.looks[cell] = Look.Brother;
  }
}
