import type { BoardText } from "../firmware/charset.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { ALL_WORDS } from "../firmware/words.ts";
import { BLIND_TO_ELSE } from "./dictionary.ts";
import { parseLine } from "./parser.ts";
import { spellStatement } from "./spelling.ts";
import type { Statement } from "./syntax.ts";

export interface PrintedLine {
  readonly text: BoardText;
  /** Where each statement starts in the text. */
  readonly offsets: readonly number[];
}

export interface PrintOptions {
  /** The labels of the program, in line order. */
  readonly labels?: readonly BoardText[];
  /** Keep a string's closing quote at the end of the line. */
  readonly closeString?: boolean;
}

/**
 * Prints statements in the fewest bytes that the target and every later firmware read back as those statements.
 * Nothing here knows which tokens fuse: the real parser is asked, and the first token it misreads is separated from
 * the next. Undefined when no spelling works, as when a target lacks one of the words.
 */
export function printLine(
  statements: readonly Statement[],
  target: Firmware,
  { labels = [], closeString = false }: PrintOptions = {},
): PrintedLine | undefined {
  const spelled = statements.map((statement, index) => {
    const following = statements[index + 1];
    const joinsDirectly = statement.kind === "if" || statement.kind === "else" || following?.kind === "else";
    const tokens = spellStatement(statement, target);
    return following && (!joinsDirectly || swallowsElse(statement)) ? [...tokens, ":"] : tokens;
  });
  const last = spelled.at(-1);
  if (last && !closeString && endsInDroppableQuote(statements.at(-1), last)) last.push((last.pop() ?? "").slice(0, -1));

  for (;;) {
    const text = spelled.flat().join("");
    const misread = firstMisread(spelled, text, readingsOf(target), labels);
    if (!misread) return { text, offsets: spelled.map((_, index) => spelled.slice(0, index).flat().join("").length) };
    if (!separate(misread.tokens, misread.index, misread.tokens === last)) return undefined;
  }
}

function swallowsElse(statement: Statement): boolean {
  if (statement.kind !== "command") return statement.kind === "label";
  return statement.word === "DRAW" || (BLIND_TO_ELSE.has(statement.word) && statement.args.length === 0);
}

/** Trailing spaces would be invisible in a listing, and editors strip them. */
function endsInDroppableQuote(statement: Statement | undefined, tokens: readonly BoardText[]): boolean {
  const isOutput = statement?.kind === "print" || (statement?.kind === "command" && statement.word === "PLAY");
  return isOutput && /^".*[^ \x80]"$/s.test(tokens.at(-1) ?? "");
}

/** A colon ends a statement; inside one, `*1` ends an operand without another level of brackets. `PC.STAMP 1` needs its space. */
function separate(tokens: BoardText[], index: number, endsLine: boolean): boolean {
  const token = tokens[index] ?? "";
  if (index === tokens.length - 1 && !endsLine && token !== ":") tokens.push(":");
  else if (/^([A-Z]$|#|@)/.test(token) && tokens[index + 1] !== "*") tokens.splice(index + 1, 0, "*", "1");
  else if (token.startsWith("PC.") && tokens[index + 1]?.startsWith("1")) tokens[index + 1] = ` ${tokens[index + 1]}`;
  else return false;
  return true;
}

function firstMisread(
  spelled: readonly BoardText[][],
  text: BoardText,
  readings: readonly Firmware[],
  labels: readonly BoardText[],
): { tokens: BoardText[]; index: number } | undefined {
  for (const firmware of readings) {
    const parsed = parseLine(text, firmware, labels);
    const fault = parsed.statements.find(({ kind }) => kind === "unreadable");
    let position = 0;
    let end = 0;
    for (const tokens of spelled) {
      for (const [index, token] of tokens.entries()) {
        end += token.length;
        if (parsed.tokens[position++]?.end !== end) return { tokens, index };
      }
    }
    if (fault) return { tokens: [], index: 0 };
  }
  return undefined;
}

const readingsByTarget = new WeakMap<Firmware, readonly Firmware[]>();

/** One release for each distinct way in which the target and later releases split a line into tokens. */
function readingsOf(target: Firmware): readonly Firmware[] {
  let readings = readingsByTarget.get(target);
  if (!readings) {
    const later = releasesFrom(target);
    const key = (firmware: Firmware): string =>
      [firmware.has("hexBeforeElse"), firmware.has("hexBeforeAnd"), ...ALL_WORDS.map(firmware.hasWord)].join();
    readings = [...new Map(later.toReversed().map((firmware) => [key(firmware), firmware])).values()];
    readingsByTarget.set(target, readings);
  }
  return readings;
}
