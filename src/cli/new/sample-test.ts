// The test that a new project starts with.
import { newWords } from "../../diagnostics/catalogue/reports.ts";
import { say } from "../console.ts";

const START = `  const game = await compileFile(\`\${import.meta.dirname}/main.ts\`);
  const board = new Board({ seed: 1 }).load(game).type("RUN\\n");`;

export function guessingTest(): string {
  return `// ${say(newWords.testComment)}
import { Board, compileFile } from "ichigo";
import { expect, test } from "vitest";

test("${say(newWords.guessingTest)}", { timeout: 30_000 }, async () => {
${START}

  let [low, high, tries] = [1, 100, 0];
  while (board.run() === "input" && tries < 7) {
    const guess = Math.floor((low + high) / 2);
    board.type(\`\${guess}\\n\`).run();
    tries++;
    if (board.text.at(-2) === "${say(newWords.higher)}") low = guess + 1;
    else high = guess - 1;
  }

  expect(board.error).toBeUndefined();
  expect(board.text).toContain(\`${say(newWords.right)}\${tries}\`);
});
`;
}

/** For any game that clears the screen and waits for keys. */
export function startingTest(): string {
  return `// ${say(newWords.testComment)}
import { Board, compileFile } from "ichigo";
import { expect, test } from "vitest";

test("${say(newWords.startingTest)}", { timeout: 30_000 }, async () => {
${START}

  board.runFor(30);

  expect(board.error).toBeUndefined();
  expect(board.state).not.toBe("ready");
  expect(board.text).not.toContain("RUN");
  expect(board.text).not.toEqual([]);
});
`;
}
