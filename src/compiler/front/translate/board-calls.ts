/** Calls of the board's words, and whether the target and every later firmware can make them. */
import { type Constants, faultOfArgument, isAmount, quirkOf, workingValues } from "../../../basic/arguments.ts";
import { accepts, COMMANDS, endsRun, FORMATS, wordNamed } from "../../../basic/dictionary.ts";
import { lintMessages } from "../../../diagnostics/catalogue/lint.ts";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { warningMessages } from "../../../diagnostics/catalogue/typescript-warnings.ts";
import type { TreeArray, TreeExpression } from "../../tree.ts";
import { type BoardFunction, boardFunction, hasWord, lacksWord } from "../board-functions.ts";
import type { Expression } from "../core.ts";
import { constant, constantOf, unary, ZERO } from "./build.ts";
import { callPlanned } from "./calls.ts";
import { addressOf, countOf, itemColumn, startOf, storeOf } from "./columns.ts";
import { dispatch, numberOf } from "./convert.ts";
import type { Frame } from "./frame.ts";
import { arrayIn } from "./members.ts";
import { within } from "./strings.ts";
import { requireSupport } from "./support.ts";
import { tuneFor } from "./tunes.ts";
import { boolean, kindOf, literalOf, NOTHING, number, onlyCase, type Reference, type Value } from "./values.ts";

/** A call with only the argument that a message is about: `pwm(9, …)`. */
function showCall(name: string, given: Constants, index: number): string {
  return `${name}(${given.map((value, at) => (at === index ? value : "…")).join(", ")})`;
}

/** Checks the constants that a function is given, before they are adapted to its word. */
function checkGiven(
  frame: Frame,
  name: string,
  entry: BoardFunction,
  values: readonly Value[],
  given: Constants,
): void {
  given.forEach((value, index) => {
    if (value === undefined) return;
    const [rule, one] = [entry.rules?.[index], onlyCase(values[index] as Value)];
    if (rule) requireSupport(frame, showCall(name, given, index), (it) => rule(value, it));
    const isBits = one?.kind === "constant" && one.atom.kind === "constant" && one.atom.isBits;
    if (isBits && isAmount(entry.word, index)) frame.warn(warningMessages["number-wraps"](value & 0xffff, value));
  });
}

/** Refuses a constant that a release does not know, and warns of one for which the target has no hardware. */
function checkForWord(frame: Frame, name: string, word: string, args: Constants, count: number): void {
  const { target } = frame.translation;
  for (let index = 0; index < count; index++) {
    const what = showCall(name, args.slice(0, count), index);
    requireSupport(frame, what, (it) => faultOfArgument(word, args, index, it) !== "unknown");
    if (!faultOfArgument(word, args, index, target)) continue;
    const working = workingValues(word, args, index, target);
    frame.warn(warningMessages["no-such-hardware"](what, target.platform.name, working));
  }
  const quirk = quirkOf(word, args, target);
  if (!quirk) return;
  const { platform } = quirk.firmware;
  const message = lintMessages["board-differs"](`${name}()`, platform.name, quirk.kind);
  frame.warn(message, platform === target.platform ? "warning" : "note");
}

function cellsOf(frame: Frame, array: Reference): TreeArray {
  return itemColumn(frame, storeOf(frame, array)).slots[0] as TreeArray;
}

/** An array stands for its address, and the argument after it is a count of bytes that must lie within it. */
function addressesFor(frame: Frame, values: readonly Value[]): TreeExpression[] {
  const arrays = values.map((value) => (value.cases.some((one) => "pool" in one) ? arrayIn(frame, value) : undefined));
  const widthOf = (array: Reference): TreeExpression => {
    const kind = array.pool.sites[0]?.elementKind ?? frame.refuse(say["needs-bytes"]());
    return constant(kind === "Int16Array" ? 2 : 1);
  };
  return values.map((value, at) => {
    const [array, counted] = [arrays[at], arrays[at - 1]];
    if (array)
      return frame.binary("+", addressOf(frame, array), frame.binary("*", startOf(frame, array), widthOf(array)));
    if (!counted) return numberOf(frame, value);
    const [count, bytes] = [numberOf(frame, value), frame.binary("*", countOf(frame, counted), widthOf(counted))];
    const [asked, most] = [constantOf(count), constantOf(bytes)];
    if (asked !== undefined && most !== undefined && (asked < 0 || asked > most))
      frame.refuse(say["out-of-range"](asked, 0, most));
    return within(frame, count, frame.binary("+", bytes, constant(1)), storeOf(frame, counted).name);
  });
}

