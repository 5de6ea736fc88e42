// One line of Unicode to the bytes that the board would hold.
import { type BoardText, byteOfCharacter, fromBytes, STAND_IN_OFFSET } from "../firmware/charset.ts";

/** A character that could not be read, or not with certainty. */
export type Doubt = { readonly column: number; readonly character: string } & (
  | { readonly kind: "unknown" }
  | { readonly kind: "stand-in"; readonly byte: number }
  | { readonly kind: "ambiguous"; readonly byte: number; readonly other: number }
);

export interface Folded {
  readonly bytes: BoardText;
  /** For each byte, and then for the end, its offset in the line. Absent when they are the same. */
  readonly columns?: readonly number[];
  readonly doubts: readonly Doubt[];
  /** Where the text of a comment starts in `bytes`. */
  readonly commentStart?: number;
}

/** `exact`: the line was decoded from the board's own bytes. `latin1`: the file writes bytes as Latin-1 characters. */
export type Spelling = "exact" | "latin1" | "unicode";

const SPACE = 0x20;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const BACKSLASH = 0x5c;
const BLANK_BLOCK = 0x80;
const YEN = 0xa0;
const KANA_DOT = 0xa5;
const FULL_WIDTH_OFFSET = 0xfee0;
const HIRAGANA_OFFSET = 0x60;

/** Variation selectors, zero-width characters, direction marks and a stray byte order mark. */
const INVISIBLE = /[\u200b-\u200f\u2060\ufeff]|\p{Variation_Selector}/u;

/** Stand-ins that a person may have typed for their own sake, as in café, 20°C and Tōkyō. */
const MEANT_AS_ITSELF = /[\xa1-\xff\u0120-\u017e]/;

const LOOK_ALIKES: ReadonlyMap<string, BoardText> = new Map(
  Object.entries({
    '"': "“”„‟″〝〟",
    "'": "‘’′",
    "-": "‐‑‒–—―−",
    "~": "〜‾￣",
    "...": "…",
    " ": "\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f",
    // The editor types two spaces for a tab.
    "  ": "\t",
    "\xa0": "￥",
    "\xde": "゛",
    "\xdf": "゜",
  }).flatMap(([bytes, characters]) => [...characters].map((character) => [character, bytes] as const)),
);

const graphics = (characters: string, bytes: BoardText) =>
  [...characters].map((character, at) => [character, bytes.charAt(at)] as const);

/** The older spellings of the ijbconv converter. */
const OTHER_GRAPHICS: ReadonlyMap<string, BoardText> = new Map(
  graphics("⬅➡⬆⬇○●⒑🍥⚡✉", "\xe0\xe1\xe2\xe3\xe8\xe9\xea\xef\xf2\xf6"),
);

/** Japanese text that stands for a graphic: 大 in magazines, and the rest in ijbconv. */
const WORD_GRAPHICS: ReadonlyMap<string, BoardText> = new Map(
  graphics("大皿爆缶段人威佐【佑】", "\xf9\xf1\xf4\xf5\xf7\xf9\xfa\xfb\xfc\xfd\xfe"),
);

/** Full-width katakana and voicing marks, by what Unicode says each half-width one is. */
const KANA: ReadonlyMap<string, BoardText> = new Map(
  Array.from({ length: 63 }, (_, i) => [String.fromCharCode(0xff61 + i).normalize("NFKC"), fromBytes([0xa1 + i])]),
);

function kanaBytes(character: string): BoardText | undefined {
  const katakana = /[ぁ-ゖ]/.test(character)
    ? String.fromCharCode(character.charCodeAt(0) + HIRAGANA_OFFSET)
    : character;
  const parts = [...katakana.normalize("NFD")].map((part) => KANA.get(part));
  return parts.includes(undefined) ? undefined : parts.join("");
}

