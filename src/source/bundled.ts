import { gameTitles } from "../diagnostics/catalogue/games.ts";
import type { Text } from "../diagnostics/message.ts";
import type { Series } from "../firmware/releases.ts";
import { packagePath } from "../host/files.ts";

export interface BundledGame {
  /** What a user gives as SOURCE. */
  readonly name: string;
  readonly title: Text;
  /** The `.bin` files that people fetch by name, each with the firmware that it is built for. */
  readonly downloads: Readonly<Record<string, Series>>;
}

export const BUNDLED_GAMES: readonly BundledGame[] = [
  {
    name: "ososugi",
    title: gameTitles.ososugi,
    downloads: { "ososugi1.bin": "1.0", "ososugi2.bin": "1.2" },
  },
  { name: "puzzle", title: gameTitles.puzzle, downloads: { "puzzle.bin": "1.2" } },
];

/** The TypeScript source of the game with this name, if there is one. */
export function bundledPath(name: string): string | undefined {
  return BUNDLED_GAMES.some((game) => game.name === name) ? packagePath("listings", `${name}.ts`) : undefined;
}
