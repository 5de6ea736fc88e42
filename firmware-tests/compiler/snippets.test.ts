import { describe, expect, test } from "vitest";
import { releasesFrom } from "../../src/firmware/firmware.ts";
import { build, buildsOf, describeOptions, EVERY_BUILD } from "./builds.ts";
import {
  difference,
  isRecursive,
  listing,
  staticFaults,
  strictBoard,
  withDirtyVariables,
  withinBudget,
} from "./on-board.ts";
import { reference } from "./reference/run.ts";
import { SNIPPETS } from "./snippets/all.ts";
import { filesOf } from "./snippets/snippet.ts";

/** Between them, the first two answers take every pair of signs. */
const USUAL_INPUTS = [
  [3, 5, 2, 9, 4, 8, 1],
  [0, 7, -1, 0, 6],
  [2, -4, 0],
  [-6, 0, 1, 1, 3],
];

function checkBuild(files, runs, options) {
  const { target } = options;
  const compilation = build(files, options);
  const { program, budget } = compilation;
  const context = `${describeOptions(options)}\n${listing(program)}\n`;
  const agree = (board, { world, expected }) => expect(difference(board, world, expected), context).toBeUndefined();
  expect(staticFaults(compilation, target), context).toEqual([]);

  // One board for all: the first RUN finds it fresh, and each later one as the one before left it.
  const board = strictBoard(program, withinBudget(target, compilation));
  for (const run of [...runs, runs[0]]) agree(board, run);

  const spareCells = () => Array.from({ length: 102 - budget.arrayCells }, (_, cell) => board.variable(101 - cell));
  withDirtyVariables(board, 1);
  const dirty = spareCells();
  agree(board, runs[0]);
  const written = spareCells().filter((value, cell) => value !== dirty[cell] && value !== 0);
  if (!isRecursive(compilation)) expect(written, `cells past the budget ${context}`).toEqual([]);

  for (const [index, later] of releasesFrom(target).slice(1).entries()) {
    agree(withDirtyVariables(strictBoard(program, later), index), runs[index % runs.length]);
  }
  return compilation;
}

describe.each(Object.entries(SNIPPETS))("%s", (_, snippets) => {
  test.each(snippets.map((snippet, index) => [snippet.name, snippet, index]))("%s", (_, snippet, index) => {
    const files = filesOf(snippet);
    const run = reference(files);
    const runs = (snippet.inputs ?? USUAL_INPUTS).map((inputs, seed) => {
      const world = { seed: seed + 1, inputs, keys: snippet.keys };
      return { world, expected: run(world, { calls: snippet.calls }) };
    });
    for (const { expected } of runs) expect(expected.mistake).toBeUndefined();

    const modes = [{}];
    if (!snippet.onlyOptimised) modes.push({ optimise: false });
    if (index % 7 === 0 || EVERY_BUILD) modes.push({ checked: true });
    const builds = buildsOf(snippet.since ?? "1.0", index, modes);
    const compilations = builds.map((options) => checkBuild(files, runs, options));
    if (index % 7 === 1 || EVERY_BUILD) expect(build(files, builds[0]), "a second build").toEqual(compilations[0]);
  });
});
