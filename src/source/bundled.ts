import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import { type Firmware, firmwareOf, releasesFrom } from "../firmware/firmware.ts";
import type { Series } from "../firmware/releases.ts";
import { packagePath } from "../host/files.ts";
import { readListing, readPartsAsText } from "../listing/read.ts";

export interface BundledGame {
  /** What a user gives as SOURCE. */
  readonly name: string;
  /** The `.bin` files that people fetch by name, each with the firmware that it is built for. */
  readonly downloads: Readonly<Record<string, Series>>;
  /** Its files in listings/basic, by firmware, oldest first. */
  readonly compiled: Readonly<Partial<Record<Series, string>>>;
  /** It takes seconds to compile, so later firmware gets what ships for earlier. */
  readonly isInParts?: boolean;
}

export const BUNDLED_GAMES: readonly BundledGame[] = [
  {
    name: "ososugi",
    downloads: { "ososugi1.bin": "1.0", "ososugi2.bin": "1.2" },
    compiled: { "1.0": "ososugi1.bas", "1.2": "ososugi2.bas" },
  },
  { name: "puzzle", downloads: { "puzzle.bin": "1.2" }, compiled: { "1.0": "puzzle1.bas", "1.2": "puzzle.bas" } },
  {
    name: "puzzle-full",
    downloads: {},
    compiled: { "1.0": "puzzle-full1.bas", "1.2": "puzzle-full.bas" },
    isInParts: true,
  },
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

export interface Shipped {
  readonly program: Program;
  readonly parts: readonly Part[];
  readonly builtFor: Firmware;
}

function readShipped(file: string, text: string): Omit<Shipped, "builtFor"> {
  const [bytes, options] = [Buffer.from(text), { file, encoding: "utf-8" } as const];
  const parts = (readPartsAsText(bytes, options) ?? []).map(({ slot, listing }) => ({
    slot,
    program: listing.program,
  }));
  return { program: parts[0]?.program ?? readListing(bytes, options).program, parts };
}

/** A game as it ships, with no compile. Undefined where none ships for the firmware, and once its source has been edited. */
export function shippedBuild(name: string, target: Firmware): Shipped | undefined {
  const game = BUNDLED_GAMES.find((each) => each.name === name);
  const [builtFor, file] =
    Object.entries(game?.compiled ?? {})
      .map(([series, named]) => [firmwareOf(series as Series), named] as const)
      .findLast(([each]) => (game?.isInParts ? releasesFrom(each) : [each]).includes(target)) ?? [];
  if (!builtFor || !file) return undefined;
  const shipped = (named: string): string => readFileSync(packagePath("listings", "basic", named), "utf8");
  try {
    const isCurrent = JSON.parse(shipped(DIGESTS_FILE))[name] === sourceDigest(name);
    return isCurrent ? { ...readShipped(file, shipped(file)), builtFor } : undefined;
  } catch {
    // With a file missing or damaged, the compiler does the work.
    return undefined;
  }
}
