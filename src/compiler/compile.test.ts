import { describe, expect, it } from "vitest";
import { Failure } from "../diagnostics/diagnostic.ts";
import { firmwareOf } from "../firmware/firmware.ts";
import { NODE_HOST } from "../source/compiler-host.ts";
import { compile } from "./compile.ts";

const IMPORTS = 'import { cls, input, peek, poke, print, random, wait, write } from "ichigo/board";';

const build = (body, series = "1.4", options = {}) =>
  compile(
    NODE_HOST,
    { entry: "main.ts", read: () => `${IMPORTS}\n${body}` },
    { target: firmwareOf(series), ...options },
  );
const basic = (body, series) =>
  build(body, series)
    .program.lines.map(({ text }) => text)
    .join("\n");

function refusals(body, series) {
  try {
    build(body, series);
  } catch (error) {
    if (error instanceof Failure) return error.diagnostics;
    throw error;
  }
  return [];
}

describe("the optimiser", () => {
  it.each([
    ["a counted loop", "for (let i = 0; i < 8; i++) print(i);", "FORI=0TO7:?I:NEXT"],
    [
      "a loop that may not run",
      "const n = input(); for (let i = 0; i < n; i++) print(i);",
      "INPUTN:IFN>0FORI=0TON-1:?I:NEXT",
    ],
    ["a function used once", "const twice = (n: number) => n * 2; print(twice(random(6) + 1));", "?RND(6)*2+2"],
    ["a comparison as a number", "let x = input(); if (x === 5) x++; print(x);", "INPUTX:?X+(X=5)"],
    [
      "the right side of && as a value",
      "const x = input(); const even = x !== 0 && (100 / x) % 2 === 0; poke(0x700, Number(even), x, Number(even));",
      "INPUTX:Y=0:IFXY=100/X%2=0\nPOKE1792,Y,X,Y",
    ],
    ["neighbouring pokes", "const p = input(); poke(p, 1); poke(p + 1, 2);", "INPUTP:POKEP,1,2"],
    ["output and its last quote", 'print("A", 1 + 1, "B");', '?"A2B'],
    ["a range check", "const x = input(); if (x < 0 || x > 7) cls();", "INPUTX:IFX&-8CLS"],
    ["a table", "const t = [1, 4, 1, 5, 9, 2, 6, 5, 3, 5]; print(t[random(10)]);", '?ASC("1415926535"+RND(10))-48'],
    ["a table on a line", "const t = [7, 10, 13, 16]; print(t[random(4)]);", "?RND(4)*3+7"],
    ["a table in a number's bits", "const t = [1, 0, 1, 1, 0, 0, 1, 0, 1]; print(t[random(9)]);", "?333>>RND(9)&1"],
    ["words of one length", 'print(["ONE", "TWO", "SIX", "TEN"][random(4)]);', '?STR$("ONETWOSIXTEN"+RND(4)*3,3)'],
    ["a byte's mask", "const v = input(); poke(0x700, v & 255, (v >> 8) & 255);", "INPUTV:POKE1792,V,V>>8"],
    ["one bit of a signed shift", "const v = input(); print((v >> random(16)) & 1);", "INPUTV:?V>>RND(16)&1"],
    ["a short loop", "const t = [60, 1, 255]; for (let i = 0; i < 3; i++) poke(0x700 + i, t[i]);", "POKE1792,60,1,255"],
    ["a counter's best start", "for (let i = 0; i < 50; i++) wait(i + 1);", "FORI=1TO50:WAITI:NEXT"],
    [
      "nested loops over a grid",
      "for (let y = 0; y < 9; y++) for (let x = 0; x < 9; x++) wait(y * 9 + x);",
      "FORY=0TO80:WAITY:NEXT",
    ],
    ["a range of keys", "const k = input(); if (k >= 28 && k <= 31) cls();", "INPUTK:IFK/4=7CLS"],
    [
      "a switch of constants",
      "const k = input(); switch (k) { case 4: wait(9); break; case 5: wait(19); break; case 6: wait(29); break; case 7: wait(39); }",
      "INPUTK:IFK/4=1WAITK*10-31",
    ],
    [
      "a test made twice",
      "const a = input(); if (a > 5) cls(); else wait(1); if (a > 5) wait(2);",
      "INPUTA:IFA>5CLS:WAIT2ELSEWAIT1",
    ],
    [
      "a flag that is set and then tested",
      "let f = false; if (input()) { f = true; cls(); } wait(1); if (f) wait(2);",
      "INPUTX:IFXCLS:WAIT1:WAIT2ELSEWAIT1",
    ],
    ["one of two characters", 'const b = input() & 1; write(b ? "#" : " "); cls();', "INPUTX:?CHR$(32+X&1*3);:CLS"],
    [
      "an array that needs no zeros",
      "const a = new Int16Array(9); for (let i = 0; i < 9; i++) a[i] = random(9); print(a[random(9)]);",
      "FORI=0TO8:[I]=RND(9):NEXT:?[RND(9)]",
    ],
    ["a space beside a number", 'print("A ", input(), " B");', 'INPUTX:?"A",X,"B'],
    ["a wait for a value", "while (peek(2304) === 0) wait(1);", "IF!ASC(2304)WAIT1:CONT"],
  ])("finds %s", (_, source, shortest) => expect(basic(source)).toBe(shortest));

  it("makes one routine of copies that print other texts", () => {
    const source = `function row(c: string): void { for (let i = 0; i < 9; i++) { wait(random(60) + i * 100); poke(0x700 + i, random(256), peek(0x900 + i)); print(c); } }
      row("#"); cls(); row("O");`;
    expect(basic(source).match(/FOR/g)).toHaveLength(1);
  });

  it("reads memory afresh in a loop, since keys arrive there by themselves", () => {
    const source = "const before = peek(0x1003); while (peek(0x1003) === before); cls();";
    expect(basic(source)).toMatch(/^B=ASC\(4099\)\nIFASC\(4099\)[=-]B.*CONT/);
  });

  it("turns a tail call into a jump, which needs no warning", () => {
    const source =
      "function gcd(a: number, b: number): number { return b === 0 ? a : gcd(b, a % b); } print(gcd(input(), input()));";
    expect(build(source).warnings).toEqual([]);
  });
});

