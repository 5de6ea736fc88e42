/** Fields and elements. */
import { toInt16 } from "../../../firmware/memory.ts";
import { ascii, type ElementKind, type Expression, type Node } from "../core.ts";
import type { Walk } from "./analysis.ts";
import { callPrelude } from "./calls.ts";
import { flatten, noteWrite, oddnessOf, prepareToKeep } from "./flow.ts";
import type { Site } from "./heap.ts";
import {
  type Atom,
  type Constant,
  character,
  characterOf,
  constant,
  constantIn,
  isCharacter,
  isNumber,
  isSite,
  isString,
  LACKING,
  literalIn,
  type Miss,
  NUMBER,
  numberIn,
  only,
  settled,
  spelling,
  type Type,
  UNDEFINED,
  union,
} from "./types.ts";

/** The value that an element of a typed array holds when it is given a number. */
export function asElement(kind: ElementKind | undefined, type: Type): Type {
  if (!kind) return type.filter((atom) => atom.kind !== "miss");
  const value = numberIn(only(type));
  if (value === undefined) return type.length > 0 ? [NUMBER] : [];
  return [constant(kind === "Uint8Array" ? value & 0xff : kind === "Int8Array" ? (value << 24) >> 24 : toInt16(value))];
}

function imply(walk: Walk, site: Site, name: string, mayMiss: boolean): void {
  if (site.given.has(name) || site.implied.has(name)) return;
  const member = site.members?.(name);
  const isUnset = mayMiss && !member;
  if (!member && !isUnset) return;
  const atom =
    member?.kind === "function"
      ? walk.analysis.closure(member.definition, site.origin.instance)
      : member
        ? constant(true)
        : walk.analysis.lacking(name);
  site.implied.set(name, atom);
  site.store(name, [atom]);
}

export function fieldOfSites(walk: Walk, sites: readonly Site[], name: string, mayMiss = false): Type {
  const held = heldBySites(walk, sites, name, mayMiss);
  return held.includes(LACKING) ? union(held.map((atom) => (atom === LACKING ? UNDEFINED : atom))) : held;
}

export function heldBySites(walk: Walk, sites: readonly Site[], name: string, mayMiss: boolean): Type {
  for (const site of sites) imply(walk, site, name, mayMiss);
  const own = union(...sites.map(({ fields }) => fields.get(name)?.type ?? []));
  if (!own.some(isString)) return own;
  // A field that any of the pool keeps in a buffer is kept in one by all.
  const shared = sites[0]?.pool.fields.get(name)?.type ?? [];
  return union(
    own,
    shared.filter((atom) => atom.kind === "text" && atom.buffer),
  );
}

/** The length of an array, or of a string as the board counts it. */
export function countOf(walk: Walk, type: Type): Type {
  flatten(walk, type);
  const lengths = type.filter(isString).map((atom): Type => {
    const known = isCharacter(atom) ? 1 : literalIn(atom)?.bytes.length;
    return [known === undefined ? NUMBER : constant(known)];
  });
  return union(...lengths, fieldOfSites(walk, type.filter(isSite), "length"));
}

export function readField(walk: Walk, object: Type, name: string, mayMiss = false): Type {
  if (name === "length") return countOf(walk, object);
  const isMissing = mayMiss && settled(object).some((atom) => !isSite(atom));
  return union(fieldOfSites(walk, object.filter(isSite), name, mayMiss), isMissing ? [UNDEFINED] : []);
}

export function writeField(walk: Walk, sites: readonly Site[], name: string, value: Type): void {
  prepareToKeep(walk, value, true);
  noteWrite(walk, "heap");
  for (const site of sites) {
    site.store(name, name === "length" && site.pool.kind === "array" ? [NUMBER] : value);
    site.pool.note("written");
    if (name === "length" && site.pool.kind === "array") site.pool.note("resized", "indexed");
  }
}

export function elementOfSites(walk: Walk, sites: readonly Site[], index: Type): Type {
  const pool = sites[0]?.pool;
  const position = numberIn(only(index));
  if (!pool) return [];
  if (position === undefined) pool.note("indexed");
  const isListed = !pool.is("written") && sites.every(({ origin }) => origin.node.kind === "array");
  if (pool.is("indexed") && (position === undefined || !isListed)) return pool.items.type;
  const own = fieldOfSites(walk, sites, String(position));
  return pool.is("indexed") && own.some(isString)
    ? union(
        own,
        pool.items.type.filter((it) => it.kind === "text" && it.buffer),
      )
    : own;
}

