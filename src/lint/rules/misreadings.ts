import { COMMANDS } from "../../basic/dictionary.ts";
import { Lexer, type Token } from "../../basic/lexer.ts";
import type { ParsedLine } from "../../basic/parser.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { toInt16 } from "../../firmware/memory.ts";
import { type Rules, warnAt } from "../rule.ts";
import type { Subject } from "../subject.ts";

function* hexNumbers({ flow }: Subject): Iterable<[ParsedLine, Token]> {
  for (const line of flow.lines) {
    for (const token of line.tokens) if (token.kind === "number" && token.text.startsWith("#")) yield [line, token];
  }
}

/** Whether a hex number's last letters were meant as what follows it. */
function swallows(line: ParsedLine, token: Token, lexer: Lexer): boolean {
  const digits = token.text.trimEnd();
  if (/[^# ] +[A-F]+$/i.test(digits)) return true;
  const letters = /(?<=[^#])[A-F]+$/i.exec(digits)?.[0].length ?? 0;
  for (let count = 1; count <= letters; count++) {
    const word = lexer.tokenAt(token.start + digits.length - count, "all");
    const isFaulty = line.statements.some(({ kind }) => kind === "unreadable");
    if (word.kind === "word" && word.end > token.end && isFaulty) return true;
  }
  // `IFA=#10B=1` compares twice and governs nothing.
  const isChained = (index: number): boolean =>
    line.tokens[index - 1]?.word === "=" && line.tokens[index + 1]?.word === "=";
  return letters > 0 && isChained(line.tokens.indexOf(token));
}

/** What the board reads otherwise than a person does. */
export const misreadingRules = {
  *"hex-swallows-letter"(subject) {
    for (const [line, token] of hexNumbers(subject)) {
      if (!swallows(line, token, new Lexer(line.text, subject.target))) continue;
      yield { ...warnAt(line, token), values: [token.text.replaceAll(" ", "").toUpperCase()] };
    }
  },

  *"hex-loses-digit"(subject) {
    for (const [line, token] of hexNumbers(subject)) {
      const afterSpace = toInt16(Number.parseInt(token.text.replace(/[# ]/g, "") || "0", 16)) !== token.value;
      const handedOn = /^[0-9A-F][LN]/i.test(line.text.slice(token.end));
      if (!afterSpace && !(handedOn && new Lexer(line.text, subject.target).tokenAt(token.end, "all").kind !== "word"))
        continue;
      const span = { start: token.start, end: token.end + Number(!afterSpace) };
      const number = line.text.slice(span.start, span.end).trim();
      // A colon is the cure where a statement follows, and not AND or NOT.
      const next = new Lexer(line.text, subject.target).tokenAt(span.end, "all");
      const startsStatement = COMMANDS.has(next.word) || next.word === "LET";
      const fix = startsStatement ? { span: { ...span, end: next.start }, text: `${number}:` } : undefined;
      yield { ...warnAt(line, span), values: [number, token.value], fix };
    }
  },

  *"fused-keyword"({ flow, target }) {
    for (const line of flow.lines) {
      const faults = line.statements.flatMap((statement) => (statement.kind === "unreadable" ? [statement] : []));
      const atFault = faults.map(({ at }) => new Lexer(line.text, target).tokenAt(at.start, "all"));
      for (const token of [...line.tokens, ...atFault]) {
        const isSuspect = token.end - token.start > token.text.length || atFault.includes(token);
        if (token.kind !== "word" || !isSuspect || !/^[A-Z]{2}/.test(token.text)) continue;
        const pieces = line.text.slice(token.start, token.end).split(/ +/);
        const joinsVariable = pieces.length > 1 && pieces.some((piece) => /^[A-Z]$/i.test(piece));
        // In `IF[0]=LC=6` and `A=FORB` the keyword stands where a variable was meant.
        const hidesVariable =
          faults[atFault.indexOf(token)]?.expected === "expression" &&
          /^[A-Z]?[=[]|^[A-Z]\b/i.test(line.text.slice(token.end));
        if (joinsVariable || hidesVariable) yield { ...warnAt(line, token), values: [pieces.join(" "), token.text] };
      }
    }
  },

  *"joined-digits"({ flow }) {
    for (const line of flow.lines) {
      for (const token of line.tokens) {
        if (token.kind === "number" && /^\d+ +\d/.test(token.text))
          yield { ...warnAt(line, token), values: [token.text, token.value] };
      }
    }
  },

  *"label-prefix"({ flow }) {
    const labels = [...flow.labels.keys()];
    for (const line of flow.lines) {
      for (const token of line.tokens) {
        const isDefinition = line.statements.some(({ kind, span }) => kind === "label" && span?.start === token.start);
        if (token.kind !== "label" || isDefinition) continue;
        const rest = line.text.slice(token.start);
        const [found, ...hidden] = labels.filter((label) => rest.startsWith(label));
        const meant = hidden.findLast((label) => label.length > (found as string).length);
        if (!found || !meant) continue;
        const span = { start: token.start, end: token.start + meant.length };
        yield { ...warnAt(line, span), values: [toUnicode(meant), toUnicode(found), flow.labels.get(found) as number] };
      }
    }
  },

  *"ambiguous-else"({ flow, target }) {
    if (target.has("secondIfDropsLine")) return;
    for (const line of flow.lines) {
      let open = 0;
      for (const { kind, span } of line.statements) {
        if (kind === "if") open++;
        if (kind !== "else") continue;
        if (open > 1) yield { ...warnAt(line, span), values: [target.name] };
        open = 0;
      }
    }
  },
} satisfies Partial<Rules>;
