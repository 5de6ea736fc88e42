/** Calls of methods: an object's own, and those that the prelude gives arrays, strings and numbers. */
import { ascii, type Node, type PreludeFile } from "../core.ts";
import { LIMITS } from "../limits.ts";
import type { Walk } from "./analysis.ts";
import { call } from "./calls.ts";
import { argumentTypes } from "./making.ts";
import { fieldOfSites } from "./members.ts";
import {
  type Atom,
  type Builtin,
  type Closure,
  type Constant,
  constant,
  constantIn,
  isAbsent,
  isCallable,
  isSite,
  isString,
  literalIn,
  type Type,
  union,
  WIDE,
} from "./types.ts";

/** Where the methods of a value are, unless it is an object. */
function libraryOf(atom: Atom): PreludeFile | undefined {
  if (isSite(atom)) return atom.pool.kind === "array" ? "arrays" : undefined;
  return isString(atom) ? "strings" : isAbsent(atom) || isCallable(atom) ? undefined : "numbers";
}

/** Past this length a loop may be shorter than the repeated string. */
const SHORT_REPEAT = 16;

/** What JavaScript itself gives for a method of a constant string. */
function foldString(walk: Walk, self: Type, name: string, args: readonly Type[]): Constant | undefined {
  const [literal, known] = [literalIn(constantIn(self)), args.map(constantIn)];
  if (!literal || !known.every((it) => it !== undefined) || !(name in String.prototype)) return undefined;
  const given = known.map((atom) => literalIn(atom)?.source ?? atom.value);
  const size =
    name === "repeat" ? literal.bytes.length * Number(given[0]) : name.startsWith("pad") ? Number(given[0]) : 0;
  if (!(size >= 0 && size <= LIMITS.elements)) return undefined;
  if (name === "repeat") {
    const count = Number(given[0]);
    const isSpelled =
      size <= SHORT_REPEAT || walk.analysis.setting.choices.decide(`spell out ${walk.place.line}`, true);
    return isSpelled && count >= 0
      ? constant({ source: literal.source.repeat(count), bytes: literal.bytes.repeat(count) })
      : undefined;
  }
  if (![literal.source, ...given].every((text) => /^[\0-\x7f]*$/.test(String(text)))) return undefined;
  const result: unknown = Reflect.apply(Reflect.get(String.prototype, name), literal.source, given);
  if (typeof result === "string") return constant(ascii(result));
  return typeof result === "boolean" || Number.isInteger(result) ? constant(result as number | boolean) : undefined;
}

export function callMethod(walk: Walk, node: Node<"method">): Type {
  const self = walk.type(node.self);
  const args = argumentTypes(walk, node.args);
  if (!args || [self, ...args].some((type) => type.length === 0)) return [];
  const folded = self.some(isString) ? foldString(walk, self, node.name, args) : undefined;
  if (walk.assume(node, folded !== undefined)) return [folded as Constant];

  // Each function is called with those of the receivers whose method it is.
  const receivers = new Map<string, { readonly callee: Closure | Builtin; readonly atoms: Atom[] }>();
  for (const atom of self) {
    const file = libraryOf(atom);
    const found = file
      ? [walk.analysis.prelude(file, node.name, atom === WIDE) ?? []].flat()
      : isSite(atom)
        ? fieldOfSites(walk, [atom], node.name)
        : [];
    for (const callee of found.filter(isCallable)) {
      const entry = receivers.get(callee.id) ?? { callee, atoms: [] };
      receivers.set(callee.id, entry);
      entry.atoms.push(atom);
    }
  }
  return union(...[...receivers.values()].map(({ callee, atoms }) => call(walk, node, callee, [atoms, ...args])));
}
