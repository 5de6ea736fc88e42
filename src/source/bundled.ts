import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Program } from "../basic/program.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Series } from "../firmware/releases.ts";
import { packagePath } from "../host/files.ts";
import { readListing } from "../listing/read.ts";

export interface BundledGame {
  /** What a user gives as SOURCE. */
  readonly name: string;
  /** The `.bin` files that people fetch by name, each with the firmware that it is built for. */
  readonly downloads: Readonly<Record<string, Series>>;
  /** Its files in listings/basic, by firmware. */
  readonly compiled: Readonly<Record<string, string>>;
}

export const BUNDLED_GAMES: readonly BundledGame[] = [
  {
    name: "ososugi",
    downloads: { "ososugi1.bin": "1.0", "ososugi2.bin": "1.2" },
    compiled: { "1.0": "ososugi1.bas", "1.2": "ososugi2.bas" },
  },
  { name: "puzzle", downloads: { "puzzle.bin": "1.2" }, compiled: { "1.0": "puzzle1.bas", "1.2": "puzzle.bas" } },
];

/** In listings/basic: the digest of each game's source, as it was when the BASIC was made. */
export const DIGESTS_FILE = "sources.json";

/** The TypeScript source of the game with this name, if there is one. */
export function bundledPath(name: string): string | undefined {
  return BUNDLED_GAMES.some((game) => game.name === name) ? packagePath("listings", `${name}.ts`) : undefined;
}

export function sourceDigest(name: string): string {
  const source = readFileSync(packagePath("listings", `${name}.ts`));
  return createHash("sha256").update(source).digest("hex");
}

/** A game as it ships, with no compile. Undefined for another firmware, and once its source has been edited. */
export function shippedProgram(name: string, target: Firmware): Program | undefined {
  const file = BUNDLED_GAMES.find((game) => game.name === name)?.compiled[target.name];
  if (file === undefined) return undefined;
  const shipped = (named: string): Buffer => readFileSync(packagePath("listings", "basic", named));
  try {
    const isCurrent = JSON.parse(String(shipped(DIGESTS_FILE)))[name] === sourceDigest(name);
    return isCurrent ? readListing(shipped(file), { file, encoding: "utf-8" }).program : undefined;
  } catch {
    // With a file missing or damaged, the compiler does the work.
    return undefined;
  }
}
