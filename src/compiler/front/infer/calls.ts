/** Calls, and which copy of a function each one gets. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { programFailure } from "../../../diagnostics/diagnostic.ts";
import type { Expression, PreludeFile } from "../core.ts";
import { LIMITS } from "../limits.ts";
import { type Analysis, Walk } from "./analysis.ts";
import { flow, noteWrite } from "./flow.ts";
import { Holder } from "./heap.ts";
import { Instance } from "./instance.ts";
import {
  type Atom,
  type Builtin,
  type Closure,
  isCallable,
  isCharacter,
  isSite,
  isString,
  kindName,
  literalIn,
  NUMBER,
  type Text,
  type Type,
  UNDEFINED,
  WIDE,
} from "./types.ts";

export function walkBody(analysis: Analysis, instance: Instance): void {
  const walk = new Walk(analysis, instance);
  const waiting = analysis.unwritten.length;
  instance.round = analysis.round;
  instance.isActive = true;
  // An earlier walk may have gone past a test that it knew nothing of.
  instance.reached.clear();
  analysis.walks.push(walk);
  walk.statements(instance.definition.body);
  analysis.walks.pop();
  instance.isActive = false;
  if (!instance.definition.traits.has("inline")) analysis.unwritten.length = waiting;
}

/** A recursion on constant strings may get a copy for each call, to this depth. */
const MOST_UNROLLED = 12;

/** How finely arguments are told apart: as they must be, as usually pays, or as far as they can be. */
const GRAINS = ["coarse", "usual", "fine"] as const;

function keyOf({ analysis }: Walk, atom: Atom, grain: (typeof GRAINS)[number], isPrelude: boolean): string {
  if (isCallable(atom)) return atom.id;
  if (atom.kind === "site") {
    const { pool, members, given, elementKind } = atom;
    const isApart = grain === "fine" || (grain === "usual" && (pool.kind === "array" || isPrelude));
    if (isApart) return `pool ${analysis.idOf(pool)}`;
    return pool.kind === "array"
      ? `array ${elementKind}`
      : members
        ? `class ${analysis.idOf(members)}`
        : `{${[...given].sort()}}`;
  }
  if (isString(atom) && (grain === "fine" || (grain === "usual" && !isCharacter(atom)))) return atom.id;
  return kindName(atom);
}

/**
 * A call keeps the copy that suited its arguments when it was first reached. What they turn out to be besides is added
 * to that copy, which is always right and seldom costs anything.
 */
function chooseCopy(walk: Walk, node: Expression, callee: Closure, args: readonly Type[]): Instance {
  const { analysis } = walk;
  const { definition, home } = callee;
  const { traits, parameters } = definition;
  const isApart = traits.has("traps") && analysis.setting.checked;
  const keys = GRAINS.map((grain) => {
    const each = parameters.map((parameter, at) => {
      const atoms = parameter.isRead ? (args[at] ?? [UNDEFINED]).filter(({ kind }) => kind !== "miss") : [];
      return [...new Set(atoms.map((atom) => keyOf(walk, atom, grain, !definition.place)))].sort().join("|");
    });
    // Each `new` has a constructor to itself, so that a field that it sets to a constant needs no cell.
    return [
      ...each,
      isApart || (grain !== "coarse" && traits.has("constructor")) ? `${walk.instance.id} ${analysis.idOf(node)}` : "",
    ].join();
  });
  const functions = args.map((type) => type.filter(isCallable).map(({ id }) => id)).join(";");
  const copies = analysis.copies.get(callee.id) ?? [];
  analysis.copies.set(callee.id, copies);

  const agree = (grain: number): typeof copies => copies.filter((copy) => copy.keys[grain] === keys[grain]);
  const running = copies.filter((copy) => copy.instance.isActive && copy.keys[GRAINS.length] === functions);
  const [outer] = running;
  if (outer) {
    const same = running.find((copy) => copy.keys[2] === keys[2]);
    const mayUnroll = !same && running.length < MOST_UNROLLED && args.flat().some(literalIn);
    if (!mayUnroll || !analysis.setting.choices.decide(`unroll ${definition.name}`, false))
      return (same ?? outer).instance;
  }
  if (!traits.has("inline") && !outer) {
    const [[alike], [usual], [same]] = [agree(0), agree(1), agree(2)];
    const question = `${usual ? "share" : "merge"} ${definition.name} ${definition.place?.line ?? 0}`;
    const isShared = !same && alike && analysis.setting.choices.decide(question, usual !== undefined);
    const found = same ?? (isShared ? (usual ?? alike) : undefined);
    if (found) return found.instance;
  }
  if (!traits.has("inline") && copies.length >= LIMITS.versions)
    throw programFailure(say["too-many-versions"](definition.name, LIMITS.versions), walk.place);
  const instance = new Instance(walk.progress, analysis.newId(), definition, home, walk.place);
  copies.push({ instance, keys: [...keys, functions] });
  return instance;
}

