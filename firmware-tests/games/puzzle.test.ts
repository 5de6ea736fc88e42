import { describe, expect, test } from "vitest";
import { type Firmware, firmwareOf, RELEASES, releasesFrom, TARGETS } from "../../src/firmware/firmware.ts";
import { GLYPH_BYTES } from "../../src/firmware/memory.ts";
import { USUAL_PLATFORM } from "../../src/firmware/platforms.ts";
import { boardRunning, compiled } from "./boards.ts";
import { Dice } from "./dice.ts";
import {
  clearingMoves,
  FRAMES,
  framed,
  HEIGHT,
  judge,
  MAX_SCORE,
  MOVES,
  type Move,
  OPERATORS,
} from "./puzzle-model.ts";
import { anyClearingMove, carelessMove, Keys, PuzzlePlayer, picture, raiseScore } from "./puzzle-player.ts";
import { LAYOUT, LAYOUT_WITHOUT_NEXT, type View } from "./puzzle-screen.ts";

/** The oldest firmware with room for NEXT and the opening zeros. */
const FULL = firmwareOf("1.2");

const layoutFor = (target: Firmware) => (releasesFrom(FULL).includes(target) ? LAYOUT : LAYOUT_WITHOUT_NEXT);

async function newGame(seed: number, target: Firmware = FULL, firmware = target): Promise<PuzzlePlayer> {
  return new PuzzlePlayer(boardRunning(await compiled("puzzle", target), firmware, seed), layoutFor(target));
}

/** Such as "9-8=1". */
function sumOf({ field }: View, move: Move): string {
  const [a, b, c] = framed(field, move).map(({ digit, gray }) => (gray ? "?" : digit));
  return `${a}${move.operator}${b}=${c}`;
}

describe("the puzzle", () => {
  test.each([
    ["1.2", 10_000],
    ["1.0", 700],
    ["1.1", 700],
  ] as const)("follows the rules on %s through %i moves", async (series, count) => {
    const met = new Set<string>();
    let moves = 0;
    for (let seed = 0; moves < count; seed++) {
      const player = await newGame(seed, firmwareOf(series));
      const dice = new Dice(seed);
      for (; !player.view.over; moves++) {
        const move = carelessMove(player.view, dice);
        const { verdict } = judge(player.view.field, move);
        met.add(verdict).add(`${verdict} by ${move.operator}`).add(`${verdict} at ${move.row},${move.column}`);
        player.play(move, dice.pick([Keys.Confirm, Keys.ConfirmToo]));
      }
    }
    const everywhere = (verdict: string) => FRAMES.map(({ row, column }) => `${verdict} at ${row},${column}`);
    const wanted = ["equation", "zero", "wrong", "blocked"];
    if (count >= 10_000) wanted.push(...wanted.flatMap(everywhere));
    wanted.push("triple");
    wanted.push(...OPERATORS.map((operator) => `equation by ${operator}`));
    expect(wanted.filter((kind) => !met.has(kind))).toEqual([]);
  });

  test.each(TARGETS)("can be played to its end when built for $name", async (target) => {
    // What is handed out must run on every later release.
    const boards = [firmwareOf("1.0"), FULL].includes(target) ? releasesFrom(target) : [target];
    for (const firmware of boards) {
      const seed = RELEASES.indexOf(firmware);
      const player = await newGame(seed, target, firmware);
      const dice = new Dice(seed);
      while (!player.view.over) player.play(carelessMove(player.view, dice, 2));
      expect(player.view.score).toBeGreaterThan(0);
    }
  });

  test.each([
    ["1*0=0", 9],
    ["1+1=2", 30],
    ["9-8=1", 45],
    ["9%8=1", 60],
    ["9^8=1", 90],
    ["1*1=1", 60],
    ["7/3=2", 0],
    ["0+0=0", 1000],
  ])("scores %s as %i", async (sum, points) => {
    for (let seed = 0; seed < 1000; seed++) {
      const player = await newGame(seed);
      const dice = new Dice(seed);
      while (!player.view.over) {
        const { view } = player;
        const found = MOVES.find((move) => move.operator === sum[1] && sumOf(view, move) === sum);
        if (found) return expect(player.play(found).score - view.score).toBe(points);
        // Zeros are left standing, so that they gather.
        const moves = clearingMoves(view.field);
        const sparing = moves.filter((move) => !sumOf(view, move).includes("0"));
        player.play(dice.pick(sparing.length > 0 ? sparing : moves));
      }
    }
    expect.unreachable("these digits never came up");
  });

  test("opens with one 0 in each group of three columns, and no gray", async () => {
    const zeros = new Set<number>();
    const digits = new Set<number>();
    for (let seed = 0; seed < 300; seed++) {
      const { field, next, score } = (await newGame(seed)).view;
      const panels = field.flat();
      const places = panels.flatMap(({ digit }, place) => (digit === 0 ? [place] : []));
      expect(places.map((place) => (place % 6 < 3 ? "left" : "right")).sort()).toEqual(["left", "right"]);
      expect([score, [...panels, ...next].some(({ gray }) => gray)]).toEqual([0, false]);
      for (const place of places) zeros.add(place);
      for (const { digit } of next) digits.add(digit);
    }
    expect([zeros.size, digits.size]).toEqual([6 * HEIGHT, 10]);
  });

  test("sends more gray panels as the score rises", async () => {
    const early: boolean[] = [];
    const late: boolean[] = [];
    for (let seed = 0; late.length < 600; seed++) {
      const player = await newGame(seed);
      const dice = new Dice(seed);
      while (!player.view.over) {
        const { next, score } = player.play(anyClearingMove(player.view.field, dice));
        if (score < 1000 || score > 3000) (score < 1000 ? early : late).push(...next.map(({ gray }) => gray));
      }
    }
    const share = (grays: boolean[]) => grays.filter(Boolean).length / grays.length;
    expect(share(late)).toBeGreaterThan(2 * share(early));
  });
});

