/** Makes a function of the tree for each copy of a function, or puts its body in place of its one call. */

import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeFunction, TreeVariable } from "../../tree.ts";
import type { Local, Statement } from "../core.ts";
import type { Instance } from "../infer/instance.ts";
import { LIMITS } from "../limits.ts";
import { read } from "./build.ts";
import { convert } from "./convert.ts";
import { formulaIn, noteCut } from "./formulas.ts";
import { Frame, UNREACHABLE } from "./frame.ts";
import { declareLocal, readLocal, variablesFor } from "./locals.ts";
import { mapSlots, NOTHING, type Reference, scalarIn, slotsOf, type Value, withSlots } from "./values.ts";

const variablesIn = (value: Value): TreeVariable[] =>
  slotsOf(value).flatMap((slot) => (slot.kind === "variable" ? slot.variable : []));
const usedParameters = ({ definition }: Instance): Local[] =>
  definition.parameters.filter(({ isRead, isAssigned }) => isRead || isAssigned);

/** One number comes back as the value of the call. More come back in variables, which the caller copies at once. */
function resultOf(frame: Frame, instance: Instance): Value {
  const { results } = frame.translation;
  const shape = frame.shapeOf(instance.result.type);
  if (slotsOf(shape).length < 2) return shape;
  const result =
    results.get(instance) ?? mapSlots(shape, (_, pointsTo) => read(frame.variable("(result)", pointsTo, true)));
  results.set(instance, result);
  return result;
}

/**
 * What inner functions use exists once, so a function that calls itself keeps its caller's in variables of its own,
 * and puts them back as it leaves. That is right as long as no inner function is handed down to such a call.
 */
function saveCaptured(frame: Frame): () => void {
  const { instance } = frame;
  const captured = instance.isRecursive ? [...instance.declared].filter(({ isCaptured }) => isCaptured) : [];
  const saved = captured.map((local) => {
    const variables = readLocal(frame, local);
    const copy = mapSlots(variables, (_, pointsTo) => read(frame.variable("(saved)", pointsTo)));
    frame.assign(copy, variables);
    return { variables, copy };
  });
  const isOwn = (home: Instance | undefined): boolean => home !== undefined && (home === instance || isOwn(home.home));
  const isHandedDown = usedParameters(instance).some((it) =>
    instance.holder(it).type.some((atom) => atom.kind === "function" && isOwn(atom.home)),
  );
  if (isHandedDown && saved.some(({ copy }) => slotsOf(copy).length > 0))
    frame.refuse(say["too-many-versions"](instance.definition.name, LIMITS.versions));
  return () => {
    for (const { variables, copy } of saved) frame.assign(variables, copy);
  };
}

function translateBody(frame: Frame, given: readonly Value[]): void {
  const { instance } = frame;
  const restore = saveCaptured(frame);
  for (const [at, parameter] of usedParameters(instance).entries()) {
    if (parameter.isCaptured) declareLocal(frame, parameter, given[at]);
    else frame.locals.set(parameter, given[at] as Value);
  }
  const result = resultOf(frame, instance);
  frame.leave = (unshaped) => {
    if (instance.callers.every((caller) => !caller.instance.definition.traits.has("wide")))
      noteCut(frame, formulaIn(unshaped));
    const shaped = unshaped && convert(frame, unshaped, frame.shapeOf(instance.result.type));
    const value =
      shaped && instance.isRecursive && [...instance.declared].some(({ isCaptured }) => isCaptured)
        ? copyOf(frame, shaped)
        : shaped;
    const slots = value ? slotsOf(value) : [];
    if (value && slots.length > 1) frame.assign(result, value);
    restore();
    frame.emit({ kind: "return", value: slots.length === 1 ? slots[0] : undefined });
  };
  frame.statements(instance.definition.body);
}

/** Even what is steady is copied, since it may be about to be put back as it was. */
function copyOf(frame: Frame, value: Value): Value {
  const copy = mapSlots(value, (_, pointsTo) => read(frame.temporary(undefined, pointsTo)));
  frame.assign(copy, value);
  return copy;
}