/** The arguments as the word takes them, where that is not as the function does. */
function adaptArguments(
  frame: Frame,
  name: string,
  values: readonly Value[],
  args: TreeExpression[],
): TreeExpression[] {
  const [first = ZERO, second = ZERO, third = ZERO] = args;
  // A negative length turns COPY round, but only from 1.2.2. A negative constant has been refused already.
  const length = (): TreeExpression => frame.binary("*", third, frame.binary(">", third, ZERO));
  // To OUT, -1 and -2 are not true but make the pin an input.
  if (name === "writePin" && values[1]?.cases.some((one) => kindOf(one) !== "boolean"))
    return [first, frame.binary("!=", second, ZERO)];
  if (name === "copy") return [first, second, length()];
  if (name === "copyBackward") return [first, second, unary("-", length())];
  if (name === "usr" && args.length === 1 && !frame.translation.target.has("usrOneArgument")) return [first, ZERO];
  return args;
}

function resultOf(
  frame: Frame,
  name: string,
  { word, truth, rules }: BoardFunction,
  args: TreeExpression[],
  readsArray?: TreeArray,
): Value {
  if (COMMANDS.has(word)) {
    frame.emit({ kind: "command", word, args, readsArray });
    if (endsRun(word)) frame.emit({ kind: "exit" });
    return NOTHING;
  }
  // An argument that the rules would have refused may make BTN or IN give all their bits.
  const unruly = truth && rules && args.some((arg) => arg.kind !== "constant");
  const tree: TreeExpression = { kind: "board", word, args };
  if (truth === "zero") return boolean(unary("!", tree));
  if (truth) return boolean(unruly ? frame.binary("!=", tree, ZERO) : tree);
  // The fifth bit is the button on 1.0, and another pin afterwards.
  if (name === "readPins" && !frame.translation.target.has("extraPins"))
    return number(frame.binary("&", tree, constant(15)));
  return number(tree);
}

export function callWord(
  frame: Frame,
  node: Expression,
  name: string,
  all: readonly Value[],
  readsArray?: TreeArray,
): Value {
  const entry = boardFunction(name) ?? frame.refuse();
  const { word, fixed = [] } = entry;
  const values = all.slice(0, all.findLastIndex(({ cases }) => cases.some((one) => kindOf(one) !== "undefined")) + 1);
  if (name === "poke" && values.length === 1) return NOTHING;
  if (
    values.some(({ cases }) => cases.some((one) => kindOf(one) === "undefined")) &&
    values.length > wordNamed(word).least
  ) {
    frame.refuse(say["optional-parameter"](name));
  }
  const given = addressesFor(frame, values);
  const args = [...adaptArguments(frame, name, values, given), ...fixed.map(constant)];
  const signature = wordNamed(word);
  if (args.length < signature.least || args.length > signature.most) frame.refuse();
  checkGiven(frame, name, entry, values, given.map(constantOf));
  if (FORMATS.has(word) || lacksWord(entry, frame.translation.target))
    return callPlanned(frame, node, "board", name, values);
  checkForWord(frame, name, word, args.map(constantOf), values.length);
  const what = `${name}(${values.map(() => "…").join(", ")})`;
  requireSupport(frame, what, (it) => hasWord(entry, it) && accepts(signature, args.length, it));
  return resultOf(frame, name, entry, args, readsArray);
}

export function play(frame: Frame, [tune]: readonly Value[], node: Expression): Value {
  if (!tune?.cases.some((one) => kindOf(one) === "string")) {
    if (tune) requireSupport(frame, "play(address)", (it) => it.has("stringValues"));
    return callWord(frame, node, "play", tune ? [tune] : []);
  }
  return dispatch(frame, tune, NOTHING, (one) => {
    const { bytes } = literalOf(one) ?? frame.refuse(say["tune-at-run-time"]());
    return callWord(frame, node, "play", [number({ kind: "string", text: tuneFor(frame, bytes) })]);
  });
}

export function rgbLeds(frame: Frame, [given = NOTHING, ...rest]: readonly Value[], node: Expression): Value {
  const colours = arrayIn(frame, given);
  const { keeping, count: arrays } = storeOf(frame, colours);
  const cells = cellsOf(frame, colours);
  const isFirst = constantOf(startOf(frame, colours)) === 0 || (keeping.as === "allocated" && arrays === 1);
  if (!isFirst || cells.isBytes) frame.refuse(say["led-array"]());
  const [count, length] = [rest[0] && constantOf(numberOf(frame, rest[0])), constantOf(countOf(frame, colours))];
  const most = length === undefined ? undefined : Math.trunc(length / 3);
  if (count !== undefined && most !== undefined && (count < 0 || count > most))
    frame.refuse(say["out-of-range"](count, 0, most));
  return callWord(frame, node, "rgbLeds", rest, cells);
}
