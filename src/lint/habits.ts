/** What people bring from other languages, told by the text around a syntax error. */
import { FUNCTIONS } from "../basic/dictionary.ts";
import { type ParsedText, parseLine } from "../basic/parser.ts";
import { LONGEST_STORED_TEXT } from "../basic/program.ts";
import type { Span, Unreadable } from "../basic/syntax.ts";
import type { HabitKind } from "../diagnostics/catalogue/lint.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type Edit, edited } from "./rule.ts";

export interface Habit {
  /** The rule that reports it, if that is not syntax-error. */
  readonly rule?: "then-line-number" | "next-variable";
  readonly kind?: HabitKind;
  readonly span: Span;
  readonly cure?: Edit;
}

type Reading = ParsedText & { readonly text: BoardText };
type Row = readonly [kind: HabitKind, pattern: RegExp, cure?: (text: string, part: string) => string];

const functionsThat = (test: (least: number) => boolean): string =>
  [...FUNCTIONS].flatMap(([word, { least }]) => (test(least) ? (/^[A-Z]+(?=\()/.exec(word) ?? []) : [])).join("|");

/** The first that fits counts. `IFA=0XB=1` is more likely a variable of two letters than a number. */
const HABITS: readonly Row[] = [
  ["radix", /(?:0x|0X(?=\w\w)|&[Hh])([\dA-Fa-f]+)/y, (_, digits) => `#${digits}`],
  ["radix", /(?:0b|&[Bb])([01]+)/y, (_, digits) => `\`${digits}`],
  ["fraction", /\d*\.\d+/y],
  [
    "brackets",
    new RegExp(`(${functionsThat((least) => least === 0)})(?:\\$(?:\\(\\))?|\\b(?! *[\\d(]))`, "iy"),
    (_, name) => `${name}()`,
  ],
  ["brackets", new RegExp(`(?:${functionsThat(() => true)})(?! *\\(|[A-Z])`, "iy")],
  ["dollar", /(CHR|STR|DEC|HEX|BIN)(?=\()/iy, (name) => `${name}$`],
  ["stringVariable", /(?<![A-Z])[A-Z]\$/iy],
  ["prompt", /(?<=INPUT *"[^"]*" *);/iy, () => ","],
  ["comparison", /=([<>])/y, (_, sign) => `${sign}=`],
  ["comment", /(?<=[^: ] *)(?:'|REM\b)/iy, (mark) => `:${mark}`],
  ["comment", /\/\//y],
];

export function habitAt({ text, statements, tokens }: Reading, fault: Unreadable): Habit | undefined {
  const cured = (start: number, length: number, cure: string | undefined) => {
    const span = { start, end: start + length };
    return { span, cure: cure === undefined ? undefined : { span, text: cure } };
  };
  const { start } = fault.span as Span;
  const next = /^NEXT *[A-Z]( *, *[A-Z])*(?= *($|[:,]|ELSE))/i.exec(fault.text)?.[0];
  if (next)
    return { rule: "next-variable", ...cured(start, next.length, next.split(",").fill(next.slice(0, 4)).join(":")) };
  const before = statements[statements.indexOf(fault) - 1]?.kind;
  const number = (before === "if" || before === "else") && /^\d[\d ]*(?=$|:|ELSE)/i.exec(fault.text)?.[0];
  if (number) return { rule: "then-line-number", ...cured(start, number.length, `GOTO ${number}`) };

  // The board reads some way into a habit before it fails: in `IF BTN LED 1`, as far as the N.
  const starts = [...tokens.filter(({ end }) => end <= fault.at.start).slice(-3), fault.at];
  for (const [kind, pattern, cure] of HABITS) {
    for (const token of starts) {
      pattern.lastIndex = token.start;
      const [found, part = ""] = pattern.exec(text) ?? [];
      if (found && token.start + found.length > fault.at.start)
        return { kind, ...cured(token.start, found.length, cure?.(found, part)) };
    }
  }
  return undefined;
}

/** Whether the target reads the whole line once this habit, and any others on it, are cured. */
export function heals({ text }: Reading, habit: Habit, target: Firmware, labels: readonly BoardText[]): boolean {
  // No board stores a longer line, and each habit on it costs a parse.
  if (!habit.cure || text.length > LONGEST_STORED_TEXT) return false;
  const cured = edited(text, habit.cure);
  const reading = { ...parseLine(cured, target, labels), text: cured };
  // In `0xF END`, the number would swallow the E.
  const { start } = habit.span;
  const number = reading.tokens.find((token) => token.kind === "number" && token.start === start);
  if (number && number.text.trim() !== habit.cure.text) return false;
  const fault = reading.statements.find((statement) => statement.kind === "unreadable");
  if (!fault) return true;
  const following = habitAt(reading, fault);
  return following !== undefined && following.span.start > start && heals(reading, following, target, labels);
}
