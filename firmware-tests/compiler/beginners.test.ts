// What a beginner writes without a thought for the board either runs as in JavaScript, or is warned of at its line.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are programs.
import { describe, expect, test } from "vitest";
import { build, release } from "./builds.ts";
import { compare, finish, listing, start, strictBoard, withDirtyVariables } from "./on-board.ts";
import { reference } from "./reference/run.ts";
import { filesOf } from "./snippets/snippet.ts";

const WORLDS = [0, 7, 183, 1023].map((level, seed) => ({ seed: seed + 1, inputs: [level], levels: [0, level] }));

/** Builds, and says for each world what JavaScript did and how the board differed. */
function attempt(source, { worlds = WORLDS, series = "1.4", checked = false } = {}) {
  const [files, target] = [filesOf({ source }), release(series)];
  const { program, warnings, capacities } = build(files, { target, checked });
  const run = reference(files);
  const expected = worlds.map((world) => run(world));
  for (const { mistake } of expected) expect(mistake).toBeUndefined();
  const found = worlds.map((world, at) =>
    compare(withDirtyVariables(strictBoard(program, target), at), world, expected[at]),
  );
  const warned = warnings.map(({ message, place }) => `${place.line} ${message.id}`);
  return { expected, found, warned, capacities, basic: listing(program) };
}

test.each([
  [
    "a row of a grid of strings",
    `const LEVELS = [["#@#", "###"], ["@$.", "# #"]];
    const row = LEVELS[random(2)][random(2)];
    for (const c of row) print(c);`,
  ],
  [
    "a template given to a function that reads its characters",
    "function lcdPrint(text: string) { for (let i = 0; i < text.length; i++) poke(0x700 + i, text.charCodeAt(i)); }" +
      'lcdPrint("LIGHT"); lcdPrint(`${analog(2)}`);',
  ],
  [
    "spreading a row that a loop picks",
    `const SPRITES = [[1, 2, 3, 4, 5, 6, 7, 8], [8, 7, 6, 5, 4, 3, 2, 1]];
    for (let i = 0; i < SPRITES.length; i++) { const rows = SPRITES[i]; poke(0x700 + i * 8, ...rows); }`,
  ],
  ["a character looked for in a string", 'for (let i = 0; i < 6; i++) print(" .".includes("#. "[random(3)]));'],
  ["a character of the screen compared", 'cls(); write(input() ? "#" : "."); print(chr(charAt(0, 0)) === "#");'],
])("%s runs as in JavaScript", (_, source) => {
  const { found, warned, basic } = attempt(source);
  expect([...found.filter(Boolean), ...warned], basic).toEqual([]);
});

describe("overflow", () => {
  test.each([
    ["const angle = (analog(2) * 180) / 1023;\npwm(2, 50 + angle);", ["1 may-overflow"]],
    ["const scale = (v: number) =>\nv * 180;\nprint(scale(analog(2)) / 1023);", ["2 may-overflow"]],
    ["print((analog(2) * 180) & 0xffff);", []],
    ["print(analog(2) * 32);", []],
    ["print(input() * 180);", []],
    ["/** @int32 */ function f(v: number) {\nreturn v * 180; }\nprint(f(analog(2)));", ["2 cut-to-16-bits"]],
    [
      "/** @int32 */ function f(v: number) { const mv = v * 100000;\nwait(Math.round(mv / 9)); }\nif (input() < 0) f(analog(2));",
      ["2 cut-to-16-bits"],
    ],
    ["/** @int32 */ function f(v: number) { print(v * 180); return (v * 180) & 0xffff; }\nf(analog(2));", []],
  ])("%j draws %j", (source, warnings) => expect(attempt(source).warned).toEqual(warnings));

  test("the cure that the warning names gives the true widths", () => {
    const { expected, found, warned, basic } = attempt(`
      /** @int32 */
      function angleOf(level: number): number { return (level * 180) / 1023; }
      pwm(2, 50 + angleOf(analog(2)));`);
    expect([...found.filter(Boolean), ...warned], basic).toEqual([]);
    expect(expected.map(({ events }) => Number(events[0].split(" ")[2]))).toEqual([50, 51, 82, 230]);
  });
});

test.each([
  ["for (let i = 0; i <= a.length; i++) { if (random(2)) cls(); a[i] = i; }", ["index-out-of-range"]],
  ["for (let i = 0; i < 6; i++) for (let j = 0; j < 2; j++) a[i - 1] += j;", ["index-out-of-range"]],
  ["for (let i = 0; i < 7; i += 5) a[i] = i;", []],
  ["for (let i = 0; i < 9; i++) if (i * i < 30) a[i] = i;", []],
  ["for (let i = 0; i < 9; i++) { if (i * i > 30) break; a[i] = i; }", []],
])("a loop over six elements, %j, draws %j", (loop, ids) => {
  const { warned } = attempt(`const a = new Int16Array(6);\n${loop} print(a[random(6)]);`, { worlds: [] });
  expect(warned).toEqual(ids.map((id) => `2 ${id}`));
});

test("a lookup that finds nothing is undefined, though TypeScript narrows its constant to a number", () => {
  const source = 'const a = [4, 5]; const x: number | undefined = a[input()]; print(x ?? "none");';
  const target = release("1.4");
  const { program } = build(filesOf({ source }), { target });
  expect(finish(start(strictBoard(program, target), { seed: 1 }), {}, [2])).toContain("none");
});

describe("what grows", () => {
  const pushing = (others) => `const big = new Int16Array(${others}); big[random(${others})] = input() * 99;
    const items: number[] = []; for (let n = input(); n > 0; n--) items.push(random(9999));
    print(items.join(), big.indexOf(99));`;

  test.each([false, true])("holds its capacity, and one more stops the program (checked: %s)", (checked) => {
    const [{ name, capacity }] = attempt(pushing(80), { worlds: [], checked }).capacities;
    const worlds = [capacity, capacity + 1].map((count) => ({ seed: 1, inputs: [1, count] }));
    const { found, warned, basic } = attempt(pushing(80), { worlds, checked });
    expect([name, ...warned]).toEqual(["items"]);
    expect(found, basic).toEqual([undefined, expect.objectContaining({ isOutOfRoom: true })]);
  });

  test("is named after the variable that holds it", () => {
    const source = "const word = inputLine(); print(word.length, word);";
    expect(attempt(source, { worlds: [] }).capacities.map(({ name }) => name)).toEqual(["word"]);
  });

  test("draws a warning when little is left for it", () => {
    expect(attempt(pushing(98), { worlds: [] }).warned).toEqual(["2 little-room"]);
  });

  test("is not checked when its length is proved", () => {
    const source = "const a: number[] = []; for (let i = 0; i < 30; i++) a.push(random(9)); print(a[random(30)]);";
    const { capacities, basic } = attempt(source);
    expect(capacities).toEqual([]);
    expect(basic).not.toContain("Out of room");
  });
});
