import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { programBytes } from "../../src/basic/program.ts";
import { Board } from "../../src/emulator/board.ts";
import { readListing } from "../../src/listing/read.ts";
import { splitListing } from "../../src/minify/split-listing.ts";
import { build, release } from "../compiler/builds.ts";
import { difference, staticFaults, strictBoard } from "../compiler/on-board.ts";
import { ENTRY, reference } from "../compiler/reference/run.ts";
import { trial } from "../compiler/trial.ts";
import { listingTrial } from "./listing-trial.ts";

const target = release("1.4");
const SLOTS = [0, 1, 2, 3];
const WORLD = { seed: 1, inputs: [3] };
const IMPORTS = 'import { currentSlot, input, play, poke, print, savedValue, saveValue } from "ichigo/board";\n';

const words = (count, salt = "") => Array.from({ length: count }, (_, at) => `${salt}${(at * 7919) % 1000}`).join(" ");
const prints = (count, salt = "") =>
  Array.from({ length: count }, (_, at) => `print("${words(15, salt + at)}");`).join("\n");
const compiled = (text, options = {}) =>
  build({ [ENTRY]: IMPORTS + text }, { target, slots: SLOTS, search: false, ...options });

function refusal(make) {
  try {
    make();
  } catch ({ diagnostics: [{ message, place, basicLine }] }) {
    return [message.id, basicLine ?? place?.line];
  }
  return undefined;
}

function run(board) {
  board.takeSerial();
  board.type("RUN\n").run({ maxStatements: 100_000 });
  return board.takeSerial();
}

test("generated programs in small parts do what they do as JavaScript", () => {
  const verdicts = Array.from({ length: 8 }, (_, number) => trial(200 + number, { inParts: true }));
  expect(verdicts.flatMap(({ report }) => report ?? [])).toEqual([]);
  expect(verdicts.filter(({ parts }) => parts > 1).length).toBeGreaterThan(4);
});

test("generated listings in small parts do what they did", () => {
  const verdicts = Array.from({ length: 40 }, (_, seed) => listingTrial(100 + seed) ?? []).flat();
  expect(verdicts.flatMap(({ mismatches }) => mismatches)).toEqual([]);
  expect(verdicts.length).toBeGreaterThan(12);
});

test.each([
  ["a loop", "1.0", `for (let i = input(); i > 0; i--) { ${prints(14)} }`],
  [
    "a function called from three places",
    "1.0",
    `function f(n: number) { ${prints(14)} return n + 1; } print(f(f(input()))); print(f(0));`,
  ],
  [
    "a recursion",
    "1.2",
    `function f(n: number) { if (n === 0) return; ${prints(7)} f(n - 1); ${prints(7, "b")} print(n); } f(input());`,
  ],
  [
    "a list of texts",
    "1.4",
    `const all = [${Array.from({ length: 20 }, (_, at) => `"${words(15, at)}"`)}]; for (const text of all) print(text);`,
  ],
  [
    "a table",
    "1.1",
    `const all = [${Array.from({ length: 600 }, (_, at) => (at ** 3 * 31) % 8999)}]; for (const n of all) print(n);`,
  ],
  ["a program with a tune playing", "1.0", `play("CDEFG"); ${prints(14)}`],
  ["a program with a tune playing", "1.4", `play("CDEFG"); ${prints(14)}`],
])("%s may be larger than a part, on %s", (_, name, text) => {
  const compilation = compiled(text, { target: release(name) });
  expect(compilation.parts.length).toBeGreaterThan(1);
  expect(staticFaults(compilation, release(name))).toEqual([]);
  const expected = reference({ [ENTRY]: IMPORTS + text })(WORLD, { boardCalls: 2000, steps: 100_000 });
  expect(difference(strictBoard(compilation, release(name)), WORLD, expected)).toBeUndefined();
});

test("a hot loop stays in one part", () => {
  const hot = "let s = input(); for (let i = 0; i < 50; i++) for (let j = 0; j < 9; j++) s = (s * 3 + i * j) % 999;";
  const { mappings } = compiled(`${prints(6)}\n${hot}\n${prints(6, "b")} print(s);`);
  expect(new Set(mappings.map(({ slot }) => slot)).size).toBe(2);
  expect(new Set(mappings.filter(({ place }) => place.line === 8).map(({ slot }) => slot)).size).toBe(1);
});

