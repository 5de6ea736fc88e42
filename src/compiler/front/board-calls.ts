/** Calls of `ichigo/board`, and whether the target and every later firmware can make them. */
import type TS from "typescript";
import { type Constants, faultOfArgument, isAmount, workingValues } from "../../basic/arguments.ts";
import { accepts, COMMANDS, endsRun, FORMATS, wordNamed } from "../../basic/dictionary.ts";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import { libraryMessages } from "../../diagnostics/catalogue/typescript-library.ts";
import { warningMessages } from "../../diagnostics/catalogue/typescript-warnings.ts";
import { type Firmware, firstRelease, releasesFrom } from "../../firmware/firmware.ts";
import type { TreeExpression, TreeStatement } from "../tree.ts";
import { writable } from "./arrays.ts";
import { BOARD_FUNCTIONS, type BoardFunction } from "./board-functions.ts";
import { binary, constant, constantOf, evaluate, unary, ZERO } from "./build.ts";
import { callEquivalent } from "./functions.ts";
import { input, NEW_LINE, write } from "./output.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { byteAt, join, literalOf, locate, textOf, toText } from "./strings.ts";
import { tuneFor } from "./tunes.ts";
import { boolean, nothing, number, refuseValue, type Scalar, scalar, type Value } from "./values.ts";

type Test = (firmware: Firmware) => boolean;

const holdsFrom = (firmware: Firmware, test: Test): boolean => releasesFrom(firmware).every(test);

/** Refuses `what` unless the target and every later release pass the test. */
export function requireSupport({ pass: { target } }: Scope, node: TS.Node, what: string, test: Test): void {
  if (holdsFrom(target, test)) return;
  const first = firstRelease((firmware) => holdsFrom(firmware, test));
  if (!first) refuse(node, libraryMessages["bad-board-argument"](what));
  refuse(node, libraryMessages["needs-firmware"](what, first.name, target.name));
}

/** A call with only the argument that a message is about: `pwm(9, …)`. */
function showCall(name: string, given: Constants, index: number): string {
  return `${name}(${given.map((value, at) => (at === index ? value : "…")).join(", ")})`;
}

/** Checks the constants that a function is given, before they are adapted to its word. */
function checkGiven(scope: Scope, node: TS.Node, name: string, entry: BoardFunction, values: readonly Scalar[]): void {
  const given = values.map(({ tree }) => constantOf(tree));
  given.forEach((value, index) => {
    if (value === undefined) return;
    const [rule, { wrapped, pattern }] = [entry.rules?.[index], values[index] as Scalar];
    if (rule) requireSupport(scope, node, showCall(name, given, index), (it) => rule(value, it));
    if ((wrapped || pattern) && isAmount(entry.word, index))
      scope.warn(node, warningMessages["number-wraps"](value & 0xffff, value));
  });
}

/** Refuses a constant that a release does not know, and warns of one for which the target has no hardware. */
function checkForWord(scope: Scope, node: TS.Node, name: string, word: string, args: Constants, count: number): void {
  const { target } = scope.pass;
  for (let index = 0; index < count; index++) {
    const what = showCall(name, args.slice(0, count), index);
    requireSupport(scope, node, what, (it) => faultOfArgument(word, args, index, it) !== "unknown");
    if (!faultOfArgument(word, args, index, target)) continue;
    const working = workingValues(word, args, index, target);
    scope.warn(node, warningMessages["no-such-hardware"](what, target.platform.name, working));
  }
}

/** A negative constant has been refused already. */
function atLeastZero(node: TS.Node, value: TreeExpression): TreeExpression {
  if (value.kind === "constant") return value;
  const place = placeOf(node);
  const variable = { name: "(length)", owner: undefined };
  const held: TreeExpression = { kind: "variable", variable };
  const clamped = binary("*", held, binary(">", held, ZERO, place), place);
  return { kind: "sequence", statements: [{ kind: "assign", variable, value, place }], value: clamped };
}

/** The arguments as the word takes them, where that is not as the function does. */
function adaptArguments(scope: Scope, node: TS.Node, name: string, values: readonly Value[]): TreeExpression[] {
  const args = values.map((value) => scalar(node, value).tree);
  const [first = ZERO, second = ZERO, third = ZERO] = args;
  // To OUT, -1 and -2 are not true but make the pin an input.
  if (name === "writePin" && values[1]?.kind !== "boolean") return [first, binary("!=", second, ZERO, placeOf(node))];
  // A negative length turns COPY round, but only from 1.2.2.
  if (name === "copy") return [first, second, atLeastZero(node, third)];
  if (name === "copyBackward") return [first, second, unary("-", atLeastZero(node, third))];
  if (name === "usr" && args.length === 1 && !scope.pass.target.has("usrOneArgument")) return [first, ZERO];
  return args;
}

