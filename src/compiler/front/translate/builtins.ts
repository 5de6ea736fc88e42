/** The board's functions that are more than a word, and the operations that board/prelude/builtins.d.ts declares. */

import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression } from "../../tree.ts";
import { ascii, type Expression } from "../core.ts";
import type { Site } from "../infer/heap.ts";
import { spreadNames } from "../infer/making.ts";
import { constant as constantAtom, Oddness, sortOf } from "../infer/types.ts";
import { callWord, play, rgbLeds } from "./board-calls.ts";
import { constant, read, ZERO } from "./build.ts";
import { makeText } from "./calls.ts";
import { countOf, setCount } from "./columns.ts";
import { byCase, choose, highOfCase, numberOf, numberOfCase } from "./convert.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import { fill } from "./making.ts";
import { arrayIn } from "./members.ts";
import { checkedByteAt, lengthOf, requireAgreement } from "./strings.ts";
import { isOneOf } from "./tests.ts";
import {
  boolean,
  character,
  isBuffer,
  kindOf,
  known,
  literalOf,
  NOTHING,
  number,
  onlyCase,
  single,
  type Value,
} from "./values.ts";
import { checkCodes, NEW_LINE, write } from "./writing.ts";

type Rule = (frame: Frame, args: readonly Value[], node: Expression) => Value;

const effect =
  (act: (frame: Frame, args: readonly Value[]) => void): Rule =>
  (frame, args) => {
    act(frame, args);
    return NOTHING;
  };
const onNumber =
  (operate: (frame: Frame, value: TreeExpression) => TreeExpression): Rule =>
  (frame, [value = NOTHING]) =>
    number(operate(frame, numberOf(frame, value)));
/** The analysis has the answer. */
const decided: Rule = (frame, _, node) => frame.shapeOf(frame.instance.typeOf(node));
const code: Rule = (frame, [text = NOTHING, index]) =>
  number(checkedByteAt(frame, text, index ? numberOf(frame, index) : ZERO));

function input(frame: Frame, [prompt]: readonly Value[]): Value {
  const literal = prompt && literalOf(onlyCase(prompt));
  const variable = frame.temporary();
  if (literal) checkCodes(frame, literal.bytes);
  else if (prompt) write(frame, [prompt], undefined);
  frame.emit({ kind: "input", prompt: prompt && (literal?.bytes ?? ""), variable });
  return number(read(variable));
}

const RULES: Readonly<Record<string, Rule>> = {
  print: effect((frame, args) => write(frame, [...args, NEW_LINE], undefined)),
  write: effect((frame, args) => write(frame, args, undefined)),
  put: effect((frame, args) => write(frame, args, frame.buffer)),
  input,
  play,
  rgbLeds,
  exit() {
    throw UNREACHABLE;
  },
  chr(frame, args, node) {
    const letters = args.map((arg) => character(numberOf(frame, arg)));
    return letters.length === 1 ? (letters[0] as Value) : makeText(frame, node, letters);
  },
  code,
  plainCode(frame, args, node) {
    if (node.kind === "call" && node.args[0])
      requireAgreement(frame, frame.instance.typeOf(node.args[0]), Oddness.Codes);
    return code(frame, args, node);
  },
  count: (frame, [value = NOTHING]) => number(lengthOf(frame, value)),
  typeOf: (frame, [value = NOTHING], node) =>
    choose(
      frame,
      value.tag,
      value.cases.map((one) => known(constantAtom(ascii(kindOf(one))))),
      decided(frame, [], node),
    ),
  isLeftOut: (frame, [value = NOTHING]) => boolean(isOneOf(frame, value, (one) => kindOf(one) === "undefined")),
  given: (_, [value = NOTHING]) => value,
  isArray: (frame, [value = NOTHING]) =>
    boolean(isOneOf(frame, value, (one) => "pool" in one && sortOf(one.pool.sites[0] as Site) === "array")),
  hasOnlyFields(frame, [, ...names], node) {
    const type = node.kind === "call" && node.args[0] ? frame.instance.typeOf(node.args[0]) : [];
    const isListed = (name: string): boolean => names.some((it) => literalOf(onlyCase(it))?.source === name);
    return spreadNames(type).every(isListed) ? NOTHING : frame.refuse(say["fields-unknown"]());
  },
  growingAt: (_, [, index = NOTHING]) => index,
  shorten: effect((frame, [array = NOTHING, count = NOTHING]) =>
    setCount(frame, array.cases.find(isBuffer) ?? arrayIn(frame, array), numberOf(frame, count), false),
  ),
  fillAll: effect((frame, [given = NOTHING, value = NOTHING]) => {
    const array = arrayIn(frame, given);
    fill(frame, array, value, frame.keep(countOf(frame, array)));
  }),
  absolute: onNumber((_, value) =>
    value.kind === "constant" ? constant(Math.abs(value.value)) : { kind: "board", word: "ABS(", args: [value] },
  ),
  low: onNumber((_, value) => value),
  high: (frame, [value = NOTHING]) => number(byCase(frame, value, (one) => highOfCase(frame, one))),
  wide: (frame, [high = NOTHING, low = NOTHING]) =>
    single({ kind: "wide", high: numberOf(frame, high), low: numberOf(frame, low) }),
  asNumber: (frame, [value = NOTHING]) =>
    value.cases.every((one) => kindOf(one) === "number")
      ? value
      : number(byCase(frame, value, (one) => numberOfCase(frame, one) ?? ZERO)),
  spelledNumber(frame, [value = NOTHING]) {
    const text = onlyCase(value);
    return (text?.kind === "text" && text.parts.find((part) => onlyCase(part)?.kind === "number")) || frame.refuse();
  },
  isFirstWay: decided,
  isListable: decided,
  isConstant: decided,
  hasOneFor: decided,
  isNeverResized: decided,
  isWide: decided,
  savedAt: decided,
  firstSlot: decided,
  isShort: decided,
  isCharacter: decided,
  isSpelledNumber: decided,
  isTyped: decided,
};

export function callBuiltin(frame: Frame, node: Expression, name: string, args: readonly Value[]): Value {
  if (name === "dec" && args.length === 1) return makeText(frame, node, args);
  return Object.hasOwn(RULES, name) ? (RULES[name] as Rule)(frame, args, node) : callWord(frame, node, name, args);
}
