// A flash that is cut short leaves part of a program behind. The journal lets the next one tell that from a user's work.
import type { Line } from "../basic/program.ts";
import { changedLines } from "./changes.ts";
import { sameLines } from "./read-back.ts";
import { withoutPieces } from "./small-screen.ts";

/** A change of a board's lines that was begun. It is plain data, fit for JSON. */
export interface Replacement {
  readonly from: readonly Line[];
  readonly to: readonly Line[];
}

/** Holds the replacements that never finished, somewhere that outlives the process. Losing it costs only a needless backup. */
export interface Journal {
  read(): readonly Replacement[];
  write(unfinished: readonly Replacement[]): void;
}

/** Enough for a classroom. */
const MOST_ENTRIES = 40;

/** Whether the board holds exactly these lines at some moment inside the replacement, after NEW or without it. */
export function isPartWay(lines: readonly Line[], { from, to }: Replacement): boolean {
  if (lines.length === 0 || sameLines(lines, from) || sameLines(lines, to)) return false;
  const whole = withoutPieces(lines, to);
  if (sameLines(whole, to.slice(0, whole.length))) return true;
  let held = from;
  return changedLines(from, to).some((change) => {
    held = withChanges(held, [change]);
    return sameLines(held, lines);
  });
}

/** As the editor takes them: an empty line deletes. */
export function withChanges(lines: readonly Line[], changes: readonly Line[]): Line[] {
  const byNumber = new Map([...lines, ...changes].map((line) => [line.number, line]));
  return [...byNumber.values()].filter(({ text }) => text !== "").sort((a, b) => a.number - b.number);
}

/** Does the work with its entry in the journal. Success strikes that out, and the entry whose fragment it replaced. */
export async function journalled<T>(journal: Journal | undefined, entry: Replacement, work: () => Promise<T>) {
  journal?.write([...journal.read(), entry].slice(-MOST_ENTRIES));
  const result = await work();
  const entries = journal?.read() ?? [];
  const finished = [
    entries.findLast(({ from, to }) => sameLines(from, entry.from) && sameLines(to, entry.to)),
    entries.find((earlier) => isPartWay(entry.from, earlier)),
  ];
  journal?.write(entries.filter((each) => !finished.includes(each)));
  return result;
}