describe("budgets", () => {
  it("says by how much a program is over, and which function costs most", () => {
    const lines = Array.from({ length: 40 }, (_, line) => `print("${String(line * 7919).padEnd(30, "X")}");`);
    const [{ message }] = refusals(`function story(): void { ${lines.join("")} } story();`);
    const [, bytes, over] = /takes (\d+) bytes.*: (\d+) more/.exec(message.text.en);
    expect([message.id, bytes - over]).toEqual(["over-budget", 1024]);
    expect(message.advice.en).toMatch(/^Costliest, in bytes: story \d+/);
  });

  it("only estimates a program that is far over", () => {
    const [{ message }] = refusals(`print("${"X".repeat(4000)}");cls();`.repeat(4));
    expect([message.id, message.text.en]).toEqual([
      "far-over-budget",
      "The program takes about 16 times the board's 1024 bytes.",
    ]);
  });

  it("refuses what would take too long to work through", () => {
    const loops = Array.from({ length: 200 }, (_, n) => `for (let i${n} = 0; i${n} < 2; i${n}++)`);
    const source = `let s = 0; ${loops.join("")} s++; print(s);`;
    expect(refusals(source).map(({ message }) => message.id)).toEqual(["too-much-work"]);
  });

  it("refuses more cells than the board has, at the largest array", () => {
    const [{ message, place }] = refusals(
      "const a = new Int16Array(40);\nconst b = new Int16Array(70);\na[input()] = b[input()] = input(); print(a[input()], b[input()]);",
    );
    expect([message.id, place.line]).toEqual(["too-many-cells", 3]);
  });

  it("refuses calls that nest deeper than the target allows", () => {
    const level = (n) =>
      `function f${n}(): void { f${n + 1}(); print("level ${n} of many"); f${n + 1}(); wait(${n}); }`;
    const source = `${Array.from({ length: 14 }, (_, n) => level(n)).join("")} function f14(): void { cls(); } f0();`;
    expect(refusals(source, "1.0").map(({ message }) => message.id)).toEqual(["calls-too-deep"]);
    expect(build(source, "1.2").budget.gosubDepth).toBeGreaterThan(10);
  });

  it("gives the safe depth of recursion for the target", () => {
    const source = "function sum(n: number): number { return n === 0 ? 0 : n + sum(n - 1); } print(sum(input()));";
    const warningOn = (series) => build(source, series).warnings[0].message.text.en;
    expect(warningOn("1.0")).toContain(", 9 recursive calls");
    expect(warningOn("1.4")).toContain("29 recursive calls");
  });

  it("charges every byte to a function", () => {
    const { functionBytes, budget } = build(
      'function greet(): void { print("HELLO, WORLD"); wait(9); } greet(); cls(); greet();',
    );
    expect(functionBytes.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(budget.bytes);
    expect(functionBytes[0].name).toBe("greet");
  });

  it("charges texts and tables to their own names, and measures a program that it refuses", async () => {
    const words = (word) => Array.from({ length: 9 }, (_, index) => `${word} ${index} `.repeat(8).trim());
    const source = `const ROOMS = ${JSON.stringify(words("A DARK ROOM"))}, TITLE = "${"MANOR ".repeat(20)}";
      const PRICES = [${Array.from({ length: 60 }, (_, index) => (index * index * 7) % 61)}];
      function greet(): void { print(TITLE); print("${"HELLO".repeat(10)}"); }
      greet(); print(ROOMS[input()]); print(PRICES[input()]);`;
    const { measured } = await Promise.resolve(source)
      .then(build)
      .catch((failure) => failure);
    const bytes = Object.fromEntries(measured.functionBytes.map(({ name, bytes }) => [name, bytes]));
    expect(Object.values(bytes).reduce((sum, each) => sum + each)).toBe(measured.budget.bytes);
    expect(bytes.TITLE).toBe(120);
    for (const [name, least, most] of [
      ["ROOMS", 999, 1100],
      ["PRICES", 60, 70],
      ["greet", 50, 70],
      ["(main)", 1, 99],
    ])
      expect([name, bytes[name] >= least && bytes[name] <= most]).toEqual([name, true]);
  });
});

describe("a mistake that must happen", () => {
  it.each([
    ["index-out-of-range", "const a = new Int16Array(4);\nprint(a[4 + random(3)]);"],
    ["divide-by-zero", "function ratio(d: number): number {\nreturn input() / d; } print(ratio(0));"],
    ["shift-out-of-range", "let n = 15; n++;\nprint(input() << n);"],
    ["reserved-memory", "cls();\npoke(0x7ff, 1, 2);"],
    ["reserved-memory", "cls();\npoke(0xc00, 0);"],
  ])("is refused as %s", (id, source) => {
    expect(refusals(source).map(({ message, place }) => [message.id, place.line])).toEqual([[id, 3]]);
  });

  it("is only a warning where a guard that ranges cannot read may protect it", () => {
    const { warnings } = build("const b = -1 - (input() & 3); if ((b & -16) === 0) print(1 >> b);");
    expect(warnings.map(({ severity, message }) => [severity, message.id])).toEqual([
      ["warning", "shift-out-of-range"],
    ]);
  });

  it("is only a warning where its value comes from a test that may never be true", () => {
    const source = "const a = new Int16Array(7); for (let i = 6; i !== 0; i -= 2) if (i === -9) a[i]++; print(a[0]);";
    expect(refusals(source)).toEqual([]);
  });

  it("is let through behind a guard", () => {
    expect(refusals("let d = 0; d *= 2; if (d !== 0) print(5 / d);")).toEqual([]);
  });
});
