import { constantOf } from "../analysis/constant.ts";
import { spellStatement } from "../basic/spelling.ts";
import type { Expression, Print, PrintItem, Statement } from "../basic/syntax.ts";
import { allExpressionsOf, mapExpressions } from "../basic/tree.ts";
import { isTypable } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { shortened } from "./through-algebra.ts";

const QUOTE = 0x22;

export function shortenStatement(statement: Statement, target: Firmware): Statement {
  if (statement.kind === "if") return { ...statement, condition: shortened(statement.condition, "truth", target) };
  const shorter = mapExpressions(statement, (expression) => shortened(expression, "value", target));
  // `STEP 1` is the default
  if (shorter.kind === "for" && shorter.step && constantOf(shorter.step) === 1) return { ...shorter, step: undefined };
  return shorter.kind === "print" ? shortenPrint(shorter, target) : shorter;
}

function shortenPrint(print: Print, target: Firmware): Print {
  const items: PrintItem[] = [];
  for (const item of print.items) {
    const value = asText(item.value, target) ?? item.value;
    const before = items.at(-1);
    const joined = before?.separator === ";" ? joinValues(before.value, value) : undefined;
    if (joined) items.pop();
    items.push({ ...item, value: joined ?? value });
  }
  // `?""` is `?`
  const [only] = items;
  const isBlank = items.length === 1 && only?.value.kind === "string" && only.value.text === "" && !only.separator;
  return { ...print, items: isBlank ? [] : items };
}

/** `CHR$(65,66)` is `"AB"`. Control codes stay visible, and so do the blanks that a text file would lose. */
function asText(value: Expression, target: Firmware): Expression | undefined {
  if (value.kind !== "call" || value.word !== "CHR$(") return undefined;
  const codes = value.args.map((argument) => constantOf(argument) ?? 0);
  const isPlain = (code: number): boolean => code >= 0x20 && code <= 0xff && code !== QUOTE && isTypable(code, target);
  return codes.every(isPlain) ? { kind: "string", text: String.fromCharCode(...codes) } : undefined;
}

/** `"A";"B"` is `"AB"`, and `CHR$(A);CHR$(B)` is `CHR$(A,B)`. */
function joinValues(first: Expression, second: Expression): Expression | undefined {
  if (first.kind === "string" && second.kind === "string") return { kind: "string", text: first.text + second.text };
  const areCodes = first.kind === "call" && second.kind === "call" && first.word === "CHR$(" && second.word === "CHR$(";
  return areCodes ? { ...first, args: [...first.args, ...second.args] } : undefined;
}

/** Makes one statement of neighbours wherever that is shorter. */
export function mergeNeighbours(statements: readonly Statement[], target: Firmware): Statement[] {
  const lengthOf = (statement: Statement): number => spellStatement(statement, target).join("").length;
  const merged: Statement[] = [];
  for (const statement of statements) {
    const before = merged.at(-1);
    const both = before && !readsKey(before) && merge(before, statement, target);
    if (both && lengthOf(both) <= lengthOf(before) + lengthOf(statement)) merged[merged.length - 1] = both;
    else merged.push(statement);
  }
  return merged;
}

/** The comparison of runs looks at the screen after each statement that reads a key, so nothing may be added to one. */
function readsKey(statement: Statement): boolean {
  return allExpressionsOf(statement).some((e) => e.kind === "call" && e.word === "INKEY(");
}

function merge(first: Statement, second: Statement, target: Firmware): Statement | undefined {
  const follows = (start: Expression | undefined, count: number, next: Expression | undefined): boolean =>
    start?.kind === "number" && next?.kind === "number" && start.value + count === next.value;
  // `?A;:?B` is `?A;B`
  if (first.kind === "print" && second.kind === "print") {
    const last = first.items.at(-1);
    if (last?.separator !== ";") return undefined;
    const items =
      second.items.length > 0 ? [...first.items, ...second.items] : first.items.with(-1, { value: last.value });
    return shortenPrint({ kind: "print", items }, target);
  }
  // `POKE1792,1,2:POKE1794,3` is `POKE1792,1,2,3`
  if (first.kind === "command" && second.kind === "command" && first.word === "POKE" && second.word === "POKE") {
    const [address, ...bytes] = second.args;
    return follows(first.args[0], first.args.length - 1, address)
      ? { ...first, args: [...first.args, ...bytes] }
      : undefined;
  }
  // `[0]=1:[1]=2` is `LET[0],1,2`
  if (first.kind !== "assign" || second.kind !== "assign") return undefined;
  if (first.destination.kind !== "element" || second.destination.kind !== "element") return undefined;
  const isRun = follows(first.destination.index, first.values.length, second.destination.index);
  return isRun ? { ...first, values: [...first.values, ...second.values] } : undefined;
}
