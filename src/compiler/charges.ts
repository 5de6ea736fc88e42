/** Who pays for each byte of the program. */
import { lineCost } from "../basic/program.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { LaidOutLine } from "../layout/layout.ts";
import type { Compilation } from "./compilation.ts";
import { type Emitted, layoutsOf } from "./emit/emit.ts";
import type { Origin } from "./ir/instruction.ts";

type Label = readonly [text: BoardText, name: string];

/** Strings are joined and cut on their way into lines. A shorter likeness than this may be chance. */
const TELLING_LENGTH = 12;

/** The name to which each character of a stretch of text belongs, where one does. Longer labels come first. */
function namesIn(stretch: BoardText, labels: readonly Label[], shortest: number): (string | undefined)[] {
  const names = new Array<string | undefined>(stretch.length).fill(undefined);
  const whole = labels.find(
    ([text]) => text === stretch || (stretch.length >= TELLING_LENGTH && text.includes(stretch)),
  );
  if (whole) return names.fill(whole[1]);
  for (const [text, name] of labels.filter(([{ length }]) => length >= shortest)) {
    for (let at = stretch.indexOf(text); at >= 0; at = stretch.indexOf(text, at + 1)) {
      if (!names.slice(at, at + text.length).some(Boolean)) names.fill(name, at, at + text.length);
    }
  }
  return names;
}

/** The payer of each character. */
function payersOf({ text, statements }: LaidOutLine, labels: readonly Label[], { origins, unit }: Emitted): string[] {
  if (statements.length === 0) {
    const names = namesIn(text.slice(1), labels, 1);
    return [undefined, ...names].map((name) => name ?? names.find(Boolean) ?? unit.main.name);
  }
  const payers = new Array<string>(text.length);
  for (const { offset, origin } of statements) {
    const { owner, table } = origins[origin] as Origin;
    payers.fill(table ?? owner, offset);
  }
  for (const { index, 1: inside = "" } of text.matchAll(/"([^"]*)"?/g)) {
    for (const [at, name] of namesIn(inside, labels, TELLING_LENGTH).entries()) if (name) payers[index + 1 + at] = name;
  }
  return payers;
}

/** A table or a named text pays for its own characters, and a function for the rest. The first on a line also pays for the line. */
export function bytesByFunction(emitted: Emitted): Compilation["functionBytes"] {
  const labels = [...emitted.unit.labels]
    .flatMap(([text, name]) => text.split("\n").map((row): Label => [row, name]))
    .filter(([text]) => text !== "")
    .sort(([a], [b]) => b.length - a.length);
  const totals = new Map<string, number>();
  for (const line of layoutsOf(emitted).flatMap(({ layout }) => layout.lines)) {
    const overhead = lineCost(line.text.length) - line.text.length;
    for (const [at, name] of payersOf(line, labels, emitted).entries())
      totals.set(name, (totals.get(name) ?? 0) + 1 + (at === 0 ? overhead : 0));
  }
  return [...totals].map(([name, bytes]) => ({ name, bytes })).sort((a, b) => b.bytes - a.bytes);
}
