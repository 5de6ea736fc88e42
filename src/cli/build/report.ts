// The budget table, and what `--stats` adds to it.

import { lineCost, listedLine } from "../../basic/program.ts";
import { partWords } from "../../diagnostics/catalogue/parts.ts";
import { buildWords } from "../../diagnostics/catalogue/reports.ts";
import { type Painter, printable } from "../../diagnostics/render.ts";
import { inColumns } from "../columns.ts";
import { say } from "../console.ts";
import { type Attempt, costsOf, type Product, piecesOf } from "./products.ts";

const COSTLIEST_LINES = 10;

function table(rows: readonly (readonly string[])[], textColumns: number, paint: Painter): string {
  const [heading = "", ...lines] = inColumns(rows, textColumns);
  return [paint("strong", heading), ...lines].join("\n");
}

function budgetRows(product: Product): string[][] {
  const { source, firmware, depths } = product;
  const { limits } = firmware;
  const orMore = depths.depthsExact === false ? "+" : "";
  return piecesOf(product).map(({ slot, bytes, program: { lines } }) => [
    printable(slot === undefined ? source.name : say(partWords.inSlot(source.name, slot))),
    firmware.name,
    `${bytes}/${limits.programBytes}`,
    `${limits.programBytes - bytes}`,
    `${lines.reduce((longest, line) => Math.max(longest, listedLine(line).length), 0)}/${limits.lineLength}`,
    `${depths.gosubDepth}${orMore}/${limits.gosubDepth}`,
    `${depths.forDepth}${orMore}/${limits.forDepth}`,
  ]);
}

/** One line for each source and reason, with the firmware that it rules out. */
function misfitLines(attempts: readonly Attempt[]): string[] {
  const reasonOf = ({ failure }: Attempt): string | undefined =>
    failure?.diagnostics[0] && say(failure.diagnostics[0].message.text);
  const lines = attempts.filter(reasonOf).map((misfit) => {
    const alike = attempts.filter((other) => other.file === misfit.file && reasonOf(other) === reasonOf(misfit));
    const versions = alike.map(({ firmware }) => firmware.name).join(", ");
    return printable(`${misfit.name}: ${say(buildWords.notBuilt(versions))}: ${reasonOf(misfit)}`);
  });
  return [...new Set(lines)];
}

/** A row for each part of each product, then a line for each of the attempts that failed. */
export function budgetTable(products: readonly Product[], attempts: readonly Attempt[], paint: Painter): string {
  const heading = say(buildWords.budgetHeadings).split("|");
  return [table([heading, ...products.flatMap(budgetRows)], 2, paint), ...misfitLines(attempts)].join("\n");
}

export function statistics(product: Product, paint: Painter): string {
  const { source, firmware, compilation, parts } = product;
  const title = printable(`${source.name} (${firmware.name})`);
  const bytes = say(buildWords.bytes);
  if (!compilation) {
    const lines = piecesOf(product).flatMap(({ slot = 0, program }) =>
      program.lines.map((line) => ({ ...line, slot })),
    );
    const costliest = lines.sort((a, b) => b.text.length - a.text.length).slice(0, COSTLIEST_LINES);
    const rows = costliest.map(({ number, text, slot }) => [
      parts.length > 1 ? say(partWords.inSlot(`${number}`, slot)) : `${number}`,
      `${lineCost(text.length)}`,
    ]);
    return [title, table([[say(buildWords.line), bytes], ...rows], 1, paint)].join("\n");
  }
  const functions = costsOf(product).map((each) => [printable(each.name), `${each.bytes}`]);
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
    ...(compilation.assembly.length > 0 ? ["", ...compilation.assembly] : []),
  ].join("\n");
}
