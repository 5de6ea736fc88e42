/** Making objects and arrays. */
import type { Argument, Expression, Local, Node } from "../core.ts";
import { LIMITS } from "../limits.ts";
import type { Walk } from "./analysis.ts";
import { call } from "./calls.ts";
import { flow, prepareToKeep } from "./flow.ts";
import { EACH_ITEM, type Pool, Site } from "./heap.ts";
import { asElement, countOf, elementOfSites, heldBySites, siteMadeBy } from "./members.ts";
import {
  characterOf,
  constant,
  constantIn,
  isCallable,
  isNumber,
  isSite,
  LACKING,
  literalIn,
  NUMBER,
  numberIn,
  only,
  settled,
  type Type,
  union,
} from "./types.ts";

function siteOf(walk: Walk, node: Expression, kind: Pool["kind"]): Site {
  const { analysis, instance, progress, place } = walk;
  const { place: written, traits, parameters } = instance.definition;
  const owner =
    !written && traits.has("constructor") ? instance.holder(parameters[0] as Local).type.find(isSite) : undefined;
  const origin = { owner, place, node, instance, isInLoop: walk.loops > 0 };
  return instance.note(node, "site", () => new Site(progress, analysis.newId(), kind, origin));
}

function give(walk: Walk, site: Site, name: string, type: Type): void {
  prepareToKeep(walk, type, true);
  site.given.add(name);
  site.store(name, type);
}

/** Undefined while an argument has no type, or if what is spread has no fixed length. */
export function argumentTypes(walk: Walk, args: readonly Argument[]): Type[] | undefined {
  const types: (Type[] | undefined)[] = args.map((arg) => {
    const type = walk.type(arg);
    const count = arg.isSpread ? numberIn(constantIn(countOf(walk, type))) : undefined;
    if (!arg.isSpread || count === undefined) return arg.isSpread ? undefined : [type];
    walk.progress.work += count;
    const literal = literalIn(only(type));
    return Array.from({ length: Math.min(count, LIMITS.elements + 1) }, (_, at) =>
      literal ? [constant(characterOf(literal, at))] : elementOfSites(walk, type.filter(isSite), [constant(at)]),
    );
  });
  return types.every((it) => it !== undefined) ? types.flat() : undefined;
}

/** The fields that spreading a value copies. */
export function spreadNames(type: Type, without: readonly string[] = []): string[] {
  const names = type.filter(isSite).flatMap((site) => [...site.fields.keys()].filter((name) => isOwn(site, name)));
  return [...new Set(names)].filter((name) => !without.includes(name) && !name.startsWith("#"));
}

/** Whether an object may come to have a field of its own by this name, rather than only be asked for one. */
function isOwn({ given, implied, fields }: Site, name: string): boolean {
  return given.has(name) || !implied.has(name) || only(fields.get(name)?.type)?.id !== implied.get(name)?.id;
}

/** Whether some of what is spread may not have the field, and so leave an earlier one as it is. */
export function mayLackField(type: Type, name: string): boolean {
  return settled(type).some(
    (atom) =>
      !isSite(atom) || !(atom.given.has(name) || (atom.members && atom.fields.has(name) && !atom.implied.has(name))),
  );
}

/** The position of the last of a literal's parts that is sure to give a field, or -1. */
export function lastToGive({ instance }: Pick<Walk, "instance">, { fields }: Node<"object">, key: string): number {
  return fields.findLastIndex(({ name, value }) =>
    name === undefined ? !mayLackField(instance.typeOf(value), key) : name === key,
  );
}

export function makeObject(walk: Walk, node: Node<"object">): Type {
  const fields = new Map<string, Type>();
  for (const { name, value, without } of node.fields) {
    const type = walk.type(value);
    if (type.length === 0) return [];
    if (name !== undefined) fields.set(name, type);
    for (const key of name === undefined ? spreadNames(type, without) : []) {
      const isPartial = mayLackField(type, key);
      const copied = heldBySites(walk, type.filter(isSite), key, isPartial);
      const { analysis } = walk;
      const lacking = analysis.lacking(key);
      if (isPartial && fields.has(key) && lacking !== LACKING) {
        analysis.setting.overlaid.add(key);
        analysis.hasAssumedWrongly = true;
      }
      fields.set(
        key,
        isPartial
          ? union(
              copied.filter(({ id }) => id !== lacking.id),
              fields.get(key) ?? [lacking],
            )
          : copied,
      );
    }
  }
  const site = siteOf(walk, node, "object");
  for (const [name, type] of fields) {
    give(walk, site, name, type);
    // A copy may lack what the original may.
    if (lastToGive(walk, node, name) < 0) site.given.delete(name);
  }
  return [site];
}

export function construct(walk: Walk, node: Node<"construct">): Type {
  const args = argumentTypes(walk, node.args);
  if (!args) return [];
  const site = siteOf(walk, node, "object");
  site.members = node.members;
  site.pool.note("written");
  for (const callee of walk.type(node.initialiser).filter(isCallable)) call(walk, node, callee, [[site], ...args]);
  return [site];
}

function noteElement(walk: Walk, site: Site, item: Argument): void {
  const made = item.isSpread ? undefined : siteMadeBy(walk, item);
  if (made) made.madeFor = { site, replaces: false };
  else site.pool.note("shuffled");
}

export function makeArray(walk: Walk, node: Node<"array">): Type {
  const cells = argumentTypes(walk, node.items)?.map((type) => asElement(node.of, type));
  if (!cells || cells.some((type) => type.length === 0)) return [];
  const site = siteOf(walk, node, "array");
  site.elementKind = node.of;
  give(walk, site, "length", [constant(cells.length)]);
  for (const [at, type] of cells.entries()) give(walk, site, String(at), type);
  for (const item of node.items) noteElement(walk, site, item);
  // Rows that are only read at constant positions may be kept as columns, as records are, or end to end.
  const isRow = site.madeFor && site.pool.is("written") && cells.flat().every(isNumber);
  const { choices } = walk.analysis.setting;
  if (node.of || (isRow && !site.pool.is("indexed") && choices.decide("rows end to end", false)))
    site.pool.note("indexed");
  if (site.pool.is("indexed")) site.pool.items.add(union(...cells));
  return [site];
}

export function generateArray(walk: Walk, node: Node<"generate">): Type {
  const { instance } = walk;
  const length = walk.type(node.length);
  if (length.length === 0) return [];
  const site = siteOf(walk, node, "array");
  const source = node.source && instance.holder(node.source).type.find(isSite);
  site.elementKind = node.of === "source" ? source?.elementKind : node.of;
  site.pool.note("indexed");
  const known = constantIn(length);
  give(walk, site, "length", [known && numberIn(known) !== undefined ? known : NUMBER]);
  if (!node.item) return [site];
  instance.declared.add(node.index);
  flow(walk, instance.holder(node.index), [NUMBER], false);
  walk.loops++;
  const item = asElement(site.elementKind, walk.type(node.item));
  walk.loops--;
  prepareToKeep(walk, item, true);
  site.fields.named(EACH_ITEM).add(item);
  site.pool.items.add(item);
  noteElement(walk, site, node.item);
  return [site];
}