function chargeOf(instance: Instance): TreeFunction["charge"] {
  const { definition, callers, home } = instance;
  const { name, place: declared } = definition;
  if (declared) return name.startsWith("(") && home ? chargeOf(home) : { name, declared };
  const charge = callers[0] && callers.length === 1 ? chargeOf(callers[0].instance) : "caller";
  return typeof charge === "object" ? { ...charge, call: instance.place } : charge;
}

function functionFor(caller: Frame, instance: Instance, buffer: Reference | undefined): TreeFunction {
  const { translation } = caller;
  const { name, traits } = instance.definition;
  const isNative = traits.has("native");
  const isMachineCode = caller.tree.isMachineCode || (isNative && translation.nativeFunctions !== undefined);
  const functions = (isMachineCode && translation.nativeFunctions) || translation.functions;
  const copies = functions.get(instance) ?? new Map<object | undefined, TreeFunction>();
  functions.set(instance, copies);
  const known = copies.get(buffer?.pool);
  if (known) return known;
  const parameters: TreeVariable[] = [];
  const tree: TreeFunction = {
    name,
    place: instance.place,
    parameters,
    body: [],
    isNative,
    isMachineCode,
    charge: chargeOf(instance),
  };
  copies.set(buffer?.pool, tree);
  const frame = new Frame(translation, instance, tree, instance.place);
  const given = usedParameters(instance).map((parameter) => variablesFor(frame, parameter, false));
  parameters.push(...given.flatMap(variablesIn));
  if (buffer) {
    parameters.push(frame.temporary(undefined, buffer.pointsTo));
    frame.buffer = { ...buffer, index: read(parameters.at(-1) as TreeVariable) };
  }
  translation.pending.push(() => {
    tree.body = frame.capture(() => translateBody(frame, given)).statements;
  });
  return tree;
}

function inline(caller: Frame, instance: Instance, args: readonly Value[]): Value {
  const frame = new Frame(caller.translation, instance, caller.tree, caller.place);
  const shape = frame.shapeOf(instance.result.type);
  const isReturn = (statement: Statement): boolean => statement.kind === "return";
  const returns = [...instance.reached].filter(isReturn).length;
  const [label, body] = [{ name: "return" }, frame.out];
  let result: Value | undefined;
  let hasJumps = false;
  frame.buffer = caller.buffer;
  frame.leave = (value) => {
    if (!value) throw UNREACHABLE;
    // One return that is sure to be reached needs no variables and no jump.
    frame.hasLeft = returns === 1 && frame.out === body;
    if (frame.hasLeft) result = value;
    else {
      result ??= mapSlots(shape, (_, pointsTo) => read(frame.temporary(undefined, pointsTo)));
      frame.assign(result, convert(frame, value, shape));
      frame.emit({ kind: "break", label });
      hasJumps = true;
    }
  };
  for (const [at, parameter] of usedParameters(instance).entries()) declareLocal(frame, parameter, args[at]);
  frame.statements(instance.definition.body);
  if (hasJumps) caller.emit({ kind: "block", label, body });
  else for (const statement of body) caller.out.push(statement);
  if (!result) throw UNREACHABLE;
  return result;
}

export function callInstance(frame: Frame, instance: Instance, given: readonly Value[], buffer?: Reference): Value {
  const { parameters, traits } = instance.definition;
  const args = frame.inOrder(
    usedParameters(instance).map((parameter) => () => {
      const shape = frame.shapeOf(instance.holder(parameter).type);
      return parameter.isRead ? convert(frame, given[parameters.indexOf(parameter)] ?? NOTHING, shape) : shape;
    }),
  );
  if (traits.has("inline") && instance.callers.length === 1 && !instance.isRecursive)
    return inline(frame, instance, args);
  const slots = [...args.flatMap(slotsOf), ...(buffer ? [buffer.index] : [])];
  const call: TreeExpression = {
    kind: "call",
    callee: functionFor(frame, instance, buffer),
    args: slots,
    place: frame.place,
  };
  const result = resultOf(frame, instance);
  if (slotsOf(result).length === 1)
    return scalarIn(result) ? withSlots(result, [call]) : frame.hold(withSlots(result, [call]));
  frame.emit({ kind: "evaluate", value: call });
  return frame.hold(result);
}
