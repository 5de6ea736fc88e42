import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { accepts, BLIND_TO_ELSE, COMMANDS, FORMATS } from "./dictionary.ts";
import type { Token } from "./lexer.ts";
import { ExpressionParser } from "./parse-expression.ts";
import type { Line } from "./program.ts";
import type { Expression, PrintItem, Statement } from "./syntax.ts";
import { Mismatch, TokenStream } from "./token-stream.ts";

export interface ParsedText {
  readonly statements: readonly Statement[];
  /** Every token that the statements were read from, in order. */
  readonly tokens: readonly Token[];
  /** For each IF, by its index, the index of the ELSE that it resumes at when false. Absent: the next line. */
  readonly elseOf: ReadonlyMap<number, number>;
}

export interface ParsedLine extends Line, ParsedText {}

/** The label that a line defines for jumps, with its `@`. */
export function labelOf(text: BoardText, firmware: Firmware): BoardText | undefined {
  if (!firmware.hasWord("@")) return undefined;
  return (firmware.has("spaceEndsLabel") ? /^@[^:' ]*/ : /^@[^:']*/).exec(text)?.[0];
}

export function labelsOf(lines: readonly Line[], firmware: Firmware): BoardText[] {
  return lines.flatMap(({ text }) => labelOf(text, firmware) ?? []);
}

export function parseProgram(lines: readonly Line[], firmware: Firmware): ParsedLine[] {
  const labels = labelsOf(lines, firmware);
  return lines.map(({ number, text }) => {
    const { statements, tokens, elseOf } = parseLine(text, firmware, labels);
    return { number, text, statements, tokens, elseOf };
  });
}

/** Reads a line's text as this firmware does. `labels` are the program's, in line order. */
export function parseLine(text: BoardText, firmware: Firmware, labels: readonly BoardText[] = []): ParsedText {
  return new LineParser(new TokenStream(text, firmware), labels).line();
}

class LineParser {
  readonly #tokens: TokenStream;
  readonly #parse: ExpressionParser;

  constructor(tokens: TokenStream, labels: readonly BoardText[]) {
    this.#tokens = tokens;
    this.#parse = new ExpressionParser(tokens, labels);
  }

  line(): ParsedText {
    const tokens = this.#tokens;
    const statements: Statement[] = [];
    const elseStarts = new Map<number, number>();
    for (let token = tokens.peek(); token.kind !== "end"; token = tokens.peek()) {
      if (token.kind === "colon") {
        tokens.take();
        continue;
      }
      const statement = this.#statementOrFault(token, elseStarts.values());
      const resumeAt = statement.kind === "if" ? tokens.lexer.findElse(tokens.offset) : undefined;
      if (resumeAt) elseStarts.set(statements.length, resumeAt.start);
      statements.push(Object.assign(statement, { span: tokens.spanFrom(token.start) }));
    }
    const elseOf = new Map<number, number>();
    for (const [index, start] of elseStarts) {
      const found = statements.findIndex(({ kind, span }) => kind === "else" && span?.start === start);
      if (found >= 0) elseOf.set(index, found);
    }
    return { statements, tokens: tokens.taken, elseOf };
  }

