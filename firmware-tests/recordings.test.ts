import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";

const recordings = readFileSync(new URL("data/firmware-1.4.3-recordings.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("every recording is read", () => expect(recordings).toHaveLength(216));

test.each(recordings)("$name", ({ name, keys, ...recorded }) => {
  const board = new Board({ firmware: "1.4.3" });
  const state = board.type(keys).run();
  expect({ state, serial: board.serial, screen: board.screen, programBytes: board.programBytes }).toEqual(recorded);
});