function resultOf(scope: Scope, node: TS.Node, name: string, entry: BoardFunction, args: TreeExpression[]): Value {
  const { word, truth, rules } = entry;
  const place = placeOf(node);
  if (FORMATS.has(word)) return textOf({ kind: "format", word, args });
  if (COMMANDS.has(word)) {
    const command: TreeStatement = { kind: "command", word, args, place };
    return nothing(endsRun(word) ? [command, { kind: "exit", place }] : [command]);
  }
  // An argument that the rules would have refused may make BTN or IN give all their bits.
  const unruly = truth && rules && args.some((arg) => arg.kind !== "constant");
  const tree: TreeExpression = { kind: "board", word, args };
  if (truth === "zero") return boolean(unary("!", tree));
  if (truth) return boolean(unruly ? binary("!=", tree, ZERO, place) : tree);
  // The fifth bit is the button on 1.0, and another pin afterwards.
  if (name === "readPins" && !scope.pass.target.has("extraPins")) return number(binary("&", tree, constant(15), place));
  return number(tree);
}

function callWord(scope: Scope, node: TS.Node, name: string, values: readonly Value[]): Value {
  const entry = (Object.hasOwn(BOARD_FUNCTIONS, name) && BOARD_FUNCTIONS[name]) || refuse(node);
  const { word, needs, fixed = [] } = entry;
  const args = [...adaptArguments(scope, node, name, values), ...fixed.map(constant)];
  const signature = wordNamed(word);
  if (args.length < signature.least || args.length > signature.most) refuse(node);
  const given = values.map((value) => scalar(node, value));
  checkGiven(scope, node, name, entry, given);

  const hasWord: Test = (it) => it.surelyHasWord(word) && (!needs || it.has(needs));
  if (entry.equivalent && !holdsFrom(scope.pass.target, hasWord)) {
    if (FORMATS.has(word)) return textOf({ kind: "routine", name, args: values });
    return callEquivalent(scope, node, name, values);
  }
  checkForWord(scope, node, name, word, args.map(constantOf), values.length);
  const what = `${name}(${values.map(() => "…").join(", ")})`;
  requireSupport(scope, node, what, (it) => hasWord(it) && accepts(signature, args.length, it));
  return resultOf(scope, node, name, entry, args);
}

function play(scope: Scope, node: TS.Node, tune: Value): Value {
  if (tune.kind !== "text") {
    requireSupport(scope, node, "play(address)", (it) => it.has("stringValues"));
    return callWord(scope, node, "play", [tune]);
  }
  const literal = literalOf(tune) ?? refuse(node, say["needs-constant"]());
  return callWord(scope, node, "play", [number({ kind: "string", text: tuneFor(scope, node, literal.bytes) })]);
}

function rgbLeds(scope: Scope, node: TS.Node, [colours, ...rest]: readonly Value[]): Value {
  if (colours?.kind !== "array" || colours.shape.length > 1) refuse(node);
  if (constantOf(colours.offset) !== 0) refuseValue(node, "array");
  const count = rest[0] && constantOf(scalar(node, rest[0]).tree);
  const most = Math.trunc(colours.shape[0] / 3);
  if (count !== undefined && (count < 0 || count > most)) refuse(node, say["out-of-range"](count, 0, most));
  const call = callWord(scope, node, "rgbLeds", rest);
  const commands = call.kind === "nothing" ? call.statements : [];
  const readsArray = writable(scope, colours);
  return nothing([...colours.setup, ...commands.map((command) => ({ ...command, readsArray }))]);
}

export function callBoard(scope: Scope, node: TS.Node, name: string, args: readonly Value[]): Value {
  const [first, second] = args;
  const texts = () => args.map((arg) => toText(node, arg));
  if (name === "print") return nothing(write(scope, node, join(node, [...texts(), textOf(NEW_LINE)])));
  if (name === "write") return nothing(write(scope, node, join(node, texts())));
  if (name === "input") return input(scope, node, texts()[0]);
  if (name === "exit") return nothing([{ kind: "exit", place: placeOf(node) }]);
  if (name === "rgbLeds") return rgbLeds(scope, node, args);
  if (name === "play" && first) return play(scope, node, first);
  if (name === "dec" && first && !second) return toText(node, number(scalar(node, first).tree));
  if (name === "chr" && !first) return textOf();
  if (name === "poke" && first && !second) return nothing(evaluate(scalar(node, first).tree, placeOf(node)));
  if (name === "code" && first?.kind === "text") {
    const { of, index } = locate(scope, node, first, second ? scalar(node, second).tree : ZERO);
    return number(byteAt(scope, node, of, index));
  }
  return callWord(scope, node, name, args);
}
