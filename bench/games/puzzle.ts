// The puzzle against minified direct BASIC, on firmware 1.2. The player picks evenly among all pairs of a frame and an operator
// that clear, so a zero or a triple, which clears under every operator, counts eight times. A second player picks
// evenly among the frames that clear, and then an operator that scores if there is one. A latency runs from the
// moment the game takes a key until it next looks for one, by when the screen is complete.
import { readFileSync } from "node:fs";
import { boardRunning, bytesNeeded, compiled, demand, directBasic } from "../../firmware-tests/games/boards.ts";
import { Dice } from "../../firmware-tests/games/dice.ts";
import { clearingMoves, type Field, judge, type Move } from "../../firmware-tests/games/puzzle-model.ts";
import { anyClearingMove, Keys, PuzzlePlayer } from "../../firmware-tests/games/puzzle-player.ts";
import { DIRECT_LAYOUT, LAYOUT } from "../../firmware-tests/games/puzzle-screen.ts";
import { type Program, programBytes } from "../../src/basic/program.ts";
import { compile } from "../../src/compiler/compile.ts";
import { type Firmware, firmwareOf } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { NODE_HOST } from "../../src/source/compiler-host.ts";
import { type Figure, median } from "../figure.ts";

const FIRMWARE = firmwareOf("1.2");
const MOST_MOVES = 5000;
const STEERING_KEYS = [Keys.Left, Keys.Right, Keys.Up, Keys.Down, Keys.NextOperator, Keys.PreviousOperator];
/** The baseline's games are long, and only give a scale. */
const BASELINE_SHARE = 1 / 10;

type Choice = (field: Field, dice: Dice) => Move;

const anyFrame: Choice = (field, dice) => {
  const moves = clearingMoves(field);
  const place = ({ row, column }: Move): string => `${row},${column}`;
  const chosen = dice.pick([...new Set(moves.map(place))]);
  const there = moves.filter((move) => place(move) === chosen);
  const scoring = there.filter((move) => judge(field, move).points > 0);
  return dice.pick(scoring.length > 0 ? scoring : there);
};

export function playGames(start: (seed: number) => PuzzlePlayer, choose: Choice, games: number) {
  const scores: number[] = [];
  const keySeconds: number[] = [];
  const clearSeconds: number[] = [];
  for (let seed = 0; seed < games; seed++) {
    const player = start(seed);
    const dice = new Dice(seed);
    for (const key of dice.shuffled([...STEERING_KEYS, ...STEERING_KEYS])) {
      player.press(key);
      keySeconds.push(player.seconds);
    }
    for (let moves = 0; !player.view.over; moves++) {
      demand(moves < MOST_MOVES, player.board, "the game does not end");
      player.play(choose(player.view.field, dice));
      clearSeconds.push(player.seconds);
    }
    scores.push(player.view.score);
  }
  return { scores, keySeconds, clearSeconds };
}

export type Results = ReturnType<typeof playGames>;

export const seconds = (value: number): string => `${value.toFixed(3)} s`;
export const longest = (values: number[]): string => seconds(values.reduce((a, b) => Math.max(a, b)));
export const averageScore = ({ scores }: Results): string =>
  `${Math.round(scores.reduce((a, b) => a + b) / scores.length)} in ${scores.length} games`;

/** The size that NEXT and the opening zeros would bring a build to. */
function fullSize(target: Firmware): Promise<number> {
  const path = packagePath("listings", "puzzle.ts");
  const text = readFileSync(path, "utf8");
  const full = text.replaceAll(/^(const (?:SHOWS_NEXT|HAS_OPENING_ZEROS) =).*$/gm, "$1 true;");
  if (full === text) throw new Error("the puzzle's constants have been renamed");
  return bytesNeeded(() => compile(NODE_HOST, { entry: "puzzle.ts", read: () => full }, { target }).program);
}

export async function measurePuzzle(games: number): Promise<Figure[]> {
  const [program, twin] = [await compiled("puzzle", FIRMWARE), await directBasic("puzzle", FIRMWARE)];
  const startOurs = (seed: number) => new PuzzlePlayer(boardRunning(program, FIRMWARE, seed), LAYOUT);
  const startDirect = (seed: number) =>
    new PuzzlePlayer(boardRunning(twin, FIRMWARE, seed, { strict: false }), DIRECT_LAYOUT);
  const ours = playGames(startOurs, anyClearingMove, games);
  const direct = playGames(startDirect, anyClearingMove, games * BASELINE_SHARE);
  const row = (name: string, show: (results: Results) => string, goal?: string): Figure => ({
    name: `Puzzle: ${name}`,
    measured: show(ours),
    baseline: `direct BASIC ${show(direct)}`,
    goal,
  });
  const size = ({ lines }: Program): string => `${programBytes(lines)} bytes`;
  const cutDown: Figure[] = [];
  for (const target of [firmwareOf("1.0"), firmwareOf("1.1")]) {
    cutDown.push({
      name: `Puzzle: size for ${target.name}, without NEXT and the opening zeros`,
      measured: size(await compiled("puzzle", target)),
      baseline: `${await fullSize(target)} bytes with them`,
      goal: "at most 1,024",
    });
  }
  return [
    {
      name: "Puzzle: size for 1.2",
      measured: size(program),
      baseline: `direct BASIC ${size(twin)}`,
      goal: "at most 1,024",
    },
    ...cutDown,
    row("average score, any clearing move at random", averageScore, "4,700 within 20%"),
    {
      name: "Puzzle: average score, any clearing frame at random",
      measured: averageScore(playGames(startOurs, anyFrame, games / 5)),
    },
    row("cursor or operator key on 1.2, modelled, worst", (all) => longest(all.keySeconds), "at most 0.1 s"),
    row("a clear on 1.2, modelled, median", (all) => seconds(median(all.clearSeconds)), "at most 1 s"),
    row("a clear on 1.2, modelled, worst", (all) => longest(all.clearSeconds)),
  ];
}
