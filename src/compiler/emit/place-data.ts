import { constant, type Expr, read, string } from "../../algebra/expression.ts";
import { linear } from "../../algebra/sum.ts";
import { rewriteUpward } from "../../algebra/walk.ts";
import { bytesAsLines, LINE_HEADER_BYTES, lineCost } from "../../basic/program.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { assign, type Block } from "../ir/instruction.ts";
import { longestData, longestStatement } from "../ir/limits.ts";
import { rewriteOperands, type Unit, visitExpressions } from "../ir/unit.ts";

/** Longer strings are named first, so that no statement outgrows its line or is slow to read. */
const LONGEST_INLINE = 30;

/** A string that a variable points to. It grows as more data joins it. */
interface Pointer {
  readonly address: Expr;
  text: BoardText;
}

/** Where runs of data stand. */
export interface Addresses {
  readonly addresses: ReadonlyMap<BoardText, Expr>;
  readonly comments: readonly BoardText[];
  readonly pointers: readonly Pointer[];
}

/** Gives the data of a program in one piece its addresses. */
export function placeData(unit: Unit): void {
  const { target } = unit;
  const { addresses, comments, pointers } = addressData(countUses(unit), target, target.platform.memory.program, unit);
  rewriteOperands(unit, (operand) =>
    rewriteUpward(operand, (part) =>
      part.kind === "string" && part.isData ? (addresses.get(part.text) as Expr) : part,
    ),
  );
  const entry = unit.main.blocks[0] as Block;
  const origin = { place: (entry.instructions[0] ?? entry.exit).origin.place, owner: unit.main.name };
  for (const { address, text } of pointers)
    if (address.kind === "variable") entry.instructions.unshift(assign(address.variable, string(text), origin));
  unit.comments = comments;
}

/**
 * Gives each run of data the address that costs least: a string where it is used, comment lines from `firstLine` on, or,
 * given a unit, a string that a new variable points to. Data that is part of other data takes no room of its own.
 */
export function addressData(
  uses: ReadonlyMap<BoardText, number>,
  target: Firmware,
  firstLine: number,
  unit?: Unit,
): Addresses {
  const rows: BoardText[] = [];
  const pointers: Pointer[] = [];
  const addresses = new Map<BoardText, Expr>();

  const inComment = (text: BoardText, row: number): Expr => {
    rows.splice(row, 1, ...((rows[row] ?? "") + text).split("\n"));
    const first = firstLine + LINE_HEADER_BYTES + "'".length;
    const start = first + bytesAsLines(rows.slice(0, row).map(commentOf));
    return constant(start + (rows[row] as BoardText).length - (text.split("\n")[0] as BoardText).length);
  };
  const inString = (text: BoardText, pointer: Pointer): Expr => {
    if (pointer.text === "") pointers.push(pointer);
    pointer.text += text;
    return linear(pointer.address, 1, pointer.text.length - text.length);
  };

  const homeOf = (text: BoardText, count: number): Expr => {
    const isString = target.has("stringValues") && !/["\n]/.test(text);
    const longest = longestStatement(target) - 'T="":'.length;
    const pointer = pointers.find((each) => each.text.length + text.length <= longest);
    // Only the last line may grow, since the addresses in those after it are given out.
    const last = rows.at(-1);
    const joinsLine = last !== undefined && !text.includes("\n") && last.length + text.length <= longestData(target);
    const ways: [cost: number | false, place: () => Expr][] = [
      [isString && count === 1 && text.length <= LONGEST_INLINE && 2, () => string(text)],
      [
        isString && !!unit && text.length <= longest && 'T="":'.length + count,
        () => inString(text, { address: read((unit as Unit).newVariable()), text: "" }),
      ],
      [isString && !!pointer && count * `T+${pointer.text.length}`.length, () => inString(text, pointer as Pointer)],
      [count * "3076".length + (joinsLine ? 0 : lineCost(1)), () => inComment(text, rows.length - Number(joinsLine))],
    ];
    const [best] = ways.filter(([cost]) => cost !== false).sort((a, b) => Number(a[0]) - Number(b[0]));
    return (best as (typeof ways)[number])[1]();
  };

  const texts = [...uses.keys()].sort((a, b) => b.length - a.length);
  const wholeOf = (text: BoardText): BoardText =>
    texts.find((whole) => whole === text || (!whole.includes("\n") && whole.includes(text))) as BoardText;
  for (const text of texts) {
    const whole = wholeOf(text);
    const count = texts.reduce((sum, part) => sum + (wholeOf(part) === text ? (uses.get(part) as number) : 0), 0);
    const home = addresses.get(whole);
    addresses.set(text, home ? linear(home, 1, whole.indexOf(text)) : homeOf(text, count));
  }
  return { addresses, comments: rows.map(commentOf), pointers };
}

/** An editor would strip a blank from the end of a line. A quote ends a text just as the line's end does. */
function commentOf(row: BoardText): BoardText {
  return /[ \x80]$/.test(row) ? `'${row}"` : `'${row}`;
}

function countUses(unit: Unit): Map<BoardText, number> {
  const uses = new Map<BoardText, number>();
  visitExpressions(unit, (part) => {
    if (part.kind === "string" && part.isData) uses.set(part.text, (uses.get(part.text) ?? 0) + 1);
  });
  return uses;
}
