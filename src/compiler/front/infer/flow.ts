/** What follows from a value being kept, and from a string being needed as bytes. */
import { closure } from "../../../basic/graph.ts";
import type { Walk } from "./analysis.ts";
import { type Holder, Site } from "./heap.ts";
import { type Atom, literalIn, NUMBER, Oddness, type Text, type Type } from "./types.ts";

const isLazy = (atom: Atom): atom is Text => atom.kind === "text" && !atom.buffer;

/** Gives each string in the type that is put together at run time a buffer. */
export function flatten({ analysis, progress, instance }: Walk, type: Type): void {
  for (const text of type.filter(isLazy)) {
    const origin = {
      owner: text,
      place: text.place,
      node: { kind: "refused" } as const,
      instance,
      isInLoop: true,
    };
    text.buffer = new Site(progress, analysis.newId(), "buffer", origin);
    text.buffer.store("length", [NUMBER]);
    text.buffer.pool.items.add([NUMBER]);
    text.buffer.pool.note("written", "resized", "indexed");
  }
}

/** The unbuffered strings that writing these would pass through. */
function within(texts: readonly Text[]): Set<Text> {
  return closure(texts, ({ parts }) => parts.flatMap(({ type }) => type.filter(isLazy)));
}

/** Writing a string takes code for each part, each time that it comes. A buffer is cheaper than this much repeating. */
const MOST_REPEATED_PARTS = 12;

function isUnwieldy(walk: Walk, text: Text): boolean {
  let allowance = MOST_REPEATED_PARTS;
  const seen = new Set<Text>();
  const repeats = (outer: Text): boolean => {
    if (seen.has(outer)) allowance -= outer.parts.length;
    seen.add(outer);
    walk.progress.work += outer.parts.length;
    return (
      allowance < 0 ||
      outer.parts.some(({ type }) => type.filter(isLazy).some((inner) => inner === text || repeats(inner)))
    );
  };
  return repeats(text);
}

/** With `outlives`, the holder may keep the value after the code that made it has run again. */
export function flow(walk: Walk, holder: Holder, type: Type, outlives: boolean): boolean {
  prepareToKeep(walk, type, outlives);
  return holder.add(type);
}

export function prepareToKeep(walk: Walk, type: Type, outlives: boolean): void {
  for (const atom of type) {
    if (atom.kind === "function" && outlives && atom.definition.captures && !walk.analysis.stored.has(atom.id)) {
      walk.analysis.stored.set(atom.id, { closure: atom, place: walk.place });
    }
    if (!isLazy(atom)) continue;
    if (isUnwieldy(walk, atom) || (outlives && [...within([atom])].some(({ reads }) => reads))) flatten(walk, [atom]);
  }
}

/** A string that would read what has now changed must be written to a buffer when it is made. */
export function noteWrite(walk: Walk, what: "memory" | "heap"): void {
  const { writes } = walk.instance;
  walk.progress.hasLearned ||= !writes.has(what);
  writes.add(what);
  flatten(
    walk,
    walk.analysis.unwritten.filter(({ reads }) => reads === what),
  );
}

/** Everything that the characters of these strings may come from. */
export function ingredients(type: Type): Set<Atom> {
  return closure(type, (atom) =>
    atom.kind === "text" ? atom.parts.flatMap((it) => it.type) : atom.kind === "site" ? atom.pool.items.type : [],
  );
}

export function oddnessOf(type: Type): number {
  let oddness: number = Oddness.None;
  for (const atom of ingredients(type)) {
    const { source = "", bytes = "" } = literalIn(atom) ?? {};
    const own = source.length !== bytes.length ? Oddness.Length : source !== bytes ? Oddness.Codes : Oddness.None;
    oddness = Math.max(oddness, atom.kind === "character" ? atom.oddness : own);
  }
  return oddness;
}
