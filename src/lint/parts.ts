/** The parts of one program, examined together: each is entered where the LRUNs of the others say. */
import { constantOf } from "../analysis/constant.ts";
import { reachableSteps, type Step } from "../analysis/flow.ts";
import { analyseStacks } from "../analysis/stacks.ts";
import type { Part } from "../basic/parts.ts";
import { expressionsOf } from "../basic/tree.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type Crossing, type Reading, readLines, type Subject } from "./subject.ts";

function crossingsIn({ flow }: Reading, from: number): Crossing[] {
  // SAVE changes the answer to FILE().
  const file = flow.steps.some(({ word }) => word === "SAVE") ? undefined : from;
  return flow.steps
    .filter(({ word }) => word === "LRUN")
    .map((step) => {
      const [slot, line] = expressionsOf(step.statement);
      const around = { ...step.around, file };
      return { step, from, slot: slot ? constantOf(slot, around) : file, line: line ? constantOf(line, around) : 0 };
    });
}

/** The step at which a crossing may enter a part, where its line is known. */
export function entryOf({ slot, line }: Crossing, part: Pick<Subject, "slot" | "flow">): Step | undefined {
  if ((slot ?? part.slot) !== part.slot || line === undefined) return undefined;
  return line === 0 ? part.flow.steps[0] : part.flow.entries.get(line);
}

export function examineParts(parts: readonly Part[], target: Firmware): Subject[] {
  const readings = parts.map(({ slot, program }) => ({ ...readLines(program.lines, target), slot }));
  const written = readings.flatMap((reading) => crossingsIn(reading, reading.slot));
  let crossings: Crossing[] = [];
  const entriesOf = (part: (typeof readings)[number]): Step[] => [
    ...new Set(crossings.flatMap((crossing) => entryOf(crossing, part) ?? [])),
  ];
  const isOpen = (part: (typeof readings)[number]): boolean =>
    crossings.some(({ slot = part.slot, line }) => slot === part.slot && line === undefined);

  // An LRUN counts once something leads to it, and may then lead to more.
  let reached: Set<Step>[] = [];
  for (let known = -1; known < crossings.length; ) {
    known = crossings.length;
    reached = readings.map((part) =>
      reachableSteps(part.flow, isOpen(part) ? part.flow.entries.values() : entriesOf(part)),
    );
    crossings = written.filter(({ step }) => reached.some((steps) => steps.has(step)));
  }

  const subjects: Subject[] = [];
  for (const [index, part] of readings.entries()) {
    const entries = entriesOf(part);
    // A later part may well begin with a subroutine, so its first line is a start only for want of any other.
    const startsAtTop = index === 0 || (entries.length === 0 && !isOpen(part));
    const starts = startsAtTop ? [...part.flow.steps.slice(0, 1), ...entries] : entries;
    const stacks = analyseStacks(part.flow, starts, !isOpen(part));
    subjects.push({ ...part, reachable: reached[index] as Set<Step>, starts, stacks, parts: subjects, crossings });
  }
  return subjects;
}
