import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { toInt16 } from "../firmware/memory.ts";
import { ALL_WORDS, EXPRESSION_WORDS } from "../firmware/words.ts";
import { SYNONYMS } from "./dictionary.ts";
import type { Span } from "./syntax.ts";

export type TokenKind = "word" | "variable" | "number" | "string" | "label" | "comment" | "colon" | "end" | "invalid";

export interface Token extends Span {
  readonly kind: TokenKind;
  /** A word as the table spells it, a variable's capital, or a string's content. Otherwise the text itself. */
  readonly text: BoardText;
  /** A word's one name among its synonyms; empty for other kinds. */
  readonly word: string;
  readonly value: number;
}

/** An expression starts out with few keywords; everywhere else all of them match. */
export type Vocabulary = "expression" | "all";

type WordsByInitial = ReadonlyMap<string, readonly string[]>;
const vocabularies = new WeakMap<Firmware, Record<Vocabulary, WordsByInitial>>();

function wordsOf(firmware: Firmware): Record<Vocabulary, WordsByInitial> {
  const index = (words: readonly string[]): WordsByInitial => {
    const byInitial = new Map<string, string[]>();
    for (const word of words.filter(firmware.hasWord)) {
      byInitial.set(word.charAt(0), [...(byInitial.get(word.charAt(0)) ?? []), word]);
    }
    return byInitial;
  };
  let words = vocabularies.get(firmware);
  if (!words) {
    words = { expression: index(EXPRESSION_WORDS), all: index(ALL_WORDS) };
    vocabularies.set(firmware, words);
  }
  return words;
}

const SPACE = 0x20;
const NO_WORDS: readonly string[] = [];

function digitOf(code: number, radix: number): number {
  const digit = code >= 0x41 ? code - 0x41 + 10 : code <= 0x39 ? code - 0x30 : -1;
  return digit < radix ? digit : -1;
}

/** Reads the tokens of one line. It has no position of its own, since what matches depends on the parser. */
export class Lexer {
  readonly #text: BoardText;
  readonly #capitals: string;
  readonly #firmware: Firmware;
  readonly #words: Record<Vocabulary, WordsByInitial>;
  readonly #spacesEndWords: boolean;

  constructor(text: BoardText, firmware: Firmware) {
    this.#text = text;
    this.#capitals = text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
    this.#firmware = firmware;
    this.#words = wordsOf(firmware);
    this.#spacesEndWords = firmware.has("spacesEndWords");
  }

  tokenAt(offset: number, vocabulary: Vocabulary): Token {
    const start = this.#text.charCodeAt(offset) === SPACE ? this.#skipSpaces(offset) : offset;
    const first = this.#capitals.charAt(start);
    if (first === "") return this.slice("end", start, start);
    if (first === ":") return this.slice("colon", start, start + 1);
    if (first === '"') return this.#string(start);
    if (first >= "0" && first <= "9") return this.#number(start, start, 10);
    if (first === "#" || first === "`") return this.#number(start, start + 1, first === "#" ? 16 : 2);
    for (const text of this.#words[vocabulary].get(first) ?? NO_WORDS) {
      const end = this.#matchWord(text, start);
      if (end >= 0) return { kind: "word", text, word: SYNONYMS.get(text) ?? text, value: 0, start, end };
    }
    if (first < "A" || first > "Z") return this.slice("invalid", start, start + 1);
    return { kind: "variable", text: first, word: "", value: 0, start, end: start + 1 };
  }

  slice(kind: TokenKind, start: number, end: number, value = 0): Token {
    return { kind, text: this.#text.slice(start, end), word: "", value, start, end };
  }

  /** The ELSE at which a false IF resumes when it scans from here, if there is one. */
  findElse(offset: number): Token | undefined {
    for (let token = this.tokenAt(offset, "all"); token.kind !== "end"; token = this.tokenAt(token.end, "all")) {
      if (token.word === "ELSE") return token;
      if ((token.word === "'" || token.word === "IF") && this.#firmware.has("secondIfDropsLine")) break;
    }
    return undefined;
  }

  #skipSpaces(offset: number): number {
    let at = offset;
    while (this.#text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  /** The first letter is known to match. `PC.STAMP 1` is not `PC.STAMP1`. */
  #matchWord(word: string, start: number): number {
    let at = start + 1;
    for (let index = 1; index < word.length; index++) {
      if (this.#text.charCodeAt(at) === SPACE && !this.#spacesEndWords && word[index] !== "1")
        at = this.#skipSpaces(at);
      if (this.#capitals.charCodeAt(at++) !== word.charCodeAt(index)) return -1;
    }
    return at;
  }

  #string(start: number): Token {
    const quote = this.#text.indexOf('"', start + 1);
    const end = quote < 0 ? this.#text.length : quote + 1;
    return {
      kind: "string",
      text: this.#text.slice(start + 1, quote < 0 ? end : quote),
      word: "",
      value: 0,
      start,
      end,
    };
  }

  #number(start: number, firstDigit: number, radix: number): Token {
    const spacesEndIt = radix === 16 && this.#spacesEndWords;
    const digitAt = (at: number): number =>
      at < this.#text.length ? digitOf(this.#capitals.charCodeAt(at), radix) : -1;
    let at = this.#skipSpaces(firstDigit);
    if (digitAt(at) < 0) return this.slice("invalid", start, firstDigit);
    for (let value = 0; ; ) {
      const next = spacesEndIt ? at + 1 : this.#skipSpaces(at + 1);
      // The board gives back one character, not one digit: after a space the digit is lost.
      if (radix === 16 && this.#givesDigitBack(next)) return this.slice("number", start, next - 1, toInt16(value));
      value = value * radix + digitAt(at);
      if (digitAt(next) < 0) return this.slice("number", start, at + 1, toInt16(value));
      value &= 0xffff;
      at = next;
    }
  }

  /** The firmware's patch that lets ELSE and AND follow a hex number. */
  #givesDigitBack(at: number): boolean {
    const letter = this.#capitals[at];
    return letter === "L" ? this.#firmware.has("hexBeforeElse") : letter === "N" && this.#firmware.has("hexBeforeAnd");
  }
}
