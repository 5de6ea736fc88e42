/** Sends each expression to its construct: for its value, for its truth, or for what it does. */
import type { TreeExpression } from "../../tree.ts";
import { accept, type Expression, type Node, type Visitor } from "../core.ts";
import { logical, ONE, sequence, unary, ZERO } from "./build.ts";
import { callBuiltin } from "./builtins.ts";
import { callClosure, makeText } from "./calls.ts";
import { convert, dispatch, either, numberOf } from "./convert.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import { assignLocal, readLocal } from "./locals.ts";
import { argumentsOf, construct, generateArray, makeArray, makeObject } from "./making.ts";
import { fieldOf, readElement, readField, writeElement, writeField } from "./members.ts";
import { operate } from "./operators.ts";
import { equality, isOneOf, truthOf } from "./tests.ts";
import {
  boolean,
  type Case,
  isAbsentCase,
  kindOf,
  NOTHING,
  number,
  onlyCase,
  scalarIn,
  single,
  type Value,
} from "./values.ts";

const shapeOf = (frame: Frame, node: Expression): Value => frame.shapeOf(frame.instance.typeOf(node));

/** Calls whichever function a value is. Those that the analysis never saw called here are left out. */
function callValue(frame: Frame, node: Node<"call" | "method">, callee: Value, given: readonly Value[]): Value {
  const isCalled = (one: Case): boolean =>
    one.kind === "constant" && (one.atom.kind === "builtin" || frame.instance.noted(node, one.atom.id) !== undefined);
  if (callee.cases.length > 0 && !callee.cases.some((one) => kindOf(one) === "function" || isAbsentCase(one)))
    frame.refuse();
  const args = callee.cases.length > 1 ? given.map((arg) => frame.hold(arg)) : given;
  const call = (one: Case): Value => {
    const atom = one.kind === "constant" ? one.atom : frame.refuse();
    if (atom.kind === "builtin") return callBuiltin(frame, node, atom.name, args.slice(1));
    return atom.kind === "function" ? callClosure(frame, node, atom, args) : frame.refuse();
  };
  return dispatch(frame, callee, shapeOf(frame, node), call, isCalled);
}

function callMethod(frame: Frame, node: Node<"method">): Value {
  const { instance, translation } = frame;
  const [self = NOTHING, ...args] = argumentsOf(frame, node.args, [node.self]);
  if (instance.noted(node, "assumed") && shapeOf(frame, node).cases[0]?.kind === "constant")
    return shapeOf(frame, node);
  const methodOf = (one: Case): Value => {
    if ("pool" in one && one.pool.kind === "object") return fieldOf(frame, one, node.name);
    const kind = kindOf(one);
    const file = kind === "string" ? "strings" : kind === "object" ? "arrays" : "numbers";
    const closure = translation.analysis.prelude(file, node.name, one.kind === "wide") ?? frame.refuse();
    return frame.shapeOf([closure]);
  };
  const present = self.cases.filter((one) => !isAbsentCase(one));
  const [first] = present;
  if (!first) throw UNREACHABLE;
  if (present.length === 1 || present.every((one) => kindOf(one) === "string"))
    return callValue(frame, node, methodOf(first), [self, ...args]);
  const held = args.map((arg) => frame.hold(arg));
  return dispatch(
    frame,
    self,
    shapeOf(frame, node),
    (one) => callValue(frame, node, methodOf(one), [single(one), ...held]),
    (one) => !isAbsentCase(one),
  );
}

function shortCircuit(frame: Frame, node: Node<"logical">): Value {
  const { operator, left, right } = node;
  const isTest = [left, right].every((side) => shapeOf(frame, side).cases.every((one) => kindOf(one) === "boolean"));
  if (isTest) return boolean(translateCondition(frame, node));
  const first = frame.hold(frame.value(left));
  const truth = frame.instance.truthOf(left);
  // A number that stops `&&` is 0.
  const kept = operator === "&&" && onlyCase(first)?.kind === "number" ? number(ZERO) : first;
  const [same, second] = [(): Value => kept, (): Value => frame.value(right)];
  const condition = truth === undefined ? truthOf(frame, first) : truth ? ONE : ZERO;
  return either(
    frame,
    condition,
    operator === "&&" ? second : same,
    operator === "&&" ? same : second,
    shapeOf(frame, node),
  );
}

