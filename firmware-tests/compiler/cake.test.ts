// IchigoCake's program starts elsewhere, and its array is two blocks of memory with the screen between them.
import { expect, test } from "vitest";
import { build, release } from "./builds.ts";
import { difference, listing, staticFaults, strictBoard, withDirtyVariables } from "./on-board.ts";
import { reference } from "./reference/run.ts";
import { filesOf } from "./snippets/snippet.ts";
import { trial } from "./trial.ts";

const CAKES = ["cake", "cake-1.4.0"].map(release);

const filled = (name, kind, length) => `
  const ${name} = new ${kind}(${length});
  for (let i = 0; i < ${length}; i++) ${name}[i] = random(200);`;
const summed = (name) => `{ let sum = 0; for (const x of ${name}) sum = (sum * 3 + x) % 9973; print(sum); }`;
const arrays = (...specs) =>
  [...specs.map((spec, at) => filled(`a${at}`, ...spec)), ...specs.map((_, at) => summed(`a${at}`))].join("\n");
const sentence = (at) => `print("${`LINE ${at * 7919} `.repeat(3)}", random(${at + 2}));`;

const PROGRAMS = {
  "all the cells": arrays(["Int16Array", 358]),
  "bytes that would cross from one block to the other": arrays(["Int16Array", 90], ["Uint8Array", 500]),
  "several arrays of bytes": arrays(["Int16Array", 240], ["Uint8Array", 100], ["Uint8Array", 130]),
  "a growing array of bytes": `${filled("a", "Int16Array", 60)}
    const b: number[] = []; while (b.length < 250 && random(400) > 0) b.push(random(200)); ${summed("a")} ${summed("b")}`,
  "a table in the program's text": `const t = [${Array.from({ length: 900 }, (_, at) => (at * at * 31) % 89)}]; ${summed("t")}`,
  "three kilobytes": Array.from({ length: 70 }, (_, at) => sentence(at)).join("\n"),
};

test.each(Object.entries(PROGRAMS))("%s", (_, source) => {
  const files = filesOf({ source });
  const world = { seed: 1, inputs: [] };
  for (const target of CAKES) {
    const compilation = build(files, { target });
    const board = withDirtyVariables(strictBoard(compilation.program, target), 1);
    expect(staticFaults(compilation, target)).toEqual([]);
    expect(difference(board, world, reference(files)(world, {})), listing(compilation.program)).toBeUndefined();
  }
});

test("an array whose address is taken lies in one block", () => {
  const source = `const a = new Uint8Array(150), b = new Uint8Array(150);
    for (let i = 0; i < 150; i++) { a[i] = i; b[i] = 255 - i; }
    i2cWrite(80, a, 150, b, 150);`;
  const board = strictBoard(build(filesOf({ source }), { target: CAKES[0] }).program, CAKES[0]);
  const sent = [];
  board.pins.i2c = { transfer: (_, bytes) => sent.push([...bytes]) > 0 };
  board.type("RUN\n").run();
  const counting = Array.from({ length: 150 }, (_, at) => at);
  expect(sent).toEqual([[...counting, ...counting.map((at) => 255 - at)]]);
});

test("20 generated programs do on IchigoCake what they do as JavaScript", () => {
  const verdicts = Array.from({ length: 20 }, (_, number) => trial(number, { targets: CAKES }));
  expect(verdicts.flatMap(({ report }) => report ?? [])).toEqual([]);
  expect(verdicts.filter(({ kind }) => kind === "agreed").length).toBeGreaterThan(15);
});

test("a call that IchigoJam P does in its own way is a note for an earlier board, and a warning for P", () => {
  const warningsOn = (name) =>
    build(filesOf({ source: "pwm(2, 50, 100); print(analog(2));" }), { target: release(name) }).warnings.map(
      ({ severity, message }) => `${severity} ${message.id}`,
    );
  expect(["1.4", "1.6", "cake"].map(warningsOn)).toEqual([["note board-differs"], ["warning board-differs"], []]);
});
