// The editor reads a line from the screen, so a small screen cannot take a long one. Such a line is typed as several
// short ones, and POKE joins them. They take the same memory as the whole, so the board's size counter comes out right.
import { LINE_HEADER_BYTES, type Line, lineCost, MAX_LINE_NUMBER } from "../basic/program.ts";
import { type BoardText, toBytes } from "../firmware/charset.ts";
import type { MemoryMap, ScreenSize } from "../firmware/platforms.ts";

/** One line's NUL and the next one's header, which become characters when the two are joined. */
const SEAM = lineCost(0);
/** A seam, and a line of one or two characters. */
const SHORTEST_TAIL = SEAM + 2;
/** Opens each later piece, so that its text can neither join its number nor run. */
const COMMENT = "'";

/** The keys that fit above the last row. With more, Enter would scroll the line's start away. */
export function longestTyped({ columns, rows }: ScreenSize): number {
  return columns * (rows - 1) - 1;
}

/** A later piece needs a number of its own for a moment. */
export function canSplit(line: Line): boolean {
  return line.number < MAX_LINE_NUMBER;
}

/** Lines to type and commands to run, for the last line so far, which starts `offset` bytes into the program. */
export function split(
  { number, text }: Line,
  offset: number,
  screen: ScreenSize,
  memory: MemoryMap,
): (Line | BoardText)[] {
  const room = (longestTyped(screen) - `${MAX_LINE_NUMBER} `.length) & ~1;
  const padded = lineCost(text.length) - SEAM;
  const start = memory.program + offset + LINE_HEADER_BYTES;
  let joined = Math.min(room, padded - SHORTEST_TAIL);
  const steps: (Line | BoardText)[] = [{ number, text: text.slice(0, joined) }];
  while (joined < padded) {
    const end = joined + SEAM + room >= padded ? padded : Math.min(joined + SEAM + room, padded - SHORTEST_TAIL);
    const typedFrom = joined + SEAM + COMMENT.length;
    steps.push(
      { number: number + 1, text: COMMENT + text.slice(typedFrom, end) },
      `POKE${start + joined},${toBytes(text.slice(joined, typedFrom)).join(",")}:POKE${start - 1},${end}`,
    );
    joined = end;
  }
  return steps;
}

/** Leaves out the pieces of a line of `whole` that was still being joined. */
export function withoutPieces(lines: readonly Line[], whole: readonly Line[]): readonly Line[] {
  const index = lines.findIndex(({ text }, at) => text !== whole[at]?.text);
  const [head, tail, ...others] = index < 0 ? [] : lines.slice(index);
  const line = whole[index];
  if (!head || head.number !== line?.number || !line.text.startsWith(head.text) || others.length > 0) return lines;
  const rest = line.text.slice(head.text.length + SEAM + COMMENT.length);
  return !tail || (tail.number === line.number + 1 && (COMMENT + rest).startsWith(tail.text))
    ? lines.slice(0, index)
    : lines;
}
