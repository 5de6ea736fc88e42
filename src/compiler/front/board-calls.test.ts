import { expect, test } from "vitest";
import { findFirmware, RELEASES } from "../../firmware/firmware.ts";
import { NODE_HOST } from "../../source/compiler-host.ts";
import { Choices } from "../choices.ts";
import { BOARD_FUNCTIONS } from "./board-functions.ts";
import { readProgram, toTree } from "./front-end.ts";

const DECLARED = [
  ...NODE_HOST.readShipped("index.d.ts").matchAll(/@since (\S+)\s+\*\/\s+export function (\w+)\(([^;]*)\):/g),
];

function treeOf(code, firmware) {
  const source = `/** @slots 0 */ import * as board from "ichigo/board"; ${code}`;
  return toTree(readProgram(NODE_HOST, { entry: "main.ts", read: () => source }), firmware, new Choices());
}

const bodyOf = (code, firmware) => treeOf(code, firmware).main.body;

const SAMPLES = { text: '"A"', colours: "[1, 2, 3]" };

test.each(DECLARED.map(([, since, name, parameters]) => [name, since, parameters]))(
  "%s builds from %s, as its comment says",
  (name, since, parameters) => {
    const args = [...parameters.matchAll(/(\w+): /g)].map(([, parameter]) => SAMPLES[parameter] ?? "1");
    const call = `board.${name}(${args});`;
    const first = findFirmware(since);
    const before = RELEASES[RELEASES.indexOf(first) - 1];
    expect(() => bodyOf(call, first)).not.toThrow();
    if (before) expect(() => bodyOf(call, before)).toThrow(`needs firmware ${since} `);
  },
);

test("every row of the table is declared", () => {
  expect(DECLARED.map(([, , name]) => name)).toEqual(expect.arrayContaining(Object.keys(BOARD_FUNCTIONS)));
});

test.each([
  ["1.0", "C<C#8>>B", "O3CO4C+8O2B"],
  ["1.1", "T90 O4C$D<E>", "T90 O4C$O4DO5E"],
  ["1.2", "C<C#8>>B", "C<C#8>>B"],
])("for %s the tune %s is played as %s", (target, tune, played) => {
  expect(bodyOf(`board.play("${tune}");`, findFirmware(target))[0].args).toEqual([{ kind: "string", text: played }]);
});

test("a boolean of the board is 0 or 1 whatever the argument", () => {
  const resultOf = (code) => bodyOf(`let v = ${code};`, findFirmware("1.4")).at(-1).value;
  expect(resultOf("board.button(28)")).toMatchObject({ word: "BTN(" });
  expect(resultOf("board.button(board.inkey())")).toMatchObject({ operator: "!=", left: { word: "BTN(" } });
  expect(resultOf("board.i2cSend(1, 2, 3)")).toMatchObject({ operator: "!", operand: { word: "I2CW(" } });
});

test("an array is a table until something writes to it, through any name", () => {
  const read = (code) =>
    bodyOf(`const a = [1, 2]; ${code} let v = a[board.inkey()];`, findFirmware("1.4")).at(-1).value.kind;
  expect(read("function f(p: number[]) { return p[0]; } f(a); if (board.TARGET < 14) a[0] = 5;")).toBe("lookup");
  expect(read("function f(p: number[]) { const q = p; q[0]++; } f(a);")).toBe("element");
});

test.each([
  ["1.4", "board.wait(60 * 60 * 10);", "36000 does not fit the board's numbers, and becomes -29536."],
  ["1.4", "const pause = (n: number) => board.wait(n); pause(60 * 60 * 20);", "72000 does not fit"],
  ["1.4", "const LONG = 0x8ca0; board.wait(LONG);", "36000 does not fit"],
  ["1.4", "board.random(1 << 15);", "32768 does not fit"],
  ["1.4", "board.baudRate(0x9600 | 0);", "38400 does not fit"],
  ["1.4", "board.print(2 ** 16);", "65536 does not fit"],
  ["1.4", "board.pwm(9, 150);", "pwm(9, …) does not work on IchigoJam. There it takes 2..5."],
  ["1.6", "board.pwm(6, 150);", "IchigoJam P. There it takes 1..5."],
  ["1.4", "board.saveSlot(300);", "There it takes 0..3, 100..227."],
  ["1.4", "board.analog(3);", "There it takes 0, 2, 5..9."],
  ["1.4", "board.useAsPullUpInput(10);", "useAsPullUpInput(10) does not work"],
  ["1.6", "board.dac(9, 1);", "Build for another board."],
  ["1.5", "board.analog(3); board.useAsPullUpInput(10); board.pwm(1, 150); board.dac(9, 1);", undefined],
  ["1.4", "board.wait(-262); board.writePin(10, -2); board.poke(0x700, 0xff00 + 1, 1 << 15);", undefined],
])("for %s, %s warns: %s", (target, code, words) => {
  const { warnings } = treeOf(code, findFirmware(target));
  const said = warnings
    .filter(({ severity }) => severity === "warning")
    .map(({ message }) => `${message.text.en} ${message.advice.en}`);
  expect(said).toEqual(words ? [expect.stringContaining(words)] : []);
});
