// One generated listing, forced into small parts and held to the original.

import { parseProgram } from "../../src/basic/parser.ts";
import type { Part } from "../../src/basic/parts.ts";
import { listedLine, programBytes } from "../../src/basic/program.ts";
import { allExpressionsOf } from "../../src/basic/tree.ts";
import { Failure } from "../../src/diagnostics/diagnostic.ts";
import { RELEASES, releasesFrom } from "../../src/firmware/firmware.ts";
import { VARIABLE_NAMES } from "../../src/firmware/memory.ts";
import { splitListing } from "../../src/minify/split-listing.ts";
import { judgeFor, type Verdict } from "../minify/trial.ts";
import { TrickyBasic } from "../minify/tricky-basic.ts";
import type { RandomBasic } from "../random-basic.ts";

const LETTERS = ["A", "B", "C", "D"];

/** Long loops and subroutines that call each other, which the minifier's programs seldom have. */
function structured(random: RandomBasic): string[] {
  const [SUBROUTINES, SPACING] = [3, 100];
  const value = () =>
    random.pick([`${random.below(9)}`, random.pick(LETTERS), `${random.pick(LETTERS)}%5+${random.below(3)}`]);
  const lines: string[] = [];
  const block = (routine: number, counters: string, count: number): void => {
    for (let made = 0; made < count; made++) {
      const kind = random.below(9);
      const callee = routine + 1 + random.below(SUBROUTINES);
      if (kind === 0 && counters) {
        const bounds = [
          "1 TO 3",
          "5 TO 1 STEP -2",
          `0 TO ABS(${value()})%3`,
          "2 TO 1 STEP -1",
          "0 TO 7 STEP ABS(A%3)+2",
        ];
        lines.push(`FOR ${counters[0]}=${random.pick(bounds)}`, `PRINT ${counters[0]};`);
        block(routine, counters.slice(1), 1 + random.below(4));
        lines.push("NEXT");
      } else if (kind < 4 && callee <= SUBROUTINES) {
        lines.push(`${random.pick(["", `IF ${value()}>2 `])}GOSUB ${callee * SPACING * 10 + 10}`);
      } else if (kind === 4 && routine > 0) lines.push(`IF ${value()}=3 ${counters.length === 2 ? "RETURN" : "B=1"}`);
      else if (kind === 5) lines.push(`PLAY "${random.pick(["CDE", "G8A8"])}"`);
      else
        lines.push(
          `${random.pick(LETTERS)}=${value()}*${value()}+${random.below(99)}:PRINT "${random.below(9999)}";${value()}`,
        );
    }
  };
  for (let routine = 0; routine <= SUBROUTINES; routine++) {
    lines.push(...Array(routine * SPACING - lines.length).fill(""));
    block(routine, ["IJ", "KL", "MN", "XY"][routine] as string, 3 + random.below(4));
    lines.push(routine === 0 ? "END" : "RETURN");
  }
  return lines;
}

/** Undefined when the listing is refused, or stays in one part. */
export function listingTrial(seed: number): Verdict | undefined {
  const random = new TrickyBasic(seed);
  const target = RELEASES[seed % RELEASES.length];
  const texts = random.below(2) ? structured(random) : random.program(target.hasWord("@"));
  const lines = texts.flatMap((text, index) => (text ? [{ number: index * 10 + 10, text }] : []));
  const bytes = programBytes(lines);
  if (bytes > target.limits.programBytes || lines.some((line) => listedLine(line).length > 200)) return undefined;
  const program = { lines, data: [] };
  let parts: Part[];
  try {
    const partBytes = 90 + Math.floor(bytes * (0.2 + 0.05 * random.below(6)));
    parts = [...splitListing(program, { target, slots: [1, 0, 3, 2], partBytes }).parts];
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
  if (parts.length < 2) return undefined;
  const used = parseProgram(lines, target).flatMap(({ statements }) => statements.flatMap(allExpressionsOf));
  const added = [...VARIABLE_NAMES].filter(
    (letter) => !used.some((each) => each.kind === "variable" && each.name === letter),
  );
  const boards = [...new Set([target, random.pick(releasesFrom(target))])];
  const releases = judgeFor(program, boards, seed, undefined, added.join(""))(parts);
  const shown = [program, ...parts.map((part) => part.program)].map(({ lines }) => lines.map(listedLine).join("\n"));
  const report = `seed ${seed}, target ${target.release}: differs on ${releases}\n${shown.join("\n\n")}\n`;
  return { mismatches: releases.length > 0 ? [report] : [], saving: 0, renumbered: false };
}
