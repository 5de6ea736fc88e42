// What JavaScript cannot be the judge of, so the output is written out.
import { describe, expect, test } from "vitest";
import { build, release } from "./builds.ts";
import { strictBoard } from "./on-board.ts";
import { filesOf } from "./snippets/snippet.ts";

function outputOf(files) {
  const target = release("1.0");
  const board = strictBoard(build(files, { target }).program, target);
  board.type("RUN\n").run({ maxStatements: 0 });
  board.takeSerial();
  board.run({ maxStatements: 10_000 });
  return board.takeSerial().replace(/OK\n$/, "");
}

describe("where the board differs", () => {
  test.each([
    [
      "print(32767 + 1, ' ', 300 * 300, ' ', -7 / 2, ' ', -1 >>> 1, ' ', -32768 / -1, ' ', 0xff00 | 1);",
      "-32768 24464 -3 32767 -32768 -255",
    ],
    ["print('ｱ¥\\xA5♥\ufe0f🐱', code('🕴'), code('🐱ｱ', 1));", "\xb1\xa0\xa5\xe5\xec249177"],
    [
      "if (TARGET >= 14) drawPoint(1, 1); TARGET > 13 && drawPoint(1, 1); switch (TARGET) { case 14: drawPoint(1, 1); } print(TARGET);",
      "10",
    ],
    ["a: b: for (let i = 0; i < 4; i++) for (;;) { write(i); if (i < 2) continue a; break b; } print();", "012"],
    ["function f() { if (TARGET < 14) return; drawPoint(1, 1); } f(); print(1);", "1"],
    [
      "for (const n of [0, -5, 123, -1234, -32768]) write(dec(n, 3), '|'); print(dec(7, 0), dec(8));",
      "  0| -5|123|234|768|78",
    ],
    [
      "const B = [65, 66, 67]; poke(0x705, 0); poke(0x700, ...B); copyBackward(0x703, 0x702, 3); copy(0x704, 0x702, 1); print(str(0x700), str(0x701, 2), textLength(0x700));",
      "AABCBAB5",
    ],
  ])("%s", (source, expected) => expect(outputOf(filesOf({ source }))).toBe(`${expected}\n`));
});

test("files run once each, after what they import", () => {
  const output = outputOf({
    "main.ts":
      'import * as b from "ichigo/board"; import twice, { n, bump as up } from "./game/a.js"; import * as c from "./lib"; import type { T } from "./game/t"; up(); const k: T = c.K; b.print(twice(n), k, b.Key.Up);',
    "game/a.ts":
      'import { write } from "ichigo/board"; import "../lib/index.ts"; export let n = 1; export const bump = () => n++; export default function (x: number) { return x * 2; } write("a");',
    "game/t.ts": 'import { write } from "ichigo/board"; export type T = number; write("t");',
    "lib/index.ts": 'import { write } from "ichigo/board"; export const K = 7; write("lib");',
  });
  expect(output).toBe("liba4730\n");
});

// The reference rounds only a plain quotient, so these are worked out by this JavaScript itself.
test.each([
  "Math.floor(n * 0.75)",
  "Math.round(1.5 * n)",
  "Math.trunc(n * 0.5)",
  "Math.floor(n / 2 + 1)",
  "Math.ceil(3 + n / 2)",
  "Math.round(n / 2 - 4)",
  "Math.floor(n / 2 / 3)",
])("%s is exact", (formula) => {
  const expected = Array.from({ length: 15 }, (_, at) => `${new Function("n", `return ${formula}`)(at - 7)} `);
  expect(outputOf(filesOf({ source: `for (let n = -7; n < 8; n++) write(${formula}, " ");` }))).toBe(expected.join(""));
});

test.each(["-(n / 2)", "Math.abs(n / 2)", "Math.max(n / 2, 0)", "n > 0 ? n / 2 : 0", "(n / 2) ** 2", "4 - n / 2"])(
  "rounding %s is refused, since the fraction is gone by then",
  (formula) => {
    const source = `const n = input(); print(Math.round(${formula}));`;
    expect(() => outputOf(filesOf({ source }))).toThrow("A fraction is dropped");
  },
);