  /** After a fault the board stops, but an earlier false IF may still resume at an ELSE beyond it. */
  #statementOrFault(first: Token, elseStarts: Iterable<number>): Statement {
    const tokens = this.#tokens;
    let resumeAt = tokens.text.length;
    for (const start of elseStarts) if (start > first.start) resumeAt = Math.min(resumeAt, start);
    try {
      return this.#statement(first, resumeAt);
    } catch (fault) {
      if (!(fault instanceof Mismatch)) throw fault;
      tokens.vocabulary = "all";
      tokens.offset = resumeAt;
      const text = tokens.text.slice(first.start, resumeAt);
      return { kind: "unreadable", text, at: fault.token, expected: fault.expected };
    }
  }

  #statement(first: Token, resumeAt: number): Statement {
    const tokens = this.#tokens;
    if (tokens.accept("ELSE")) return { kind: "else" };
    if (tokens.accept("IF")) {
      const condition = this.#parse.expression();
      tokens.accept("THEN");
      return { kind: "if", condition };
    }
    if (tokens.accept("'")) {
      return { kind: "comment", text: tokens.take(tokens.lexer.slice("comment", first.end, tokens.text.length)).text };
    }
    if (first.word === "@") {
      // A label swallows an ELSE when it runs, but a false IF's scan still finds that ELSE.
      const colon = tokens.text.indexOf(":", first.start);
      const end = Math.min(resumeAt, colon < 0 ? Infinity : colon);
      return { kind: "label", text: tokens.take(tokens.lexer.slice("label", first.start, end)).text };
    }
    const statement = this.#simpleStatement(first);
    this.#finish(first.word);
    return statement;
  }

  /** RESET and KBD do not look at what follows them, and DRAW swallows one token before it does. */
  #finish(word: string): void {
    const tokens = this.#tokens;
    while (word === "RESET" && !tokens.atStatementEnd()) tokens.take();
    const following = tokens.peek();
    if (word === "DRAW" && !["end", "colon", "string"].includes(following.kind)) {
      const beyond = tokens.lexer.tokenAt(following.end, "all");
      if (beyond.kind !== "end" && beyond.kind !== "colon" && beyond.word !== "ELSE")
        throw new Mismatch(following, ":");
      tokens.take();
    }
    if (word !== "KBD" && !tokens.atStatementEnd()) throw new Mismatch(following, "end");
  }

  #simpleStatement(first: Token): Statement {
    const tokens = this.#tokens;
    if (first.kind === "variable" || first.word === "[") return this.#assignment("=");
    if (tokens.accept("LET")) return this.#assignment(",");
    if (tokens.accept("FOR")) return this.#for();
    if (tokens.accept("?")) return this.#print();
    if (tokens.accept("INPUT")) return this.#input();
    const signature = COMMANDS.get(first.word);
    if (!signature) throw new Mismatch(first, "statement");
    tokens.take();
    const takesOne = accepts(signature, 1, tokens.firmware);
    if (takesOne && BLIND_TO_ELSE.has(first.word) && tokens.peek().word === "ELSE")
      throw new Mismatch(tokens.peek(), ":");
    if (first.word === "PLAY" && !tokens.firmware.has("stringValues")) {
      const tune = this.#literal();
      return { kind: "command", word: first.word, args: tune ? [tune] : [] };
    }
    return { kind: "command", word: first.word, args: this.#parse.arguments(signature, tokens.atStatementEnd()) };
  }

  #assignment(sign: "=" | ","): Statement {
    const destination = this.#parse.destination();
    this.#expectSign(sign);
    const values = [this.#parse.expression()];
    while (sign === "," && destination.kind === "element" && this.#tokens.accept(","))
      values.push(this.#parse.expression());
    return { kind: "assign", destination, values };
  }

  #for(): Statement {
    const counter = this.#parse.destination();
    if (!this.#tokens.accept(",")) this.#expectSign("=");
    const start = this.#parse.expression();
    this.#tokens.expect("TO");
    const end = this.#parse.expression();
    const step = this.#tokens.accept("STEP") ? this.#parse.expression() : undefined;
    return { kind: "for", counter, start, end, step };
  }

  #print(): Statement {
    const tokens = this.#tokens;
    const items: PrintItem[] = [];
    while (!tokens.atStatementEnd()) {
      const format = FORMATS.get(tokens.peek().word);
      const value = this.#literal() ?? (format ? this.#parse.call(format) : this.#parse.expression());
      const separator = tokens.accept(";") ? ";" : tokens.accept(",") ? "," : undefined;
      items.push({ value, separator });
      if (!separator) break;
    }
    return { kind: "print", items };
  }

  #input(): Statement {
    const prompt = this.#tokens.peek().kind === "string" ? this.#tokens.take().text : undefined;
    if (prompt !== undefined) this.#tokens.expect(",");
    return { kind: "input", prompt, destination: this.#parse.destination() };
  }

  #literal(): Expression | undefined {
    const token = this.#tokens.peek();
    return token.kind === "string" ? { kind: "string", text: token.text, span: this.#tokens.take() } : undefined;
  }

  /** `==` compares, but does not assign. */
  #expectSign(sign: string): void {
    if (this.#tokens.peek().text === "==") throw new Mismatch(this.#tokens.peek(), sign);
    this.#tokens.expect(sign);
  }
}
