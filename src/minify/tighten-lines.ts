import { type Flow, reachableSteps, type Step } from "../analysis/flow.ts";
import type { ParsedLine } from "../basic/parser.ts";
import { printLine } from "../basic/printer.ts";
import { type Line, lineCost, listedLine } from "../basic/program.ts";
import type { Statement } from "../basic/syntax.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { mergeNeighbours, shortenStatement } from "./shorten-statements.ts";

interface Restraints {
  /** The lines whose text stays as it is. */
  readonly kept: ReadonlySet<number>;
  /** Whether every line keeps its number, and stays a place to jump to. */
  readonly pinned: boolean;
}

interface Draft extends Line {
  /** Absent when nothing may be added to the line. */
  readonly statements?: readonly Statement[];
}

const EMPTY_LINE = "'";

/** Shrinks a program without moving or renumbering a line: drops what does nothing, shortens, and joins neighbours. */
export function tightenLines(flow: Flow, target: Firmware, { kept, pinned }: Restraints): Line[] {
  const reachable = reachableSteps(flow, pinned ? flow.entries.values() : []);
  const jumpedTo = new Set([...reachable].flatMap(({ jump }) => (jump?.kind === "known" ? [jump.line] : [])));
  const keepsLabels =
    pinned ||
    [...reachable].some((step) => kept.has(step.line.number) && step.expressions.some(({ kind }) => kind === "label"));
  const labels = keepsLabels ? [...flow.labels.keys()] : [];
  const print = (at: number, statements: readonly Statement[]): BoardText | undefined => {
    const text =
      statements.length > 0 ? printLine(mergeNeighbours(statements, target), target, { labels })?.text : EMPTY_LINE;
    return text !== undefined && listedLine({ number: at, text }).length <= target.limits.lineLength ? text : undefined;
  };

  const drafts: Draft[] = [];
  for (const line of flow.lines) {
    if (kept.has(line.number)) {
      drafts.push({ number: line.number, text: line.text });
      continue;
    }
    const statements = liveStatements(flow, line, reachable, keepsLabels).map((statement) =>
      shortenStatement(statement, target),
    );
    const startsAnew = pinned || jumpedTo.has(line.number) || statements[0]?.kind === "label";
    if (statements.length === 0 && !startsAnew) continue;
    const printed = print(line.number, statements);
    const text = printed !== undefined && printed.length <= line.text.length ? printed : line.text;
    const above = drafts.at(-1);
    if (above?.statements && !startsAnew) {
      const both = [...above.statements, ...statements];
      const joined = print(above.number, both);
      if (joined !== undefined && lineCost(joined.length) < lineCost(above.text.length) + lineCost(text.length)) {
        drafts[drafts.length - 1] = { number: above.number, text: joined, statements: isOpen(both) ? both : undefined };
        continue;
      }
    }
    drafts.push({ number: line.number, text, statements: isOpen(statements) ? statements : undefined });
  }
  // A file with no line is no listing.
  const lines = drafts.length > 0 ? drafts : flow.lines.slice(0, 1).map((line) => ({ ...line, text: EMPTY_LINE }));
  return lines.map(({ number, text }) => ({ number, text }));
}

/** An IF would govern whatever was added. */
function isOpen(statements: readonly Statement[]): boolean {
  return statements.every(({ kind }) => kind !== "if");
}

function liveStatements(flow: Flow, line: ParsedLine, reachable: ReadonlySet<Step>, keepsLabels: boolean): Statement[] {
  const first = flow.entries.get(line.number)?.id ?? 0;
  const steps = flow.steps.slice(first, first + line.statements.length);
  const resumes = new Set([...line.elseOf].flatMap(([index, at]) => (reachable.has(steps[index] as Step) ? [at] : [])));
  const live = steps.flatMap((step, index): Statement[] => {
    const { statement, jump, word } = step;
    if (statement.kind === "label") return keepsLabels && statement.span?.start === 0 ? [statement] : [];
    if (statement.kind === "else") return resumes.has(index) ? [statement] : [];
    if (statement.kind === "comment" || !reachable.has(step)) return [];
    const isByName = jump?.kind === "known" && (word === "GOTO" || word === "GOSUB");
    return [isByName ? { kind: "command", word, args: [{ kind: "number", value: jump.line }] } : statement];
  });
  return live.at(-1)?.kind === "else" ? live.slice(0, -1) : live;
}
