import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { RELEASES, releasesFrom } from "../../src/firmware/firmware.ts";
import { build, buildsOf, DISTINCT_TARGETS, describeOptions, EVERY_BUILD, release } from "./builds.ts";
import { finish, listing, start, strictBoard, withDirtyVariables } from "./on-board.ts";
import { SNIPPETS } from "./snippets/all.ts";
import { DEVICES } from "./snippets/devices.ts";
import { BOARD_NAMES, filesOf } from "./snippets/snippet.ts";

const WORLD = { seed: 1, inputs: [2] };

function basic(...texts) {
  return { lines: texts.map((text, index) => ({ number: index + 1, text })), data: [] };
}

function typeScript(source, options) {
  return build(filesOf({ source: `const n = input(); ${source}` }), options).program;
}

/** Runs on a board with something attached everywhere, and gives all that can then be seen from outside. */
function observe(program, firmware) {
  const board = withDirtyVariables(strictBoard(program, firmware), 0);
  const { pins } = board;
  const transfers = [];
  pins.i2c = {
    transfer(address, written, length) {
      transfers.push([address, ...written, length]);
      return address === 0x50 ? Uint8Array.of(7, 8) : undefined;
    },
  };
  pins.iotInput = 41;
  for (const [pin, level] of Object.entries({ 1: false, 2: 700, 3: true, 5: true })) pins.setInput(Number(pin), level);
  board.hold(28, true);
  board.hold(32, true);
  board.slots.set(1, toImage(basic('?"SLOT 1"')));

  const serial = finish(start(board, WORLD), WORLD, WORLD.inputs);
  const { state, screen, display, tone, port, error } = board;
  const { outputs, pwm, dac, ledStrip, lcd, iotOutput } = pins;
  // The report of an error names and shows the line, which differs.
  const shown = error ? { error: error.text } : { serial, screen, display };
  return { board, seen: { ...shown, state, tone, port, transfers, outputs, pwm, dac, ledStrip, lcd, iotOutput } };
}

function* boardsAfter(source) {
  for (const target of DISTINCT_TARGETS) {
    const program = typeScript(source, { target });
    for (const firmware of releasesFrom(target)) yield { target, program, ...observe(program, firmware) };
  }
}

test.each(Object.entries(DEVICES))("%s", (_, [source, twin, since = "1.0"]) => {
  const oldest = release(since);
  const wanted = new Map(releasesFrom(oldest).map((later) => [later, observe(basic("INPUT N", twin), later).seen]));
  expect(wanted.get(oldest), "the twin does something").not.toEqual(observe(basic("INPUT N"), oldest).seen);
  for (const options of buildsOf(since, 0, EVERY_BUILD ? [{}, { optimise: false }] : [{}])) {
    const program = typeScript(source, options);
    for (const firmware of releasesFrom(options.target)) {
      const context = `${describeOptions(options)}, on ${firmware.name}\n${listing(program)}\n`;
      expect(observe(program, firmware).seen, context).toEqual(wanted.get(firmware));
    }
  }
});

test.each([
  ["<A1", 440],
  ["O4 >A1", 220],
  ["G#1", 208],
])("the tune %s sounds at %i Hz on every firmware", (tune, hertz) => {
  for (const { board, program } of boardsAfter(`play("${tune}");`)) {
    expect(Math.round(board.tone), `on ${board.firmware.name}\n${listing(program)}`).toBe(hertz);
  }
});

test("a build for the oldest firmware reads the same pins on every board", () => {
  const program = typeScript("print(readPins());", { target: DISTINCT_TARGETS[0] });
  for (const firmware of RELEASES) expect(observe(program, firmware).seen.serial).toBe("?\n14\nOK\n");
});

test("a program knows its target and its free bytes, and can save itself", () => {
  for (const { target, board, seen } of boardsAfter(`print(TARGET, " ", freeBytes()); saveSlot(n);`)) {
    expect(seen.serial).toContain(`?\n${target.series.replace(".", "")} ${1024 - board.programBytes}\n`);
    expect(board.slots.get(2)).toEqual(board.image);
  }
});

test("every name in ichigo/board is tried by some test", () => {
  const sources = [
    ...Object.values(SNIPPETS).flatMap((snippets) => snippets.map(({ source }) => source)),
    ...Object.values(DEVICES).map(([source]) => source),
    readFileSync(import.meta.filename, "utf8"),
    readFileSync(new URL("../split/split.test.ts", import.meta.url), "utf8"),
  ];
  const used = new Set(sources.join().match(/\w+/g));
  expect(BOARD_NAMES.length).toBeGreaterThan(80);
  expect(BOARD_NAMES.filter((name) => !used.has(name))).toEqual([]);
});

test("inputLine shows what is typed, and Backspace takes a character back", () => {
  const [target] = DISTINCT_TARGETS;
  const board = start(
    strictBoard(build(filesOf({ source: 'print("<", inputLine("WHO?"), ">");' }), { target }).program, target),
    WORLD,
  );
  expect(finish(board, { ...WORLD, keys: '\ba"x\bb\n' }, [])).toBe('WHO?a"x\bb\n<a"b>\nOK\n');
});
