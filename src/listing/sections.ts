// Tells a second program, or notes that begin with line numbers, from lines that are merely out of order.
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { callFailure, type Failure, programFailure } from "../diagnostics/diagnostic.ts";
import type { ReadChoices } from "./listing.ts";
import { hasCommand, type NumberedRow, placeIn, type Row, startsAsBasic } from "./rows.ts";

/** Numbered rows that rise, with the unnumbered rows above the first. */
interface Run {
  readonly gap: readonly Row[];
  readonly numbered: NumberedRow[];
  readonly rows: Row[];
}

interface Section {
  readonly rows: Row[];
  readonly texts: Map<number, string>;
  readonly first: NumberedRow;
  readonly isNotes: boolean;
  lowest: number;
  last: NumberedRow;
}

const MOST_STARTS_NAMED = 10;

function risingRuns(rows: readonly Row[]): { runs: Run[]; tail: Row[] } {
  const runs: Run[] = [];
  let gap: Row[] = [];
  for (const row of rows) {
    if (row.kind !== "numbered") {
      gap.push(row);
      continue;
    }
    const run = runs.at(-1);
    if (run && row.number > (run.numbered.at(-1)?.number ?? 0) && !gap.some((each) => hasCommand(each, "NEW"))) {
      for (const each of gap) run.rows.push(each);
      run.rows.push(row);
      run.numbered.push(row);
    } else runs.push({ gap, numbered: [row], rows: [row] });
    gap = [];
  }
  return { runs, tail: gap };
}

function looksLikeNotes({ numbered }: Run): boolean {
  return numbered.filter(startsAsBasic).length * 2 < numbered.length;
}

function startsAnew(run: Run, section: Section): boolean {
  const first = run.numbered[0] as NumberedRow;
  if (first.block !== section.last.block || run.gap.some((row) => hasCommand(row, "NEW"))) return true;
  const setApart = run.gap.length > 0;
  const fromTheTop = first.number <= section.lowest;
  const replaced = run.numbered.filter(({ number, stored }) => stored && section.texts.has(number)).length;
  if (section.isNotes) return !looksLikeNotes(run);
  if (looksLikeNotes(run)) return setApart || replaced > 0;
  const afterWords = run.gap.some(({ kind }) => kind !== "blank");
  if (replaced > 1) return fromTheTop || afterWords || replaced * 2 > section.texts.size;
  return fromTheTop && (replaced > 0 ? setApart : afterWords);
}

function splitSections(runs: readonly Run[], tail: readonly Row[]): Section[] {
  const sections: Section[] = [];
  for (const run of runs) {
    const first = run.numbered[0] as NumberedRow;
    const before = sections.at(-1);
    let section = before;
    if (!section || startsAnew(run, section)) {
      section = { rows: [], texts: new Map(), first, last: first, lowest: first.number, isNotes: looksLikeNotes(run) };
      sections.push(section);
    }
    // Commands between two programs belong to the first, up to a NEW or the end of its code block.
    let owner = before ?? section;
    for (const row of run.gap) {
      if (hasCommand(row, "NEW") || (row.block === first.block && row.block !== owner.last.block)) owner = section;
      owner.rows.push(row);
    }
    for (const row of run.rows) section.rows.push(row);
    for (const { number, stored } of run.numbered) section.texts.set(number, stored);
    section.lowest = Math.min(section.lowest, first.number);
    section.last = run.numbered.at(-1) as NumberedRow;
  }
  for (const row of tail) sections.at(-1)?.rows.push(row);
  return sections;
}

/** A terminal's log shows a program again at each LIST. */
function withoutRepeats(sections: readonly Section[]): Section[] {
  const seen = new Set<string>();
  return sections.filter(({ texts, rows }) => {
    const key = JSON.stringify([[...texts], rows.filter((row) => hasCommand(row, "POKE")).map(({ bytes }) => bytes)]);
    return !seen.has(key) && seen.add(key);
  });
}

function mustChoose(sections: readonly Section[]): Failure {
  const programs = sections.filter(({ isNotes }) => !isNotes);
  const notes = sections.find(({ isNotes }) => isNotes);
  if (notes && programs.length === 1) return programFailure(listingMessages["numbered-notes"](), placeIn(notes.first));
  const starts = programs.slice(0, MOST_STARTS_NAMED).map(({ first }) => first.line);
  const named = starts.join(", ") + (programs.length > starts.length ? ", ..." : "");
  const second = programs[1] as Section;
  return programFailure(listingMessages["several-programs"](programs.length, named), placeIn(second.first));
}

/** The rows of the one program, or of the one asked for. */
export function chooseProgram(rows: readonly Row[], choice: ReadChoices["program"]): readonly Row[] {
  if (choice === "all") return rows;
  const { runs, tail } = risingRuns(rows);
  if (choice === undefined && runs.length === 1) return rows;
  const sections = withoutRepeats(splitSections(runs, tail));
  const programs = sections.filter(({ isNotes }) => !isNotes);
  // With nothing like BASIC anywhere, the lines' own faults say more than a choice between them would.
  if (programs.length === 0) return rows;
  if (choice === undefined && sections.length > 1) throw mustChoose(sections);
  const chosen = programs[(choice ?? 1) - 1];
  if (!chosen) throw callFailure(listingMessages["no-such-program"](choice ?? 1, programs.length));
  return chosen.rows;
}
