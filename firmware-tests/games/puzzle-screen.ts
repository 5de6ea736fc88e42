// Reads the puzzle off the screen.
import type { Board } from "../../src/emulator/board.ts";
import { demand } from "./boards.ts";
import { type Frame, HEIGHT, NARROW, OPERATORS, type Operator, type Panel, type Position } from "./puzzle-model.ts";

interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Where a build of the puzzle draws things. Panels stand in every second column, with the frame between them. */
export interface Layout {
  readonly field: Spot;
  readonly columns: number;
  /** Screen rows from one row of panels to the next. */
  readonly rowStep: number;
  /** The builds for 1.0 and 1.1 have none. */
  readonly next?: Spot;
  /** Without one, the frame holds the operator, as in `[1+2=3]`. */
  readonly operator?: Spot;
  /** Each is the one number in its row from there on. */
  readonly score: Spot;
  readonly best?: Spot;
  /** The character under the middle panel of each group that can be cleared. */
  readonly mark?: string;
  /** The character of a gray 0. */
  readonly grayZero: number;
  readonly gameOver: string;
  /** Whether the program goes on, to offer another game. */
  readonly outlivesGame?: boolean;
}

export const DIRECT_LAYOUT: Layout = {
  field: { x: 1, y: 1 },
  columns: NARROW,
  rowStep: 1,
  next: { x: 1, y: 15 },
  operator: { x: 9, y: 15 },
  score: { x: 0, y: 17 },
  grayZero: 0xe0,
  gameOver: "GAME OVER",
};

export const LAYOUT: Layout = { ...DIRECT_LAYOUT, operator: undefined };
export const LAYOUT_WITHOUT_NEXT: Layout = { ...LAYOUT, next: undefined };

export function fullLayout(columns: number): Layout {
  return {
    field: { x: 2, y: 0 },
    columns,
    rowStep: 2,
    score: { x: 22, y: 1 },
    best: { x: 22, y: 4 },
    next: { x: 22, y: 7 },
    mark: "\xe2",
    grayZero: 0xf0,
    gameOver: "GAME OVER",
    outlivesGame: true,
  };
}

export interface View extends Position {
  readonly over: boolean;
  /** Both may be missing once the game is over. */
  readonly frame?: Frame;
  readonly operator?: Operator;
  readonly best?: number;
  /** The groups that are marked, in reading order. */
  readonly marks?: readonly Frame[];
}

const ZERO = 0x30;

export function readView(board: Board, layout: Layout): View {
  const { screen } = board;
  const panelsFrom = ({ x, y }: Spot, length: number): Panel[] =>
    Array.from({ length }, (_, column) => {
      const character = screen[y]?.charCodeAt(x + 2 * column) ?? 0;
      const gray = character >= layout.grayZero && character < layout.grayZero + 10;
      const digit = character - (gray ? layout.grayZero : ZERO);
      demand(digit >= 0 && digit <= 9, board, "a panel is missing");
      return { digit, gray };
    });
  const numberFrom = ({ x, y }: Spot): number => {
    const number = /^[^\d-]*(\d+)\D*$/.exec(screen[y]?.slice(x) ?? "");
    demand(number !== null, board, "a score is unreadable");
    return Number(number[1]);
  };

  const over = screen.some((row) => row.includes(layout.gameOver));
  const state = over && !layout.outlivesGame ? "ready" : "running";
  demand(board.state === state, board, `the board should be ${state}`);
  const { frame, operator } = readFrame(board, screen, layout);
  demand(over || (frame !== undefined && operator !== undefined), board, "expected a frame and an operator");
  return {
    field: Array.from({ length: HEIGHT }, (_, row) =>
      panelsFrom({ x: layout.field.x, y: layout.field.y + row * layout.rowStep }, layout.columns),
    ),
    next: layout.next ? panelsFrom(layout.next, 3) : [],
    score: numberFrom(layout.score),
    best: layout.best && numberFrom(layout.best),
    marks: readMarks(screen, layout),
    over,
    frame,
    operator,
  };
}

/** A mark anywhere in the field's rows counts, so that a stray one is noticed. */
function readMarks(screen: readonly string[], { field, mark, rowStep, score }: Layout): Frame[] | undefined {
  if (mark === undefined) return undefined;
  return screen.flatMap((text, y) =>
    [...text.slice(0, score.x)].flatMap((cell, x) =>
      cell === mark ? [{ row: (y - field.y - 1) / rowStep, column: (x - field.x) / 2 - 1 }] : [],
    ),
  );
}

/** Nothing but one whole frame may stand between the panels. */
function readFrame(board: Board, screen: readonly string[], layout: Layout): Pick<View, "frame" | "operator"> {
  let gaps = "";
  const { field, columns, rowStep } = layout;
  for (let row = 0; row < HEIGHT; row++) {
    for (let gap = 0; gap <= columns; gap++) gaps += screen[field.y + row * rowStep]?.[field.x - 1 + 2 * gap] ?? " ";
  }
  gaps = gaps.replaceAll("\0", " ");
  const drawn = gaps.trim();
  if (drawn === "") return {};
  const symbol = layout.operator ? screen[layout.operator.y]?.[layout.operator.x] : drawn[1];
  demand(drawn === (layout.operator ? "[  ]" : `[${symbol}=]`), board, "the frame is broken, or has left a trace");
  const start = gaps.indexOf("[");
  return {
    frame: { row: Math.floor(start / (columns + 1)), column: start % (columns + 1) },
    operator: OPERATORS.find((operator) => operator === symbol),
  };
}
