// The parts of the extension that need no VS Code.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ALL_WORDS } from "../src/firmware/words.ts";
import { packagePath } from "../src/host/files.ts";
import { GRAMMAR } from "../vscode/grammar.ts";

/** As TextMate does: at each place, the first pattern that matches. */
function coloured(text) {
  const { patterns } = GRAMMAR.patterns[0];
  const any = new RegExp(patterns.map(({ match }, at) => `(?<p${at}>${match.replace("(?i)", "")})`).join("|"), "gi");
  const scopeOf = ({ groups }) => patterns.find((_, at) => groups[`p${at}`] !== undefined).name.split(".")[0];
  return [...text.matchAll(any)].map((found) => `${scopeOf(found)} ${found[0]}`);
}

test("every word of the table is coloured whole", () => {
  const words = ALL_WORDS.filter((word) => /^[A-Z]/.test(word));
  expect(words.map((word) => coloured(word).map((token) => token.split(" ")[1]))).toEqual(
    words.map((word) => [word.replace(/\(.*/, "")]),
  );
});

test("words are found with no space between them, and not in strings or comments", () => {
  expect(coloured(`ifA=#1FELSE?"IF"rnd(2)'GOTO`).join()).toBe(
    `keyword if,variable A,keyword =,constant #1F,keyword ELSE,keyword ?,string "IF",support rnd,constant 2,comment 'GOTO`,
  );
});

test("the launcher hands a file's name on as it is", () => {
  const name = `a "b" $(c) %d% ; いちご.ts`;
  const order = { folder: ".", words: ["-p", "process.argv[1]", name], farewell: "bye" };
  const launcher = [packagePath("vscode/launch.ts"), Buffer.from(JSON.stringify(order)).toString("base64url")];
  const { stdout } = spawnSync(process.execPath, ["--import", "tsx", ...launcher], { encoding: "utf8", input: "\n" });
  expect(stdout).toBe(`${name}\n\nbye\n`);
});