const EXPRESSIONS: Visitor<Frame, Value> = {
  constant: shapeOf,
  function: shapeOf,
  builtin: shapeOf,
  local: (frame, { local }) => readLocal(frame, local),
  assign(frame, { local, value }) {
    const given = frame.hold(frame.value(value));
    const variables = assignLocal(frame, local, given);
    // A test of the variable itself tells the back end its range.
    return scalarIn(given) && scalarIn(variables) ? variables : given;
  },
  unary: (frame, { operator, operand }) =>
    operator === "!"
      ? boolean(unary("!", frame.condition(operand)))
      : number(unary(operator, numberOf(frame, frame.value(operand)))),
  binary: operate,
  equals: (frame, node) => boolean(equality(frame, node, node.left, node.right)),
  absent: (frame, { value }) => boolean(isOneOf(frame, frame.plain(frame.value(value)), isAbsentCase)),
  present: (frame, { value }) => frame.value(value),
  logical: shortCircuit,
  conditional: (frame, node) =>
    either(
      frame,
      frame.condition(node.condition),
      () => frame.value(node.whenTrue),
      () => frame.value(node.whenFalse),
      shapeOf(frame, node),
    ),
  sequence(frame, { statements, value }) {
    frame.statements(statements);
    return frame.value(value);
  },
  template: (frame, node) => makeText(frame, node, frame.values(node.parts)),
  object: makeObject,
  construct,
  array: makeArray,
  generate: generateArray,
  field: readField,
  setField: writeField,
  index: readElement,
  setIndex: (frame, node) => writeElement(frame, node, true),
  call(frame, node) {
    const before = node.self ? [node.callee, node.self] : [node.callee];
    const [callee = NOTHING, ...args] = argumentsOf(frame, node.args, before);
    return callValue(frame, node, callee, node.self ? args : [NOTHING, ...args]);
  },
  method: callMethod,
  refused: (frame, { message }) => frame.refuse(message),
};

function at<Result>(frame: Frame, node: Expression, work: () => Result): Result {
  const outer = frame.place;
  frame.place = node.place ?? outer;
  frame.spend();
  if (!frame.instance.types.has(node)) throw UNREACHABLE;
  const result = work();
  frame.place = outer;
  return result;
}

/** It has just the shape of the node's type. */
export function translateValue(frame: Frame, node: Expression): Value {
  return at(frame, node, () => convert(frame, accept(EXPRESSIONS, frame, node), shapeOf(frame, node)));
}

export function translateCondition(frame: Frame, node: Expression): TreeExpression {
  const truth = frame.instance.truthOf(node);
  if (truth !== undefined) {
    translateEffect(frame, node);
    return truth ? ONE : ZERO;
  }
  if (node.kind !== "logical") return truthOf(frame, frame.value(node));
  return at(frame, node, () => {
    const left = frame.condition(node.left);
    if (left.kind === "constant")
      return (left.value !== 0) === (node.operator === "||") ? left : frame.condition(node.right);
    const { statements, result = ZERO } = frame.capture(() => frame.condition(node.right));
    return logical(node.operator, left, sequence(statements, result));
  });
}

/** An expression whose value is not used. */
export function translateEffect(frame: Frame, node: Expression): void {
  const run = (inner: Expression) => (): void => translateEffect(frame, inner);
  at(frame, node, () => {
    if (node.kind === "assign") assignLocal(frame, node.local, frame.value(node.value));
    else if (node.kind === "setIndex") writeElement(frame, node, false);
    else if (node.kind === "conditional")
      frame.branch(frame.condition(node.condition), run(node.whenTrue), run(node.whenFalse));
    else if (node.kind === "logical") {
      const left = frame.condition(node.left);
      frame.branch(node.operator === "&&" ? left : unary("!", left), run(node.right));
    } else if (node.kind === "sequence") {
      frame.statements(node.statements);
      translateEffect(frame, node.value);
    } else frame.discard(frame.value(node));
  });
}
