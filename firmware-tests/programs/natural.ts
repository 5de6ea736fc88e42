/** Programs written without regard to the language's limits, and the worlds in which they are tried. */
import { readFileSync } from "node:fs";
import { ENTRY, type Expected, type Files, reference } from "../compiler/reference/run.ts";
import type { World } from "../compiler/world.ts";

/** Where a program that never ends is cut off. */
const BOARD_CALLS = { endless: 150, game: 20_000 };

const QUIET: World = { seed: 1, inputs: [] };
const ARROWS: Record<string, string> = { "<": "\x1c", ">": "\x1d", "^": "\x1e", v: "\x1f" };

const keys = (text: string): World => ({ ...QUIET, keys: text.replace(/[<>^v]/g, (sign) => ARROWS[sign]) });
const light = (level: number): World => ({ ...QUIET, levels: [0, level] });
const sensor = (high: number, low: number): World => ({ ...QUIET, devices: { 72: { 0: [high, low] } } });
const eeprom = (low: number, high: number) => ({ 80: { 255: [low, high] } });

const down = (rows: number): string => "v".repeat(rows);

interface Natural {
  readonly worlds: readonly World[];
  readonly isEndless?: boolean;
}

export const NATURAL: Readonly<Record<string, Natural>> = {
  blocks: { worlds: [QUIET] },
  dungeon: { worlds: [QUIET] },
  duel: { worlds: [QUIET] },
  hangman: { worlds: [QUIET] },
  invaders: { worlds: [QUIET] },
  rover: { worlds: [QUIET] },
  vending: { worlds: [QUIET] },
  // The first fetches everything, and the second meets walls and the locked door, and forgets the sword.
  adventure: {
    worlds: [
      [1, 1, 2, 4, 3, 3, 2, 1, 1, 1],
      [0, 5, 2, 1, 3, 1, 1, 2, 2, 1, 1, 1],
    ].map((inputs) => ({ seed: 1, inputs })),
  },
  breakout: {
    worlds: [
      { ...QUIET, seed: 77, held: [29], devices: eeprom(0, 0) },
      { ...QUIET, devices: eeprom(44, 1) },
      { ...QUIET, seed: 5, held: [28] },
    ],
  },
  // It solves the first level, starts the second again, and then waits for ever.
  sokoban: { worlds: [keys(">x^<<v^<v^>>v<^R<>^vR<")] },
  // It clears a row, and then lets the pieces pile up. Down comes so often that the game's timer never runs out.
  tetris: { worlds: [keys(`vv<<<<${down(17)}vv^^>${down(17)}vv>>>${down(16)}vv^>>>>>${down(200)}`)] },
  adt7410: { isEndless: true, worlds: [sensor(0x0c, 0x88), sensor(0xfe, 0xd8), sensor(0xff, 0xf8), QUIET] },
  bme280: {
    isEndless: true,
    worlds: [{ ...QUIET, devices: { 118: { 136: [0x70, 0x6b, 0x43, 0x67, 0x18, 0xfc], 250: [0x7e, 0xed, 0] } } }],
  },
  lcd: { isEndless: true, worlds: [light(7), light(1023)] },
  mixjuice: {
    isEndless: true,
    worlds: [
      { ...light(512), keys: "'OK\n" },
      { ...light(0), keys: "'O" },
    ],
  },
  "ws2812-servo": { isEndless: true, worlds: [light(100), light(900)] },
};

export function naturalText(file: string): string {
  return readFileSync(new URL(`natural/${file}`, import.meta.url), "utf8");
}

export function naturalFiles(name: string): Files {
  return { [ENTRY]: naturalText(`${name}.ts`), "levels.ts": naturalText("levels.ts") };
}

/** What the program does as JavaScript in each of its worlds. */
export function naturalRuns(name: string): { world: World; expected: Expected }[] {
  const { worlds, isEndless } = NATURAL[name];
  const run = reference(naturalFiles(name));
  const bounds = { boardCalls: isEndless ? BOARD_CALLS.endless : BOARD_CALLS.game, steps: 1_000_000 };
  return worlds.map((world) => ({ world, expected: run(world, bounds) }));
}
