// Ososugi against the magazine's listing and minified direct BASIC, on firmware 1.2. All three play the same brothers, and name
// the witnesses in the same shuffled order, passing over open ones, until they win. A game's time runs from RUN to
// its end, with a frame for each key typed and no time to think.
import { existsSync } from "node:fs";
import { boardRunning, compiled, demand, directBasic, programAt } from "../../firmware-tests/games/boards.ts";
import { Dice } from "../../firmware-tests/games/dice.ts";
import { answerFor, CELLS } from "../../firmware-tests/games/ososugi-model.ts";
import {
  CROWD,
  inOrder,
  PERSON,
  playAndCheck,
  showedOneDigit,
  witnessesOf,
} from "../../firmware-tests/games/ososugi-player.ts";
import { type Program, programBytes } from "../../src/basic/program.ts";
import type { Board } from "../../src/emulator/board.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { USUAL_PLATFORM } from "../../src/firmware/platforms.ts";
import { packagePath } from "../../src/host/files.ts";
import { type Figure, median } from "../figure.ts";

const FIRMWARE = firmwareOf("1.2");
/** How the magazine's listing marks a brother on the screen, which is all its state. */
const MAGAZINE_BROTHER = 0xf8;

interface Deal {
  readonly seed: number;
  readonly brothers: readonly number[];
  readonly order: readonly number[];
}

interface Result {
  readonly seconds: number;
  /** Statements in each move that showed one digit. */
  readonly digitMoves: readonly number[];
  /** In each other move that opened one cell: the winning move, or an empty cell among open ones. */
  readonly otherSingles: readonly number[];
}

async function magazine(series: string): Promise<Program | undefined> {
  const path = packagePath("..", "shared", "listings", `magazine-ososugi-${series}.txt`);
  return existsSync(path) ? programAt(path, FIRMWARE) : undefined;
}

function addressOf(cell: number): number {
  const { row, column } = answerFor(cell);
  const { memory, screen } = USUAL_PLATFORM;
  return memory.screen + (CROWD.top + row) * screen.columns + CROWD.left + column;
}

function playOurs(program: Program, { seed, order }: Deal): Result {
  const board = boardRunning(program, FIRMWARE, seed);
  const { turns, outcome } = playAndCheck(board, inOrder(order));
  demand(outcome === "won", board, "the same seed gave other brothers");
  const singles = turns.filter((turn) => turn.opened === 1);
  return {
    seconds: board.seconds,
    digitMoves: singles.filter(showedOneDigit).map((turn) => turn.statements),
    otherSingles: singles.filter((turn) => !showedOneDigit(turn)).map((turn) => turn.statements),
  };
}

/** Lets a baseline deal its own brothers, which takes its time, and then puts ours in their place. */
function playBaseline(program: Program, deal: Deal, replaceBrothers: (board: Board, deal: Deal) => void): Result {
  const board = boardRunning(program, FIRMWARE, deal.seed, { strict: false });
  board.run();
  replaceBrothers(board, deal);
  const isHidden = (cell: number): boolean => board.peek(addressOf(cell)) === PERSON.charCodeAt(0);
  const digitMoves: number[] = [];
  const otherSingles: number[] = [];
  for (const cell of deal.order) {
    if (!isHidden(cell)) continue;
    demand(board.state === "input", board, "the baseline ended early");
    const before = { statements: board.statements, hidden: deal.order.filter(isHidden).length };
    const { row, column } = answerFor(cell);
    const goesOn = board.type(`${row}\n${column}\n`).run() === "input";
    if (deal.order.filter(isHidden).length !== before.hidden - 1) continue;
    (goesOn && board.peek(addressOf(cell)) !== 0 ? digitMoves : otherSingles).push(
      board.statements - before.statements,
    );
  }
  demand(board.state === "ready", board, "the baseline did not end");
  return { seconds: board.seconds, digitMoves, otherSingles };
}

function dealToMagazine(board: Board, { brothers }: Deal): void {
  for (const cell of CELLS)
    board.poke(addressOf(cell), brothers.includes(cell) ? MAGAZINE_BROTHER : PERSON.charCodeAt(0));
}

/** The direct listing keeps, in rows of 9 from `[10]`, each witness's count and 9 for a brother. */
function dealToDirect(board: Board, { brothers }: Deal): void {
  for (const cell of CELLS) {
    const { row, column } = answerFor(cell);
    const near = brothers.map(answerFor).filter((at) => Math.abs(at.row - row) < 2 && Math.abs(at.column - column) < 2);
    board.poke(USUAL_PLATFORM.memory.array + 2 * (10 + row * 9 + column), brothers.includes(cell) ? 9 : near.length);
  }
}

export async function measureOsosugi(games: number): Promise<Figure[]> {
  const [ours, direct, printed] = [
    await compiled("ososugi", FIRMWARE),
    await directBasic("ososugi", FIRMWARE),
    await magazine("1.2"),
  ];
  const deals = Array.from({ length: games }, (_, seed): Deal => {
    const blind = playAndCheck(boardRunning(ours, FIRMWARE, seed));
    return { seed, brothers: blind.brothers, order: new Dice(seed).shuffled(witnessesOf(blind)) };
  });
  const results = {
    ours: deals.map((deal) => playOurs(ours, deal)),
    direct: deals.map((deal) => playBaseline(direct, deal, dealToDirect)),
    magazine: printed && deals.map((deal) => playBaseline(printed, deal, dealToMagazine)),
  };
  const compared = <T>(show: (value: T) => string, direct: T, magazine: T | undefined): string =>
    `direct BASIC ${show(direct)}; magazine ${magazine ? show(magazine) : "skipped, its listing is absent"}`;
  const row = (name: string, show: (all: Result[]) => string, goal?: string): Figure => ({
    name: `Ososugi: ${name}`,
    measured: show(results.ours),
    baseline: compared(show, results.direct, results.magazine),
    goal,
  });
  const size = (program: Program): string => `${programBytes(program.lines)} bytes`;
  const time = (all: Result[]): number => median(all.map((result) => result.seconds));
  const worst = (counts: number[]): string => String(Math.max(0, ...counts));

  const figures: Figure[] = [];
  for (const series of ["1.0", "1.2"] as const) {
    figures.push({
      name: `Ososugi: size for ${series}`,
      measured: size(await compiled("ososugi", firmwareOf(series))),
      baseline: compared(size, direct, await magazine(series)),
      goal: "under 520 from 1.2",
    });
  }
  figures.push(
    row(
      "statements in a move that shows one digit, worst",
      (all) => worst(all.flatMap((r) => r.digitMoves)),
      "at most 30",
    ),
    row("the same, median", (all) => String(median(all.flatMap((r) => r.digitMoves)))),
    row("statements in a one-cell move that wins or finds the cell empty, worst", (all) =>
      worst(all.flatMap((r) => r.otherSingles)),
    ),
    row(`modelled time of a whole game on 1.2, median of ${games}`, (all) => `${time(all).toFixed(2)} s`),
  );
  if (results.magazine) {
    const unit = time(results.magazine);
    figures.push(
      row("that time against the magazine's", (all) => (time(all) / unit).toFixed(3), "at most 0.6; aim 0.4"),
    );
  }
  return figures;
}
