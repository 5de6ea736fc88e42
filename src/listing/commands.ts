// Unnumbered lines: direct commands, the data that they POKE into the program area, and wrapped lines.

import { constantOf } from "../analysis/constant.ts";
import { type DataRun, END_MARK_BYTES } from "../basic/program.ts";
import type { Statement } from "../basic/syntax.ts";
import { listingMessages as messages } from "../diagnostics/catalogue/listing.ts";
import type { MemoryMap } from "../firmware/platforms.ts";
import { hex } from "./listing.ts";
import type { Remarks } from "./remarks.ts";
import { type CommandRow, isCode, placeIn, type Row, toRow } from "./rows.ts";

/** Entering a program does as much anyway. */
const PREAMBLE = ["NEW", "CLS"];
/** A program does not depend on these. */
const HOUSEKEEPING = [...PREAMBLE, "RUN", "LRUN", "SAVE", "LOAD", "LIST", "FILES"];

/** Each address and byte of a POKE of constants. */
function poked(statement: Statement): [address: number, byte: number][] {
  if (statement.kind !== "command" || statement.word !== "POKE") return [];
  const [address = Number.NaN, ...values] = statement.args.map((argument) => constantOf(argument) ?? Number.NaN);
  return [address, ...values].some(Number.isNaN) ? [] : values.map((value, index) => [address + index, value & 0xff]);
}

function toRuns(memory: ReadonlyMap<number, number>): DataRun[] {
  const runs: { address: number; bytes: string }[] = [];
  for (const [address, byte] of [...memory].sort(([a], [b]) => a - b)) {
    const run = runs.at(-1);
    if (run && run.address + run.bytes.length === address) run.bytes += String.fromCharCode(byte);
    else runs.push({ address, bytes: String.fromCharCode(byte) });
  }
  return runs;
}

/** Moves a row's data into `memory`, and returns the statements that are left. */
function takeData(
  row: CommandRow,
  memory: Map<number, number>,
  linesEnd: number,
  map: MemoryMap,
  remarks: Remarks,
): Statement[] {
  if (row.statements.some(({ kind }) => kind === "if")) return [...row.statements];
  return row.statements.filter((statement) => {
    const all = poked(statement);
    const inArea = all.filter(([address]) => address >= map.program && address < map.programEnd);
    for (const [address, byte] of inArea) memory.set(address, byte);
    const clash = inArea.find(([address, byte]) => address < linesEnd + (byte === 0 ? 0 : END_MARK_BYTES));
    if (clash) {
      const message = messages["data-overlaps-program"](hex(clash[0]), hex(linesEnd + END_MARK_BYTES - 1));
      remarks.add("warning", message, placeIn(row));
    }
    return statement.kind !== "comment" && (inArea.length === 0 || inArea.length < all.length);
  });
}

function mayBeWrapped(row: Row, above: Row | undefined, below: Row | undefined): boolean {
  if (above?.kind !== "numbered") return false;
  // The rest of a list of hex numbers starts as a note does.
  if (row.kind === "note") return /^#[\dA-F]+ *($|[,:)])/i.test(row.bytes);
  if (row.kind !== "prose") return false;
  const isJapanese = /^[^"]*[ぁ-ゖ一-龠][^"]*$/.test(row.text.slice(0, 200));
  const isRule = /^([-=*_~])\1{2,}$/.test(row.text.trim());
  return !isRule && (!isJapanese || (below?.kind === "numbered" && above.stored.split('"').length % 2 === 0));
}

/** A command that we could not read, such as a POKE with a mistake, or a program line behind a stray character. */
function mayBeMeant(row: Row, below: Row | undefined): boolean {
  if (row.kind !== "prose") return false;
  const text = row.bytes.slice(row.start);
  if (/^(POKE *[#\d]|[^\w ]{1,3} ?\d+ ?(\?|[A-Z]{2,}\b|[A-Z]=))/i.test(text)) return true;
  // A heading or a terminal's colour code may share its row with the first line.
  const hidden = /(?<!\d)\d{1,5} ?[A-Z?'@[].*/.exec(text.slice(0, 300))?.[0];
  return hidden !== undefined && below?.kind === "numbered" && isCode(toRow({ ...row, text: hidden }, "exact"));
}

/** Remarks on the rows that are not stored, and gives the data that they POKE. */
export function readUnnumbered(
  rows: readonly Row[],
  programBytes: number,
  map: MemoryMap,
  remarks: Remarks,
): DataRun[] {
  const memory = new Map<number, number>();
  for (const [index, row] of rows.entries()) {
    if (mayBeWrapped(row, rows[index - 1], rows[index + 1]))
      remarks.add("warning", messages["wrapped-line"](), placeIn(row));
    else if (mayBeMeant(row, rows[index + 1])) remarks.add("warning", messages["line-left-out"](), placeIn(row));
    if (row.kind !== "command") continue;
    const left = takeData(row, memory, map.program + programBytes, map, remarks);
    if (left.length === 0) continue;
    const place = placeIn(row);
    const only = (words: string[]): boolean =>
      left.every((each) => each.kind === "command" && words.includes(each.word));
    const above = rows[index - 1];
    const mayContinue =
      above?.kind === "numbered" &&
      (rows[index + 1]?.kind === "numbered" || /(THEN|ELSE|:)$/i.test(above.stored.trimEnd()));
    if (mayContinue || !only(HOUSEKEEPING)) remarks.add("warning", messages["direct-command"](), place);
    else if (!only(PREAMBLE)) remarks.add("note", messages["direct-command"](), place);
  }
  return toRuns(memory);
}
