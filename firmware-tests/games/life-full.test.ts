import { expect, test } from "vitest";
import { findFirmware, firmwareOf } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { boardRunning, programAt } from "./boards.ts";
import { nextWorld, watchGenerations } from "./life-watcher.ts";

// listings.test.ts holds this file to the compiler's output.
const LIFE = programAt(packagePath("listings", "basic", "life-full.bas"), firmwareOf("1.4"));

const population = (world: string[]) => world.join("").replaceAll(".", "").length;

test.each(["1.4.0", "1.6.1"])("Life's machine code follows the rule on all 32 by 24 cells, on %s", async (release) => {
  const board = boardRunning(await LIFE, findFirmware(release), 1);
  const last = watchGenerations(board, nextWorld(board), 8);
  expect(board.machineCode.calls).toBeGreaterThanOrEqual(8);
  expect([last.length, last[0].length]).toEqual([24, 32]);
  expect(population(last)).toBeGreaterThan(50);
});

test("Life scatters more cells at the space bar", async () => {
  const target = firmwareOf("1.4");
  const board = boardRunning(await LIFE, target, 1);
  nextWorld(board);
  const blank = new Array(24).fill(".".repeat(32));
  for (let cell = 0; cell < 24 * 32; cell++) board.poke(target.platform.memory.screen + cell, 0);
  watchGenerations(board, blank, 1);
  expect(population(nextWorld(board.type(" ")))).toBeGreaterThan(50);
});
