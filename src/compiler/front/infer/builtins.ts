/** The types of the board's functions, and of the operations that board/prelude/builtins.d.ts declares. */

import { COMMANDS, FORMATS, wordNamed } from "../../../basic/dictionary.ts";
import { splitMessages } from "../../../diagnostics/catalogue/split.ts";
import { programFailure } from "../../../diagnostics/diagnostic.ts";
import { toInt16 } from "../../../firmware/memory.ts";
import { realOf } from "../../../firmware/roomy.ts";
import { savedValueAddress } from "../../emit/reserved.ts";
import { boardFunction, lacksWord } from "../board-functions.ts";
import { ascii, type Expression } from "../core.ts";
import type { Walk } from "./analysis.ts";
import { callPrelude, makeText, prepareToWrite } from "./calls.ts";
import { flatten, noteWrite } from "./flow.ts";
import { KEYS } from "./heap.ts";
import { countOf, writeField, writeItems } from "./members.ts";
import { join, verdict } from "./operators.ts";
import {
  type Atom,
  BOOLEAN,
  character,
  constant,
  constantIn,
  infinityIn,
  isCharacter,
  isLarge,
  isSite,
  kindName,
  literalIn,
  NUMBER,
  numberIn,
  Oddness,
  only,
  settled,
  sortOf,
  type Type,
  UNDEFINED,
  union,
  WIDE,
} from "./types.ts";

type Rule = (walk: Walk, args: readonly Type[], node: Expression) => Type;

const NOTHING: Type = [UNDEFINED];
/** Up to this many elements, naming each is shorter than a loop. */
const SHORT_LIST = 6;

const test =
  (holds: (type: Type, walk: Walk) => boolean): Rule =>
  (walk, args, node) => [
    constant(
      walk.assume(
        node,
        args.every((type) => holds(settled(type), walk)),
      ),
    ),
  ];
const onNumber =
  (operate: (value: number) => number): Rule =>
  (_, [type]) => {
    const value = numberIn(only(type));
    return [value === undefined ? NUMBER : constant(toInt16(operate(value)))];
  };

function isListable(type: Type, walk: Walk): boolean {
  const [atom, count] = [only(type), numberIn(constantIn(countOf(walk, type)))];
  if (literalIn(atom)) return true;
  if (count === undefined || !type.every(isSite)) return false;
  const isConstant =
    atom &&
    isSite(atom) &&
    !atom.pool.is("written") &&
    [...atom.fields.values()].every((it) => only(it.type)?.kind === "constant");
  return count <= SHORT_LIST || isConstant === true;
}

/** The number that a string only spells. */
function spelledNumber(atom: Atom | undefined): Type | undefined {
  const parts =
    atom?.kind === "text" && !atom.writer && !atom.buffer
      ? atom.parts.filter(({ type }) => literalIn(only(type))?.bytes !== "")
      : [];
  return parts.length === 1 && only(parts[0]?.type) === NUMBER ? [NUMBER] : undefined;
}

const write: Rule = (walk, args, node) => {
  for (const type of args) prepareToWrite(walk, node, type);
  return NOTHING;
};

const byteAt: Rule = (walk, [text = [], index = [constant(0)]]) => {
  flatten(walk, text);
  const code = literalIn(only(text))?.bytes.charCodeAt(numberIn(only(index)) ?? Number.NaN);
  return [code !== undefined && numberIn(only(index)) !== undefined && !Number.isNaN(code) ? constant(code) : NUMBER];
};

