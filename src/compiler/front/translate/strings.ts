/** Reading a string: its length and its bytes. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression } from "../../tree.ts";
import { oddnessOf } from "../infer/flow.ts";
import type { Type } from "../infer/types.ts";
import { constant, constantOf, lookup, ONE } from "./build.ts";
import { countOf, loadItem } from "./columns.ts";
import { byCase, numberOf, select } from "./convert.ts";
import type { Frame } from "./frame.ts";
import { literalOf, type Value } from "./values.ts";

/** Refuses a string whose `oddness` makes JavaScript and the board disagree. */
export function requireAgreement(frame: Frame, type: Type, oddness: number): void {
  if (oddnessOf(type) >= oddness) frame.refuse(say["codes-differ"]());
}

/** Of a string, or of an array. */
export function lengthOf(frame: Frame, value: Value): TreeExpression {
  return byCase(frame, value, (one) => {
    if (one.kind === "reference") return countOf(frame, one);
    if (one.kind === "record") return numberOf(frame, one.fields.get("length") ?? frame.refuse());
    const length = literalOf(one)?.bytes.length;
    return one.kind === "character" ? ONE : length === undefined ? undefined : constant(length);
  });
}

export function within(frame: Frame, index: TreeExpression, length: TreeExpression, name: string): TreeExpression {
  const [at, count] = [constantOf(index), constantOf(length)];
  const isInside = at !== undefined && count !== undefined && at >= 0 && at < count;
  return isInside ? index : { kind: "within", index, length, name, place: frame.place };
}

/** Constant strings lie end to end in one table. The index must be plain unless the string has one case. */
export function byteAt(frame: Frame, value: Value, index: TreeExpression): TreeExpression {
  const literals = value.cases.map(literalOf);
  let text = "";
  const starts = literals.map((literal) => {
    text += literal?.bytes ?? "";
    return literal && constant(text.length - literal.bytes.length);
  });
  const position = constantOf(index);
  if (position !== undefined && literals.every((it) => it)) {
    return select(
      frame,
      value.tag,
      literals.map((it) =>
        it && position >= 0 && position < it.bytes.length ? constant(it.bytes.charCodeAt(position)) : undefined,
      ),
    );
  }
  const table = frame.translation.storage.table(
    Array.from(text, (byte) => byte.charCodeAt(0)),
    "(string)",
    frame.place,
  );
  const tabled = text ? lookup(table, frame.binary("+", select(frame, value.tag, starts), index)) : undefined;
  return byCase(frame, value, (one) => {
    if (one.kind === "reference") return numberOf(frame, loadItem(frame, one, index));
    return one.kind === "character" ? one.value : literalOf(one) && tabled;
  });
}

/** As `byteAt`, for an index that the user wrote. */
export function checkedByteAt(frame: Frame, value: Value, index: TreeExpression): TreeExpression {
  const length = lengthOf(frame, value);
  const [at, count] = [constantOf(index), constantOf(length)];
  if (at !== undefined && count !== undefined && (at < 0 || at >= count))
    frame.refuse(say["out-of-range"](at, 0, count - 1));
  const inside = within(frame, index, length, "(string)");
  return byteAt(frame, value, value.cases.every(literalOf) ? inside : frame.keep(inside));
}
