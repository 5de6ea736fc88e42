import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";

describe.each([
  ["firmware-1.4.3-recordings.jsonl", 216],
  ["firmware-1.4.3-generated.jsonl", 225],
])("%s", (file, count) => {
  const recordings = readFileSync(new URL(`data/${file}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test("is all there", () => expect(recordings).toHaveLength(count));

  test.each(recordings)("$name", ({ name, keys, ...recorded }) => {
    const board = new Board({ firmware: "1.4.3" });
    const state = board.type(keys).run();
    expect({ state, serial: board.serial, screen: board.screen, programBytes: board.programBytes }).toEqual(recorded);
  });
});
