import { Board, compileFile } from "ichigo";
import { expect, test } from "vitest";

test.each(["1.0", "1.4"])("counting up finds the secret on firmware %s", async (target) => {
  const { program } = await compileFile(`${import.meta.dirname}/guess.ts`, { target });
  const board = new Board({ firmware: target, seed: 7 }).load(program).type("RUN\n");

  let guess = 0;
  while (board.run() === "input" && guess < 10) board.type(`${++guess}\n`);

  expect(board.error).toBeUndefined();
  expect(board.text).toContain(`YES, ${guess}`);
});
