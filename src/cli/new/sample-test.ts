// The test that a new project starts with.

import { newWords } from "../../diagnostics/catalogue/reports.ts";
import type { Text } from "../../diagnostics/message.ts";
import { say } from "../console.ts";

/** The editor's settings are those of a board, and know neither Node nor the test's packages. */
function testNamed(name: Text, body: string): string {
  return `// @ts-nocheck
// ${say(newWords.testComment)}
import { Board, compileFile } from "ichigo";
import { expect, test } from "vitest";

test("${say(name)}", { timeout: 30_000 }, async () => {
  const game = await compileFile(\`\${import.meta.dirname}/main.ts\`);
  const board = new Board({ seed: 1 }).load(game).type("RUN\\n");
${body}});
`;
}

export function guessingTest(): string {
  return testNamed(
    newWords.guessingTest,
    `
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
`,
  );
}

/** For any game that clears the screen and waits for keys. */
export function startingTest(): string {
  return testNamed(
    newWords.startingTest,
    `
  board.runFor(30);

  expect(board.error).toBeUndefined();
  expect(board.state).not.toBe("ready");
  expect(board.text).not.toContain("RUN");
  expect(board.text).not.toEqual([]);
`,
  );
}