describe("slots are asked for", () => {
  test("by a tag, which the option overrides", () => {
    const text = `/** A game.\n * @slots 2,100-101 */\n${prints(14)}`;
    expect(compiled(text, { slots: undefined }).parts.map(({ slot }) => slot)).toEqual([2, 100]);
    expect(compiled(text).parts.map(({ slot }) => slot)).toEqual([0, 1]);
  });

  test("and a program that fits is built as without them", () => {
    const { program, parts } = compiled("print(input() + 1);", { slots: [2, 3] });
    expect(parts).toEqual([{ slot: 2, program }]);
    expect(program).toEqual(compiled("print(input() + 1);", { slots: undefined }).program);
  });

  test.each([
    ["over-budget", undefined, prints(14)],
    ["too-large-for-slots", undefined, `/** @slots 0-1 */ ${prints(24)}`],
    ["bad-slots", 2, "/** @slots 3-1 */"],
    ["board-lacks-slot", 2, "/** @slots 0-4 */"],
    ["split-word", 3, `/** @slots 0-3 */\nprint(currentSlot()); ${prints(14)}`],
    ["split-program-area", 3, `/** @slots 0-3 */\npoke(0xf00 + input(), 1); ${prints(14)}`],
    ["saving-needs-slot", 3, "\nsaveValue(1);"],
  ])("or it is refused: %s", (id, line, text) => {
    expect(refusal(() => compiled(text, { slots: undefined }))).toEqual([id, line]);
  });
});

describe.each(["1.0", "1.4"])("on %s, a program does not start", (name) => {
  const firmware = release(name);
  const [ours, stale] = ["a", "b"].map((end) => compiled(`${prints(28)} print("${end}");`, { target: firmware }));

  test.each([0, 1, 2])("if slot %d is stale, empty or never written", (slot) => {
    const others = { program: ours.program, parts: ours.parts.filter((part) => part.slot !== slot) };
    for (const wrong of [stale.parts[slot].program, { lines: [], data: [] }, undefined]) {
      const board = new Board({ firmware }).load(others);
      if (wrong) board.setSlot(slot, wrong);
      expect(run(board)).toMatch(/^(OK\n|(Line|File) error.*)$/s);
      expect(board.text.join()).toContain("BAD SLOT");
    }
  });

  test("but with all its parts it does, from whichever is in memory, and leaves no notice", () => {
    const board = new Board({ firmware }).load(compiled(`if (input() === 0) { ${prints(14)} }`, { target: firmware }));
    run(board);
    board.type("1\n").run();
    expect(board.text.join()).not.toContain("SLOT");
    const whole = new Board({ firmware }).load(ours);
    expect(run(whole)).toMatch(/\na\nOK\n$/);
    expect(run(whole)).toMatch(/\na\nOK\n$/);
  });
});

test.each([
  ["1.0", ""],
  ["1.4", ""],
  ["1.4", prints(14)],
])("on %s a saved value survives power-off, and only the first slot is written (%#)", (name, more) => {
  const firmware = release(name);
  const compilation = compiled(`${more} print("was ", savedValue()); saveValue(savedValue() - 300);`, {
    target: firmware,
    slots: [2, 1],
  });
  const board = new Board({ firmware }).load(compilation);
  const before = SLOTS.map((slot) => board.slot(slot));
  expect(run(board)).toContain("was 0\n");
  expect(SLOTS.filter((slot) => board.slot(slot)?.join() !== before[slot]?.join())).toEqual([2]);
  const later = new Board({ firmware });
  for (const { slot } of compilation.parts) later.setSlot(slot, board.slot(slot));
  later.type("LRUN2\n").run();
  expect(later.takeSerial()).toContain(name === "1.4" ? "was -300\nOK\n" : "was -300\nSaved");
});

describe("an oversized listing", () => {
  const text = readFileSync(new URL("too-big.bas", import.meta.url), "utf8");
  const split = (more = "") =>
    splitListing(readListing(Buffer.from(text + more), { file: "a.bas" }).program, { target, slots: SLOTS });

  test("is split, and each statement is traced to its line", () => {
    const { parts, originOf } = split();
    expect(parts.map(({ program }) => programBytes(program.lines) <= 1024)).toEqual([true, true]);
    const board = new Board({ firmware: target }).load(parts);
    expect(run(board)).toBe("OK\n");
    expect(board.pins.pwm.get(5)?.width).toBe(157);
    const { number, text: last } = parts[1].program.lines.at(-2);
    expect(originOf(1, number, last.indexOf("WAIT50"))[0]).toBe(400);
  });

  test.each([
    ["split-hazard", "500 GOTO A*10"],
    ["split-hazard", '500 A="ABC":?ASC(A+1)'],
    ["split-hazard", "500 ?PEEK(#C10)"],
    ["split-hazard", "500 NEXT"],
    ["split-word", "500 LRUN FILE()+1"],
    ["split-word", "500 SAVE 3"],
  ])("is refused at the line that prevents it: %s, %s", (id, line) => {
    expect(refusal(() => split(`${line}\n`))).toEqual([id, 500]);
  });
});
