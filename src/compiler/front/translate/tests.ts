/** Truth and equality. */
import type { TreeExpression } from "../../tree.ts";
import type { Expression } from "../core.ts";
import { areEqual } from "../infer/operators.ts";
import { isLarge, truthOfAtom } from "../infer/types.ts";
import { constant, logical, ONE, sequence, ZERO } from "./build.ts";
import { callPlanned } from "./calls.ts";
import { byCase, highOfCase, numberOf, numberOfCase, select } from "./convert.ts";
import type { Frame } from "./frame.ts";
import { lengthOf } from "./strings.ts";
import { type Case, infinityOf, isBuffer, kindOf, literalOf, scalarIn, single, slotsOf, type Value } from "./values.ts";
import { wideTest } from "./wide-operations.ts";

function truthOfCase(frame: Frame, one: Case): TreeExpression {
  if (one.kind === "constant") return truthOfAtom(one.atom) ? ONE : ZERO;
  if (one.kind === "number" || one.kind === "boolean") return one.value;
  if (one.kind === "wide")
    return frame.tree.isMachineCode
      ? wideTest("<>", one.low, one.high, ZERO, ZERO)
      : frame.binary("|", one.low, one.high);
  return isBuffer(one) ? lengthOf(frame, single(one)) : ONE;
}

/** An expression that is 0 exactly when the value is falsy. */
export function truthOf(frame: Frame, value: Value): TreeExpression {
  const truths = value.cases.map((one) => truthOfCase(frame, one));
  const [scalar, other] = value.cases.filter((_, at) => truths[at] !== ZERO);
  // A number is 0 whenever the value is another case.
  if (!other && (scalar?.kind === "number" || scalar?.kind === "boolean")) return scalar.value;
  return select(frame, value.tag, truths);
}

/** Whether a value is one of the cases that pass a test. */
export function isOneOf(frame: Frame, value: Value, test: (one: Case) => boolean): TreeExpression {
  const passing = value.cases.flatMap((one, at) => (test(one) ? at : []));
  const failing = value.cases.flatMap((one, at) => (test(one) ? [] : at));
  if (passing.length === 1 && failing.length > 0) return frame.binary("==", value.tag, constant(passing[0] as number));
  if (failing.length === 1 && passing.length > 0) return frame.binary("!=", value.tag, constant(failing[0] as number));
  return byCase(frame, value, (one) => (test(one) ? ONE : ZERO));
}

/** Undefined if two cases are never equal. */
function equalCases(frame: Frame, a: Case, b: Case): TreeExpression | undefined {
  const kind = kindOf(a);
  if (kind !== kindOf(b) || infinityOf(a) || infinityOf(b)) return undefined;
  if (a.kind === "reference" && b.kind === "reference")
    return a.pool === b.pool ? frame.binary("==", a.index, b.index) : undefined;
  if (kind === "string") {
    const [x, y] = [a, b].map((one) => {
      const bytes = literalOf(one)?.bytes;
      return one.kind === "character" ? one.value : bytes?.length === 1 ? constant(bytes.charCodeAt(0)) : undefined;
    });
    return x && y && frame.binary("==", x, y);
  }
  const [x, y] = [a, b].map((one) => (one.kind === "wide" ? one.low : numberOfCase(frame, one)));
  const lows = x && y && frame.binary("==", x, y);
  const isWide =
    frame.isWide && [a, b].some((one) => one.kind === "wide" || (one.kind === "constant" && isLarge(one.atom)));
  if (!lows || !isWide) return lows;
  const [xHigh, yHigh] = [highOfCase(frame, a) ?? ZERO, highOfCase(frame, b) ?? ZERO];
  return frame.tree.isMachineCode
    ? wideTest("=", x, xHigh, y, yHigh)
    : logical("&&", lows, frame.binary("==", xHigh, yHigh));
}

function equalValues(frame: Frame, a: Value, b: Value, skips: (one: Case) => boolean): TreeExpression {
  const isCase = (value: Value, at: number): TreeExpression =>
    value.cases.length > 1 ? frame.binary("==", value.tag, constant(at)) : ONE;
  // Constants are equal when their tags are, once one is numbered as the other.
  const [wider, narrower] = a.cases.length >= b.cases.length ? [a, b] : [b, a];
  const twins = narrower.cases.map((one) =>
    one.kind !== "constant" || skips(one)
      ? -1
      : wider.cases.findIndex((it) => it.kind === "constant" && areEqual(it.atom, one.atom, frame.isWide)),
  );
  frame.spend((a.cases.length * b.cases.length) >> 6);
  let equal = twins.some((at) => at >= 0)
    ? frame.binary("==", wider.tag, select(frame, narrower.tag, twins.map(constant)))
    : ZERO;
  for (const [i, first] of a.cases.entries()) {
    for (const [j, second] of b.cases.entries()) {
      const test =
        (first.kind === "constant" && second.kind === "constant") || skips(first)
          ? undefined
          : equalCases(frame, first, second);
      if (test) equal = logical("||", equal, logical("&&", logical("&&", isCase(a, i), isCase(b, j)), test));
    }
  }
  return equal;
}

export function equality(frame: Frame, node: Expression, left: Expression, right: Expression): TreeExpression {
  const isSimple = [left, right].every((side) => {
    const shape = frame.shapeOf(frame.instance.typeOf(side));
    return scalarIn(shape) || slotsOf(shape).length === 0;
  });
  const isLoose = isSimple && !frame.isWide;
  const [a, b] = frame.values([left, right], isLoose) as [Value, Value];
  const isString = (one: Case): boolean => kindOf(one) === "string";
  const isBuffered = [a, b].every(({ cases }) => cases.some(isString)) && [...a.cases, ...b.cases].some(isBuffer);
  const direct = equalValues(frame, a, b, (one) => isBuffered && isString(one));
  if (direct.kind === "constant") for (const side of [a, b]) frame.discard(side);
  if (!isBuffered) return direct;
  const { statements, result = ZERO } = frame.capture(() =>
    numberOf(frame, callPlanned(frame, node, "strings", "isSame", [a, b])),
  );
  const areStrings = logical("&&", isOneOf(frame, a, isString), isOneOf(frame, b, isString));
  return logical("||", direct, logical("&&", areStrings, sequence(statements, result)));
}