/** The names that a key may be, of those that the objects have or that it spells out. */
export function keysOf(sites: readonly Site[], key: Type): { readonly names: string[]; readonly isOpen: boolean } {
  const atoms = settled(key);
  const spelled = atoms.flatMap((atom) => (atom.kind === "constant" ? spelling(atom).source : []));
  const isOpen = spelled.length < atoms.length;
  const existing = isOpen ? sites.flatMap(({ given, fields }) => [...given, ...fields.keys()]) : [];
  const names = [...new Set([...spelled, ...existing])];
  if (names.every((name) => /^-?\d+$/.test(name))) names.sort((a, b) => Number(a) - Number(b));
  return { names, isOpen };
}

/** The names as the prelude's `positionAmong` takes them. */
export const listOf = (names: readonly string[]): Constant =>
  constant(ascii(names.map((name) => String.fromCharCode(0x30 + name.length) + name).join("")));

function missOf(walk: Walk, node: Expression, isExpected: boolean): Miss {
  const miss = walk.instance.note(
    node,
    "miss",
    (): Miss => ({ kind: "miss", id: walk.analysis.newId(), isSeen: false, isExpected }),
  );
  walk.progress.hasLearned ||= isExpected && !miss.isExpected;
  miss.isExpected ||= isExpected;
  return miss;
}

export function readElement(walk: Walk, node: Expression, object: Type, index: Type, mayMiss = false): Type {
  if (object.length === 0 || index.length === 0) return [];
  const records = object.filter(isSite).filter(({ pool }) => pool.kind === "object");
  if (records.length > 0) {
    flatten(walk, index);
    const { names, isOpen } = keysOf(records, index);
    if (index.some(({ kind }) => kind === "text"))
      callPrelude(walk, node, "strings", "positionAmong", [index.filter(isString), [listOf(names)]]);
    const found = union(...names.map((name) => fieldOfSites(walk, records, name, true)));
    return isOpen ? [...found, missOf(walk, node, true)] : found;
  }
  const strings = object.filter(isString);
  const sites = object.filter(isSite);
  const [literal, position] = [literalIn(only(strings)), numberIn(only(index))];
  const known = literal && position !== undefined ? characterOf(literal, position) : undefined;
  const letter: Atom[] =
    strings.length === 0
      ? []
      : [walk.assume(node, known !== undefined) ? constant(known) : character(oddnessOf(strings))];
  const length = numberIn(constantIn(countOf(walk, object))) ?? 0;
  const isInside = position !== undefined && position >= 0 && position < length;
  // Past the end of an array of numbers, a test of truth sees no more than it does inside.
  const isOfNumbers = ({ fields }: Site): boolean =>
    fields.has("0") && [...fields.values()].every(({ type }) => type.every(isNumber));
  const isPast = position !== undefined && !isInside && sites.some(isOfNumbers);
  const found = union(letter, elementOfSites(walk, sites, index), isPast ? [NUMBER] : []);
  return mayMiss && !isInside
    ? [
        ...found,
        missOf(
          walk,
          node,
          sites.some(({ pool }) => pool.is("resized")),
        ),
      ]
    : found;
}

/** The site that an expression makes, if its value is always a new object or array. */
export function siteMadeBy({ instance }: Pick<Walk, "instance">, node: Expression): Site | undefined {
  return instance.noted<Site>(instance.maker(node), "site");
}

export function writeElement(walk: Walk, node: Node<"setIndex">, object: Type, index: Type, value: Type): void {
  const sites = object.filter(isSite);
  const [first] = sites;
  if (!first || index.length === 0) return;
  if (first.pool.kind === "object") {
    flatten(walk, index);
    for (const name of keysOf(sites, index).names) writeField(walk, sites, name, value);
    return;
  }
  const position = numberIn(only(index));
  if (node.mayAppend && sites.some(({ origin }) => origin.node.kind === "array" && origin.node.items.length === 0)) {
    writeField(walk, sites, "length", [NUMBER]);
  }
  if (position === undefined) first.pool.note("indexed");
  else writeField(walk, sites, String(position), asElement(first.elementKind, value));
  const made = siteMadeBy(walk, node.value);
  const maker = made?.origin.node;
  const canReplace = maker?.kind === "generate" ? maker.isCopy : maker?.kind !== "construct";
  if (made && canReplace) made.madeFor = { site: first, replaces: true };
  writeItems(walk, first, value, !made || !canReplace);
}

export function writeItems(walk: Walk, site: Site, value: Type, isShuffled: boolean): void {
  prepareToKeep(walk, value, true);
  noteWrite(walk, "heap");
  site.pool.note("written");
  if (isShuffled) site.pool.note("shuffled");
  if (site.pool.is("indexed")) site.pool.items.add(asElement(site.elementKind, value));
}
