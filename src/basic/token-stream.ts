import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { Lexer, type Token, type Vocabulary } from "./lexer.ts";
import type { Span } from "./syntax.ts";

/** Unwinds the parser to the statement. Not an Error, since a stack trace would cost more than the parse. */
export class Mismatch {
  constructor(
    readonly token: Token,
    readonly expected: string,
  ) {}
}

/** The parser's place in a line, and the tokens taken so far. */
export class TokenStream {
  readonly lexer: Lexer;
  readonly taken: Token[] = [];
  offset = 0;
  vocabulary: Vocabulary = "all";
  #peeked?: { offset: number; vocabulary: Vocabulary; token: Token };

  constructor(
    readonly text: BoardText,
    readonly firmware: Firmware,
  ) {
    this.lexer = new Lexer(text, firmware);
  }

  peek(): Token {
    const { offset, vocabulary } = this;
    if (this.#peeked?.offset !== offset || this.#peeked.vocabulary !== vocabulary) {
      this.#peeked = { offset, vocabulary, token: this.lexer.tokenAt(offset, vocabulary) };
    }
    return this.#peeked.token;
  }

  take(token: Token = this.peek()): Token {
    this.taken.push(token);
    this.offset = token.end;
    return token;
  }

  accept(word: string): boolean {
    if (this.peek().word !== word) return false;
    this.take();
    return true;
  }

  expect(word: string): void {
    if (!this.accept(word)) throw new Mismatch(this.peek(), word);
  }

  atStatementEnd(): boolean {
    const { kind, word } = this.peek();
    return kind === "end" || kind === "colon" || word === "ELSE";
  }

  spanFrom(start: number): Span {
    return { start, end: this.offset };
  }
}
