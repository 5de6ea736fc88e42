import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Program } from "../../src/basic/program.ts";
import { compile } from "../../src/compiler/compile.ts";
import { type Firmware, firmwareOf, RELEASES, releasesFrom, TARGETS } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { NODE_HOST } from "../../src/source/compiler-host.ts";
import { boardRunning, compiled, visibleRows } from "./boards.ts";
import { Dice } from "./dice.ts";
import { answerFor, CELLS, cellsShowing, Look } from "./ososugi-model.ts";
import { answer, inOrder, look, playAndCheck, type Strategy, showedOneDigit, witnessesOf } from "./ososugi-player.ts";

const GAMES = 300;
const MOST_STATEMENTS_FOR_ONE_CELL = 30;
const OUTSIDE = [-1, 8, 9, -8, 16, 64, 256, -256, 32_767, -32_768];
const CROWD_UNTOUCHED = Look.Person.repeat(CELLS.length);

/** Now and then answers outside the board, or with a cell that is open already. */
function withSlips(strategy: Strategy, dice: Dice): Strategy {
  return (crowd) => {
    const open = CELLS.filter((cell) => crowd[cell] !== Look.Person);
    const meant = strategy(crowd);
    if (!dice.oneIn(12)) return meant;
    if (open.length > 0 && dice.oneIn(2)) return answerFor(dice.pick(open));
    return { ...meant, [dice.pick(["row", "column"])]: dice.pick(OUTSIDE) };
  };
}

/** A blind game, which shows where the brothers were, and on every second seed a winning one with the same brothers. */
function playSeed(program: Program, firmware: Firmware, seed: number) {
  const dice = new Dice(seed);
  const playFrom = (cells: readonly number[]) =>
    playAndCheck(boardRunning(program, firmware, seed), withSlips(inOrder(dice.shuffled(cells)), dice));
  const blind = playFrom(CELLS);
  return seed % 2 === 0 ? [blind, playFrom(witnessesOf(blind))] : [blind];
}

const DOWNLOADS = [
  { target: "1.0", boards: ["1.0", "1.1"] },
  { target: "1.2", boards: ["1.2", "1.3", "1.4", "1.5", "1.6"] },
] as const;

describe.each(TARGETS)("Ososugi on $name", (firmware) => {
  const download = DOWNLOADS.find(({ boards }) => boards.some((name) => name === firmware.name))?.target ?? "1.0";

  test(`follows the rules through ${GAMES} games for each build`, async () => {
    // The download that serves this firmware, and the build for it alone where that differs.
    const builds = [await compiled("ososugi", firmwareOf(download)), await compiled("ososugi", firmware)];
    for (const program of new Map(builds.map((build) => [JSON.stringify(build), build])).values()) {
      const first = TARGETS.indexOf(firmware) * GAMES;
      const seeds = Array.from({ length: (GAMES * 2) / 3 }, (_, index) => first + index);
      const games = seeds.flatMap((seed) => playSeed(program, firmware, seed));
      expect(games).toHaveLength(GAMES);
      const turns = games.flatMap((game) => game.turns);
      expect(games.filter((game) => game.outcome === "won").length).toBeGreaterThanOrEqual(GAMES / 3);
      expect(games.filter((game) => game.outcome === "lost").length).toBeGreaterThan(GAMES / 2);
      // Brothers hide everywhere, and a region too large for the GOSUB stack opens whole.
      expect(new Set(games.flatMap((game) => game.brothers)).size).toBe(CELLS.length);
      expect(Math.max(...turns.map((turn) => turn.opened))).toBeGreaterThan(45);
      // No move pays for a scan of the screen.
      const small = turns.filter(showedOneDigit);
      expect(Math.max(...small.map((turn) => turn.statements))).toBeLessThanOrEqual(MOST_STATEMENTS_FOR_ONE_CELL);
    }
  });

  test("asks for both again after an answer outside the board", async () => {
    const board = boardRunning(await compiled("ososugi", firmware), firmware, 1);
    look(board);
    for (const bad of OUTSIDE) {
      for (const other of [0, 7, bad]) {
        expect(answer(board, bad, other)).toEqual({ crowd: CROWD_UNTOUCHED, outcome: "playing" });
        expect(answer(board, other, bad)).toEqual({ crowd: CROWD_UNTOUCHED, outcome: "playing" });
      }
    }
    expect(playAndCheck(board).turns.length).toBeGreaterThan(0);
  });

  test("reads each answer without the digits of the one before", async () => {
    const board = boardRunning(await compiled("ososugi", firmware), firmware, 2);
    look(board);
    answer(board, "-123456789", "-123456789");
    expect(answer(board, 3, 4).crowd[3 * 8 + 4]).not.toBe(Look.Person);
  });

  test("leaves no old answer to join a command after ESC", async () => {
    const board = boardRunning(await compiled("ososugi", firmware), firmware, 2);
    look(board);
    answer(board, -123456789, -123456789);
    board.type("\x1b").run();
    board.type("?6*7\n").run();
    expect(visibleRows(board).slice(-3)).toEqual(["?6*7", "42", "OK"]);
  });

  test("ignores a cell that is open, however often it is named", async () => {
    const program = await compiled("ososugi", firmware);
    const [first = 0, ...others] = witnessesOf(playAndCheck(boardRunning(program, firmware, 3)));
    const rest = inOrder(others);
    let repeats = 0;
    const game = playAndCheck(boardRunning(program, firmware, 3), (crowd) =>
      repeats++ < 70 ? answerFor(first) : rest(crowd),
    );
    expect(game.outcome).toBe("won");
  });

  test("starts afresh on a second RUN", async () => {
    const board = boardRunning(await compiled("ososugi", firmware), firmware, 4);
    const layouts = [1, 2, 3, 4].map(() => {
      const { turns } = playAndCheck(board);
      board.type("RUN\n");
      return cellsShowing(turns.at(-1)?.crowd ?? "", Look.Brother).join();
    });
    expect(new Set(layouts).size).toBe(layouts.length);
  });
});

test.each(["1.0", "1.2", "1.4"] as const)("the build for %s plays on every later release", async (series) => {
  const target = firmwareOf(series);
  const program = await compiled("ososugi", target);
  for (const firmware of releasesFrom(target)) {
    expect(playSeed(program, firmware, 2 * RELEASES.indexOf(firmware))[1]?.outcome).toBe("won");
  }
});

test("one constant sets the number of brothers, and another the look", () => {
  const text = readFileSync(packagePath("listings", "ososugi.ts"), "utf8")
    .replace("const BROTHERS = 6;", "const BROTHERS = 11;")
    .replace("const PEOPLE = true;", "const PEOPLE = false;");
  const target = firmwareOf("1.0");
  const board = boardRunning(
    compile(NODE_HOST, { entry: "mines.ts", read: () => text }, { target }).program,
    target,
    0,
  );
  const count = (look: string) => visibleRows(board).join().split(look).length - 1;
  board.run();
  expect(count("█")).toBe(CELLS.length);
  for (const { row, column } of CELLS.map(answerFor))
    if (board.state === "input") board.type(`${row}\n${column}\n`).run();
  expect(count("💥")).toBe(11);
});
