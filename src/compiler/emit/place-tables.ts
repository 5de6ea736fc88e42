import {
  binary,
  board,
  constant,
  type Expr,
  element,
  read,
  sizeOf,
  string,
  type Table,
} from "../../algebra/expression.ts";
import { rewriteUpward, visit } from "../../algebra/walk.ts";
import { LINE_HEADER_BYTES, lineCost } from "../../basic/program.ts";
import { type BoardText, fromBytes } from "../../firmware/charset.ts";
import { assign, type Block, type Instruction } from "../ir/instruction.ts";
import { longestStatement } from "../ir/limits.ts";
import { rewriteOperands, type Unit, visitExpressions } from "../ir/unit.ts";
import { hoistEffects, hoistFrom } from "./hoist.ts";
import { arraysOf, cellsOf } from "./place-arrays.ts";

/** Longer strings are named first, so that no statement outgrows its line. */
const LONGEST_INLINE = 30;
/** Bytes of a table on each comment line, within every line limit. With the mark, padding leaves room for a stop. */
const CHUNK = 120;
const CHUNK_OVERHEAD = lineCost(CHUNK + "'.".length) - CHUNK;

type Reader = (index: Expr) => Expr;

/**
 * Gives each constant table a home: a string, comment lines at the top of the program (where there are no string
 * values, or it is too long), or array cells, whichever can hold it and is shorter.
 */
export function placeTables(unit: Unit): void {
  const cellsInUse = cellsOf(arraysOf(unit));
  const uses = new Map<Table, number>();
  visitExpressions(unit, (part) => part.kind === "lookup" && uses.set(part.table, (uses.get(part.table) ?? 0) + 1));
  if (uses.size === 0) return;
  nameActingIndexes(unit);
  const entry = unit.main.blocks[0] as Block;
  const comments: BoardText[] = [];
  const readers = new Map<Table, Reader>();
  let freeCells = unit.largestFrame > 0 ? 0 : unit.target.limits.arrayCells - cellsInUse;
  for (const [table, count] of uses) {
    const { values } = table;
    const offset = textOffset(values);
    const asText = values.length + 7 + count * ("ASC(T+)".length + (offset ? String(offset).length + 1 : 0));
    const asCells = sizeOf(values.map(constant)) + values.length + 7 + count * (cellsInUse > 0 ? 5 : 2);
    const opening: Instruction[] = [];
    if (offset === undefined || (asCells < asText && values.length <= freeCells)) {
      freeCells -= values.length;
      readers.set(table, inCells(table, unit, opening));
    } else {
      readers.set(table, inText(table, offset, count, unit, opening, comments));
    }
    entry.instructions.unshift(...opening);
  }
  rewriteOperands(unit, (operand) =>
    rewriteUpward(operand, (part) => (part.kind === "lookup" ? (readers.get(part.table) as Reader)(part.index) : part)),
  );
  unit.comments = comments;
}

function nameActingIndexes(unit: Unit): void {
  hoistFrom(unit, (operation, hoist) => {
    let isNeeded = false;
    for (const operand of operation.operands) {
      visit(operand, (part) => {
        isNeeded ||= part.kind === "lookup" && part.table.values.length > CHUNK && part.index.writes !== 0n;
      });
    }
    return isNeeded ? hoistEffects(operation, hoist) : operation;
  });
}

/** Visible, not a quote, and not the yen sign, which a text file cannot tell from a backslash. */
const isSafeByte = (byte: number): boolean => byte >= 0x20 && byte <= 0xff && ![0x22, 0x7f, 0xa0].includes(byte);

/** What to add to every value to make it a character. Digits and then ASCII are tried first, as they read best. */
function textOffset(values: readonly number[]): number | undefined {
  const distinct = [...new Set(values)];
  const least = Math.min(...distinct);
  const candidates = [0, 48, ...Array.from({ length: 0xe0 }, (_, step) => 0x21 + step - least)];
  return candidates.find((offset) => distinct.every((value) => isSafeByte(value + offset)));
}

function inCells({ name, values, place }: Table, unit: Unit, opening: Instruction[]): Reader {
  const array = unit.newArray(name, values.length, place);
  const origin = { place, owner: unit.main.name };
  for (const [index, value] of values.entries())
    opening.push({ kind: "store", array, operands: [constant(index), constant(value)], origin });
  return (index) => element(array, index);
}

function inText(
  table: Table,
  offset: number,
  uses: number,
  unit: Unit,
  opening: Instruction[],
  comments: BoardText[],
): Reader {
  const text = fromBytes(table.values.map((value) => value + offset));
  const hasStrings = unit.target.has("stringValues");
  const range = { min: table.range.min + offset, max: table.range.max + offset };
  const byteAt = (address: Expr): Expr =>
    binary(
      "-",
      board({ word: hasStrings ? "ASC(" : "PEEK(", reads: 0n, writes: 0n, range }, [address]),
      constant(offset),
    );

  if (hasStrings && text.length <= longestStatement(unit.target) - 4) {
    if (uses === 1 && text.length <= LONGEST_INLINE) return (index) => byteAt(binary("+", string(text), index));
    const pointer = unit.newVariable(table.name);
    opening.push(assign(pointer, string(text), { place: table.place, owner: unit.main.name }));
    return (index) => byteAt(binary("+", read(pointer), index));
  }

  const shared = (comments.at(-1)?.length ?? Infinity) + text.length <= CHUNK ? (comments.pop() as BoardText) : "'";
  const start = comments.reduce(
    (address, { length }) => address + lineCost(length),
    unit.target.platform.memory.program + LINE_HEADER_BYTES,
  );
  for (let at = 0; at < text.length; at += CHUNK) {
    const line = shared + text.slice(at, at + CHUNK);
    // An editor would strip a space from the end of a line.
    comments.push(/[ \x80]$/.test(line) ? `${line}.` : line);
  }
  return (index) =>
    byteAt(binary("+", text.length > CHUNK ? acrossLines(index) : index, constant(start + shared.length)));
}

/** Reads the index twice, which `nameActingIndexes` has made safe. */
function acrossLines(index: Expr): Expr {
  return binary("+", index, binary("*", binary("/", index, constant(CHUNK)), constant(CHUNK_OVERHEAD)));
}
