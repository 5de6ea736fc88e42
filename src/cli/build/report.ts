// The budget table, and what `--stats` adds to it.

import { lineCost } from "../../basic/program.ts";
import { buildWords } from "../../diagnostics/catalogue/reports.ts";
import { displayWidth, type Painter, printable } from "../../diagnostics/render.ts";
import { say } from "../console.ts";
import { isProduct, type Misfit, type Product } from "./products.ts";

const COSTLIEST_LINES = 10;

/** Text columns first, flush left; then numbers, flush right. */
function table(rows: readonly (readonly string[])[], textColumns: number, paint: Painter): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => displayWidth(row[column] ?? "")))) ?? [];
  const lines = rows.map((row) =>
    row
      .map((cell, column) => {
        const padding = " ".repeat((widths[column] ?? 0) - displayWidth(cell));
        return column < textColumns ? cell + padding : padding + cell;
      })
      .join("  ")
      .trimEnd(),
  );
  return lines.map((line, index) => (index === 0 ? paint("strong", line) : line)).join("\n");
}

function budgetRow({ source, firmware, budget }: Product): string[] {
  const { limits } = firmware;
  const orMore = budget.depthsExact === false ? "+" : "";
  return [
    printable(source.name),
    firmware.name,
    `${budget.bytes}/${limits.programBytes}`,
    `${limits.programBytes - budget.bytes}`,
    `${budget.longestLine}/${limits.lineLength}`,
    `${budget.gosubDepth}${orMore}/${limits.gosubDepth}`,
    `${budget.forDepth}${orMore}/${limits.forDepth}`,
  ];
}

/** One line for each source and reason, with the firmware that it rules out. */
function misfitLines(misfits: readonly Misfit[]): string[] {
  const lines = misfits.map(({ source, reason }) => {
    const alike = misfits.filter((other) => other.source === source && other.reason.text.en === reason.text.en);
    const versions = alike.map(({ firmware }) => firmware.name).join(", ");
    const heading = say(buildWords.notBuilt(versions));
    return printable(`${source.name}: ${heading}: ${say(reason.text)}`);
  });
  return [...new Set(lines)];
}

export function budgetTable(results: readonly (Product | Misfit)[], paint: Painter): string {
  const heading = say(buildWords.budgetHeadings).split("|");
  const rows = results.filter(isProduct).map(budgetRow);
  const misfits = results.filter((result): result is Misfit => !isProduct(result));
  return [table([heading, ...rows], 2, paint), ...misfitLines(misfits)].join("\n");
}

export function statistics({ source, firmware, program, compilation }: Product, paint: Painter): string {
  const title = printable(`${source.name} (${firmware.name})`);
  const bytes = say(buildWords.bytes);
  if (!compilation) {
    const costliest = program.lines.toSorted((a, b) => b.text.length - a.text.length).slice(0, COSTLIEST_LINES);
    const rows = costliest.map(({ number, text }) => [`${number}`, `${lineCost(text.length)}`]);
    return [title, table([[say(buildWords.line), bytes], ...rows], 1, paint)].join("\n");
  }
  const functions = compilation.functionBytes.map((each) => [printable(each.name), `${each.bytes}`]);
  const storage = compilation.storage.map(({ location, holds }) => [location, printable(holds.join(", "))]);
  const rooms = compilation.capacities.map(({ name, place, capacity }) => [
    printable(name),
    `${place.line}`,
    `${capacity}`,
  ]);
  return [
    title,
    table([[say(buildWords.function), bytes], ...functions], 1, paint),
    "",
    table([say(buildWords.storageHeadings).split("|"), ...storage], 2, paint),
    ...(rooms.length > 0 ? ["", table([say(buildWords.roomHeadings).split("|"), ...rooms], 1, paint)] : []),
  ].join("\n");
}
