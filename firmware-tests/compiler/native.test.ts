// Functions marked `@native`, on rp2040js's processor. `bench/fuzz.ts --native` tries many more.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Program } from "../../src/basic/program.ts";
import type { CompileOptions } from "../../src/compiler/compilation.ts";
import { runsThumb } from "../../src/compiler/native/native.ts";
import { STACK_BYTES } from "../../src/compiler/native/runtime.ts";
import { REFUSAL } from "../../src/compiler/native/start-check.ts";
import type { Failure } from "../../src/diagnostics/diagnostic.ts";
import type { Board } from "../../src/emulator/board.ts";
import { MAIN_LINE } from "../../src/firmware/firmware.ts";
import { build, release } from "./builds.ts";
import { mixOf } from "./generator/features.ts";
import { strictBoard, withDirtyVariables } from "./on-board.ts";
import { ENTRY } from "./reference/run.ts";
import { trial } from "./trial.ts";

const IMPORTS =
  'import { SCREEN, beep, charAt, copy, copyBackward, peek, poke, print, random, video } from "ichigo/board";';

const built = (source: string, options: Partial<CompileOptions> = {}) =>
  build({ [ENTRY]: `${IMPORTS}${source}` }, { target: release("1.4"), search: false, ...options });
const boardWith = (program: Program, firmware = "1.4") =>
  withDirtyVariables(strictBoard(program, release(firmware)), 1);

function outputOf(board: Board): string {
  board.type("RUN\n").run({ maxStatements: 50_000 });
  expect(board.error).toBeUndefined();
  expect(board.machineCode.stackBytes).toBeLessThanOrEqual(STACK_BYTES);
  return board.takeSerial().replace(/OK\n$/, "");
}

function refusalsOf(source: string): string[] {
  try {
    built(source);
    return [];
  } catch (failure) {
    return (failure as Failure).diagnostics.map(({ message, place }) => `${place?.line} ${message.id}`);
  }
}

const SAME_AS_BASIC = {
  "division and shifts at the edges": `
    const edges = [-32768, -32767, -1000, -7, -1, 1, 6, 255, 32767];
    /** @native */
    function mixed(a: number, b: number): number {
      return ((a / b) ^ (a % b) * 3 ^ (a / 7) * 5 ^ (a % 10) * 9 ^ (a / -8) * 11 ^ a % 4) + (a >> (b & 15)) - (a >>> 3) + Math.abs(a);
    }
    for (const a of edges) { let sum = 0; for (const b of edges) sum = sum * 31 + mixed(a, b); print(sum); }`,
  "memory, within RAM and outside it": `
    const places = [-32768, -1, 0x41 * 8, 0x6ff, 0x700, 0x7ff, 0xbff, 0x1180, 32767];
    /** @native */
    function touch(address: number): number { poke(address, 77); return peek(address); }
    /** @native */
    function around(x: number, y: number): number {
      copy(SCREEN + 640, 0x6fc, 8);
      copy(SCREEN + 649, SCREEN + 648, x);
      copyBackward(SCREEN + 703, SCREEN + 647, y - 17);
      let sum = 0;
      for (let dy = -1; dy <= 3; dy++) for (let dx = -1; dx <= 1; dx++) sum = sum * 3 + charAt(x + dx, y + dy);
      return sum;
    }
    for (const place of places) print(touch(place));
    print(around(0, 20), " ", around(31, 22), " ", around(4, 19));`,
  "pokes that only a callee makes": `
    function table(from: number): void { for (let i = 0; i < 9; i++) poke(from * from + i, i + 65); }
    /** @native */
    function twice(from: number): void { table(from); table(from + 1); }
    twice(peek(0) + 43);
    print(peek(43 * 43 + 8), peek(44 * 44));`,
  "pokes of several bytes that change what their address was read from": `
    /** @native */
    function mark(): void {
      poke(0x700 + peek(0x700), 8, 9, 10);
      poke(SCREEN + 640 + charAt(0, 20), 4, 5);
    }
    poke(0x700, 0, 0, 0);
    mark();
    print(peek(0x700), " ", peek(0x701), " ", peek(0x702), " ", charAt(1, 20));`,
  "32 bits through calls and recursion": `
    /** @int32 */
    function power(base: number, n: number): number { return n === 0 ? 1 : base * power(base, n - 1) + n; }
    /** @native @int32 */
    function digest(base: number): number { const big = power(base, 7); return big / 1001 + (big % 65536) + (big >> 20) + Number(big < 70000); }
    for (let base = -21; base < 30; base += 25) print(digest(base) & 32767);`,
  "module variables, many arguments, and a function that BASIC calls too": `
    let calls = 0;
    function weigh(a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number): number {
      calls++;
      return a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + 17 * h;
    }
    /** @native */
    const both = (x: number, y: number) => ({ sum: weigh(x, y, x, y, 1, 2, 3, calls), other: weigh(y, x, 4, 5, y, x, calls, 6) });
    for (let i = 0; i < 3; i++) { const { sum, other } = both(i, weigh(i, 1, 2, 3, 4, 5, 6, 7)); print(sum, " ", other, " ", calls); }`,
};

