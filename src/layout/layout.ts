import { printLine } from "../basic/printer.ts";
import { type Line, listedLine } from "../basic/program.ts";
import type { Expression, Statement } from "../basic/syntax.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { IMPOSSIBLE_LINE } from "./arrangement.ts";
import type { FlowNode } from "./flow.ts";
import { inlineLoneCalls } from "./inline-calls.ts";
import type { Draft } from "./line-order.ts";
import { piecesOf } from "./line-writer.ts";
import { mergeTails, type Share } from "./merge-tails.ts";
import { outlineRepeats } from "./outline-repeats.ts";
import { type Piece, Pieces } from "./pieces.ts";
import { poolConstants } from "./pool-constants.ts";
import { searchLines } from "./search.ts";
import { jumpForTailCalls, skipJumps } from "./shorten-jumps.ts";

export interface LayoutOptions {
  readonly target: Firmware;
  /** Letters that the program neither reads nor writes, free to hold constants. */
  readonly spareLetters?: readonly string[];
  /** Whether one more level of GOSUB is free, for repeated statements. */
  readonly mayOutline?: boolean;
  /** Gives a new origin for a statement that now also does the work of one from elsewhere. */
  readonly share?: Share;
  /** Off, every statement is kept as given and only the lines are chosen. */
  readonly rewrite?: boolean;
  /** Whether the right of an AND may go unevaluated even if it would have stopped the program with an error. */
  readonly skipsFaults?: boolean;
  /** How hard to search for line breaks. 0 is a quick greedy pass. */
  readonly effort?: number;
  /** Lines to put first, unchanged. The program runs through them. */
  readonly prelude?: readonly BoardText[];
  /** The longest line to emit, when not the target's limit. */
  readonly lineLength?: number;
}

export interface LaidOutLine extends Line {
  readonly statements: readonly { statement: Statement; offset: number; origin: number }[];
}

export interface Layout {
  readonly lines: readonly LaidOutLine[];
  /** The graph as it was laid out. */
  readonly entry: FlowNode;
  /** The number of the line behind each door, in order. */
  readonly doors: readonly number[];
  /** The constant that each spare letter now holds. */
  readonly pooled: ReadonlyMap<string, Expression>;
}

export function plainLines({ lines }: Layout): Line[] {
  return lines.map(({ number, text }) => ({ number, text }));
}

const FULL_EFFORT = 30;
const RETRIES = 3;

/**
 * Turns a flow graph into the fewest bytes that we can find, numbered from 1. The graph is used up.
 * Undefined when some statement fits on no line, or cannot be spelled for the target.
 */
export function layOut(graph: FlowNode, options: LayoutOptions): Layout | undefined {
  const { target, spareLetters = [], rewrite = true, effort = FULL_EFFORT, prelude = [] } = options;
  const { lineLength = target.limits.lineLength } = options;
  let entry = skipJumps(graph);
  let pooled = new Map<string, Expression>();
  if (rewrite) {
    entry = jumpForTailCalls(inlineLoneCalls(mergeTails(jumpForTailCalls(entry), target, options.share)));
    if (options.mayOutline)
      entry = mergeTails(jumpForTailCalls(outlineRepeats(entry, target, options.share)), target, options.share);
    ({ entry, pooled } = poolConstants(entry, target, spareLetters));
  }

  const doors: FlowNode[] = [];
  let first = entry;
  for (; first.kind === "door"; first = first.next) doors.push(first.inside);
  const pieces = new Pieces(first, doors, target, options.skipsFaults ?? false);
  const firstNumber = prelude.length + 1;
  // The search measures statements in pairs. Should three fuse, the real line is longer, so leave room and retry.
  for (let margin = 0; margin < RETRIES; margin++) {
    const found = searchLines(pieces, { target, lineLength: lineLength - margin * 2, firstNumber, effort });
    const lines = found.score < IMPOSSIBLE_LINE ? print(found.lines, pieces, firstNumber, target) : undefined;
    if (!lines) return undefined;
    if (lines.some((line) => listedLine(line).length > lineLength)) continue;
    return {
      lines: [...prelude.map((text, index) => ({ number: index + 1, text, statements: [] })), ...lines],
      entry,
      doors: pieces.doors.map((door) => firstNumber + found.lines.findIndex(({ head }) => head === door)),
      pooled,
    };
  }
  return undefined;
}

function print(drafts: readonly Draft[], all: Pieces, first: number, target: Firmware): LaidOutLine[] | undefined {
  const numbers = new Map(drafts.map(({ head }, index) => [head, first + index]));
  const numbered = ({ statement, jumpsTo: line }: Piece): Statement =>
    line && statement.kind === "command"
      ? { ...statement, args: [{ kind: "number", value: numbers.get(line) as number }] }
      : statement;
  const lines: LaidOutLine[] = [];
  for (const { run } of drafts) {
    const pieces = piecesOf(run);
    const printed = printLine(pieces.map(numbered), target);
    if (!printed) return undefined;
    let origin = pieces[0]?.origin ?? 0;
    const statements = pieces.map((piece, index) => {
      // The jumps and ELSEs that we add belong with the statement before them.
      if (piece !== all.else && piece !== all.cont && piece !== piece.jumpsTo?.goto) origin = piece.origin;
      return { statement: numbered(piece), offset: printed.offsets[index] as number, origin };
    });
    lines.push({ number: first + lines.length, text: printed.text, statements });
  }
  return lines;
}
