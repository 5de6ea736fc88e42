// Plays Ososugi as a person does: by keys, seeing only the screen.
import { strictEqual } from "node:assert";
import type { Board } from "../../src/emulator/board.ts";
import { byteOfCharacter, fromBytes } from "../../src/firmware/charset.ts";
import { demand } from "./boards.ts";
import {
  type Answer,
  answerFor,
  BROTHERS,
  CELLS,
  cellsShowing,
  Look,
  OsosugiModel,
  type Outcome,
  SIZE,
} from "./ososugi-model.ts";

export const CROWD = { top: 2, left: 2 } as const;
export const PERSON = "\xf9";
const BROTHER = "\xfa";
const onBoard = (text: string): string => fromBytes(Array.from(text, (character) => byteOfCharacter(character) ?? 0));
const visible = (row = ""): string => row.replaceAll("\0", " ").trimEnd();
const HEADING = "  01234567";
const PROMPTS = { row: onBoard("ﾀﾃ(0~7)"), column: onBoard("ﾖｺ(0~7)") } as const;
const ENDINGS = { lost: onBoard("ｹﾞｰﾑｵｰﾊﾞｰ"), won: onBoard("ｱﾅﾀ ﾉ ｶﾁ!") } as const;
const MOST_STATEMENTS = 100_000;

export interface View {
  readonly crowd: string;
  readonly outcome: Outcome;
}

export interface Turn extends View {
  readonly answer: Answer;
  /** From the first prompt of this move to that of the next. */
  readonly statements: number;
  /** How many witnesses it opened. */
  readonly opened: number;
}

export interface Game {
  readonly turns: readonly Turn[];
  readonly outcome: Outcome;
  /** The cells that showed a brother at the end. */
  readonly brothers: readonly number[];
}

export type Strategy = (crowd: string) => Answer;

/** Names each of these cells in turn, passing over those that are open. */
export function inOrder(cells: readonly number[]): Strategy {
  return (crowd) => answerFor(cells.find((cell) => crowd[cell] === Look.Person) ?? Number.NaN);
}

function expectPrompt(board: Board, screen: readonly string[], prompt: keyof typeof PROMPTS): void {
  const { y } = board.display.cursor;
  const asked = board.state === "input" && y >= CROWD.top + SIZE && visible(screen[y]) === PROMPTS[prompt];
  demand(asked, board, `expected the ${prompt} prompt alone on a row below the crowd`);
}

/** Lets the board run until it asks for a row or ends, and reads the screen. */
export function look(board: Board): View {
  board.run({ maxStatements: MOST_STATEMENTS });
  const { screen } = board;
  const labelled = (line: string, row: number): boolean => line[0] === String(row);
  const lines = Array.from({ length: SIZE }, (_, row) => screen[CROWD.top + row] ?? "");
  demand(visible(screen[0]) === HEADING && lines.every(labelled), board, "the numbers around the crowd are damaged");
  const strays = lines.map((line) => line.slice(1, CROWD.left) + line.slice(CROWD.left + SIZE)).join("");
  demand(!/[^\0 ]/.test(strays + screen[1]), board, "something stands outside the crowd");
  const cells = lines.map((line) => line.slice(CROWD.left, CROWD.left + SIZE).padEnd(SIZE, "\0")).join("");
  const crowd = cells.replaceAll(PERSON, Look.Person).replaceAll(BROTHER, Look.Brother).replaceAll("\0", Look.Empty);
  demand(/^[\xf9\xfa\0\d]*$/.test(cells), board, "a stranger is in the crowd");
  const endings = (["lost", "won"] as const).filter((outcome) => screen.some((row) => row.includes(ENDINGS[outcome])));
  if (endings.length === 0) expectPrompt(board, screen, "row");
  else demand(endings.length === 1 && board.state === "ready", board, "the program did not end with the game");
  return { crowd, outcome: endings[0] ?? "playing" };
}

/** Types a row and a column, each as given. */
export function answer(board: Board, row: number | string, column: number | string): View {
  board.type(`${row}\n`).run({ maxStatements: MOST_STATEMENTS });
  expectPrompt(board, board.screen, "column");
  return look(board.type(`${column}\n`));
}

/** Plays to the end a game that RUN has started. */
export function play(board: Board, strategy: Strategy): Game {
  const hidden = ({ crowd }: View): number => crowd.replace(/[1-8.]/g, "").length;
  const turns: Turn[] = [];
  let view = look(board);
  while (view.outcome === "playing") {
    demand(turns.length < 10 * CELLS.length, board, "the game does not end");
    const before = { statements: board.statements, hidden: hidden(view) };
    const given = strategy(view.crowd);
    view = answer(board, given.row, given.column);
    const statements = board.statements - before.statements;
    turns.push({ ...view, answer: given, statements, opened: before.hidden - hidden(view) });
  }
  return { turns, outcome: view.outcome, brothers: cellsShowing(view.crowd, Look.Brother) };
}

/** Plays a game, then throws unless the rules, given the brothers shown at its end, agree with every screen. */
export function playAndCheck(board: Board, strategy: Strategy = inOrder(CELLS)): Game {
  strictEqual(look(board).crowd, Look.Person.repeat(CELLS.length), "everyone looks alike at first");
  const game = play(board, strategy);
  strictEqual(game.brothers.length, BROTHERS, "the number of brothers");
  const model = new OsosugiModel(game.brothers);
  for (const { answer, crowd, outcome } of game.turns) {
    model.answer(answer);
    const move = `${answer.row},${answer.column}`;
    strictEqual(`${move} ${crowd} ${outcome}`, `${move} ${model.crowd} ${model.outcome}`);
  }
  return game;
}

/** Whether the move showed one digit and nothing else, with the game going on. */
export function showedOneDigit({ answer, crowd, opened, outcome }: Turn): boolean {
  return opened === 1 && outcome === "playing" && crowd[answer.row * SIZE + answer.column] !== Look.Empty;
}

export function witnessesOf({ brothers }: Game): number[] {
  return CELLS.filter((cell) => !brothers.includes(cell));
}
