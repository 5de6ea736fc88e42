import type { Firmware } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { bytesNeeded, compiled, EXAMPLES, programAt } from "./boards.ts";

type Sizes = Readonly<Record<string, number>>;

/** These have twins in direct BASIC. */
export const LISTINGS: readonly string[] = ["ososugi", "puzzle", ...EXAMPLES];

/** What version 0.1.0 made of each listing and each program in bench/programs, for firmware 1.4. */
export const RELEASED_SIZES: Sizes = {
  ososugi: 530,
  puzzle: 1016,
  "led-button": 126,
  guess: 148,
  sort: 152,
  tune: 162,
  logger: 222,
  dodge: 144,
  life: 288,
  snake: 388,
  breakout: 788,
  tetris: 996,
  adventure: 1322,
  sokoban: 1394,
};

/** A program that is over budget counts by its full size. */
export async function sizesFor(target: Firmware, names = Object.keys(RELEASED_SIZES)): Promise<Sizes> {
  const build = (name: string) => () =>
    LISTINGS.includes(name)
      ? compiled(name, target)
      : programAt(packagePath("bench", "programs", `${name}.ts`), target);
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await bytesNeeded(build(name))])));
}

export function total(sizes: Sizes): number {
  return Object.values(sizes).reduce((sum, bytes) => sum + bytes);
}
