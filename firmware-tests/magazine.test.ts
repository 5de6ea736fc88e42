import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";
import { readListing } from "../src/listing/read.ts";

const folder = new URL("../../shared/listings/", import.meta.url);
const read = (version) => {
  const file = `magazine-ososugi-${version}.txt`;
  // The published copy of the older listing has lost the space before the crowd.
  const text = readFileSync(new URL(file, folder), "utf8").replace(';"大', ';" 大');
  return readListing(Buffer.from(text), { file }).program;
};

function start(firmware, program, seed) {
  const board = new Board({ firmware, seed }).load(program);
  expect(board.type("RUN\n").run()).toBe("input");
  return board;
}

const CELLS = Array.from({ length: 64 }, (_, cell) => [cell >> 3, cell & 7]);
const cellAt = (board, [row, column]) => board.peek(0x942 + row * 32 + column);

// The listings are the magazine's, so they are not part of this project.
describe.skipIf(!existsSync(folder))("the magazine's Ososugi", () => {
  test("starts about a fifth of its games with fewer than six brothers", () => {
    const program = read("1.2");
    const games = Array.from({ length: 1000 }, (_, seed) => start("1.2", program, seed));
    const short = games.filter((board) => CELLS.filter((cell) => cellAt(board, cell) === 0xf8).length < 6);
    // Six draws from 64 cells collide 21.4% of the time, and the vendor's interpreter gave 207 in 1,000.
    expect(short.length).toBeGreaterThan(170);
    expect(short.length).toBeLessThan(250);
  });

  test("shows the brothers like everyone else", () => {
    const board = start("1.2", read("1.2"), 1);
    expect(board.screen.join("")).toContain("\xf8");
    expect(board.text.slice(2, 10).map((row) => row.slice(2))).toEqual(Array(8).fill("🕴".repeat(8)));
  });

  test.each([
    ["1.2", "1.2"],
    ["1.2", "1.6"],
    ["1.0", "1.1"],
  ])("the %s listing can be won and lost on %s", (version, firmware) => {
    const program = read(version);
    const isWitness = (board, cell) => cellAt(board, cell) === 0xf9;
    const answer = (board, [row, column]) => board.type(`${row}\n${column}\n`).run();

    const lost = start(firmware, program, 5);
    expect(
      answer(
        lost,
        CELLS.find((cell) => !isWitness(lost, cell)),
      ),
    ).toBe("ready");
    expect(lost.text).toContain("ｹﾞｰﾑｵｰﾊﾞｰ");

    const won = start(firmware, program, 5);
    for (const cell of CELLS) if (won.state === "input" && isWitness(won, cell)) answer(won, cell);
    expect(won.error).toBeUndefined();
    expect(won.text).toContain("ｱﾅﾀ ﾉ ｶﾁ!");
  });
});