test.each(Object.entries(SAME_AS_BASIC))("%s mean what they do in BASIC", (_, source) => {
  const [native, basic] = [built(source), built(source, { native: false, target: release("1.4"), slots: [0, 1] })];
  expect([native.nativeBytes > 0, basic.nativeBytes]).toEqual([true, 0]);
  const expected = outputOf(strictBoard(basic, release("1.4")));
  expect([outputOf(boardWith(native.program)), outputOf(boardWith(native.program, "1.6"))]).toEqual([
    expected,
    expected,
  ]);
});

test("generated programs agree with JavaScript", () => {
  const options = { mix: { ...mixOf(["core"]), isNative: true }, targets: ["1.1", "cake"].map(release) };
  for (const number of [1, 2, 3]) expect(trial(number, options)).toMatchObject({ kind: "agreed" });
});

describe("the check at the start", () => {
  const source = readFileSync(new URL("../../bench/programs/native/queens.ts", import.meta.url), "utf8").replace(
    "<= 7",
    "<= 5",
  );
  const { program, nativeBytes } = build({ [ENTRY]: source }, { target: release("1.1"), search: false });
  const [{ address }] = program.data;

  test.each(MAIN_LINE.map((firmware) => [firmware.release, runsThumb(firmware)]))(
    "on %s, lets the code run: %s",
    (name, runs) => {
      expect(outputOf(boardWith(program, name))).toBe(
        runs ? "4 queens: 2 solutions\n5 queens: 10 solutions\n" : `${REFUSAL}\n`,
      );
    },
  );

  test("finds a change to any byte, and runs none of the code", () => {
    const board = boardWith(program);
    for (let at = address; at < address + nativeBytes; at++) {
      board.poke(at, board.peek(at) ^ (1 << (at % 8)));
      expect(outputOf(board)).toBe(`${REFUSAL}\n`);
      board.poke(at, board.peek(at) ^ (1 << (at % 8)));
    }
    expect(board.machineCode.calls).toBe(nativeBytes);
  });

  test("in several slots, finds damage in each part that holds the code", () => {
    const chapter = (name: string) =>
      `for (let i = 0; i < 2; i++) { ${[1, 2, 3].map((n) => `print("${name.repeat(120)}${n}", twice(i + ${n}));`).join("")} }`;
    const compilation = built(
      `/** @native */ function twice(n: number): number { return n + n; } ${[..."abc"].map(chapter).join("")}`,
      { slots: [0, 1, 2] },
    );
    const holders = compilation.parts.filter((part) => part.program.data.length > 0);
    expect(holders.length).toBeGreaterThan(1);
    expect(outputOf(strictBoard(compilation, release("1.4")))).toMatch(/c38\n$/);
    const spoilt = holders.map((holder) => {
      const data = holder.program.data.map((run) => ({ ...run, bytes: `\x01${run.bytes.slice(1)}` }));
      const parts = compilation.parts.map((part) =>
        part === holder ? { ...part, program: { ...part.program, data } } : part,
      );
      return strictBoard({ ...compilation, program: parts[0].program, parts }, release("1.4"));
    });
    for (const board of [...spoilt, strictBoard(compilation, release("1.5"))])
      expect([outputOf(board), board.text.at(-1)?.trim()]).toEqual(["", "BAD SLOT"]);
  });

  test("finds the code missing, or overwritten by lines that were typed and deleted", () => {
    expect(outputOf(boardWith({ ...program, data: [] }))).toBe(`${REFUSAL}\n`);
    const board = boardWith(program);
    const numbers = [901, 902, 903, 904, 905];
    board.type(`${numbers.map((it) => `${it} '${"x".repeat(140)}\n`).join("")}${numbers.join("\n")}\n`).run();
    board.takeSerial();
    expect(outputOf(board)).toBe(`${REFUSAL}\n`);
  });
});

test.each([
  ["Stack overflow", {}, "function f(n: number): number { return n ? f(n - 1) + n : 0; }"],
  ["Divide by 0", {}, "function f(n: number): number { return 30 / (100 - n) + 6; }"],
  [
    "Out of room",
    {},
    "function f(n: number): number { for (let i = 0; i < n * 9; i++) all.push(i * 99); return all[1] - 93; }",
  ],
  [
    "Bad index, line 2",
    { checked: true },
    "function f(n: number): number { return at(n) + [1, 2, 4, 6][n]; } function at(n: number) { return [5, 1, 0, 0][n]; }",
  ],
])("%s comes back to BASIC and stops there", (message, options, definition) => {
  const source = `const all: number[] = [];\n/** @native */ ${definition}\nfor (let n = 3; n < 200; n += 97) print(f(n + peek(0))); print("on");`;
  expect(outputOf(boardWith(built(source, options).program))).toBe(`6\n${message}\n`);
});

test.each([
  [{ target: release("1.0") }, "native-too-old"],
  [{ target: release("1.5") }, "native-other-processor"],
  [{ native: false }, "native-turned-off"],
])("a marked function stays BASIC, with a note (%#)", (options, id) => {
  const { program, warnings } = built("/** @native */ function f(n: number): void { print(n); } f(4);", options);
  expect([program.data, warnings.map(({ severity, message }) => `${severity} ${message.id}`)]).toEqual([
    [],
    [`note ${id}`],
  ]);
});

test("what machine code cannot call is refused at its line, and the way round builds", () => {
  const refused = `
    function show(n: number): void { print(n); }
    /** @native */ function f(): void {
      show(random(6));
      beep();
      poke(SCREEN, charAt(1, 1));
    }
    video(3); f();`;
  expect(refusalsOf(refused)).toEqual([
    "2 native-cannot-print",
    "4 native-cannot-ask",
    "5 native-cannot-do",
    "6 native-screen-size",
  ]);
  const wayRound = `
    /** @native */ function f(die: number): number { poke(SCREEN, peek(SCREEN + 1 * 16 + 1)); return die; }
    video(3); print(f(random(6))); beep();`;
  expect(refusalsOf(wayRound)).toEqual([]);
});

test("a tag that no function takes is warned of at its line", () => {
  const { warnings } = built(`
    /** @native */ class Box { /** @native */ twice(n: number) { return 2 * n; } }
    /** Is @native worth it? */
    const limit = random(9);
    // @int32
    function half(n: number) { return n >> 1; }
    /** @int32 @native */
    const third = (n: number) => Math.trunc(n / 3);
    /**
     * @native
     */
    print(new Box().twice(limit), half(limit), third(limit));`);
  expect(warnings.map(({ message, place }) => `${place?.line} ${message.id}`)).toEqual(
    [2, 5, 10].map((line) => `${line} stray-tag`),
  );
});

test("a trial divisor is known not to be 0 only while its square cannot wrap", () => {
  const primes = (limit: number) =>
    built(`/** @native */
      function count(limit: number) {
        let found = 0;
        for (let n = ${limit - 20}; n < limit; n++) { let d = 2; while (d * d <= n && n % d !== 0) d++; if (d * d > n) found++; }
        return found;
      }
      print(count(${limit}));`);
  expect(primes(1000).assembly).not.toContain("by_zero:");
  expect(outputOf(boardWith(primes(1000).program))).toBe("3\n");
  expect(primes(32767).assembly).toContain("by_zero:");
});

test("a function that needs more than the safe stack is refused", () => {
  const names = Array.from({ length: 70 }, (_, at) => `v${at}`);
  const source = `/** @native */ function crowded(): void {
    ${names.map((name, at) => `const ${name} = peek(SCREEN + ${at % 32});poke(SCREEN, 1);`).join("")}
    ${names.map((name) => `poke(SCREEN, ${name});`).join("")}
  }
  crowded();`;
  expect(refusalsOf(source)).toEqual(["1 native-stack"]);
});
