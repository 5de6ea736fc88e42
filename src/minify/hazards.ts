import { type Access, estimateAccesses, textAddresses } from "../analysis/addresses.ts";
import { deadLines, type Flow, reachableSteps, type Step } from "../analysis/flow.ts";
import { Lexer } from "../basic/lexer.ts";
import { type ParsedLine, type ParsedText, parseProgram } from "../basic/parser.ts";
import { LINE_HEADER_BYTES, lineCost, type Program, programBytes } from "../basic/program.ts";
import type { Expression, Span } from "../basic/syntax.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import type { Message } from "../diagnostics/message.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { PROGRAM_START, SCREEN_START } from "../firmware/memory.ts";

/** An idiom that makes some rewriting unsafe. */
export interface Hazard {
  readonly message: Message;
  readonly line: number;
  readonly span?: Span;
  /** Every line up to this one keeps its bytes and its address. */
  readonly freezesThrough?: number;
  /** Every line keeps its number, and stays a place to jump to. */
  readonly pinsNumbers?: boolean;
  /** This line keeps its text. */
  readonly keepsText?: boolean;
  /** The board would fail here. */
  readonly isMistake?: boolean;
}

const EVERY_LINE = Infinity;
/** An estimate that runs off the screen by less is a move that the program checks for. */
const SCREEN_OVERRUN = 96;
/** The two zero bytes that end a program. */
const END_MARK_BYTES = 2;

/** `reachable` are the steps that can run; an idiom in dead code harms nothing. */
export function findHazards(program: Program, flow: Flow, reachable: ReadonlySet<Step>, target: Firmware): Hazard[] {
  const steps = flow.steps.filter((step) => reachable.has(step));
  return [
    ...unclearLines(flow, new Set(steps.map(({ line }) => line)), target),
    ...steps.flatMap(numberHazards),
    ...chainHazards(flow),
    ...steps.flatMap(listingHazards),
    ...memoryHazards(program, flow, steps),
  ];
}

/** Equal for two readings of a line exactly when they hold the same statements. */
export function meaningOf({ statements, elseOf }: ParsedText): string {
  return JSON.stringify([statements, [...elseOf]], (key, value) => (key === "span" ? undefined : value));
}

/** A line is rewritten only if the target and every later firmware read it alike, and as its tree says. */
function unclearLines(flow: Flow, live: ReadonlySet<ParsedLine>, target: Firmware): Hazard[] {
  const later = releasesFrom(target)
    .slice(1)
    .map((firmware) => parseProgram(flow.lines, firmware));
  return flow.lines.flatMap((line, index): Hazard[] => {
    const keep = { line: line.number, pinsNumbers: true, keepsText: true };
    const fault = line.statements.find((statement) => statement.kind === "unreadable");
    if (!live.has(line)) return [];
    if (fault)
      return [{ ...keep, span: fault.at, isMistake: true, message: minifyMessages["kept-faulty-line"](target.name) }];
    const meaning = meaningOf(line);
    const isClear =
      later.every((lines) => meaningOf(lines[index] as ParsedLine) === meaning) && !hidesElse(line, target);
    return isClear ? [] : [{ ...keep, message: minifyMessages["kept-ambiguous-line"]() }];
  });
}

/** A false IF finds an ELSE inside a label's name, too. */
function hidesElse({ text, statements, elseOf }: ParsedLine, target: Firmware): boolean {
  return statements.some(({ kind, span }, index) => {
    if (kind === "label") return statements[index + 1]?.kind === "else";
    return kind === "if" && !elseOf.has(index) && new Lexer(text, target).findElse((span as Span).end) !== undefined;
  });
}

