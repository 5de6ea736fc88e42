/** LRUN empties the FOR stack, so a loop that may change part is *opened*: written with IF and GOTO. */

import { constantOf } from "../analysis/constant.ts";
import { acts, wordNamed } from "../basic/dictionary.ts";
import type { Expression, For } from "../basic/syntax.ts";
import { callsIn } from "../basic/tree.ts";
import { type FlowNode, opposite } from "../layout/flow.ts";
import type { Loop } from "./shape.ts";
import { assignment, inTurn, number, operation, plus } from "./statements.ts";

/** NEXT works out its FOR's expressions once each. An opened loop may read them more often, or not at all. */
export function canOpen({ opening }: Loop): boolean {
  return callsIn(opening.statement).every(({ word }) => !acts(wordNamed(word)));
}

/** `NEXT` becomes `IF9>I I=I+1:GOTO`. */
export function openedNext(loop: For, isSteady: boolean, body: FlowNode, after: FlowNode, origin: number): FlowNode {
  const { counter, step = number(1) } = loop;
  const size = constantOf(step);
  const stepped = plus(counter, size ?? step);
  const condition = goesOn(loop, stepped, isSteady ? size : fixedStep(loop, size));
  const whenTrue = inTurn(origin, [assignment(counter, stepped)], body);
  return { kind: "branch", condition, opposite: opposite(condition), whenTrue, whenFalse: after, origin };
}

/** The step, if the loop's direction is sure to be the step's. */
function fixedStep({ start, end }: For, size: number | undefined): number | undefined {
  return ((constantOf(end) ?? NaN) - (constantOf(start) ?? NaN)) * (size ?? NaN) > 0 ? size : undefined;
}

function goesOn({ counter, start, end }: For, stepped: Expression, size: number | undefined): Expression {
  if (size === 1 || size === -1) return operation(end, size > 0 ? ">" : "<", counter);
  const isUpward = operation(start, "<=", end);
  const within = size
    ? operation(end, size > 0 ? ">=" : "<=", stepped)
    : operation(
        operation(isUpward, "AND", operation(end, ">=", stepped)),
        "OR",
        operation(opposite(isUpward), "AND", operation(end, "<=", stepped)),
      );
  return operation(operation(end, "<>", counter), "AND", within);
}
