import { readFileSync } from "node:fs";
import type { Series } from "../../../src/firmware/releases.ts";
import { ENTRY, type Files } from "../reference/run.ts";

export interface Snippet {
  /** The program, less its import from `ichigo/board`. */
  readonly source: string;
  /** One run for each list of answers to `input()`. */
  readonly inputs?: readonly (readonly number[])[];
  readonly keys?: string;
  readonly since?: Series;
  readonly otherFiles?: Files;
  /** Calls that a recursion may have in progress, where that is more than the oldest firmware's stack holds. */
  readonly calls?: number;
  /** It fits the board only with the optimiser's help. */
  readonly onlyOptimised?: boolean;
}

export type Snippets = Readonly<Record<string, string | Snippet>>;

const declarations = readFileSync(new URL("../../../board/index.d.ts", import.meta.url), "utf8");

export const BOARD_NAMES = [...declarations.matchAll(/^export (?:function|const|enum) (\w+)/gm)].map(
  ([, name]) => name,
);

/** The import shares the first line, so that lines keep their numbers. */
function withImport(source: string): string {
  const words = new Set(source.match(/(?<![."\w])\w+/g));
  return `import { ${BOARD_NAMES.filter((name) => words.has(name)).join(", ")} } from "ichigo/board"; ${source}`;
}

export function filesOf({ source, otherFiles }: Snippet): Files {
  const files = Object.entries({ ...otherFiles, [ENTRY]: source });
  return Object.fromEntries(files.map(([path, text]) => [path, withImport(text)]));
}
