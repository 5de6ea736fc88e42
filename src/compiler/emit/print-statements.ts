import { spellExpression } from "../../basic/spelling.ts";
import type { Expression, PrintItem, Statement } from "../../basic/syntax.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { toInt16 } from "../../firmware/memory.ts";
import { fitsInQuotes } from "../lower/output.ts";

/** Any bytes, or a number or a format. */
export type Output = BoardText | Expression;

/** The shortest PRINT statements for a run of output, each with the position of the output that starts it. */
export function printStatements(outputs: readonly Output[], target: Firmware, longest: number): [Statement, number][] {
  const statements: [Statement, number][] = [];
  const lengthOf = (value: Expression): number => spellExpression(value, target).join("").length + 1;
  let values: Expression[] = [];
  let length = 0;
  let first = 0;
  const flush = (endsLine: boolean): void => {
    if (endsLine || values.length > 0)
      statements.push([{ kind: "print", items: itemsOf(values, endsLine, target) }, first]);
    values = [];
    length = 0;
  };
  for (const [position, output] of outputs.entries()) {
    for (const value of typeof output === "string" ? valuesOfText(output, target, longest - 4) : [output]) {
      if (value !== NEW_LINE && length + lengthOf(value) > longest) flush(false);
      if (values.length === 0) first = position;
      if (value === NEW_LINE) flush(true);
      else {
        values.push(value);
        length += lengthOf(value);
      }
    }
  }
  flush(false);
  return statements;
}

const NEW_LINE = Symbol("new line");

const characters = (args: readonly Expression[]): Expression => ({ kind: "call", word: "CHR$(", args });
const codeOf = (byte: string): Expression => ({ kind: "number", value: byte.charCodeAt(0) });
const codesIn = (value: Expression | undefined): readonly Expression[] | undefined =>
  value?.kind === "call" && value.word === "CHR$(" ? value.args : undefined;

function valuesOfText(text: BoardText, target: Firmware, longest: number): (Expression | typeof NEW_LINE)[] {
  const values: (Expression | typeof NEW_LINE)[] = [];
  for (const byte of text) {
    const last = values.at(-1);
    if (byte === "\n") values.push(NEW_LINE);
    else if (!fitsInQuotes(byte, target)) values.push(characters([codeOf(byte)]));
    else if (last === NEW_LINE || last?.kind !== "string" || last.text.length >= longest)
      values.push({ kind: "string", text: byte });
    else values.splice(-1, 1, { kind: "string", text: last.text + byte });
  }
  return values;
}

function literalOf(text: BoardText): Expression {
  return String(toInt16(Number(text))) === text ? { kind: "number", value: Number(text) } : { kind: "string", text };
}

function itemsOf(values: readonly Expression[], endsLine: boolean, target: Firmware): PrintItem[] {
  const items: PrintItem[] = [];
  for (const [index, given] of values.entries()) {
    const last = items.at(-1);
    const text = given.kind === "string" ? given.text : "";
    const joinsCodes = last?.separator === ";" ? codesIn(last.value) : undefined;
    const isBetweenCodes = text.length === 1 && joinsCodes && codesIn(values[index + 1]);
    const codes = isBetweenCodes ? [codeOf(text)] : codesIn(given);
    if (joinsCodes && codes) {
      items.splice(-1, 1, { value: characters([...joinsCodes, ...codes]), separator: ";" });
    } else if (given.kind !== "string") {
      items.push({ value: given, separator: ";" });
    } else {
      // A comma between two items prints the space that ends the one or starts the other.
      const hasComma = target.has("printCommaIsSpace");
      const isFollowed = index < values.length - 1;
      const leads = hasComma && last?.separator === ";" && text.startsWith(" ") && (text !== " " || isFollowed);
      if (leads) items.splice(-1, 1, { value: last.value, separator: "," });
      const rest = text.slice(Number(leads));
      const trails = hasComma && isFollowed && rest.endsWith(" ");
      if (rest !== "")
        items.push({ value: literalOf(trails ? rest.slice(0, -1) : rest), separator: trails ? "," : ";" });
    }
  }
  const last = endsLine ? items.pop() : undefined;
  return last ? [...items, { value: last.value }] : items;
}
