/** A variable or result that is one of several constant strings is held as the index of one. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression } from "../tree.ts";
import { conditional, constant, lookup } from "./build.ts";
import { refuse } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { literalOf } from "./strings.ts";
import { tableOf } from "./tables.ts";
import type { Literal, Text, Value } from "./values.ts";

function stringsOf({ pass: { findings } }: Scope, holder: TS.Node): Literal[] {
  const among = findings.strings.get(holder) ?? [];
  if (!findings.strings.has(holder)) findings.count++;
  findings.strings.set(holder, among);
  return among;
}

export function oneOfStrings(scope: Scope, holder: TS.Node, index: TreeExpression): Text {
  return { kind: "text", pieces: [{ kind: "pick", among: stringsOf(scope, holder), index }] };
}

/** The number that `holder`, a declaration or a function, keeps for this string. */
export function indexAmongStrings(scope: Scope, holder: TS.Node, node: TS.Node, value: Value): TreeExpression {
  if (value.kind !== "text") refuse(node);
  if (value.maybeNumber) refuse(node, say["string-or-number"]());
  const among = stringsOf(scope, holder);
  const indexOf = (literal: Literal): number => {
    const index = among.findIndex(({ source, bytes }) => source === literal.source && bytes === literal.bytes);
    if (index >= 0) return index;
    scope.pass.findings.count++;
    return among.push(literal) - 1;
  };
  const literal = literalOf(value);
  if (literal) return constant(indexOf(literal));
  const [piece, ...rest] = value.pieces;
  if (piece?.kind === "choice" && rest.length === 0) {
    const arm = (text: Text): TreeExpression => indexAmongStrings(scope, holder, node, text);
    return conditional(piece.condition, arm(piece.whenTrue), arm(piece.whenFalse));
  }
  if (piece?.kind !== "pick" || rest.length > 0) refuse(node, say["string-at-run-time"]());
  const indexes = piece.among.map(indexOf);
  if (indexes.every((index, position) => index === position)) return piece.index;
  return lookup(tableOf(scope, node, indexes), piece.index, placeOf(node));
}
