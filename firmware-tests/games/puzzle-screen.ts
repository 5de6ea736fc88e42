// Reads the puzzle off the screen.
import type { Board } from "../../src/emulator/board.ts";
import { demand } from "./boards.ts";
import { type Frame, HEIGHT, OPERATORS, type Operator, type Panel, type Position, WIDTH } from "./puzzle-model.ts";

interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Where a build of the puzzle draws things. Panels stand in every second column, with the frame between them. */
export interface Layout {
  readonly field: Spot;
  /** The builds for 1.0 and 1.1 have none. */
  readonly next?: Spot;
  /** Without one, the frame holds the operator, as in `[1+2=3]`. */
  readonly operator?: Spot;
  /** The score is the last number on this row. */
  readonly scoreRow: number;
  /** The character of a gray 0. */
  readonly grayZero: number;
  readonly gameOver: string;
}

export const DIRECT_LAYOUT: Layout = {
  field: { x: 1, y: 1 },
  next: { x: 1, y: 15 },
  operator: { x: 9, y: 15 },
  scoreRow: 17,
  grayZero: 0xe0,
  gameOver: "GAME OVER",
};

export const LAYOUT: Layout = { ...DIRECT_LAYOUT, operator: undefined };
export const LAYOUT_WITHOUT_NEXT: Layout = { ...LAYOUT, next: undefined };

export interface View extends Position {
  readonly over: boolean;
  /** Both may be missing once the game is over. */
  readonly frame?: Frame;
  readonly operator?: Operator;
}

const ZERO = 0x30;
const COLUMNS = [...Array(WIDTH).keys()];

export function readView(board: Board, layout: Layout): View {
  const { screen } = board;
  const panelsFrom = ({ x, y }: Spot, length: number): Panel[] =>
    COLUMNS.slice(0, length).map((column) => {
      const character = screen[y]?.charCodeAt(x + 2 * column) ?? 0;
      const gray = character >= layout.grayZero && character < layout.grayZero + 10;
      const digit = character - (gray ? layout.grayZero : ZERO);
      demand(digit >= 0 && digit <= 9, board, "a panel is missing");
      return { digit, gray };
    });

  const over = screen.some((row) => row.includes(layout.gameOver));
  demand(board.state === (over ? "ready" : "running"), board, "the program and the game did not end together");
  const score = /^[^\d-]*(\d+)\D*$/.exec(screen[layout.scoreRow] ?? "");
  demand(score !== null, board, "the score is unreadable");
  const { frame, operator } = readFrame(board, screen, layout);
  demand(over || (frame !== undefined && operator !== undefined), board, "expected a frame and an operator");
  return {
    field: Array.from({ length: HEIGHT }, (_, row) =>
      panelsFrom({ x: layout.field.x, y: layout.field.y + row }, WIDTH),
    ),
    next: layout.next ? panelsFrom(layout.next, 3) : [],
    score: Number(score[1]),
    over,
    frame,
    operator,
  };
}

/** Nothing but one whole frame may stand between the panels. */
function readFrame(board: Board, screen: readonly string[], layout: Layout): Pick<View, "frame" | "operator"> {
  let gaps = "";
  for (let y = layout.field.y; y < layout.field.y + HEIGHT; y++) {
    for (let gap = 0; gap <= WIDTH; gap++) gaps += screen[y]?.[layout.field.x - 1 + 2 * gap] ?? " ";
  }
  gaps = gaps.replaceAll("\0", " ");
  const drawn = gaps.trim();
  if (drawn === "") return {};
  const symbol = layout.operator ? screen[layout.operator.y]?.[layout.operator.x] : drawn[1];
  demand(drawn === (layout.operator ? "[  ]" : `[${symbol}=]`), board, "the frame is broken, or has left a trace");
  const start = gaps.indexOf("[");
  return {
    frame: { row: Math.floor(start / (WIDTH + 1)), column: start % (WIDTH + 1) },
    operator: OPERATORS.find((operator) => operator === symbol),
  };
}
