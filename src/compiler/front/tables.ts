/** Tables that the front end makes for itself. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreeTable } from "../tree.ts";
import { constantOf, lookup } from "./build.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";

/** One table serves all uses of the same values. */
export function tableOf({ pass: { tables } }: Scope, node: TS.Node, values: readonly number[]): TreeTable {
  const key = values.join();
  const table = tables.get(key) ?? { name: "(string)", place: placeOf(node), values };
  tables.set(key, table);
  return table;
}

/** An index whose bounds the back end cannot see: within a row, or among strings. */
export function bounded(scope: Scope, node: TS.Node, index: TreeExpression, length: number): TreeExpression {
  const at = constantOf(index);
  if (at !== undefined && (at < 0 || at >= length)) refuse(node, say["out-of-range"](at, 0, length - 1));
  if (!scope.pass.checked) return index;
  // Looking it up in a table of 0, 1, 2... changes nothing, and is trapped like any other index.
  return lookup(tableOf(scope, node, [...new Array(length).keys()]), index, placeOf(node));
}
