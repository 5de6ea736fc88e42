/** A type is the set of things that a value can be. Each only ever grows, which is why the analysis ends. */
import type { Place } from "../../../diagnostics/diagnostic.ts";
import { toInt16 } from "../../../firmware/memory.ts";
import { ascii, type CoreFunction, type Literal, type Primitive } from "../core.ts";
import type { Holder, Pool, Site } from "./heap.ts";
import type { Instance } from "./instance.ts";

export interface Constant {
  readonly kind: "constant";
  readonly id: string;
  readonly value: Primitive;
  /** A pattern of 16 bits whose top one is set. As written it is positive, and once computed with, negative. */
  readonly isBits?: boolean;
}

/** How far JavaScript disagrees with the board about a string: not at all, on its codes, or on its length too. */
export const Oddness = { None: 0, Codes: 1, Length: 2 } as const;

/** One character that is not known when building. */
export interface Character {
  readonly kind: "character";
  readonly id: string;
  readonly oddness: number;
}

/** The `undefined` of one lookup that finds nothing. It costs nothing unless some test can see it. */
export interface Miss {
  readonly kind: "miss";
  readonly id: string;
  isSeen: boolean;
  /** Whether a test of truth sees it. In a fixed array of numbers, that only looks for 0. */
  isExpected: boolean;
}

export interface Closure {
  readonly kind: "function";
  readonly id: string;
  readonly definition: CoreFunction;
  readonly home: Instance;
}

export interface Builtin {
  readonly kind: "builtin";
  readonly id: string;
  readonly name: string;
}

/** A string put together at run time. It is kept as its parts, to be written later, unless it needs a buffer. */
export interface Text {
  readonly kind: "text";
  readonly id: string;
  readonly place: Place;
  /** With a writer, its arguments. */
  readonly parts: Holder[];
  readonly writer?: Instance;
  /** The format of PRINT that does what the writer does. */
  readonly word?: string;
  /** What the writer reads, and so what must not change before it has run. */
  reads?: "memory" | "heap";
  buffer?: Site;
  /** Of the first variable or field that holds it. */
  name?: string;
}

export type Unknown = { readonly kind: "number" | "wide" | "boolean"; readonly id: string };
export type Atom = Constant | Unknown | Character | Miss | Closure | Builtin | Site | Text;
/** Empty for what never gives a value. */
export type Type = readonly Atom[];

export const NUMBER: Unknown = { kind: "number", id: "number" };
export const WIDE: Unknown = { kind: "wide", id: "wide" };
export const BOOLEAN: Unknown = { kind: "boolean", id: "boolean" };

export function constant(value: Primitive, isBits = false): Constant {
  const id = value && typeof value === "object" ? `"${value.source}\0${value.bytes}` : `=${value}${isBits ? "#" : ""}`;
  return { kind: "constant", id, value, isBits };
}

export const UNDEFINED = constant(undefined);
/** What a field holds while the object lacks it, where a spread must tell that from holding `undefined`. */
export const LACKING: Constant = { ...UNDEFINED, id: "lacking" };
export const character = (oddness: number): Character => ({ kind: "character", id: `character${oddness}`, oddness });

export function literalIn(atom: Atom | undefined): Literal | undefined {
  return atom?.kind === "constant" && atom.value && typeof atom.value === "object" ? atom.value : undefined;
}

export function numberIn(atom: Atom | undefined): number | undefined {
  return atom?.kind === "constant" && Number.isFinite(atom.value) ? (atom.value as number) : undefined;
}

/** 1 for Infinity and -1 for its opposite. Like `null`, each is a case apart from the numbers. */
export const infinityIn = (atom: Atom): number =>
  atom.kind === "constant" ? Number(atom.value === Infinity) - Number(atom.value === -Infinity) : 0;

export const isNumber = (atom: Atom): boolean => atom === NUMBER || atom === WIDE || numberIn(atom) !== undefined;
export const isBoolean = (atom: Atom): boolean =>
  atom === BOOLEAN || (atom.kind === "constant" && typeof atom.value === "boolean");
export const isString = (atom: Atom): boolean =>
  atom.kind === "text" || atom.kind === "character" || literalIn(atom) !== undefined;
export const isCharacter = (atom: Atom): boolean => atom.kind === "character" || literalIn(atom)?.bytes.length === 1;
export const isAbsent = (atom: Atom): boolean =>
  atom.kind === "miss" || (atom.kind === "constant" && (atom.value ?? null) === null);
