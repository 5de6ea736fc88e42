/** Gives each type its shape, and each pool its arrays and tables. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { type Place, programFailure } from "../../../diagnostics/diagnostic.ts";
import type { TreeArray, TreeFunction, TreePool, TreeRoom, TreeTable } from "../../tree.ts";
import { ingredients } from "../infer/flow.ts";
import { KEYS, type Pool, type Site } from "../infer/heap.ts";
import { inPlaceChoice, type Keeping, type Keepings, lengthOf } from "../infer/keeping.ts";
import { type Atom, isCharacter, isSite, isString, literalIn, NUMBER, settled, type Type } from "../infer/types.ts";
import { constant, ZERO } from "./build.ts";
import type { Case, Value } from "./values.ts";

/** Where a field of every object of a pool is, or every element of its arrays: one array or table for each slot. */
export interface Column {
  readonly shape: Value;
  readonly slots: readonly (TreeArray | TreeTable)[];
}

/** A pool whose objects are kept in one place, and not as copies. */
export class Store {
  readonly pool: Pool;
  readonly keeping: Keeping;
  readonly name: string;
  readonly place: Place;
  readonly owner: Store | undefined;
  readonly pointer: TreePool | undefined;
  /** How many there are: this, times each of the rooms. */
  readonly count: number;
  readonly rooms: readonly TreeRoom[];
  /** The length of each site's arrays, unless some can grow. */
  readonly lengths: readonly number[] | undefined;
  /** For the elements of each array, where they can. */
  readonly room: TreeRoom | undefined;
  /** Whether each array is the bits of one cell. */
  readonly isBits: boolean;
  readonly columns = new Map<string, Column>();
  /** For buffers, the function that adds a byte to one. */
  appender: TreeFunction | undefined;

  constructor(pool: Pool, keeping: Keeping, owner: Store | undefined, isBits: boolean) {
    const { sites } = pool;
    const nameOf = (site: Site): string | undefined => (site.origin.owner ?? site).name;
    const first = sites.find(nameOf) ?? (sites[0] as Site);
    const [name = pool.kind === "buffer" ? "(string)" : `(${pool.kind})`, { place }] = [nameOf(first), first.origin];
    this.pool = pool;
    this.keeping = keeping;
    this.owner = owner;
    this.isBits = isBits;
    this.name = owner?.name ?? name;
    this.place = place;
    if (new Set(sites.map(({ elementKind }) => elementKind ?? "Int16Array")).size > 1) {
      throw programFailure(say["mixed-arrays"](), pool.mixedAt ?? place);
    }
    const lengths = sites.map(lengthOf);
    this.lengths = lengths.every((length) => length !== undefined) ? lengths : undefined;
    const keys = settled(pool.fields.get(KEYS)?.type ?? [NUMBER]);
    const most = keys.every(({ kind }) => kind === "constant") ? keys.length : undefined;
    this.room = this.lengths || pool.kind === "object" ? undefined : { name: this.name, place, most };
    this.count =
      keeping.as === "parts" ? keeping.each * (owner as Store).count : keeping.as === "fixed" ? sites.length : 1;
    if (keeping.as === "parts") {
      const isReplaced = sites.some(({ madeFor }) => madeFor?.replaces);
      this.rooms = (owner as Store).rooms;
      const partOf = { pool: owner?.pointer, each: keeping.each };
      this.pointer = isReplaced || partOf.pool ? { partOf, choice: inPlaceChoice(pool) } : undefined;
    } else {
      this.pointer = keeping.as === "allocated" ? { room: { name, place } } : undefined;
      this.rooms = this.pointer?.room ? [this.pointer.room] : [];
    }
  }

  /** The longest array's length. Fixed arrays lie end to end, and others this far apart. */
  get stride(): number {
    if (this.isBits) return 1;
    return this.lengths?.reduce((most, length) => Math.max(most, length), 0) ?? 1;
  }

  get isEndToEnd(): boolean {
    return this.keeping.as === "fixed" && this.lengths !== undefined;
  }
}

export class Storage {
  readonly keepings: Keepings;
  readonly #stores = new Map<Pool, Store>();
  readonly #shapes = new WeakMap<Type, Value>();
  readonly #tables = new Map<string, TreeTable>();
  readonly #numbers = new Map<Site, number>();

  constructor(keepings: Keepings) {
    this.keepings = keepings;
  }

  storeOf(pool: Pool): Store {
    const keeping = this.keepings.of(pool);
    const owner = keeping.as === "parts" ? this.storeOf(keeping.owner) : undefined;
    const store = this.#stores.get(pool) ?? new Store(pool, keeping, owner, this.keepings.isBitRows(pool));
    this.#stores.set(pool, store);
    return store;
  }

  numberOf(site: Site): number {
    if (!this.#numbers.has(site)) for (const [at, other] of site.pool.sites.entries()) this.#numbers.set(other, at);
    return this.#numbers.get(site) as number;
  }

  /** One table serves all uses of the same values. */
  table(values: readonly number[], name: string, place: Place): TreeTable {
    const key = values.join();
    const table = this.#tables.get(key) ?? { name, place, values };
    this.#tables.set(key, table);
    return table;
  }

  shapeOf(type: Type): Value {
    const shape = this.#shapes.get(type) ?? { tag: ZERO, cases: this.#casesOf(settled(type)) };
    this.#shapes.set(type, shape);
    return shape;
  }

  #casesOf(atoms: Type): Case[] {
    const strings = atoms.filter(isString);
    const buffer = strings.map((atom) => atom.kind === "text" && atom.buffer).find(Boolean);
    const areCharacters = strings.every(isCharacter) && strings.length > 1;
    const cases = new Map<object | string, Case>();
    for (const atom of atoms) {
      if (isSite(atom)) cases.set(atom.pool, this.#referenceTo(atom, !cases.has(atom.pool)));
      else if (buffer && isString(atom))
        cases.set(
          "buffer",
          cases.get("buffer") ?? ({ ...this.#referenceTo(buffer, false), isQuotable: isQuotable(strings) } as Case),
        );
      else if (atom.kind === "character" || (areCharacters && isString(atom)))
        cases.set("character", { kind: "character", value: ZERO });
      else cases.set(atom.id, this.#caseOf(atom));
    }
    return [...cases.values()];
  }

  #referenceTo(site: Site, isAlone: boolean): Case {
    const { pool } = site;
    const { as } = this.keepings.of(pool);
    if (as === "copies")
      return {
        kind: "record",
        pool,
        fields: new Map([...pool.fields].map(([name, { type }]) => [name, this.shapeOf(type)])),
      };
    if (as === "fixed" && isAlone)
      return { kind: "reference", pool, index: constant(this.numberOf(site)), isFixed: true };
    return { kind: "reference", pool, index: ZERO, pointsTo: this.storeOf(pool).pointer };
  }

  #caseOf(atom: Atom): Case {
    if (atom.kind === "text")
      return { kind: "text", text: atom, parts: atom.parts.map(({ type }) => this.shapeOf(type)) };
    if (atom.kind === "constant" || atom.kind === "function" || atom.kind === "builtin")
      return { kind: "constant", atom };
    return atom.kind === "wide"
      ? { kind: "wide", low: ZERO, high: ZERO }
      : { kind: atom.kind === "boolean" ? "boolean" : "number", value: ZERO };
  }
}

function isQuotable(strings: Type): boolean {
  const isSafe = (atom: Atom): boolean =>
    atom.kind !== "character" && !(atom.kind === "text" && atom.writer) && !/["\0]/.test(literalIn(atom)?.bytes ?? "");
  return [...ingredients(strings)].every(isSafe);
}
