import { displayWidth } from "../diagnostics/render.ts";

/** As `padEnd`, in a terminal's columns. */
export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - displayWidth(text)));
}

/** A line for each row. Text columns come first, flush left; the rest are numbers, flush right. */
export function inColumns(rows: readonly (readonly string[])[], textColumns = Infinity): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => displayWidth(row[column] ?? "")))) ?? [];
  const aligned = (cell: string, column: number): string => {
    const padding = " ".repeat((widths[column] ?? 0) - displayWidth(cell));
    return column < textColumns ? cell + padding : padding + cell;
  };
  return rows.map((row) => row.map(aligned).join("  ").trimEnd());
}