const RULES: Readonly<Record<string, Rule>> = {
  print: write,
  write,
  put: write,
  input(walk, args, node) {
    write(walk, args, node);
    return [NUMBER];
  },
  exit: () => [],
  chr(walk, args, node) {
    const codes = args.map((type) => numberIn(only(type)));
    const known = codes.every((code) => code !== undefined)
      ? String.fromCharCode(...codes.map((code) => code & 0xff))
      : undefined;
    if (walk.assume(node, known !== undefined)) return [constant(ascii(known as string))];
    const letter = [character(Oddness.None)];
    return args.length === 1
      ? letter
      : [
          makeText(
            walk,
            node,
            args.map(() => letter),
          ),
        ];
  },
  code: byteAt,
  plainCode: byteAt,
  count: (walk, [type = []]) => countOf(walk, type),
  typeOf: (_, [type = []]) => union(settled(type).map((atom) => constant(ascii(kindName(atom))))),
  isLeftOut: (_, [type = []]) => verdict(settled(type).map(({ id }) => id === UNDEFINED.id)),
  given: (_, [type = []]) => type.filter((atom) => kindName(atom) !== "undefined"),
  isArray: (_, [type = []]) => verdict(settled(type).map((atom) => sortOf(atom) === "array")),
  hasOnlyFields: () => NOTHING,
  growingAt(walk, [array = [], index = []]) {
    writeField(walk, array.filter(isSite), "length", [NUMBER]);
    return index;
  },
  fillAll(walk, [array = [], value = []]) {
    for (const site of array.filter(isSite)) {
      site.pool.note("indexed");
      writeItems(walk, site, value, true);
    }
    return NOTHING;
  },
  absolute: onNumber(Math.abs),
  high: onNumber((value) => value >> 16),
  low: onNumber((value) => value),
  wide: () => [WIDE],
  asNumber: (_, [type]) => [
    constantIn(type) && !type?.some(infinityIn)
      ? constant(Number(constantIn(type)?.value) | 0)
      : type?.includes(WIDE)
        ? WIDE
        : NUMBER,
  ],
  spelledNumber: () => [NUMBER],
  isFirstWay: ({ analysis, instance, place }) => [
    constant(analysis.setting.choices.decide(`${instance.definition.name} ${place.line}:${place.column}`, true)),
  ],
  isListable: test(isListable),
  isConstant: test((type) => constantIn(type) !== undefined),
  shorten(walk, [array = []]) {
    writeField(walk, array.filter(isSite), "length", [NUMBER]);
    return NOTHING;
  },
  hasOneFor(_, [array = [], key = []]) {
    for (const site of array.filter(isSite)) site.pool.fields.named(KEYS).add(key);
    return NOTHING;
  },
  isNeverResized: test((type) => type.every((atom) => isSite(atom) && !atom.pool.is("resized"))),
  savedAt: ({ analysis }) => [constant(savedValueAddress(realOf(analysis.setting.target)))],
  firstSlot({ analysis, place }) {
    const [slot] = analysis.setting.program.slots ?? [];
    if (slot === undefined) throw programFailure(splitMessages["saving-needs-slot"](), place);
    return [constant(slot)];
  },
  isWide: ({ instance }) => [constant(instance.definition.traits.has("wide"))],
  isShort: test((type) => !type.some(isLarge)),
  isCharacter: test((type) => type.every(isCharacter)),
  isSpelledNumber: test((type) => spelledNumber(only(type)) !== undefined),
  isTyped: test((type) => type.every((atom) => isSite(atom) && atom.elementKind)),
};

/** Whether an address is worked out from a constant that lies on the screen, which printing itself changes. */
function isOnScreen(walk: Walk, node: Expression): boolean {
  const { screen, screenEnd } = walk.analysis.setting.target.platform.memory;
  const value = numberIn(only(walk.instance.typeOf(node)));
  if (value !== undefined) return value >= screen && value < screenEnd;
  if (node.kind === "present") return isOnScreen(walk, node.value);
  return node.kind === "binary" && [node.left, node.right].some((side) => isOnScreen(walk, side));
}

function callWord(walk: Walk, node: Expression, name: string, args: readonly Type[]): Type {
  const entry = boardFunction(name);
  if (!entry) return [];
  const { word, truth } = entry;
  if (name === "dec" && args.length === 1) return join(walk, node, args);
  if (FORMATS.has(word)) {
    const text = callPrelude(walk, node, "board", name, args, word);
    if (name === "str" && node.kind === "call" && node.args[0] && isOnScreen(walk, node.args[0])) flatten(walk, text);
    return text;
  }
  for (const { pool } of args.flat().filter(isSite)) {
    pool.note("exposed", "written", "indexed");
    pool.items.add([NUMBER]);
  }
  if (wordNamed(word).writes.includes("memory")) noteWrite(walk, "memory");
  if (args.flat().some(isSite)) noteWrite(walk, "heap");
  if (lacksWord(entry, walk.analysis.setting.target)) return callPrelude(walk, node, "board", name, args);
  return COMMANDS.has(word) ? NOTHING : [truth ? BOOLEAN : NUMBER];
}

export function typeOfBuiltin(walk: Walk, node: Expression, name: string, args: readonly Type[]): Type {
  return Object.hasOwn(RULES, name) ? (RULES[name] as Rule)(walk, args, node) : callWord(walk, node, name, args);
}
