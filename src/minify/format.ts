import type { Token } from "../basic/lexer.ts";
import { labelsOf, type ParsedLine, parseLine } from "../basic/parser.ts";
import { type Line, listedLine, type Program, programBytes } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { allExpressionsOf } from "../basic/tree.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";
import { releasesFrom } from "../firmware/firmware.ts";
import { confirmed, runsAlike } from "./compare-runs.ts";
import { meaningOf } from "./hazards.ts";
import { renumber } from "./renumber.ts";
import { explain, keptLines, type RewriteOptions, type Rewritten, survey } from "./survey.ts";

interface FormatOptions extends RewriteOptions {
  /** Space every line in full, even if it becomes too long to type. */
  readonly wide?: boolean;
  /** Number the lines 10, 20, 30. */
  readonly renumber?: boolean;
}

/** `full` spaces operators too and writes THEN; `words` only sets keywords apart. */
type Spacing = "full" | "words";

const INFIX_WORDS: ReadonlySet<string> = new Set(["THEN", "ELSE", "TO", "STEP", "AND", "OR"]);

/** Spaces a listing for reading. Spellings stay, and so does what the board does. */
export function format(program: Program, options: FormatOptions): Rewritten {
  const { target } = options;
  const numbered = options.renumber ? renumberConfirmed(program, options) : program;
  // Places in the user's file go by the old numbers.
  const result = formatUnconfirmed(numbered, { ...options, locate: options.renumber ? undefined : options.locate });
  const isForReading = result.diagnostics.some(({ message }) => message.id === "for-reading-only");
  return isForReading ? result : confirmed(numbered, result, target);
}

/** The new numbers alone, once the emulator has seen no difference. */
export function renumberConfirmed(program: Program, options: RewriteOptions): Program {
  const numbered = renumber(program, options);
  if (runsAlike(program, numbered, options.target)) return numbered;
  throw programFailure(minifyMessages["renumbered-run-differs"]());
}

/** The spacing alone, without the emulator's last word. */
export function formatUnconfirmed(program: Program, { target, locate, wide = false }: FormatOptions): Rewritten {
  const found = survey(program, target, false);
  const kept = keptLines(found);
  const labels = labelsOf(program.lines, target);
  const cramped: number[] = [];

  const lines = found.flow.lines.map((line): Line => {
    const { number } = line;
    if (kept.has(number) || line.statements.some(({ kind }) => kind === "unreadable"))
      return { number, text: line.text };
    const meaning = meaningOf(line);
    const readsAlike = (text: BoardText): boolean =>
      releasesFrom(target).every((firmware) => meaningOf(parseLine(text, firmware, labels)) === meaning);
    const forms = [spaced(line, "full"), spaced(line, "words")].filter(readsAlike);
    const text = forms.find((form) => wide || listedLine({ number, text: form }).length <= target.limits.lineLength);
    if (text !== forms[0]) cramped.push(number);
    return { number, text: text ?? line.text };
  });

  const result = { lines, data: program.data };
  const diagnostics = explain(
    found.hazards.filter(({ freezesThrough, keepsText }) => freezesThrough || keepsText),
    locate,
  );
  if (cramped.length > 0) diagnostics.push({ severity: "note", message: minifyMessages["kept-dense"](cramped) });
  const tooLong = lines.some((line) => listedLine(line).length > target.limits.lineLength);
  const coversData = (): boolean => keptLines(survey(result, target, false)).size > kept.size;
  if (tooLong || programBytes(lines) > target.limits.programBytes || coversData()) {
    diagnostics.push({ severity: "warning", message: minifyMessages["for-reading-only"](programBytes(lines)) });
  }
  return { program: result, diagnostics };
}

function spaced({ text, tokens, statements }: ParsedLine, spacing: Spacing): BoardText {
  const starts = new Set(statements.map(({ span }) => (span as Span).start));
  const unaryStarts = new Set(
    statements.flatMap(allExpressionsOf).flatMap(({ kind, span }) => (kind === "unary" ? [span?.start] : [])),
  );
  const conditionEnds = new Set(
    statements.flatMap((statement) => (statement.kind === "if" ? [statement.condition.span?.end] : [])),
  );
  const isFull = spacing === "full";
  const standsApart = ({ word, text: spelling, start }: Token): boolean =>
    INFIX_WORDS.has(word) || spelling === "MOD" || (isFull && /^[-+*/%&|^<>=]+$/.test(word) && !unaryStarts.has(start));

  const gap = (before: Token, token: Token): string => {
    if (token.kind === "colon" || token.kind === "comment") return "";
    if (conditionEnds.has(before.end) && token.word !== "THEN") return isFull && token.word !== "IF" ? " THEN " : " ";
    if (before.kind === "colon") return isFull ? " " : "";
    if (standsApart(before) || standsApart(token) || before.text === "NOT") return " ";
    if (before.word === "," || before.word === ";") return isFull ? " " : "";
    const isKeyword = before.kind === "word" && starts.has(before.start) && before.word !== "[";
    return isKeyword && (isFull || before.text !== "?") ? " " : "";
  };
  const spell = (token: Token): BoardText => {
    const written = text.slice(token.start, token.end);
    if (token.kind === "word" || token.kind === "variable") return token.text;
    return token.kind === "number" ? written.trimEnd() : written;
  };
  // An indent keeps `@` from being a label, so it stays.
  const indent = text.slice(0, tokens[0]?.start);
  return (
    indent +
    tokens.map((token, index) => (index > 0 ? gap(tokens[index - 1] as Token, token) : "") + spell(token)).join("")
  );
}
