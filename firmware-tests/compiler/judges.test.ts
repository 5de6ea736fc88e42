// The judges are tested too: a reference that is wrong, or a comparison that cannot fail, would prove nothing.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { wellDefinedPrograms } from "./generator/programs.ts";
import { difference, soil, strictBoard } from "./on-board.ts";
import { Endless } from "./reference/machine.ts";
import { reference } from "./reference/run.ts";
import { filesOf } from "./snippets/snippet.ts";

const WORLD = { seed: 1, inputs: [7] };

function run(source) {
  return reference(filesOf({ source }))(WORLD);
}

test.each([
  ["write(32767 + 1, 200 * 200, -(-32768), Math.abs(-32768));", "-32768-25536-32768-32768"],
  ["write(-7 / 2, -7 % 2, -8 >> 1, -8 >>> 1, 1 << 15, 0xffff);", "-3-1-432764-32768-1"],
  ["let x = 32767; write(x++, x, x -= 1);", "32767-3276832767"],
  ["const a = [1, 2]; let i = 0; a[i++] += 5; a[i] /= 4; write(a[0], a[1], i);", "601"],
  ["const a = [1]; function f() { a[0] = 9; return 1; } a[0] += f(); write(a[0]);", "2"],
  ['print("ｱ", chr(0xe5), input()); exit(); print(1);', "?\n\xb1\xe57\n"],
])("the reference runs %s", (source, output) => {
  expect(run(source)).toMatchObject({ output });
});

test("the reference notices a recursion that is too deep, and a loop that never ends", () => {
  expect(run("function f(n) { if (n) f(n - 1); } f(8);").mistake).toBeUndefined();
  expect(run("function f(n) { if (n) f(n - 1); } f(9);").mistake?.kind).toBe("recursion");
  expect(() => run("for (let i = 0; i <= 32767; i++);")).toThrow(Endless);
});

test("the reference imports nothing from the product", () => {
  const folder = new URL("reference/", import.meta.url);
  for (const file of [...readdirSync(folder), "../world.ts"]) {
    expect(readFileSync(new URL(file, folder), "utf8")).not.toContain("/src/");
  }
});

test.each([
  ["INPUT A:?A+RND(99):POKE #700,1", true],
  ["INPUT A:?A+RND(98):POKE #700,1", false],
  ["INPUT A:?A+RND(99):POKE #701,1", false],
  ["INPUT A:?A+RND(99)+B:POKE #700,1", false],
  ["INPUT A:?A+RND(99):POKE #700,1:INPUT A", false],
  ["INPUT A:?A+RND(99):POKE #700,1:?", false],
  ["INPUT A:?(((A)))+RND(99):POKE #700,1", false],
])("the comparison judges %s", (text, isRight) => {
  const board = soil(strictBoard({ lines: [{ number: 1, text }], data: [] }, firmwareOf("1.0")), 0);
  expect(difference(board, WORLD, run("print(input() + random(99)); poke(0x700, 1);")) === undefined).toBe(isRight);
});

test("a failing program shrinks to what matters", () => {
  const property = fc.property(wellDefinedPrograms, ({ source }) => !source.includes("print(v"));
  const [{ source }] = fc.check(property, { seed: 1 }).counterexample;
  expect(source.trim().split("\n").length, source).toBeLessThan(4);
});
