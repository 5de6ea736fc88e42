import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import type { Message } from "../../diagnostics/message.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { toInt16 } from "../../firmware/memory.ts";
import { firstCells } from "../../firmware/platforms.ts";
import { Cost } from "../devices/clock.ts";
import {
  END,
  FIRST_PANCAKE_WORD,
  FIRST_WORD,
  NUMBER,
  UNKNOWN,
  VARIABLE,
  type Vocabulary,
  vocabularyOf,
  wordOf,
} from "./tokens.ts";

const [SPACE, HASH, COLON, BACKTICK] = [0x20, 0x23, 0x3a, 0x60];
const [LETTER_A, LETTER_L, LETTER_N] = [0x41, 0x4c, 0x4e];
const NOT_A_DIGIT = 99;
const CAPITALS = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte));
const DIGITS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const digit = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(digit) ? NOT_A_DIGIT : digit;
});

/** Says what one token is, as a release would read it from memory. Its fields describe the last token read. */
export class Lexer {
  end = 0;
  /** A NUMBER's value, or a VARIABLE's place among the variables. */
  value = 0;
  /** The work that the firmware does to find the token. */
  cost = 0;
  /** Why this reading is only a guess, if it is. */
  guess: ((firmware: string) => Message) | undefined;
  private readonly vocabulary: Vocabulary;
  private readonly spacesEndWords: boolean;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly firmware: Firmware,
  ) {
    this.vocabulary = vocabularyOf(firmware);
    this.spacesEndWords = firmware.has("spacesEndWords");
  }

  /** Reads the token that starts at an address. Words from `tokenLimit` on are not tried. */
  read(start: number, tokenLimit: number): number {
    const first = this.bytes[start] as number;
    let token = END;
    this.end = start;
    this.cost = Cost.token;
    this.guess = undefined;
    if (this.digitAt(start) < 10) token = this.readDigits(start, 10);
    else if (first === BACKTICK) token = this.readDigits(this.skipSpaces(start + 1), 2);
    else if (first === HASH) token = this.readHex(this.skipSpaces(start + 1));
    else if (first !== 0 && first !== COLON) token = this.readWord(start, tokenLimit);
    this.cost += (this.end - start) * Cost.character;
    return token;
  }

  private skipSpaces(from: number): number {
    let at = from;
    while (this.bytes[at] === SPACE) at++;
    return at;
  }

  private digitAt(address: number): number {
    return DIGITS[this.bytes[address] as number] as number;
  }

  /** Spaces between and after the digits belong to the number. */
  private readDigits(first: number, base: number): number {
    let at = first;
    let value = 0;
    for (; this.digitAt(at) < base; at = this.skipSpaces(at + 1)) value = toInt16(value * base + this.digitAt(at));
    this.end = at;
    this.value = value;
    return at > first ? NUMBER : UNKNOWN;
  }

  private readHex(first: number): number {
    let at = first;
    let value = 0;
    while (this.digitAt(at) < 16) {
      if (this.bytes[at - 1] === SPACE) this.crossSpace();
      value = (value << 4) + this.digitAt(at);
      at = this.spacesEndWords ? at + 1 : this.skipSpaces(at + 1);
    }
    this.end = at;
    if (at === first) return UNKNOWN;
    // The firmware takes an L or N for the second letter of ELSE or AND, and steps back one character.
    const next = CAPITALS[this.bytes[at] as number];
    const stepsBack =
      (next === LETTER_L && this.firmware.has("hexBeforeElse")) ||
      (next === LETTER_N && this.firmware.has("hexBeforeAnd"));
    if (stepsBack) this.end--;
    this.value = toInt16(stepsBack ? value >> 4 : value);
    return NUMBER;
  }

  /** Of the words that the text begins with, the earliest in the table wins. */
  private readWord(start: number, tokenLimit: number): number {
    const { bytes } = this;
    const { next, tokens, unconfirmed } = this.vocabulary;
    let best = tokenLimit;
    this.end = start + 1;
    for (let at = start, node = 0; ; at = this.spacesEndWords ? at + 1 : this.skipSpaces(at + 1)) {
      node = next[node * 256 + (bytes[at] as number)] as number;
      // The reference tells `PC.STAMP 1` from `PC.STAMP1`.
      if (node === 0 || (this.digitAt(at) < 10 && bytes[at - 1] === SPACE)) break;
      if ((tokens[node] as number) >= best) continue;
      best = tokens[node] as number;
      this.end = at + 1;
    }
    this.cost += (Math.min(best, FIRST_PANCAKE_WORD) - FIRST_WORD) * Cost.keyword;
    if (best < tokenLimit) {
      const word = wordOf(best);
      if (this.end - start > word.length) this.crossSpace();
      if (unconfirmed[best]) this.guess = emulatorMessages["strict-unconfirmed-word"].bind(undefined, word);
      return best;
    }
    const letter = (CAPITALS[bytes[start] as number] as number) - LETTER_A;
    this.value = firstCells(this.firmware.platform.memory) + letter;
    return letter >= 0 && letter < 26 ? VARIABLE : UNKNOWN;
  }

  private crossSpace(): void {
    if (!this.firmware.has("spaceRuleKnown")) this.guess = emulatorMessages["strict-space-in-word"];
  }
}
