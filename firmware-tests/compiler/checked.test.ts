import { expect, test } from "vitest";
import { releasesFrom } from "../../src/firmware/firmware.ts";
import { build, buildsOf, describeOptions, release } from "./builds.ts";
import { difference, finish, listing, start, strictBoard, withDirtyVariables } from "./on-board.ts";
import { reference } from "./reference/run.ts";
import { filesOf } from "./snippets/snippet.ts";

/** Each makes its mistake on line 3, for the second list of values of `n` and not for the first. */
const MISTAKES = {
  "reading past an array": ["index", "print(a[n]);", [0, 2], [-1, 3, 102, 32767, -32768]],
  "writing past an array": ["index", "a[n] = 9;", [0, 2], [-1, 3]],
  "writing past an array that shares a variable with one that grows": [
    "index",
    "const b = [1]; b.push(2); a[n] = 9; print((n ? a : b).length);",
    [0, 2],
    [3],
  ],
  "updating past an array": ["index", "a[n + 1]++;", [-1, 1], [-2, 2, 32767]],
  "a read whose value is not used": ["index", "const unused = a[n];", [2], [3]],
  "a loop that goes one too far": ["index", "for (let i = 0; i <= n; i++) write(a[i]);", [-1, 2], [3]],
  "reading past a table": ["index", "const t = [4, 5]; print(t[n]);", [0, 1], [-1, 2]],
  "reading past a string": ["index", 'print("abc".charCodeAt(n));', [0, 2], [-1, 3]],
  "a column past a grid's row": [
    "index",
    "const g = Array.from({ length: 2 }, () => new Int16Array(3)); g[0][n] = 1; print(g[1][0]);",
    [2],
    [3],
  ],
  "a column past a table's row": ["index", "const g = [[1, 2], [3, 4]]; print(g[0][n]);", [1], [2]],
  "reading past a list of strings": ["index", 'const w = ["AB", "CD"]; print(w[n]);', [1], [2]],
  "reading past one of several strings": ["index", 'const w = ["AB", "CD"]; print(w[a[0] & 1][n]);', [1], [2]],
  "reading past the shorter of two strings": ["index", 'const w = ["ABC", "DE"]; print(w[a[0] & 1][n]);', [1], [2]],
  "an index behind a guard that is too loose": ["index", "if (n < 9 && a[n] > 0) print(1);", [2, 9], [3]],
  dividing: ["division", "print(12 / n);", [-1, 5], [0]],
  "a remainder": ["division", "a[0] %= n;", [3], [0]],
  "a product that wraps to zero": ["division", "print(1 / (n * 256));", [1], [256]],
  "a quotient for a parameter that is not used": ["division", "function f(d: number): void {} f(6 / n);", [1], [0]],
  "an element for a parameter that is not used": ["index", "function f(d: number): void {} f(a[n]);", [2], [3]],
  "a quotient as text": ["division", "print((7 / n).toFixed(1));", [2], [0]],
  "zero divided": ["division", "print(0 / n);", [1], [0]],
  "a mistake in a function": [
    "division",
    "function f(d: number): number { return 6 / d; }\nprint(f(2), f(n));",
    [3],
    [0],
  ],
  "shifting left": ["shift", "print(1 << n);", [0, 15], [-1, 16, 32]],
  "shifting right": ["shift", "print(a[0] >> n);", [0, 15], [-1, 16]],
  "shifting right without the sign": ["shift", "a[0] >>>= n;", [0, 15], [-1, 16]],
  "poking the variables": ["poke", "poke(n, 1);", [0x7ff], [0x800, 0x8ff]],
  "poking the program": ["poke", "poke(n, 1);", [0x700], [0xc00, 0xc20]],
  "a poke that runs into the array": ["poke", "poke(n, peek(0x7ff), peek(0x7ff));", [0x7fe], [0x7ff]],
  "a copy so long that its end wraps": ["poke", "copy(0x7ff, 0x7fe, n);", [0, 1], [2, 32000]],
  "a copy into the array": ["poke", "copy(n, 0x700, 2);", [0x7fe], [0x800]],
};

