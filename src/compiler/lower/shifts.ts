import { binary, constant, type Expr, unary, ZERO } from "../../algebra/expression.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Builder } from "./builder.ts";

// The board's `>>` keeps the sign on 1.0 and drops it later, so these forms give it no negative value unless the
// target is sure. Where the value is known to be natural, they simplify to a plain shift.

/** TypeScript's `>>`. */
export function signedShift(value: Expr, count: Expr, builder: Builder): Expr {
  if (count.kind === "constant" && count.value >= 0 && count.value < 15) {
    const power = 1 << count.value;
    return binary("/", binary("&", value, constant(-power)), constant(power));
  }
  const held = builder.hold(value);
  const sign = unary("-", binary("<", held, ZERO));
  return binary("^", binary(">>", binary("^", held, sign), count), sign);
}

/** TypeScript's `>>>`, on 16 bits. */
export function unsignedShift(value: Expr, count: Expr, builder: Builder, target: Firmware): Expr {
  if (target.has("unsignedShift")) return binary(">>", value, count);
  const held = builder.hold(value);
  const places = builder.hold(count);
  const topBit = binary("<<", binary("<", held, ZERO), binary("-", constant(15), places));
  return binary("|", binary(">>", binary("&", held, constant(0x7fff)), places), topBit);
}
