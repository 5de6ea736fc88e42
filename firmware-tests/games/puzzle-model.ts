// The rules of the operator puzzle, written from their description and sharing nothing with the game's source.

export const NARROW = 6;
export const WIDE = 9;
export const HEIGHT = 12;
export const MAX_SCORE = 32_767;
export const OPERATORS = ["+", "-", "*", "/", "%", "&", "|", "^"] as const;

export type Operator = (typeof OPERATORS)[number];

export interface Panel {
  readonly digit: number;
  readonly gray: boolean;
}

/** Rows from the top, each from the left. */
export type Field = readonly (readonly Panel[])[];

/** Where the frame's first panel is. */
export interface Frame {
  readonly row: number;
  readonly column: number;
}

export interface Move extends Frame {
  readonly operator: Operator;
}

/** What the player can see of a game. */
export interface Position {
  readonly field: Field;
  readonly next: readonly Panel[];
  readonly score: number;
}

export type Verdict = "blocked" | "triple" | "equation" | "zero" | "wrong";

const VALUES = [0, 3, 4, 4, 4, 4, 4, 4, 6, 6];
const FACTORS: Record<Operator, number> = { "+": 3, "-": 3, "*": 3, "/": 3, "%": 4, "&": 5, "|": 5, "^": 6 };
// In floating point, 7/3 is not 2, and nothing divided by 0 is a digit.
const RESULTS: Record<Operator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};

export function framesOf(width: number): Frame[] {
  return Array.from({ length: HEIGHT * (width - 2) }, (_, index) => ({
    row: Math.floor(index / (width - 2)),
    column: index % (width - 2),
  }));
}

const withOperators = (frame: Frame): Move[] => OPERATORS.map((operator) => ({ ...frame, operator }));

export const FRAMES: readonly Frame[] = framesOf(NARROW);
export const MOVES: readonly Move[] = FRAMES.flatMap(withOperators);
const WIDE_MOVES: readonly Move[] = framesOf(WIDE).flatMap(withOperators);

export function movesOn(field: Field): readonly Move[] {
  return field[0]?.length === WIDE ? WIDE_MOVES : MOVES;
}

export function framed(field: Field, { row, column }: Frame): readonly Panel[] {
  return field[row]?.slice(column, column + 3) ?? [];
}

const value = (digit: number): number => VALUES[digit] ?? 0;

export function judge(field: Field, move: Move): { verdict: Verdict; points: number } {
  const first = field[move.row]?.[move.column];
  const second = field[move.row]?.[move.column + 1];
  const third = field[move.row]?.[move.column + 2];
  if (!first || !second || !third) throw new RangeError("the frame is off the field");
  if (first.gray || second.gray || third.gray) return { verdict: "blocked", points: 0 };
  const [a, b, c] = [first.digit, second.digit, third.digit];
  if (a === b && b === c) return { verdict: "triple", points: a === 0 ? 1000 : 20 * value(a) };
  if (RESULTS[move.operator](a, b) === c) {
    return { verdict: "equation", points: (value(a) + value(b) + value(c)) * FACTORS[move.operator] };
  }
  return { verdict: a === 0 || b === 0 || c === 0 ? "zero" : "wrong", points: 0 };
}

export function clears(verdict: Verdict): boolean {
  return verdict !== "blocked" && verdict !== "wrong";
}

export function clearingMoves(field: Field): Move[] {
  return movesOn(field).filter((move) => clears(judge(field, move).verdict));
}

/** The groups that some operator clears, in reading order. */
export function clearableGroups(field: Field): Frame[] {
  return framesOf(field[0]?.length ?? 0).filter(({ row, column }) =>
    OPERATORS.some((operator) => clears(judge(field, { row, column, operator }).verdict)),
  );
}

export function isOver(field: Field): boolean {
  return !movesOn(field).some((move) => clears(judge(field, move).verdict));
}

/** The field and score after confirming. What NEXT holds after a clear is the board's choice. */
export function confirm({ field, next, score }: Position, move: Move): Omit<Position, "next"> {
  const { verdict, points } = judge(field, move);
  if (verdict === "blocked") return { field, score };
  // Steps from the nearest framed panel: 0 is in the frame, and 1 is beside, above or below it.
  const distance = (row: number, column: number): number =>
    Math.abs(row - move.row) + Math.max(0, move.column - column, column - move.column - 2);
  const painted = (reach: number, gray: boolean): Field =>
    field.map((panels, row) =>
      panels.map((panel, column) => (distance(row, column) === reach ? { ...panel, gray } : panel)),
    );
  if (verdict === "wrong") return { field: painted(0, true), score };
  return { field: closeGap(painted(1, false), move, next), score: Math.min(MAX_SCORE, score + points) };
}

/** Where the three new panels come in after a clear. */
export function entrance({ row, column }: Frame): Frame {
  return { row: row < HEIGHT / 2 ? HEIGHT - 1 : 0, column };
}

function closeGap(field: Field, gap: Frame, next: readonly Panel[]): Field {
  const kept = field.map((_, row) => framed(field, { row, column: gap.column })).toSpliced(gap.row, 1);
  const strip = kept.toSpliced(entrance(gap).row, 0, next);
  return field.map((panels, row) => panels.toSpliced(gap.column, 3, ...(strip[row] ?? [])));
}