test.each(Object.entries(MISTAKES))("--checked traps %s", (_, [kind, statement, harmless, harmful]) => {
  const files = filesOf({
    source: `const n = input(), a = [input(), 6, 7];\nprint("before");\n${statement}\nprint(a[0], a[1], a[2]);`,
  });
  const run = reference(files);
  const runs = [...harmless, ...harmful].map((n) => {
    const world = { seed: 1, inputs: [n, 5] };
    const expected = run(world);
    expect(expected.mistake?.message).toBe(harmful.includes(n) ? `${kind}, line 3` : undefined);
    return { world, expected };
  });
  for (const options of buildsOf("1.0", statement.length, [{}, { optimise: false }])) {
    const { program } = build(files, { ...options, checked: true });
    for (const firmware of [options.target, releasesFrom(options.target).at(-1)]) {
      const board = withDirtyVariables(strictBoard(program, firmware), 0);
      for (const { world, expected } of runs) {
        expect(
          difference(board, world, expected),
          `${describeOptions(options)}\n${listing(program)}\n`,
        ).toBeUndefined();
      }
    }
  }
});

test.each([
  ["the GOSUB stack", "return f(n - 1) + 1;"],
  [
    "the array",
    "const a = n * 2, b = random(9), c = n + a, d = random(7), e = c - 1; return f(n - 1) + a * b + c * d + e * n;",
  ],
  ["the GOSUB stack, with other calls around", "return f(n - 1) + g(n) * g(2);"],
])("a recursion that fills %s is right to the depth that its warning gives, then stops", (_, rest) => {
  const files = filesOf({
    source: `const t = new Int16Array(60); t[random(60)] = 1;
      function g(n: number): number { for (let i = 0; i < 3; i++) if (random(2)) n += t[random(60)]; return n * n + 1; }
      function f(n: number): number { if (n === 0) return g(0); ${rest} }
      print(f(input()), " ", t.indexOf(1));`,
  });
  const run = reference(files);
  for (const options of buildsOf("1.0", 0, [{}, { checked: true }])) {
    const { program, warnings } = build(files, options);
    const safeDepth = Number(/(\d+) recursive calls/.exec(warnings[0].message.text.en)[1]);
    expect(safeDepth).toBeGreaterThan(3);
    for (const depth of [safeDepth, safeDepth + 1, safeDepth + 2, 200]) {
      const world = { seed: 1, inputs: [depth] };
      const board = withDirtyVariables(strictBoard(program, options.target), 0);
      const found = difference(board, world, run(world, { calls: 999 }));
      const isStopped = ["Stack overflow", "Index out of range"].includes(board.error?.text);
      if (depth === 200) expect(isStopped).toBe(true);
      else if (depth === safeDepth || !isStopped) expect(found, listing(program)).toBeUndefined();
    }
  }
});

test("a word that 1.0 lacks is trapped at the line of the call that goes wrong", () => {
  const files = filesOf({ source: "copy(input(), 0x700, 8);\ncopy(input(), 0x700, 8);" });
  const target = release("1.0");
  const { program } = build(files, { target, checked: true });
  for (const [line, inputs] of [
    [1, [0x800, 0x708]],
    [2, [0x708, 0x800]],
  ]) {
    const world = { seed: 1, inputs };
    const expected = reference(files)(world);
    expect(expected.mistake.line).toBe(line);
    expect(difference(strictBoard(program, target), world, expected), listing(program)).toBeUndefined();
  }
});

test("--checked traps a switch that the types call exhaustive, when no case matches", () => {
  const source = `enum Side { Left, Right } function sign(side: Side): number {
    switch (side) { case Side.Left: return -1; case Side.Right: return 1; } } print(sign(input()));`;
  const target = release("1.4");
  const { program, warnings } = build(filesOf({ source }), { target, checked: true });
  const outputs = [0, 5].map((n) => finish(start(strictBoard(program, target), { seed: 1 }), {}, [n]));
  expect([...warnings, ...outputs]).toEqual(["?\n-1\nOK\n", "?\nNo case, line 2\nOK\n"]);
});
