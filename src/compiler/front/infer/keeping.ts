/** Decides, once the analysis has ended, how each pool of objects or arrays is kept. */
import { type Choices, question } from "../../choices.ts";
import type { Pool, Site } from "./heap.ts";
import { type Atom, BOOLEAN, isCallable, isSite, numberIn, only, settled, type Type } from "./types.ts";

export type Keeping =
  /** Nothing can tell one from a copy of it, so its fields are passed and stored in place of it. */
  | { readonly as: "copies" }
  /** Each site makes one for good, and has a number. A field that is constant at every site is a table. */
  | { readonly as: "fixed" }
  /** Each belongs to a place in an array of the owner, and is numbered by that place: the rows of a grid. */
  | { readonly as: "parts"; readonly owner: Pool; readonly each: number }
  /** Each is given a number that nothing still uses. The back end finds how many are needed, which is often one. */
  | { readonly as: "allocated" };

const CELL_BITS = 16;
const MOST_BOOLEAN_CELLS = 100;

const about = (what: string, { sites }: Pool): string => question(what, (sites[0] as Site).origin);

/** The name of the choice to build a new element over the one that it replaces. The back end checks that it was safe. */
export const inPlaceChoice = (pool: Pool): string => about("in place", pool);

export const lengthOf = (site: Site): number | undefined => numberIn(only(site.fields.get("length")?.type));

/** The length that all these arrays have and keep, if there is one. */
export function sharedLength(sites: readonly Site[]): number | undefined {
  const lengths = new Set(sites.map(lengthOf));
  return lengths.size === 1 ? [...lengths][0] : undefined;
}

export class Keepings {
  readonly #choices: Choices;
  readonly #decided = new Map<Pool, Keeping | undefined>();
  readonly #constants = new Map<Site, boolean>();

  constructor(choices: Choices) {
    this.#choices = choices;
  }

  of(pool: Pool): Keeping {
    if (!this.#decided.has(pool)) {
      this.#decided.set(pool, undefined);
      this.#decided.set(pool, this.#decide(pool));
    }
    // A pool that holds itself is asked about while it is being decided.
    return this.#decided.get(pool) ?? { as: "allocated" };
  }

  /** Whether a value of this type is always the same thing, which is known when building. */
  isKnown(type: Type, within?: Pool): boolean {
    const atom = only(type);
    if (!atom || !isSite(atom)) return atom !== undefined && (atom.kind === "constant" || isCallable(atom));
    return atom.pool === within ? this.#isConstant(atom) : this.of(atom.pool).as === "fixed";
  }

  /** Whether each of these arrays is one cell, with a bit for each element. That suits a large grid of booleans. */
  isBitRows(pool: Pool): boolean {
    const keeping = this.of(pool);
    const length = sharedLength(pool.sites);
    const isGrid = keeping.as === "parts" && pool.sites.every(({ origin }) => origin.node.kind === "generate");
    if (!isGrid || !length || length > CELL_BITS || only(pool.items.type) !== BOOLEAN) return false;
    return this.#choices.decide(about("bit rows", pool), keeping.each * length > MOST_BOOLEAN_CELLS);
  }

  #isConstant(site: Site): boolean {
    const { pool, fields } = site;
    if (!this.#constants.has(site)) {
      this.#constants.set(site, false);
      const isUnchanged = !pool.is("written") && !pool.is("compared");
      this.#constants.set(site, isUnchanged && [...fields.values()].every(({ type }) => this.isKnown(type, pool)));
    }
    return this.#constants.get(site) as boolean;
  }

  #decide(pool: Pool): Keeping {
    const { sites } = pool;
    if (sites.every((site) => this.#isConstant(site))) return { as: "fixed" };
    if (isCopyable(pool) && !holdsItself(pool)) return { as: "copies" };
    const isMadeOnce = ({ origin }: Site): boolean => !origin.isInLoop && origin.instance.runsOnce;
    if (sites.every((site) => isMadeOnce(site) || this.#isConstant(site))) return { as: "fixed" };
    return this.#asParts(pool) ?? { as: "allocated" };
  }

  #asParts(pool: Pool): Keeping | undefined {
    const owner = pool.sites[0]?.madeFor?.site.pool;
    if (!owner || pool.sites.some(({ madeFor }) => madeFor?.site.pool !== owner)) return undefined;
    const each = sharedLength(owner.sites);
    const isOrderly = owner.is("indexed") && !owner.is("shuffled") && !owner.is("resized") && !holdsItself(owner, true);
    const holdsOnlyThese = settled(owner.items.type).every((atom) => isSite(atom) && atom.pool === pool);
    if (!isOrderly || !holdsOnlyThese || !each) return undefined;
    const isReplaced = pool.sites.some(({ madeFor }) => madeFor?.replaces);
    return !isReplaced || this.#choices.decide(inPlaceChoice(pool), true) ? { as: "parts", owner, each } : undefined;
  }
}

/** Whether nothing can tell one from a copy of its fields. */
function isCopyable(pool: Pool): boolean {
  const isTuple = pool.kind === "object" || (!pool.is("indexed") && new Set(pool.sites.map(lengthOf)).size === 1);
  return isTuple && !pool.is("written") && !pool.is("compared");
}

/** Whether a copy of one would have to hold another. With `atAll`, through a reference too. */
function holdsItself(pool: Pool, atAll = false): boolean {
  const contents = ({ fields, items }: Pool): Atom[] => [...fields.values(), items].flatMap(({ type }) => type);
  const found = new Set(contents(pool));
  const opened = new Set<Pool>();
  for (const atom of found) {
    if (isSite(atom) && atom.pool === pool) return true;
    const isOpened = isSite(atom) && !opened.has(atom.pool) && (atAll || isCopyable(atom.pool));
    if (isOpened) opened.add(atom.pool);
    const inner = isOpened
      ? contents(atom.pool)
      : atom.kind === "text" && !atom.buffer
        ? atom.parts.flatMap(({ type }) => type)
        : [];
    for (const next of inner) found.add(next);
  }
  return false;
}
