import { listedLine, type Program, programBytes } from "../basic/program.ts";
import { spellExpression } from "../basic/spelling.ts";
import { bracketDepth, expressionsOf } from "../basic/tree.ts";
import { toUnicode } from "../firmware/charset.ts";
import { plainLines } from "../layout/layout.ts";
import type { Budget, Compilation, Mapping } from "./compilation.ts";
import { type Emitted, layoutsOf } from "./emit/emit.ts";
import { cellsOf } from "./emit/place-arrays.ts";
import { reservedBytes, usesSavedValue } from "./emit/reserved.ts";
import type { Origin } from "./ir/instruction.ts";

/** One for each part. */
export function programsOf({ layout, split, unit: { machineCode } }: Emitted): Program[] {
  return (split?.parts ?? [{ layout, data: machineCode ? [machineCode] : [] }]).map(({ layout, data }) => ({
    lines: plainLines(layout),
    data,
  }));
}

export function reservedIn(programs: readonly Program[], { unit }: Emitted): number[] {
  return programs.map(({ data }, index) => reservedBytes(unit.target, data[0], index === 0 && usesSavedValue(unit)));
}

/** Measured on the lines themselves wherever they can tell. */
export function measureBudget(emitted: Emitted): Budget {
  const { unit, cells, calls } = emitted;
  const lines = layoutsOf(emitted).flatMap(({ layout }) => layout.lines);
  const expressions = lines.flatMap(({ statements }) =>
    statements.flatMap(({ statement }) => expressionsOf(statement)),
  );
  return {
    bytes: programBytes(lines),
    longestLine: Math.max(...lines.map((line) => listedLine(line).length)),
    bracketDepth: expressions.reduce((deepest, expression) => Math.max(deepest, bracketDepth(expression)), 0),
    arrayCells: cells,
    forDepth: unit.forDepth,
    gosubDepth: calls.depth,
  };
}

export function mapLines(emitted: Emitted): Mapping[] {
  return layoutsOf(emitted).flatMap(({ slot, layout }) =>
    layout.lines.flatMap(({ number, statements }) =>
      statements.map(({ offset, origin }) => ({
        slot,
        line: number,
        offset,
        place: (emitted.origins[origin] as Origin).place,
        charge: emitted.origins[origin]?.charge,
      })),
    ),
  );
}

export function describeStorage({ homes, layout, unit }: Emitted): Compilation["storage"] {
  const { target } = unit;
  const variables = homes.map((home) => {
    const names = [...new Set(home.variables.map((variable) => unit.nameOf(variable)).filter((name) => name !== ""))];
    return {
      location: spellExpression(home.destination, target).join(""),
      holds: names.length > 0 ? names : ["(temporary)"],
    };
  });
  const constants = [...layout.pooled].map(([location, value]) => ({
    location,
    holds: [toUnicode(spellExpression(value, target).join(""))],
  }));
  const arrays = [...unit.arrayStarts].map(([array, start]) => ({
    location: `[${start}]-[${(array.length > 0 ? start + cellsOf([array]) : target.limits.arrayCells) - 1}]`,
    holds: [array.name],
  }));
  const letters = [...variables, ...constants].sort(
    (a, b) => a.location.length - b.location.length || (a.location < b.location ? -1 : 1),
  );
  return [...letters, ...arrays];
}