describe.each([firmwareOf("1.0"), firmwareOf("1.1"), FULL])("the puzzle for $name", (target) => {
  test("draws a gray panel as its digit inverted", async () => {
    const { board } = await newGame(0, target);
    const glyphs = (address: number) => Array.from({ length: 10 * GLYPH_BYTES }, (_, i) => board.peek(address + i));
    expect(glyphs(USUAL_PLATFORM.memory.writableGlyphs)).toEqual(glyphs(0x30 * GLYPH_BYTES).map((dots) => dots ^ 0xff));
  });

  test("steps through the operators both ways, round and round", async () => {
    const player = await newGame(0, target);
    const lap = (key: string) => OPERATORS.map(() => player.press(key).operator).join("");
    expect(player.view.operator).toBe("+");
    expect([lap(Keys.NextOperator), lap(Keys.PreviousOperator)]).toEqual(["-*/%&|^+", "^|&%/*-+"]);
  });

  test.each(["Left", "Right", "Up", "Down"] as const)("keeps the frame on the field under %s", async (arrow) => {
    const player = await newGame(0, target);
    const before = picture(player.view);
    for (let presses = 0; presses < 2 * HEIGHT + 1; presses++) {
      const view = player.press(Keys[arrow]);
      expect(FRAMES).toContainEqual(view.frame);
      expect(picture(view)).toBe(before);
    }
  });

  test("does nothing for any other key", async () => {
    const player = await newGame(0, target);
    player.press(player.keysTo({ row: 5, column: 1, operator: "*" }));
    const before = player.board.screen;
    const meaningful = [...Object.values(Keys), "\x1b"];
    const others = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
    for (const key of others.filter((key) => !meaningful.includes(key))) {
      player.press(key);
      expect(player.board.screen, `key ${key.charCodeAt(0)}`).toEqual(before);
    }
  });

  test("starts afresh on RUN after ESC", async () => {
    const { board } = await newGame(0, target);
    const dice = new Dice(0);
    const first = new PuzzlePlayer(board, layoutFor(target));
    for (let moves = 0; moves < 30; moves++) first.play(carelessMove(first.view, dice));
    board.press(0x1b);
    board.run();
    expect(board.error?.text).toBe("Break");
    board.error = undefined;
    // The cursor may be left beside some text, so the row is emptied first.
    const second = new PuzzlePlayer(board.type("\x18RUN\n"), layoutFor(target));
    expect(second.view).toMatchObject({ score: 0, operator: "+" });
    for (let moves = 0; moves < 30; moves++) second.play(carelessMove(second.view, dice));
  });

  test.each([32_400, MAX_SCORE])("holds the score at 32,767, going on from %i", async (start) => {
    let highest = 0;
    for (let seed = 0; highest < MAX_SCORE && seed < 20; seed++) {
      const player = await newGame(seed, target);
      const dice = new Dice(seed);
      const scoring = () => clearingMoves(player.view.field).filter((m) => judge(player.view.field, m).points > 0);
      raiseScore(player, dice, start);
      for (let score = start; !player.view.over && scoring().length > 0; highest = Math.max(highest, score)) {
        const move = dice.pick(scoring());
        score = Math.min(MAX_SCORE, score + judge(player.view.field, move).points);
        expect(player.press(player.keysTo(move) + Keys.Confirm).score).toBe(score);
      }
    }
    expect(highest).toBe(MAX_SCORE);
  });
});
