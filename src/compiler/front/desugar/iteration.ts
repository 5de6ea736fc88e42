/** Going through an array, a string, a Set or a Map. */
import type TS from "typescript";
import type { TreeLabel } from "../../tree.ts";
import type { Expression, Statement } from "../core.ts";
import { assign, builtin, constant, declare, element, evaluate, get, leaveUnless, method } from "./build.ts";
import type { Reader } from "./reader.ts";

export interface Cursor {
  readonly items: Expression;
  count(): Expression;
  item(index: Expression): Expression;
  after(index: Expression): Expression;
}

/** An array, as a value with no `node` is, or a string is counted through. Anything else is asked for one of the prelude's cursors. */
export function cursorOver(
  reader: Reader,
  node: TS.Expression | undefined,
  value: Expression,
  statements: Statement[],
): Cursor {
  const isIndexable = !node || reader.isIndexable(node);
  const items = reader.keep(isIndexable ? value : method(value, "cursor"), statements);
  if (!isIndexable) {
    return {
      items,
      count: () => method(items, "count"),
      item: (index) => method(items, "item", index),
      after: (index) => method(items, "after", index),
    };
  }
  return {
    items,
    count: () => builtin("count", items),
    item: (index) => element(items, index),
    after: (left) => ({ kind: "binary", operator: "+", left, right: constant(1) }),
  };
}

export function loopOver(
  reader: Reader,
  cursor: Cursor,
  label: TreeLabel,
  body: (item: Expression) => Statement[],
): Statement[] {
  const index = reader.newLocal("(index)", "variable");
  const test = leaveUnless({ kind: "binary", operator: "<", left: get(index), right: cursor.count() }, label);
  const step = [evaluate(assign(index, cursor.after(get(index))))];
  return [declare(index, constant(0)), { kind: "loop", label, body: [test, ...body(cursor.item(get(index)))], step }];
}
