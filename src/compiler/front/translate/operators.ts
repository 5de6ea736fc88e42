/** Arithmetic, ordering and joining strings. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { warningMessages } from "../../../diagnostics/catalogue/typescript-warnings.ts";
import { toInt16 } from "../../../firmware/memory.ts";
import type { TreeExpression } from "../../tree.ts";
import type { Node } from "../core.ts";
import { isOrdering } from "../fold.ts";
import { helperOf } from "../infer/operators.ts";
import {
  type Closure,
  constantIn,
  isAbsent,
  isCharacter,
  isLarge,
  isString,
  numberIn,
  settled,
} from "../infer/types.ts";
import { ZERO } from "./build.ts";
import { callClosure, callPlanned, makeText } from "./calls.ts";
import { numberOf } from "./convert.ts";
import type { Frame } from "./frame.ts";
import { byteAt } from "./strings.ts";
import { boolean, NOTHING, number, type Value } from "./values.ts";

/** What JavaScript makes of the operators whose result can outgrow their operands. */
const EXACT: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a << b,
};

function operateOnStrings(frame: Frame, node: Node<"binary">): Value {
  const { operator, left, right } = node;
  const types = [left, right].map((side) => settled(frame.instance.typeOf(side)).filter((atom) => !isAbsent(atom)));
  const operands = frame.values([left, right]);
  if (operator === "+")
    return types.some((type) => type.every(isString))
      ? makeText(frame, node, operands)
      : frame.refuse(say["string-or-number"]());
  if (!types.flat().every(isString) || operator === "**") frame.refuse(say["string-or-number"]());
  if (!types.flat().every(isCharacter))
    return boolean(
      frame.binary(operator, numberOf(frame, callPlanned(frame, node, "strings", "compare", operands)), ZERO),
    );
  const [a, b] = operands.map((operand) => byteAt(frame, operand, ZERO)) as [TreeExpression, TreeExpression];
  return boolean(frame.binary(operator, a, b));
}

export function operate(frame: Frame, node: Node<"binary">): Value {
  const { instance } = frame;
  const { operator, left, right, mustFit } = node;
  const hasStrings = [left, right].some((side) => instance.typeOf(side).some(isString));
  if (hasStrings && (operator === "+" || isOrdering(operator))) return operateOnStrings(frame, node);
  const helper = helperOf(frame.translation, node);
  const operands = frame.values([left, right], !helper);
  const [first, second, result] = [left, right, node].map((it) => constantIn(instance.typeOf(it)));
  const [x, y] = [numberIn(first), numberIn(second)];
  const exact =
    x === undefined || y === undefined || first?.isBits || second?.isBits ? undefined : EXACT[operator]?.(x, y);
  const isPattern = operator === "<<" && exact !== undefined && exact >> 16 === 0;
  if (mustFit && exact !== undefined && exact !== toInt16(exact) && !isPattern)
    frame.warn(warningMessages["number-wraps"](exact, toInt16(exact)));
  if (node.isWide && result) return frame.shapeOf([result]);
  if (operator === "**" && y !== undefined && y < 0) frame.refuse(say["no-powers"]());
  if (helper && !result) return callClosure(frame, node, helper as Closure, [NOTHING, ...operands]);
  const [a, b] = operands.map((operand) => numberOf(frame, operand)) as [TreeExpression, TreeExpression];
  if (operator === "**") return frame.shapeOf(instance.typeOf(node));
  const isSigned = isOrdering(operator) || ["/", "%", ">>"].includes(operator);
  if (isSigned && [first, second].some((atom) => atom?.isBits && isLarge(atom)))
    frame.refuse(say["negative-pattern"]());
  const tree = frame.binary(operator, a, b);
  // What may be trapped is worked out even if nothing uses it.
  const mayTrap = /^([/%]|<<|>>>?)$/.test(operator) && !(b.kind === "constant" && b.value > 0 && b.value < 16);
  const keep = (it: TreeExpression): TreeExpression =>
    mayTrap && frame.translation.analysis.setting.checked ? frame.keep(it) : it;
  const isChecked =
    mustFit && operator in EXACT && tree.kind === "binary" && tree.left === a && !first?.isBits && !second?.isBits;
  return isOrdering(operator) ? boolean(tree) : number(keep(isChecked ? { ...tree, mustFit } : tree));
}
