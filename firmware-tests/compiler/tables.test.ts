// Every shape of table and of list of texts, read back whole on the board. Each has a way of its own to be stored.
import { expect, test } from "vitest";
import { toInt16 } from "../../src/firmware/memory.ts";
import { Dice } from "../games/dice.ts";
import { build, DISTINCT_TARGETS } from "./builds.ts";
import { difference, listing, staticFaults, strictBoard, withDirtyVariables } from "./on-board.ts";
import { reference } from "./reference/run.ts";
import { filesOf } from "./snippets/snippet.ts";

const dice = new Dice(13);
const list = (length, make) => Array.from({ length }, (_, at) => make(at));
const oneOf = (items) => dice.shuffled(items)[0];
const below = (limit) => dice.below(limit);
const word = (length, letters) => list(length, () => oneOf([...letters])).join("");

const TABLES = {
  "a line that wraps": list(9, (at) => toInt16(at * 9000 - 7)),
  "a line with exceptions": [5, 8, 0, 14, 17, -3],
  "rows of a grid": list(12, (at) => Math.trunc(at / 3) * 32 + (at % 3) - 33),
  "flat steps": [2, 2, 2, 0, 0, 0, -2, -2],
  "a flat line with an exception": [3, 3, 3, 3, 3, 90, 3],
  "a step": [4, 4, 4, 4, 4, 9, 9, 9, 9],
  "bits of a number": list(15, () => below(2)),
  "a few small values": [-1, 1, 0, 0, 2],
  "multiples of a number": list(10, () => below(60) * 250 - 7000),
  "starts of rows": list(12, (at) => at * 300 + below(40)),
  "any values": [-32768, 32767, ...list(60, () => toInt16(below(65536)))],
  "any bytes": list(150, () => below(256)),
  "more than a line": list(420, () => below(90)),
  ...Object.fromEntries([2, 3, 4, 5, 6, 9, 14].map((base) => [`${base} digits`, list(400, () => below(base))])),
  "a few symbols": list(1200, () => oneOf([-300, 10, 32, 35, 9000])),
};

const TEXTS = {
  characters: ["#", " ", "\n", '"', "O"],
  "words of one length": list(12, () => word(3, "ABCDEFG")),
  "words, some empty": ["", ...list(14, () => word(below(9), "ABC ")), ""],
  "sentences that end in blanks": list(9, () => `${word(30 + below(40), "ABCDEFGHIJKLMNOPQRS ")}${oneOf([" ", "."])}`),
  "pictures with new lines": list(9, () => word(20 + below(60), "###   .$\n")),
  "texts with quotes": list(9, () => word(below(20), 'ABCDEFGHIJKLMNOPQ"')),
};

function check(source, target) {
  const files = filesOf({ source });
  const compilation = build(files, { target });
  const world = { seed: 1, inputs: [] };
  const board = withDirtyVariables(strictBoard(compilation.program, target), 1);
  expect(staticFaults(compilation, target)).toEqual([]);
  expect(difference(board, world, reference(files)(world, {})), listing(compilation.program)).toBeUndefined();
  return compilation;
}

test.each(Object.entries(TABLES))("a table of %s", (_, values) => {
  const source = `const t = [${values}]; for (let i = 0; i < t.length; i++) write(t[i], " "); print(t[random(t.length)], " ", random(999));`;
  for (const target of DISTINCT_TARGETS) check(source, target);
});

test.each(Object.entries(TEXTS))("one of several %s", (_, texts) => {
  const source = `const t = ${JSON.stringify(texts)}; for (let i = 0; i < t.length; i++) print(i, t[i]);`;
  for (const target of DISTINCT_TARGETS) check(source, target);
});

test("tables share their text, and only the part that is read is kept", () => {
  const source = `const s = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG"; const t = [${[..."BROWN FOX JUMPS"].map((c) => c.charCodeAt(0))}];
    for (let i = 4; i < 30; i++) write(s.charCodeAt(i), " ", t[i % 15], " ");`;
  const text = listing(check(source, DISTINCT_TARGETS[3]).program);
  expect(text.match(/BROWN|LAZY/g)).toEqual(["BROWN"]);
});
