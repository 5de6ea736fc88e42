// These play the parts that ship in listings/basic, which listings.test.ts holds to the compiler's output.
import { describe, expect, test } from "vitest";
import { firmwareOf, MAIN_TARGETS } from "../../src/firmware/firmware.ts";
import { shippedBuild } from "../../src/source/bundled.ts";
import { boardRunning } from "./boards.ts";
import { Dice } from "./dice.ts";
import { clearingMoves, framed, framesOf, HEIGHT, judge, MAX_SCORE, NARROW, OPERATORS, WIDE } from "./puzzle-model.ts";
import { anyClearingMove, carelessMove, chooseField, Keys, MenuKeys, picture, raiseScore } from "./puzzle-player.ts";

const USUAL = firmwareOf("1.4");

function newGame(seed: number, columns: number, firmware = USUAL, target = firmware) {
  return chooseField(boardRunning(shippedBuild("puzzle-full", target), firmware, seed), columns);
}

function playToEnd(player, dice: Dice): void {
  while (!player.view.over) player.play(carelessMove(player.view, dice, 2));
}

const zeroGroups = ({ field }) =>
  field.flatMap((row) => row.flatMap(({ digit }, x) => (digit ? [] : Math.floor(x / 3))));

describe.each([NARROW, WIDE])("the whole puzzle on %i columns", (columns) => {
  test.each(MAIN_TARGETS)("opens with its zeros and follows the rules to the end on $name", (firmware) => {
    const seed = MAIN_TARGETS.indexOf(firmware);
    const player = newGame(seed, columns, firmware);
    const { field, next, score, best } = player.view;
    expect(zeroGroups(player.view).sort()).toEqual([0, 1, 2].slice(0, columns / 3));
    expect([score, best, [...field.flat(), ...next].some(({ gray }) => gray)]).toEqual([0, 0, false]);
    playToEnd(player, new Dice(seed));
    expect(player.view.score).toBeGreaterThan(0);
  });

  test("brings the frame and the operator round past each end, and ignores other keys", () => {
    const player = newGame(0, columns);
    const before = player.board.screen;
    const far = player.press(Keys.Left + Keys.Up + Keys.PreviousOperator);
    expect(far).toMatchObject({ frame: { row: HEIGHT - 1, column: columns - 3 }, operator: "^" });
    player.press(Keys.Right + Keys.Down + Keys.NextOperator);
    const meaningful = [...Object.values(Keys), ...Object.values(MenuKeys), "\x1b"];
    const keys = Array.from({ length: 255 }, (_, byte) => String.fromCharCode(byte + 1));
    player.press(keys.filter((key) => !meaningful.includes(key)).join(""));
    expect(player.board.screen).toEqual(before);
  });
});

describe.each([firmwareOf("1.0"), USUAL])("the whole puzzle on $name", (firmware) => {
  test("restarts, goes back to the title, and keeps the best score through a power cut", () => {
    const dice = new Dice(1);
    const first = newGame(1, NARROW, firmware);
    const { board } = first;
    const bestOnTitle = () => {
      board.run({ untilInkey: true });
      return Number(/BEST (\d+)/.exec(board.text.join("\n"))?.[1]);
    };
    while (first.view.score < 100) first.play(anyClearingMove(first.view.field, dice));
    const left = first.view;
    const again = first.press(MenuKeys.Restart);
    expect(again).toMatchObject({ score: 0, best: left.score, operator: "+", frame: { row: 0, column: 0 } });
    expect(picture(again)).not.toBe(picture({ ...left, score: 0 }));
    board.type(MenuKeys.Title);
    expect(bestOnTitle()).toBe(left.score);

    const second = chooseField(board, WIDE);
    playToEnd(second, dice);
    const { score } = second.view;
    expect(score).toBeGreaterThan(left.score);
    // Nothing is left of the line that old firmware prints when it saves, and a late confirm starts no new game.
    expect(board.text.join("\n")).not.toMatch(/Saved|byte/);
    expect(second.press(Keys.Confirm).over).toBe(true);

    board.reset();
    board.runFor(3);
    board.type("LRUN0\n");
    expect(bestOnTitle()).toBe(score);
    const saved = board.slots.get(0);
    const third = chooseField(board, NARROW);
    third.play(anyClearingMove(third.view.field, dice));
    expect(third.press(MenuKeys.Restart).best).toBe(score);
    expect(board.slots.get(0), "a lower score wore the flash").toBe(saved);
  });

  test("draws a gray panel as its digit inverted", () => {
    const { board } = newGame(0, NARROW, firmware);
    for (let digit = 0; digit < 10; digit++)
      expect(board.look(0xf0 + digit)).toMatchObject({ code: 0x30 + digit, inverted: true });
  });
});

test("the whole puzzle's build for 1.0 runs on the latest firmware", () => {
  playToEnd(newGame(0, WIDE, MAIN_TARGETS.at(-1), firmwareOf("1.0")), new Dice(0));
});

test("the whole puzzle holds the score at 32,767", () => {
  const player = newGame(0, WIDE);
  const dice = new Dice(0);
  raiseScore(player, dice, MAX_SCORE - 5);
  for (const _ of [1, 2]) {
    const { field } = player.view;
    const move = dice.pick(clearingMoves(field).filter((each) => judge(field, each).points > 0));
    expect(player.press(player.keysTo(move) + Keys.Confirm)).toMatchObject({ score: MAX_SCORE, best: MAX_SCORE });
  }
});

test("the whole puzzle meets every verdict, operator and place, and marks every three digits rightly", () => {
  const met = new Set<string>();
  const wanted = [
    ...["zero", "triple", "wrong", "blocked"],
    ...OPERATORS.map((operator) => `equation by ${operator}`),
    ...framesOf(WIDE).map(({ row, column }) => `points at ${row},${column}`),
    ...Array.from({ length: 1000 }, (_, digits) => `${digits}`.padStart(3, "0")),
  ];
  for (let seed = 100; wanted.some((kind) => !met.has(kind)); seed++) {
    expect(seed, `never met: ${wanted.filter((kind) => !met.has(kind))}`).toBeLessThan(130);
    const player = newGame(seed, WIDE);
    const dice = new Dice(seed);
    while (!player.view.over) {
      const { field } = player.view;
      for (const group of framesOf(WIDE).map((frame) => framed(field, frame)))
        met.add(group.map(({ digit, gray }) => (gray ? "?" : digit)).join(""));
      const move = carelessMove(player.view, dice);
      const { verdict, points } = judge(field, move);
      met.add(verdict).add(`${verdict} by ${move.operator}`);
      if (points > 0) met.add(`points at ${move.row},${move.column}`);
      player.play(move, dice.pick([Keys.Confirm, Keys.ConfirmToo]));
    }
  }
});
