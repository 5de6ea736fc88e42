import type { Expr } from "../../algebra/expression.ts";
import { mapChildren } from "../../algebra/walk.ts";
import { rewriteOperands, type Unit } from "../ir/unit.ts";
import type { Heap } from "./heap.ts";

/** Rewrites every expression from its leaves up. What must fit 16 bits still must afterwards. */
export function rewriteAll(unit: Unit, { mustFit }: Heap, rewrite: (part: Expr) => Expr): void {
  const upward = (part: Expr): Expr => {
    const rebuilt = mapChildren(part, upward);
    const place = mustFit.get(part);
    if (place) mustFit.set(rebuilt, place);
    return rewrite(rebuilt);
  };
  rewriteOperands(unit, upward);
}
