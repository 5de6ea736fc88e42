/** The ways in which a program comes to depend on its own text. */

import { type Access, estimateAccesses, textAddresses } from "../analysis/addresses.ts";
import type { Flow, Step } from "../analysis/flow.ts";
import { FORMATS, FUNCTIONS, wordNamed } from "../basic/dictionary.ts";
import { END_MARK_BYTES, LINE_HEADER_BYTES, lineCost, type Program, programBytes } from "../basic/program.ts";
import type { Expression, Span } from "../basic/syntax.ts";
import { callsIn } from "../basic/tree.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import { EVERY_LINE, type Hazard } from "./hazard.ts";

export function selfReadingHazards(program: Program, flow: Flow, reachable: ReadonlySet<Step>): Hazard[] {
  const steps = flow.steps.filter((step) => reachable.has(step));
  const found = [
    ...steps.flatMap(listingHazards),
    ...steps.flatMap(faultHazards),
    ...memoryHazards(program, flow, steps),
  ];
  return found.map((hazard) => ({ obstacle: "self-reading", ...hazard }));
}

/** The board prints and assigns as it reads, so a faulty statement may show the listing before it fails. */
function faultHazards({ line, statement }: Step): Hazard[] {
  if (statement.kind !== "unreadable") return [];
  const read = line.tokens.filter(({ start }) => start >= (statement.span as Span).start && start < statement.at.start);
  const token = read.find(({ word }) => (FUNCTIONS.get(word) ?? FORMATS.get(word))?.reads.includes("listing"));
  const message = minifyMessages["kept-self-reading"](undefined);
  return token ? [{ message, line: line.number, span: token, freezesThrough: EVERY_LINE }] : [];
}

function listingHazards({ line, statement, word, expressions }: Step): Hazard[] {
  const asksFree = expressions.some((expression) => expression.kind === "call" && expression.word === "FREE()");
  if (!asksFree && word !== "LIST" && word !== "RENUM") return [];
  const message = minifyMessages["kept-listing-word"](asksFree ? "FREE()" : word);
  return [{ message, line: line.number, span: statement.span, freezesThrough: EVERY_LINE }];
}

/** The strings that a step uses for their address. PRINT wants only the text, and so does a word that reads no further. */
function addressStrings({ statement, expressions }: Step): Expression[] {
  const forText = new Set<Expression>(statement.kind === "print" ? statement.items.map(({ value }) => value) : []);
  for (const { word, args } of callsIn(statement)) {
    for (const { argument, length } of wordNamed(word).addresses ?? []) {
      const string = args[argument];
      if (string?.kind === "string" && (length === "text" || (length === "byte" && string.text !== "")))
        forText.add(string);
    }
  }
  return expressions.filter((expression) => expression.kind === "string" && !forText.has(expression));
}

function memoryHazards({ lines, data }: Program, flow: Flow, steps: readonly Step[]): Hazard[] {
  const { platform } = flow.firmware;
  const { memory } = platform;
  const end = memory.program + programBytes(lines) + END_MARK_BYTES;
  const textAt = textAddresses(lines, platform);
  const hazards: Hazard[] = [];
  const tables: { low: number; high: number }[] = [];
  for (const step of steps) {
    for (const string of addressStrings(step)) {
      const span = string.span as Span;
      const { number, text } = step.line;
      const isClosed = span.end - span.start > 1 && text[span.end - 1] === '"';
      const freezesThrough = isClosed ? number : EVERY_LINE;
      hazards.push({
        message: minifyMessages["kept-string-address"](isClosed),
        line: number,
        span,
        freezesThrough,
        obstacle: isClosed ? "string" : "self-reading",
      });
      tables.push({
        low: (textAt.get(number) as number) + span.start,
        high: (textAt.get(number) as number) + span.end,
      });
    }
  }

  const inTable = (address: number): boolean => tables.some(({ low, high }) => low <= address && address <= high);
  const touchesListing = ({ address, low, high }: Access): boolean =>
    address.kind !== "string" && low < end && high >= memory.program && !(inTable(low) && inTable(high));
  const lineAt = (address: number): number =>
    lines.find(
      ({ number, text }) => address < (textAt.get(number) as number) - LINE_HEADER_BYTES + lineCost(text.length),
    )?.number ?? EVERY_LINE;
  for (const { step, address, high, exact, writes } of estimateAccesses(flow, new Set(steps)).filter(touchesListing)) {
    // A write may change a jump, so after one no line can be said to be dead.
    const freezesThrough = exact && !writes ? lineAt(high) : EVERY_LINE;
    const message = minifyMessages["kept-self-reading"](freezesThrough === EVERY_LINE ? undefined : freezesThrough);
    hazards.push({ message, line: step.line.number, span: address.span, freezesThrough });
  }

  const overlap = data.find(({ address }) => address < end - END_MARK_BYTES);
  if (overlap) {
    const line = Math.min(lineAt(overlap.address), lines.at(-1)?.number ?? 0);
    hazards.push({ message: minifyMessages["kept-self-reading"](undefined), line, freezesThrough: EVERY_LINE });
  }
  return hazards;
}
