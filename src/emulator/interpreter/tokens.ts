import type { Firmware } from "../../firmware/firmware.ts";
import { ALL_WORDS, EXPRESSION_WORDS } from "../../firmware/words.ts";

/** A colon or the end of the line. */
export const END = 0;
export const VARIABLE = 1;
export const NUMBER = 2;
export const UNKNOWN = 3;
/** Every other token is a word, numbered by its place in the word table. */
export const FIRST_WORD = 4;
export const TOKEN_COUNT = FIRST_WORD + ALL_WORDS.length;
/** Words from this token on are not tried at the start of an expression. */
export const FIRST_STATEMENT_ONLY = FIRST_WORD + EXPRESSION_WORDS.length;

export function tokenOf(word: string): number {
  if (!ALL_WORDS.includes(word)) throw new RangeError(`${word} is not in the word table`);
  return FIRST_WORD + ALL_WORDS.indexOf(word);
}

export const COMMA = tokenOf(",");
export const QUOTE = tokenOf('"');
export const EQUALS = tokenOf("=");
export const CLOSE = tokenOf(")");
export const OPEN_INDEX = tokenOf("[");
export const ELSE = tokenOf("ELSE");
export const COMMENTS: readonly number[] = [tokenOf("'"), tokenOf("REM")];

/** A table for looking up by token. A key lists a word's spellings, with spaces between. */
export function byToken<Value>(entries: Readonly<Record<string, Value>>): (Value | undefined)[] {
  const table = new Array<Value | undefined>(TOKEN_COUNT).fill(undefined);
  for (const [words, value] of Object.entries(entries)) {
    for (const word of words.split(" ")) table[tokenOf(word)] = value;
  }
  return table;
}

export interface Word {
  readonly text: string;
  readonly token: number;
  readonly confirmed: boolean;
}

/** A release's words by first byte, each list in the order that the firmware tries them. */
export type Vocabulary = readonly (readonly Word[])[];

const vocabularies = new WeakMap<Firmware, Vocabulary>();

export function vocabularyOf(firmware: Firmware): Vocabulary {
  const known = vocabularies.get(firmware);
  if (known) return known;
  const vocabulary = Array.from({ length: 256 }, (): Word[] => []);
  for (const text of ALL_WORDS.filter((word) => firmware.hasWord(word))) {
    vocabulary[text.charCodeAt(0)]?.push({ text, token: tokenOf(text), confirmed: firmware.surelyHasWord(text) });
  }
  vocabularies.set(firmware, vocabulary);
  return vocabulary;
}
