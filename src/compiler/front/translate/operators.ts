/** Arithmetic, ordering and joining strings. */

import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { warningMessages } from "../../../diagnostics/catalogue/typescript-warnings.ts";
import { EXACT, toInt16 } from "../../../firmware/memory.ts";
import type { TreeExpression } from "../../tree.ts";
import type { Node } from "../core.ts";
import { isOrdering } from "../fold.ts";
import { helperOf } from "../infer/operators.ts";
import {
  type Closure,
  constantIn,
  infinityIn,
  isAbsent,
  isCharacter,
  isLarge,
  isString,
  numberIn,
  settled,
} from "../infer/types.ts";
import { conditional, constant, ZERO } from "./build.ts";
import { callClosure, callPlanned, makeText } from "./calls.ts";
import { byCase, numberOf, numberOfCase } from "./convert.ts";
import { formulaFor, withFormula } from "./formulas.ts";
import type { Frame } from "./frame.ts";
import { byteAt } from "./strings.ts";
import { boolean, infinityOf, NOTHING, number, type Value } from "./values.ts";
import { inOneRegister } from "./wide-operations.ts";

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

/** Infinity can be kept, compared and printed. Any other use of it is refused. */
function orderWithInfinity(frame: Frame, { operator, left, right, isWide }: Node<"binary">): Value {
  if (operator === "**" || !isOrdering(operator) || isWide) frame.refuse(say["number-too-large"]("Infinity"));
  const [a, b] = frame.values([left, right]) as [Value, Value];
  const rank = (value: Value): TreeExpression => byCase(frame, value, (one) => constant(infinityOf(one)));
  // A number is 0 while its value is another case.
  const finite = (value: Value): TreeExpression =>
    byCase(frame, value, (one) => {
      if (!infinityOf(one)) return numberOfCase(frame, one);
      return value.cases.some(({ kind }) => kind === "number") ? undefined : ZERO;
    });
  const by = (measure: typeof rank): TreeExpression => frame.binary(operator, measure(a), measure(b));
  return boolean(conditional(frame.binary("==", rank(a), rank(b)), by(finite), by(rank)));
}

export function operate(frame: Frame, node: Node<"binary">): Value {
  const { instance } = frame;
  const { operator, left, right, mustFit } = node;
  const hasStrings = [left, right].some((side) => instance.typeOf(side).some(isString));
  if (hasStrings && (operator === "+" || isOrdering(operator))) return operateOnStrings(frame, node);
  if ([left, right].some((side) => instance.typeOf(side).some(infinityIn))) return orderWithInfinity(frame, node);
  const helper = helperOf(frame.translation, node);
  const operands = frame.values([left, right], !helper);
  const [first, second, result] = [left, right, node].map((it) => constantIn(instance.typeOf(it)));
  const [x, y] = [numberIn(first), numberIn(second)];
  const exact =
    x === undefined || y === undefined || first?.isBits || second?.isBits ? undefined : EXACT[operator]?.(x, y);
  const isPattern = operator === "<<" && exact !== undefined && exact >= 0 && exact <= 0xffff;
  if (mustFit && exact !== undefined && exact !== toInt16(exact) && !isPattern)
    frame.warn(warningMessages["number-wraps"](exact, toInt16(exact)));
  if (node.isWide && result) return frame.shapeOf([result]);
  if (operator === "**" && y !== undefined && y < 0) frame.refuse(say["no-powers"]());
  if (helper && !result) {
    const held = node.isWide ? operands.map((operand) => frame.hold(operand)) : operands;
    const formula = node.isWide ? formulaFor(frame, operator, held) : undefined;
    const value = inOneRegister(frame, node, held) ?? callClosure(frame, node, helper as Closure, [NOTHING, ...held]);
    return withFormula(value, formula);
  }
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
