// Plays the puzzle as a person does: by keys, seeing only the screen.
import { deepStrictEqual } from "node:assert";
import type { Board } from "../../src/emulator/board.ts";
import { demand } from "./boards.ts";
import type { Dice } from "./dice.ts";
import {
  clearableGroups,
  clears,
  confirm,
  entrance,
  type Field,
  framed,
  isOver,
  judge,
  type Move,
  movesOn,
  OPERATORS,
  type Position,
} from "./puzzle-model.ts";
import { fullLayout, LAYOUT, type Layout, readView, type View } from "./puzzle-screen.ts";

export const Keys = {
  Left: "\x1c",
  Right: "\x1d",
  Up: "\x1e",
  Down: "\x1f",
  NextOperator: "Z",
  PreviousOperator: "X",
  Confirm: " ",
  ConfirmToo: "C",
} as const;

/** Only `puzzle-full` has these. */
export const MenuKeys = { Restart: "R", Title: "T" } as const;

const MOST_STATEMENTS = 100_000;

/** Any move that clears, each as likely as another. The game must not be over. */
export function anyClearingMove(field: Field, dice: Dice): Move {
  for (;;) {
    const move = dice.pick(movesOn(field));
    if (clears(judge(field, move).verdict)) return move;
  }
}

/** Mostly a move that clears, and otherwise any at all. */
export function carelessMove({ field }: View, dice: Dice, odds = 6): Move {
  return dice.oneIn(odds) ? dice.pick(movesOn(field)) : anyClearingMove(field, dice);
}

/** A field as text, a letter from A for each gray digit, so that a mismatch is easy to see. */
export function picture({ field, score }: Omit<Position, "next">): string {
  const rows = field.map((row) => row.map(({ digit, gray }) => (gray ? "ABCDEFGHIJ"[digit] : digit)).join(""));
  return `${rows.join("\n")}\nscore ${score}`;
}

export class PuzzlePlayer {
  view: View;
  /** Modelled time from the latest keys until the game looked for another. */
  seconds = 0;

  /** RUN has been typed on the board, and then any key that starts a game. */
  constructor(
    readonly board: Board,
    private readonly layout: Layout = LAYOUT,
  ) {
    this.view = this.press("");
  }

  private run(keys: string): void {
    const start = this.board.seconds;
    this.board.type(keys).run({ untilInkey: true, maxStatements: MOST_STATEMENTS });
    this.seconds = this.board.seconds - start;
  }

  press(keys: string): View {
    this.run(keys);
    this.view = readView(this.board, this.layout);
    const { marks, field } = this.view;
    if (marks) {
      const [shown, wanted] = [marks, clearableGroups(field)].map((groups) => JSON.stringify(groups));
      demand(shown === wanted, this.board, `the marks should be at ${wanted}`);
    }
    return this.view;
  }

  /** The keys that take the frame and the operator to the move, crossing no edge. */
  keysTo(move: Move): string {
    const { frame, operator } = this.view;
    demand(frame !== undefined && operator !== undefined, this.board, "the game is over");
    const steps = (count: number, forward: string, back: string): string =>
      (count > 0 ? forward : back).repeat(Math.abs(count));
    const turns = ((OPERATORS.indexOf(move.operator) - OPERATORS.indexOf(operator) + 12) % 8) - 4;
    return (
      steps(move.row - frame.row, Keys.Down, Keys.Up) +
      steps(move.column - frame.column, Keys.Right, Keys.Left) +
      steps(turns, Keys.NextOperator, Keys.PreviousOperator)
    );
  }

  /** Goes to the move and confirms it. Throws unless the screen then agrees with the rules. */
  play(move: Move, key: string = Keys.Confirm): View {
    const before = this.view;
    this.run(this.keysTo(move));
    const after = this.press(key);
    const { frame, operator } = after;
    const stayed = frame?.row === move.row && frame.column === move.column && operator === move.operator;
    demand(stayed || after.over, this.board, `the frame and the operator should be at ${JSON.stringify(move)}`);
    // With no NEXT, any three panels may come in.
    const next = this.layout.next ? before.next : framed(after.field, entrance(move));
    const expected = picture(confirm({ ...before, next }, move));
    if (picture(after) !== expected) {
      demand(false, this.board, `${JSON.stringify(move)} on\n${picture(before)}\nshould give\n${expected}\n`);
    }
    if (!clears(judge(before.field, move).verdict)) deepStrictEqual(after.next, before.next, "NEXT changed");
    if (before.best !== undefined)
      demand(after.best === Math.max(before.best, after.score), this.board, "BEST is wrong");
    demand(after.over === isOver(after.field), this.board, after.over ? "a move was left" : "no move is left");
    return after;
  }
}

/** Starts a game of `puzzle-full` from its title screen. */
export function chooseField(board: Board, columns: number): PuzzlePlayer {
  board.run({ untilInkey: true, maxStatements: MOST_STATEMENTS });
  demand(
    board.screen.some((row) => row.includes("PRESS 6")),
    board,
    "expected the title screen",
  );
  return new PuzzlePlayer(board.type(`${columns}`), fullLayout(columns));
}

/** No play reaches the top score, so this finds the words that follow the score on screen, and raises them. */
export function raiseScore(player: PuzzlePlayer, dice: Dice, to: number): void {
  const { board } = player;
  const { memory } = board.firmware.platform;
  let words = Array.from({ length: (memory.screen - memory.array) / 2 }, (_, index) => memory.array + 2 * index);
  while (player.view.score < 300) {
    const { score } = player.play(anyClearingMove(player.view.field, dice));
    words = words.filter((address) => board.peek(address) + 256 * board.peek(address + 1) === score);
  }
  demand(words.length > 0, board, "no variable holds the score");
  for (const address of words) for (const byte of [0, 1]) board.poke(address + byte, (to >> (8 * byte)) & 0xff);
}
