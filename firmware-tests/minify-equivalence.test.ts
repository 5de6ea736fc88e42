import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { listedLine, programBytes } from "../src/basic/program.ts";
import { Board } from "../src/emulator/board.ts";
import { findFirmware, RELEASES, releasesFrom } from "../src/firmware/firmware.ts";
import { lint } from "../src/lint/lint.ts";
import { readListing } from "../src/listing/read.ts";
import { format } from "../src/minify/format.ts";
import { minify } from "../src/minify/minify.ts";
import { RandomBasic } from "./random-basic.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1);
const MAGAZINE = "../shared/listings/magazine-ososugi-1.2.txt";

const shown = ({ lines }) => lines.map(listedLine).join("\n");

/** All that a player and the prompt can see afterwards, from variables that start out dirty. */
function play(program, firmware, seed, moves = 200) {
  const random = new RandomBasic(seed);
  const board = new Board({ firmware, seed }).load(program);
  for (let address = 0x800; address < 0x900; address += 2) board.poke(address, random.below(4));
  board.type("RUN\n");
  for (let move = 0; move < moves && board.run({ maxStatements: 200_000, untilInkey: true }) !== "ready"; move++) {
    board.type(board.state === "input" ? `${random.below(8)}\n` : "");
    if (board.state !== "input" && random.below(2)) board.press(65 + random.below(3));
  }
  if (board.error) return { error: board.error.text, serial: board.serial.split(board.error.text)[0] };
  const variables = Array.from({ length: 256 }, (_, offset) => board.peek(0x800 + offset));
  return { state: board.state, serial: board.serial, screen: board.screen, variables };
}

/** Mostly programs that work, and now and then one that the board would fail on. */
function* generated(count) {
  for (let seed = 0, made = 0; made < count; seed++) {
    const random = new RandomBasic(seed);
    const target = random.pick(RELEASES);
    const lines = random.program(target.hasWord("@")).map((text, index) => ({ number: index * 10 + 10, text }));
    const program = { lines, data: [] };
    const { diagnostics, usage } = lint(program, { target });
    const fails = diagnostics.some(({ severity }) => severity === "error");
    if (usage.freeBytes < 0 || usage.longestLine > 200 || (fails && seed % 5 !== 0)) continue;
    made++;
    yield { seed, target, program, boards: [target, random.pick(releasesFrom(target))] };
  }
}

describe("on the emulator, with the same keys and seed", () => {
  it("a minified program does what the original does, on the target and later firmware", () => {
    let shrunk = 0;
    for (const { seed, target, program, boards } of generated(40 * RUNS)) {
      const result = minify(program, { target, keepLines: seed % 7 === 0, keepTitle: seed % 3 === 0 });
      const story = `seed ${seed}, ${target.name}\n${shown(program)}\n\n${shown(result.program)}\n`;
      // The minifier's own rehearsal would hide a wrong rewrite by giving the original back.
      expect(
        result.diagnostics.map(({ message }) => message.id),
        story,
      ).not.toContain("kept-differing-run");
      expect(programBytes(result.program.lines), story).toBeLessThanOrEqual(programBytes(program.lines));
      for (const firmware of boards)
        expect(play(result.program, firmware, seed), story).toEqual(play(program, firmware, seed));
      if (programBytes(result.program.lines) < programBytes(program.lines) * 0.8) shrunk++;
    }
    expect(shrunk).toBeGreaterThan(20);
  });

  it("a formatted program does, and formatting it again changes nothing", () => {
    for (const { seed, target, program, boards } of generated(15 * RUNS)) {
      const spaced = format(program, { target }).program;
      expect(format(spaced, { target }).program).toEqual(spaced);
      if (programBytes(spaced.lines) > 1024) continue;
      for (const firmware of boards)
        expect(play(spaced, firmware, seed), shown(spaced)).toEqual(play(program, firmware, seed));
    }
  });

  it.skipIf(!existsSync(MAGAZINE))("the magazine's Ososugi plays the same in at most 970 bytes", () => {
    const target = findFirmware("1.2");
    const { program } = readListing(readFileSync(MAGAZINE), { file: MAGAZINE });
    const small = minify(program, { target }).program;
    expect(programBytes(small.lines)).toBeLessThanOrEqual(970);
    for (let seed = 1; seed <= 12; seed++) expect(play(small, target, seed)).toEqual(play(program, target, seed));
  });
});
