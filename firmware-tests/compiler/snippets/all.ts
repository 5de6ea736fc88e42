import { arithmetic, logic } from "./arithmetic.ts";
import { branches, loops } from "./control.ts";
import { conveniences } from "./conveniences.ts";
import { functions, recursion, storage } from "./functions.ts";
import { meaning } from "./meaning.ts";
import { optimiser } from "./optimiser.ts";
import type { Snippet } from "./snippet.ts";
import { memoryAndKeys, text } from "./text.ts";
import { values } from "./values.ts";

const GROUPS = {
  arithmetic,
  logic,
  branches,
  loops,
  functions,
  recursion,
  storage,
  text,
  memoryAndKeys,
  conveniences,
  optimiser,
  meaning,
  values,
};

export const SNIPPETS: Record<string, (Snippet & { name: string })[]> = Object.fromEntries(
  Object.entries(GROUPS).map(([group, snippets]) => [
    group,
    Object.entries(snippets).map(([name, snippet]) => ({
      name,
      ...(typeof snippet === "string" ? { source: snippet } : snippet),
    })),
  ]),
);
