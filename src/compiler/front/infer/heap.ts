/** Where values are kept: variables, and the objects and arrays that a program makes. */
import type { Place } from "../../../diagnostics/diagnostic.ts";
import type { ElementKind, Expression, Members } from "../core.ts";
import type { Instance } from "./instance.ts";
import { type Atom, narrowed, type Text, type Type, union, widened } from "./types.ts";

/** Shared by all of one analysis, which goes on until a round learns nothing. */
export interface Progress {
  hasLearned: boolean;
  work: number;
  /** Of the expression whose operands have just been walked. */
  place?: Place;
}

export interface Policy {
  /** Passed on to what it holds that has no name yet, to report that by. */
  readonly name?: string;
  /** Whether it may hold 32 bits. */
  readonly isWide?: boolean;
  /** Whether a number in it counts as unknown even if it is always the same one. */
  readonly varies?: boolean;
}

/** A variable, a field or a result, with all that it is ever given. */
export class Holder {
  type: Type = [];
  readonly #progress: Progress;
  readonly #policy: Policy;

  constructor(progress: Progress, policy: Policy = {}) {
    this.#progress = progress;
    this.#policy = policy;
  }

  /** Tells whether that was news. */
  add(given: Type): boolean {
    this.#progress.work += (given.length + this.type.length) >> 2;
    const before = this.type;
    const joined = union(before, this.#policy.varies ? widened(given) : given);
    // Sharing pools may itself have added to this holder.
    const all = this.type === before ? joined : union(this.type, joined);
    const after = this.#policy.isWide ? all : narrowed(all);
    if (after.length === before.length && after.every(({ id }, at) => id === before[at]?.id)) return false;
    this.type = after;
    const { name = "" } = this.#policy;
    for (const atom of /^[^(\d]/.test(name) ? after : [])
      if (atom.kind === "text" || atom.kind === "site") atom.name ??= name;
    this.#progress.hasLearned = true;
    return true;
  }
}

export class Fields extends Map<string, Holder> {
  readonly #progress: Progress;

  constructor(progress: Progress) {
    super();
    this.#progress = progress;
  }

  named(name: string): Holder {
    const holder = this.get(name) ?? new Holder(this.#progress, { name });
    this.set(name, holder);
    return holder;
  }
}

/** Stand for fields: what each element of a generated array is, and the keys that no two elements share. */
export const EACH_ITEM = "(item)";
export const KEYS = "(keys)";

export type PoolFact =
  /** Something is stored in one after it is made. */
  | "written"
  | "resized"
  /** An element is reached by an index that is not constant. Otherwise each position is a field, as in a tuple. */
  | "indexed"
  /** An element is one that was not made for its place. */
  | "shuffled"
  /** `===` asks which one a value is. */
  | "compared"
  /** The board is given its address. */
  | "exposed";

/** Objects, arrays or buffers that are kept side by side. Use only the pool that a site gives now. */
export class Pool {
  readonly kind: "object" | "array" | "buffer";
  readonly sites: Site[] = [];
  readonly fields: Fields;
  /** The elements, once they are "indexed". */
  readonly items: Holder;
  /** Where arrays with different kinds of element first met in it. */
  mixedAt: Place | undefined;
  readonly #facts = new Set<PoolFact>();
  readonly #progress: Progress;
  #absorber: Pool | undefined;

  constructor(progress: Progress, kind: Pool["kind"]) {
    this.kind = kind;
    this.#progress = progress;
    this.fields = new Fields(progress);
    this.items = new Holder(progress);
  }

  get current(): Pool {
    let pool: Pool = this;
    while (pool.#absorber) pool = pool.#absorber;
    if (pool !== this) this.#absorber = pool;
    return pool;
  }

  is(fact: PoolFact): boolean {
    return this.#facts.has(fact);
  }

  note(...facts: PoolFact[]): void {
    for (const fact of facts) {
      if (this.#facts.has(fact)) continue;
      this.#progress.hasLearned = true;
      this.#facts.add(fact);
      const positions = fact === "indexed" ? [...this.fields].filter(([name]) => /^\d+$/.test(name)) : [];
      for (const [, { type }] of positions) this.current.items.add(type);
    }
  }

  absorb(given: Pool): Pool {
    const [kept, other] = [this.current, given.current];
    if (kept === other) return kept;
    other.#absorber = kept;
    this.#progress.hasLearned = true;
    const [a, b] = [kept, other].map(({ sites }) => sites[0]?.elementKind ?? "Int16Array");
    kept.mixedAt ??= other.mixedAt ?? (a === b ? undefined : this.#progress.place);
    for (const site of other.sites) kept.sites.push(site);
    kept.note(...other.#facts);
    for (const [name, { type }] of other.fields) kept.current.fields.named(name).add(type);
    kept.current.items.add(other.items.type);
    return kept.current;
  }
}

export interface Origin {
  /** What it is known by: for a buffer its string, and for the arrays of a Set that Set. */
  readonly owner?: Text | Site;
  readonly place: Place;
  readonly node: Expression;
  readonly instance: Instance;
  readonly isInLoop: boolean;
}

/** One expression that makes an object or an array, in one copy of its function. */
export class Site {
  readonly kind = "site";
  readonly id: string;
  readonly origin: Origin;
  /** What its own fields hold, of all that those of its pool do. An array's length is one, and so is each position. */
  readonly fields: Fields;
  /** The fields that its literal gives. */
  readonly given = new Set<string>();
  /** What it has from the start without being given it: a member of its class, or `undefined`. */
  readonly implied = new Map<string, Atom>();
  /** Of the first variable or field that holds it. */
  name: string | undefined;
  members: Members | undefined;
  elementKind: ElementKind | undefined;
  /** The array for one of whose places it is made, and whether that place already had an element. */
  madeFor: { readonly site: Site; readonly replaces: boolean } | undefined;
  readonly #pool: Pool;

  constructor(progress: Progress, id: string, kind: Pool["kind"], origin: Origin) {
    this.id = id;
    this.origin = origin;
    this.fields = new Fields(progress);
    this.#pool = new Pool(progress, kind);
    this.#pool.sites.push(this);
  }

  get pool(): Pool {
    return this.#pool.current;
  }

  store(name: string, type: Type): void {
    this.fields.named(name).add(type);
    this.pool.fields.named(name).add(type);
  }
}
