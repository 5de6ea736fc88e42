import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import type { Message } from "../../diagnostics/message.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { toInt16 } from "../../firmware/memory.ts";
import { type Clock, Cost } from "../devices/clock.ts";
import type { Memory } from "../devices/memory.ts";
import { type ErrorText, Halt, strictFault } from "../halt.ts";
import {
  ELSE,
  END,
  FIRST_STATEMENT_ONLY,
  FIRST_WORD,
  NUMBER,
  TOKEN_COUNT,
  UNKNOWN,
  VARIABLE,
  type Vocabulary,
  vocabularyOf,
  type Word,
} from "./tokens.ts";

const [SPACE, HASH, COLON, BACKTICK, DOUBLE_QUOTE] = [0x20, 0x23, 0x3a, 0x60, 0x22];
const [LETTER_A, LETTER_L, LETTER_N, LETTER_Z] = [0x41, 0x4c, 0x4e, 0x5a];
const NOT_A_DIGIT = 99;
const CAPITALS = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte));
const DIGITS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const digit = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(digit) ? NOT_A_DIGIT : digit;
});

/** Reads tokens straight from memory, one ahead, and charges the clock for what the firmware would try. */
export class Scanner {
  /** The address of the next character, or 0 when nothing is left to run. */
  position = 0;
  /** The last NUMBER's value, or the last VARIABLE's place among the variables. */
  value = 0;
  /** Brackets open around the present position. */
  depth = 0;
  /** INPUT ignores errors in an answer, and goes on with whatever value it has. */
  lenient = false;
  private tokenLimit = TOKEN_COUNT;
  private token = END;
  private tokenStart = -1;
  private tokenEnd = 0;
  private readonly bytes: Uint8Array;
  private readonly clock: Clock;
  private readonly firmware: Firmware;
  private readonly strict: boolean;
  private readonly vocabulary: Vocabulary;
  private readonly spacesEndWords: boolean;

  constructor(memory: Memory, clock: Clock, firmware: Firmware, strict: boolean) {
    this.bytes = memory.bytes;
    this.clock = clock;
    this.firmware = firmware;
    this.strict = strict;
    this.vocabulary = vocabularyOf(firmware);
    this.spacesEndWords = firmware.has("spacesEndWords");
  }

  start(address: number): void {
    this.position = address;
    this.depth = 0;
    this.lenient = false;
    this.tryAllWords(true);
  }

  /** An expression starts out trying only the words that can stand in one. */
  tryAllWords(all: boolean): void {
    this.tokenLimit = all ? TOKEN_COUNT : FIRST_STATEMENT_ONLY;
    this.tokenStart = -1;
  }

  /** Stops the command. In an answer to INPUT it gives 0 instead. */
  fail(text: ErrorText, fault?: Message): number {
    if (this.lenient) return 0;
    throw new Halt(text, fault);
  }

  /** In strict mode, stops a program that has come to rely on a guess. */
  doubt(fault: (firmware: string) => Message): void {
    if (this.strict && !this.lenient) throw strictFault(fault(this.firmware.name));
  }

  /** The next character that is not a space. */
  nextByte(): number {
    const at = this.skipSpaces(this.position);
    this.clock.work += (at - this.position) * Cost.character;
    this.position = at;
    return this.bytes[at] as number;
  }

  peek(): number {
    if (this.position !== this.tokenStart) this.scan();
    return this.token;
  }

  take(): number {
    const token = this.peek();
    this.position = this.tokenEnd;
    this.tokenStart = -1;
    return token;
  }

  accept(token: number): boolean {
    return this.peek() === token && this.take() === token;
  }

  /** The token is passed over even when it is the wrong one. */
  expect(token: number): boolean {
    if (this.take() === token) return true;
    this.fail("Syntax error");
    return false;
  }

  atEnd(): boolean {
    const token = this.peek();
    return token === END || token === ELSE;
  }

  expectEnd(): void {
    if (!this.atEnd()) this.fail("Syntax error");
    this.tokenStart = -1;
  }

  /** Moves on to this byte or to the end of the line, and gives the distance. */
  skipTo(byte: number): number {
    const from = this.position;
    while (this.bytes[this.position] !== byte && this.bytes[this.position] !== 0) this.position++;
    this.clock.work += (this.position - from) * Cost.character;
    this.tokenStart = -1;
    return this.position - from;
  }