function enter(walk: Walk, node: Expression, callee: Closure, args: readonly Type[]): Instance {
  const { analysis, instance: caller } = walk;
  const instance = caller.note(node, callee.id, () => {
    const chosen = chooseCopy(walk, node, callee, args);
    chosen.callers.push({ instance: caller, node, isInLoop: walk.loops > 0 });
    return chosen;
  });
  let isStale = instance.round !== analysis.round || instance.definition.traits.has("inline");
  for (const [at, parameter] of instance.definition.parameters.entries()) {
    instance.declared.add(parameter);
    if (parameter.isRead && flow(walk, instance.holder(parameter), args[at] ?? [UNDEFINED], parameter.isAssigned))
      isStale = true;
  }
  if (isStale && !instance.isActive) walkBody(analysis, instance);
  for (const what of instance.writes) noteWrite(walk, what);
  return instance;
}

/** A string of these parts, or with a writer, of what that writes when given them. */
export function makeText(walk: Walk, node: Expression, parts: readonly Type[], writer?: Instance, word?: string): Text {
  const { analysis, instance, progress, place } = walk;
  const text = instance.note(
    node,
    `text ${writer?.id}`,
    (): Text => ({ kind: "text", id: analysis.newId(), place, parts: [], writer, word }),
  );
  for (const [at, type] of parts.entries()) {
    text.parts[at] ??= new Holder(progress, { isWide: true });
    text.parts[at].add(type);
    if (!writer) prepareToWrite(walk, node, type);
  }
  if (writer && parts.some((type) => type.some(isSite))) text.reads = "heap";
  if (word === "STR$(") text.reads = "memory";
  if (text.reads) analysis.unwritten.push(text);
  return text;
}

/** The board prints a number by itself, but cannot spell one into a buffer, or print 32 bits. */
export function prepareToWrite(walk: Walk, node: Expression, type: Type): void {
  const { analysis } = walk;
  for (const atom of [NUMBER, WIDE].filter((it) => type.includes(it))) {
    const speller = analysis.prelude(atom === WIDE ? "int32" : "numbers", "decimal") as Closure;
    if (analysis.spellers.get(atom.id)?.round === analysis.round) continue;
    analysis.spellers.set(atom.id, enter(walk, node, speller, [[UNDEFINED], [atom]]));
  }
}

/** `args` start with `this`. */
export function call(
  walk: Walk,
  node: Expression,
  callee: Closure | Builtin,
  args: readonly Type[],
  word?: string,
): Type {
  if (args.some((type) => type.length === 0)) return [];
  if (callee.kind === "builtin") return walk.analysis.setting.rules.builtin(walk, node, callee.name, args.slice(1));
  const instance = enter(walk, node, callee, args);
  const { traits, parameters } = callee.definition;
  if (!traits.has("writer")) return instance.result.type;
  return [
    makeText(
      walk,
      node,
      parameters.map(({ isRead }, at) => (isRead && args[at]) || [UNDEFINED]),
      instance,
      word,
    ),
  ];
}

export function callPrelude(
  walk: Walk,
  node: Expression,
  file: PreludeFile,
  name: string,
  args: readonly Type[],
  word?: string,
): Type {
  return call(walk, node, walk.analysis.prelude(file, name) as Closure, [[UNDEFINED], ...args], word);
}