function plainBytes(character: string): BoardText | undefined {
  const code = character.codePointAt(0) as number;
  if (code < 0x80) return LOOK_ALIKES.get(character) ?? character;
  const byte = byteOfCharacter(character);
  if (byte !== undefined) return String.fromCharCode(byte);
  if (code < 0x100) return character;
  if (code < STAND_IN_OFFSET + 0x100) return String.fromCharCode(code - STAND_IN_OFFSET);
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - FULL_WIDTH_OFFSET);
  return INVISIBLE.test(character)
    ? ""
    : (LOOK_ALIKES.get(character) ?? OTHER_GRAPHICS.get(character) ?? kanaBytes(character));
}

function commentStartIn(bytes: BoardText): number | undefined {
  for (const { 0: mark, index } of bytes.matchAll(/"[^"]*"?|@\w*|'|REM/gi))
    if (!/^["@]/.test(mark)) return index + mark.length;
  return undefined;
}

class LineFolder {
  readonly #bytes: number[] = [];
  readonly #columns: number[] = [];
  readonly #doubts: Doubt[] = [];
  readonly #spelling: Spelling;
  readonly #hasBlocks: boolean;
  readonly #hasWideKana: boolean;
  #within: "code" | "string" | "comment" = "code";
  #column = 0;

  constructor(line: string, spelling: Spelling) {
    this.#spelling = spelling;
    this.#hasBlocks = /[\u2500-\u259f]/.test(line);
    this.#hasWideKana = /[ぁ-ヶ]/.test(line);
    for (const character of line) {
      this.#take(character);
      this.#column += character.length;
    }
  }

  get folded(): Folded {
    const bytes = fromBytes(this.#bytes);
    return {
      bytes,
      columns: [...this.#columns, this.#column],
      doubts: this.#doubts,
      commentStart: commentStartIn(bytes),
    };
  }

  #take(character: string): void {
    const special = this.#spelling === "exact" ? undefined : this.#byContext(character);
    const bytes = special === undefined ? plainBytes(character) : String.fromCharCode(special);
    if (bytes === undefined) this.#doubts.push({ kind: "unknown", character, column: this.#column });
    // An unknown character keeps a place, so that the line is not taken for a bare number.
    for (const byte of bytes ?? "\xff") this.#push(byte.charCodeAt(0));
  }

  /** The characters whose meaning depends on where they stand, or is worth a remark. */
  #byContext(character: string): number | undefined {
    const column = this.#column;
    const either = (byte: number, other: number): number => {
      this.#doubts.push({ kind: "ambiguous", character, column, byte, other });
      return byte;
    };
    switch (character) {
      case "\u3000":
        return this.#within === "string" || (this.#within === "comment" && this.#hasBlocks) ? BLANK_BLOCK : SPACE;
      case "\u2003":
        return this.#within !== "code" && this.#hasBlocks ? BLANK_BLOCK : undefined;
      case "\u00a0":
        if (this.#within === "code") return SPACE;
        return this.#spelling === "latin1" ? either(YEN, SPACE) : either(SPACE, YEN);
      case "¥":
        return either(YEN, this.#spelling === "latin1" ? KANA_DOT : BACKSLASH);
      case "・":
        return this.#hasWideKana ? either(byteOfCharacter(character) as number, KANA_DOT) : undefined;
      default: {
        const byte = WORD_GRAPHICS.get(character)?.charCodeAt(0);
        if (byte !== undefined || MEANT_AS_ITSELF.test(character))
          this.#doubts.push({ kind: "stand-in", character, column, byte: byte ?? character.charCodeAt(0) & 0xff });
        return byte;
      }
    }
  }

  #push(byte: number): void {
    this.#bytes.push(byte);
    this.#columns.push(this.#column);
    if (this.#within === "comment") return;
    if (byte === QUOTE) this.#within = this.#within === "code" ? "string" : "code";
    else if (this.#within === "code" && (byte === APOSTROPHE || this.#endsWithRem())) this.#within = "comment";
  }

  #endsWithRem(): boolean {
    return fromBytes(this.#bytes.slice(-3)).toUpperCase() === "REM";
  }
}

export function foldLine(line: string, spelling: Spelling): Folded {
  return /[^ -~]/.test(line)
    ? new LineFolder(line, spelling).folded
    : { bytes: line, doubts: [], commentStart: commentStartIn(line) };
}
