import type { Firmware } from "../../firmware/firmware.ts";
import { ALL_WORDS, EXPRESSION_WORDS, PANCAKE_WORDS } from "../../firmware/words.ts";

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
/** The table ends with words that most boards lack, and spend no time on. */
export const FIRST_PANCAKE_WORD = TOKEN_COUNT - PANCAKE_WORDS.length;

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

export function wordOf(token: number): string {
  return ALL_WORDS[token - FIRST_WORD] as string;
}

/** A release's words as a tree of letters, so that one walk finds what the firmware finds by trying them all. */
export interface Vocabulary {
  /** The node that follows, at `node * 256 + byte`. Node 0 is the root, and so also means "none". */
  readonly next: Uint16Array;
  /** By node, the word that ends there, or TOKEN_COUNT. */
  readonly tokens: Uint8Array;
  /** By token, 1 where the release is only guessed to have the word. */
  readonly unconfirmed: Uint8Array;
}

function buildVocabulary(firmware: Firmware): Vocabulary {
  const words = ALL_WORDS.filter((word) => firmware.hasWord(word));
  const prefixesOf = (word: string): string[] => Array.from(word, (_, last) => word.slice(0, last + 1));
  const nodes = new Map([...new Set(["", ...words.flatMap(prefixesOf)])].map((prefix, node) => [prefix, node]));
  const next = new Uint16Array(nodes.size * 256);
  const tokens = new Uint8Array(nodes.size).fill(TOKEN_COUNT);
  const unconfirmed = new Uint8Array(TOKEN_COUNT + 1);
  for (const [prefix, node] of [...nodes].slice(1)) {
    const parent = nodes.get(prefix.slice(0, -1)) as number;
    for (const spelling of [prefix, prefix.toLowerCase()])
      next[parent * 256 + spelling.charCodeAt(prefix.length - 1)] = node;
  }
  for (const word of words) {
    tokens[nodes.get(word) as number] = tokenOf(word);
    unconfirmed[tokenOf(word)] = Number(!firmware.surelyHasWord(word));
  }
  return { next, tokens, unconfirmed };
}

const vocabularies = new WeakMap<Firmware, Vocabulary>();

export function vocabularyOf(firmware: Firmware): Vocabulary {
  if (!vocabularies.has(firmware)) vocabularies.set(firmware, buildVocabulary(firmware));
  return vocabularies.get(firmware) as Vocabulary;
}
