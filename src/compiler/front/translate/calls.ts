/** Calls of the program's functions and the prelude's, and the strings that stand for calls not yet made. */
import type { Expression, PreludeFile } from "../core.ts";
import type { Instance } from "../infer/instance.ts";
import type { Closure, Text } from "../infer/types.ts";
import { convert } from "./convert.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import { isBuffer, NOTHING, single, type Value } from "./values.ts";

/** The string that a node makes of these parts: kept as they are, or written to a buffer now. */
export function makeText(frame: Frame, node: Expression, given: readonly Value[], writer?: Instance): Value {
  const text = frame.instance.noted<Text>(node, `text ${writer?.id}`);
  if (!text) return frame.shapeOf(frame.instance.typeOf(node));
  const parts = frame.inOrder(
    text.parts.map(
      ({ type }, at) =>
        () =>
          convert(frame, given[at] ?? NOTHING, frame.shapeOf(type)),
    ),
  );
  const lazy = single({ kind: "text", text, parts });
  const buffer = frame.shapeOf([text]).cases.find(isBuffer);
  return buffer ? single(frame.translation.rules.toBuffer(frame, [lazy], buffer)) : lazy;
}

/** `args` start with `this`, and must be plain. */
export function callClosure(frame: Frame, node: Expression, callee: Closure, args: readonly Value[]): Value {
  const instance = frame.instance.noted<Instance>(node, callee.id);
  if (!instance) throw UNREACHABLE;
  if (callee.definition.traits.has("writer")) return makeText(frame, node, args, instance);
  return frame.translation.rules.call(frame, instance, args);
}

/** A call of the prelude that the analysis has made at this node. */
export function callPlanned(
  frame: Frame,
  node: Expression,
  file: PreludeFile,
  name: string,
  args: readonly Value[],
): Value {
  return callClosure(frame, node, frame.translation.analysis.prelude(file, name) as Closure, [NOTHING, ...args]);
}