export const isSite = (atom: Atom): atom is Site => atom.kind === "site";
export const isCallable = (atom: Atom): atom is Closure | Builtin =>
  atom.kind === "function" || atom.kind === "builtin";

export function isLarge(atom: Atom): boolean {
  const value = numberIn(atom) ?? 0;
  return atom === WIDE || toInt16(value) !== value;
}

/** What `typeof` says. */
export function kindName(atom: Atom): string {
  if (atom.id === UNDEFINED.id || atom.kind === "miss") return "undefined";
  return isNumber(atom) || infinityIn(atom)
    ? "number"
    : isBoolean(atom)
      ? "boolean"
      : isString(atom)
        ? "string"
        : isCallable(atom)
          ? "function"
          : "object";
}

/** As `kindName`, but null and plain arrays are not objects. */
export function sortOf(atom: Atom): string {
  if (isSite(atom) && atom.pool.kind === "array" && !atom.elementKind) return "array";
  return atom.kind === "constant" && atom.value === null ? "null" : kindName(atom);
}

/** The type as the program can tell it: a miss is `undefined`, or else is taken never to happen. */
export function settled(type: Type): Type {
  if (!type.some(({ kind }) => kind === "miss")) return type;
  const rest = type.filter(({ kind }) => kind !== "miss");
  const isSeen = type.some((atom) => atom.kind === "miss" && atom.isSeen);
  return isSeen && !rest.some(({ id }) => id === UNDEFINED.id) ? [...rest, UNDEFINED] : rest;
}

export function only(type: Type | undefined): Atom | undefined {
  const atoms = settled(type ?? []);
  return atoms.length === 1 ? atoms[0] : undefined;
}

export function constantIn(type: Type | undefined): Constant | undefined {
  const atom = only(type);
  return atom?.kind === "constant" ? atom : undefined;
}

/** Undefined if it may be either. */
export function truthOfAtom(atom: Atom): boolean | undefined {
  if (atom.kind === "constant") return Boolean(literalIn(atom)?.source ?? atom.value);
  return isSite(atom) || isCallable(atom) || atom.kind === "character"
    ? true
    : atom.kind === "miss"
      ? false
      : undefined;
}

/** As JavaScript's `String` gives it. */
export function spelling({ value }: Constant): Literal {
  return value && typeof value === "object" ? value : ascii(String(value));
}

/** The character at a position as the board counts them. */
export function characterOf({ source, bytes }: Literal, index: number): Literal | undefined {
  const characters = source.length === bytes.length ? source : (source.match(/.\p{Variation_Selector}?/gsu) ?? []);
  return index >= 0 && index < bytes.length
    ? { source: characters[index] as string, bytes: bytes.charAt(index) }
    : undefined;
}

/** Whatever can meet in one value is kept in one pool, so that a number can tell which it is. */
function sharePools(atoms: Iterable<Atom>): void {
  const first = new Map<string, Pool>();
  for (const atom of atoms) {
    const pool = atom.kind === "site" ? atom.pool : atom.kind === "text" ? atom.buffer?.pool : undefined;
    if (pool) first.set(pool.kind, first.get(pool.kind)?.absorb(pool) ?? pool);
  }
}

/** Two different numbers make any number, and likewise booleans. The order in which atoms came is kept. */
export function union(...types: Type[]): Type {
  const atoms = new Map<string, Atom>();
  for (const type of types) {
    for (const atom of type) {
      const id = isNumber(atom) ? NUMBER.id : isBoolean(atom) ? BOOLEAN.id : atom.id;
      const known = atoms.get(id);
      if (!known) atoms.set(id, atom);
      else if (known.id !== atom.id)
        atoms.set(id, isBoolean(atom) ? BOOLEAN : isLarge(known) || isLarge(atom) ? WIDE : NUMBER);
    }
  }
  sharePools(atoms.values());
  return [...atoms.values()];
}

/** The type in code whose numbers have 16 bits. */
export function narrowed(type: Type): Type {
  return type.includes(WIDE) ? type.map((atom) => (atom === WIDE ? NUMBER : atom)) : type;
}

/** The type without knowing which number or boolean it is. */
export function widened(type: Type): Type {
  return type.map((atom) => (isNumber(atom) ? (isLarge(atom) ? WIDE : NUMBER) : isBoolean(atom) ? BOOLEAN : atom));
}
