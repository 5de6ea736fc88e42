/** In machine code, a register does in one step what the prelude's int32.ts does in halves. */
import { type TreeExpression, WIDE } from "../../tree.ts";
import type { Node } from "../core.ts";
import { ONE, ZERO } from "./build.ts";
import { convert } from "./convert.ts";
import type { Frame } from "./frame.ts";
import { boolean, onlyCase, single, slotsOf, type Value } from "./values.ts";

const wide = (name: string, ...args: TreeExpression[]): TreeExpression => ({ kind: "board", word: WIDE + name, args });

export const wideTest = (operator: string, ...halves: TreeExpression[]): TreeExpression =>
  wide(operator, wide("join", ...halves.slice(0, 2)), wide("join", ...halves.slice(2)));

/** Undefined where the prelude does as well. */
export function inOneRegister(frame: Frame, node: Node<"binary">, operands: readonly Value[]): Value | undefined {
  const { operator, isWide } = node;
  if (!isWide || !frame.tree.isMachineCode || operator === "**") return undefined;
  const shape = frame.shapeOf(frame.instance.typeOf(node));
  const kind = onlyCase(shape)?.kind;
  if (kind !== "wide" && kind !== "number" && kind !== "boolean") return undefined;
  const halves = operands.flatMap((it) => slotsOf(convert(frame, it, single({ kind: "wide", low: ZERO, high: ZERO }))));
  const [, , low = ZERO, high = ZERO] = halves;
  // A mask of 15 bits leaves a number whose range the back end can know.
  const isMask = low.kind === "constant" && low.value >= 0 && high.kind === "constant" && high.value === 0;
  if (operator === "&" && isMask) return undefined;
  if (kind === "boolean") return boolean(wideTest(operator, ...halves));
  // This gives `--checked` a divisor to check.
  if (operator === "/" || operator === "%") frame.keep(frame.binary("/", ONE, frame.binary("|", low, high)));
  const whole = frame.keep(wideTest(operator, ...halves));
  return convert(
    frame,
    frame.hold(single({ kind: "wide", low: wide("low", whole), high: wide("high", whole) })),
    shape,
  );
}
