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
  readonly next: Spot;
  readonly operator: Spot;
  readonly score: Spot;
  /** The character of a gray 0. */
  readonly grayZero: number;
  readonly gameOver: string;
}

export const DIRECT_LAYOUT: Layout = {
  field: { x: 1, y: 1 },
  next: { x: 1, y: 15 },
  operator: { x: 9, y: 15 },
  score: { x: 0, y: 17 },
  grayZero: 0xe0,
  gameOver: "GAME OVER",
};

export const LAYOUT: Layout = DIRECT_LAYOUT;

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
  const score = /^\d+(?![^\0 ])/.exec(screen[layout.score.y]?.slice(layout.score.x) ?? "");
  demand(score !== null, board, "the score is unreadable");
  const frames = readFrames(screen.slice(layout.field.y, layout.field.y + HEIGHT), layout.field.x - 1);
  const operator = OPERATORS.find((symbol) => symbol === screen[layout.operator.y]?.[layout.operator.x]);
  demand(
    frames.every(({ column }) => column >= 0),
    board,
    "something other than the frame is between the panels",
  );
  demand(over || (frames.length === 1 && operator !== undefined), board, "expected one frame and an operator");
  return {
    field: Array.from({ length: HEIGHT }, (_, row) =>
      panelsFrom({ x: layout.field.x, y: layout.field.y + row }, WIDTH),
    ),
    next: panelsFrom(layout.next, 3),
    score: Number(score[0]),
    over,
    frame: frames[0],
    operator,
  };
}

/** A row whose gaps hold anything but a whole frame gives column -1. */
function readFrames(rows: readonly string[], left: number): Frame[] {
  return rows.flatMap((text, row) => {
    let gaps = "";
    for (let gap = 0; gap <= WIDTH; gap++) gaps += text[left + 2 * gap] ?? " ";
    gaps = gaps.replaceAll("\0", " ");
    if (gaps.trim() === "") return [];
    return [{ row, column: gaps.trim() === "[  ]" ? gaps.indexOf("[") : -1 }];
  });
}