function numberHazards({ line, statement, word, jump, expressions }: Step): Hazard[] {
  const pin = (message: Message, span = statement.span): Hazard[] => [
    { message, line: line.number, span, pinsNumbers: true },
  ];
  if (jump?.kind === "missing")
    return pin(minifyMessages["kept-missing-line"]()).map((hazard) => ({ ...hazard, isMistake: true }));
  if (jump?.kind === "computed") return pin(minifyMessages["kept-computed-jump"]());
  const entersByLine = word === "LRUN" && statement.kind === "command" && statement.args.length > 1;
  if (entersByLine || word === "STOP") return pin(minifyMessages["kept-line-numbers"](word));
  const asData = jump
    ? undefined
    : expressions.find((e) => e.kind === "label" || (e.kind === "call" && e.word === "LINE()"));
  return asData ? pin(minifyMessages["kept-line-numbers"](asData.kind === "label" ? "@" : "LINE()"), asData.span) : [];
}

/** In a program that chains to others, code that RUN never reaches is where they come back in. */
function chainHazards(flow: Flow): Hazard[] {
  const [entry] = flow.steps.some(({ word }) => word === "LRUN") ? deadLines(flow, reachableSteps(flow)) : [];
  return entry ? [{ message: minifyMessages["kept-other-entry"](), line: entry.number, pinsNumbers: true }] : [];
}

function listingHazards({ line, statement, word, expressions }: Step): Hazard[] {
  const asksFree = expressions.some((expression) => expression.kind === "call" && expression.word === "FREE()");
  if (!asksFree && word !== "LIST" && word !== "RENUM") return [];
  const message = minifyMessages["kept-listing-word"](asksFree ? "FREE()" : word);
  return [{ message, line: line.number, span: statement.span, freezesThrough: EVERY_LINE }];
}

/** The strings that a step uses for their address. PRINT, PLAY, ASC, LEN and STR$ want only the text. */
function addressStrings({ statement, word, expressions }: Step): Expression[] {
  const forText = new Set<Expression | undefined>(
    statement.kind === "print" ? statement.items.map(({ value }) => value) : [],
  );
  if (word === "PLAY") forText.add(expressions[0]);
  for (const call of expressions) {
    const [argument] = call.kind === "call" && ["ASC(", "LEN(", "STR$("].includes(call.word) ? call.args : [];
    if (argument?.kind === "string" && argument.text !== "") forText.add(argument);
  }
  return expressions.filter((expression) => expression.kind === "string" && !forText.has(expression));
}

function memoryHazards({ lines, data }: Program, flow: Flow, steps: readonly Step[]): Hazard[] {
  const end = PROGRAM_START + programBytes(lines) + END_MARK_BYTES;
  const textAt = textAddresses(lines);
  const hazards: Hazard[] = [];
  const tables: { low: number; high: number }[] = [];
  for (const step of steps) {
    for (const string of addressStrings(step)) {
      const span = string.span as Span;
      const { number, text } = step.line;
      const isClosed = span.end - span.start > 1 && text[span.end - 1] === '"';
      const freezesThrough = isClosed ? number : EVERY_LINE;
      hazards.push({ message: minifyMessages["kept-string-address"](isClosed), line: number, span, freezesThrough });
      tables.push({
        low: (textAt.get(number) as number) + span.start,
        high: (textAt.get(number) as number) + span.end,
      });
    }
  }

  const inTable = (address: number): boolean => tables.some(({ low, high }) => low <= address && address <= high);
  const touchesListing = ({ address, low, high, exact }: Access): boolean => {
    if (address.kind === "string" || low >= end || high < PROGRAM_START || (inTable(low) && inTable(high)))
      return false;
    return exact || low < SCREEN_START || low >= PROGRAM_START - 1 || high >= PROGRAM_START + SCREEN_OVERRUN;
  };
  const lineAt = (address: number): number =>
    lines.find(
      ({ number, text }) => address < (textAt.get(number) as number) - LINE_HEADER_BYTES + lineCost(text.length),
    )?.number ?? EVERY_LINE;
  for (const { step, address, high, exact, writes } of estimateAccesses(flow, steps).filter(touchesListing)) {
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