  /** Passes the rest of a string whose opening quote has been taken, and gives its length. */
  skipString(): number {
    const length = this.skipTo(DOUBLE_QUOTE);
    if (this.bytes[this.position] === DOUBLE_QUOTE) this.position++;
    return length;
  }

  /** Moves to the start of the next statement, and gives its first byte. */
  skipColons(): number {
    while (this.nextByte() === COLON) this.position++;
    return this.bytes[this.position] as number;
  }

  private skipSpaces(from: number): number {
    let at = from;
    while (this.bytes[at] === SPACE) at++;
    return at;
  }

  private scan(): void {
    const first = CAPITALS[this.nextByte()] as number;
    const start = this.position;
    this.tokenStart = start;
    this.tokenEnd = start;
    this.clock.work += Cost.token;
    if (first === 0 || first === COLON) this.token = END;
    else if ((DIGITS[first] as number) < 10) this.token = this.scanDigits(start, 10);
    else if (first === BACKTICK) this.token = this.scanDigits(this.skipSpaces(start + 1), 2);
    else if (first === HASH) this.token = this.scanHex(this.skipSpaces(start + 1));
    else this.token = this.scanWord(start, first);
  }

  private digitAt(address: number): number {
    return DIGITS[this.bytes[address] as number] as number;
  }

  /** Spaces between and after the digits belong to the number. */
  private scanDigits(first: number, base: number): number {
    let at = first;
    let value = 0;
    for (; this.digitAt(at) < base; at = this.skipSpaces(at + 1)) value = toInt16(value * base + this.digitAt(at));
    return this.endNumber(first, at, value);
  }

  private scanHex(first: number): number {
    let at = first;
    let value = 0;
    while (this.digitAt(at) < 16) {
      if (this.bytes[at - 1] === SPACE) this.crossSpace();
      value = (value << 4) + this.digitAt(at);
      at = this.spacesEndWords ? at + 1 : this.skipSpaces(at + 1);
    }
    // The firmware takes an L or N for the second letter of ELSE or AND, and steps back one character.
    const next = CAPITALS[this.bytes[at] as number];
    const stepsBack =
      (next === LETTER_L && this.firmware.has("hexBeforeElse")) ||
      (next === LETTER_N && this.firmware.has("hexBeforeAnd"));
    const token = this.endNumber(first, at, toInt16(stepsBack ? value >> 4 : value));
    if (token === NUMBER && stepsBack) this.tokenEnd--;
    return token;
  }

  private endNumber(first: number, end: number, value: number): number {
    this.clock.work += (end - first) * Cost.character;
    this.tokenEnd = end;
    this.value = value;
    return end > first ? NUMBER : UNKNOWN;
  }

  private scanWord(start: number, first: number): number {
    for (const word of this.vocabulary[first] as readonly Word[]) {
      if (word.token >= this.tokenLimit) break;
      if (!this.matches(word.text, start)) continue;
      if (!word.confirmed) this.doubt((name) => emulatorMessages["strict-unconfirmed-word"](word.text, name));
      this.clock.work += (word.token - FIRST_WORD) * Cost.keyword + word.text.length * Cost.character;
      return word.token;
    }
    this.clock.work += (this.tokenLimit - FIRST_WORD) * Cost.keyword;
    this.tokenEnd = start + 1;
    this.value = this.firmware.limits.arrayCells + first - LETTER_A;
    return first >= LETTER_A && first <= LETTER_Z ? VARIABLE : UNKNOWN;
  }

  private matches(word: string, start: number): boolean {
    let at = start + 1;
    for (let index = 1; index < word.length; index++, at++) {
      if (!this.spacesEndWords) at = this.skipSpaces(at);
      if (CAPITALS[this.bytes[at] as number] !== word.charCodeAt(index)) return false;
    }
    if (at - start > word.length) this.crossSpace();
    this.tokenEnd = at;
    return true;
  }

  private crossSpace(): void {
    if (!this.firmware.has("spaceRuleKnown")) this.doubt(emulatorMessages["strict-space-in-word"]);
  }
}
