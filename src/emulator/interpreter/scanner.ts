import type { Message } from "../../diagnostics/message.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { MemoryMap } from "../../firmware/platforms.ts";
import { realOf } from "../../firmware/roomy.ts";
import { type Clock, Cost } from "../devices/clock.ts";
import type { Memory } from "../devices/memory.ts";
import { type ErrorText, Halt, strictFault } from "../halt.ts";
import { Lexer } from "./lexer.ts";
import { ELSE, END, FIRST_STATEMENT_ONLY, TOKEN_COUNT } from "./tokens.ts";

const [SPACE, DOUBLE_QUOTE, COLON] = [0x20, 0x22, 0x3a];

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
  /** Where the memos for the words now tried begin. */
  private wordSet = 0;
  private token = END;
  private tokenStart = -1;
  private tokenEnd = 0;
  /** Tokens already read. They save the host's time and not the board's, and go whenever the text changes. */
  private readonly memos: Int32Array;
  /** Each address of text has a memo for either set of words. A memo is two numbers: cost, token and length; value. */
  private readonly memosPerSet: number;
  private readonly textStart: number;
  private readonly textEnd: number;
  private readonly map: MemoryMap;
  private readonly bytes: Uint8Array;
  private readonly lexer: Lexer;

  constructor(
    private readonly memory: Memory,
    private readonly clock: Clock,
    private readonly firmware: Firmware,
    private readonly strict: boolean,
  ) {
    this.map = memory.map;
    this.textStart = realOf(firmware).platform.memory.program;
    this.textEnd = Math.max(this.map.i2cBuffer, this.map.programEnd);
    this.memosPerSet = (this.textEnd - this.textStart) * 2;
    this.memos = new Int32Array(this.memosPerSet * 2);
    this.bytes = memory.bytes;
    this.lexer = new Lexer(memory.bytes, firmware);
  }

  start(address: number): void {
    this.position = address;
    this.depth = 0;
    this.lenient = false;
    this.tryAllWords(true);
  }

  /** An expression starts out trying only the words that can stand in one. */
  tryAllWords(all: boolean): void {
    this.wordSet = all ? 0 : this.memosPerSet;
    this.tokenStart = -1;
  }

  /** Stops the command. In an answer to INPUT it gives 0 instead. */
  fail(text: ErrorText): number {
    if (this.lenient) return 0;
    throw new Halt(text);
  }

  /** In strict mode, stops a program that has come to rely on a guess. */
  doubt(fault: (firmware: string) => Message): void {
    if (this.strict && !this.lenient) throw strictFault(fault(this.firmware.name));
  }

  /** The next character that is not a space. */
  nextByte(): number {
    let byte = this.bytes[this.position];
    for (; byte === SPACE; byte = this.bytes[++this.position]) this.clock.work += Cost.character;
    return byte as number;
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

  private scan(): void {
    this.nextByte();
    const start = this.position;
    if (this.memory.textChanged) this.dropMemos();
    const slot = this.wordSet + (start - this.textStart) * 2;
    const memo = start >= this.textStart && start < this.textEnd ? (this.memos[slot] as number) : 0;
    this.tokenStart = start;
    if (memo === 0) {
      this.lex(start, slot);
      return;
    }
    this.tokenEnd = start + (memo & 0xff);
    this.token = (memo >> 8) & 0xff;
    this.clock.work += memo >> 16;
    this.value = this.memos[slot + 1] as number;
  }

  private dropMemos(): void {
    this.memos.fill(0);
    this.memory.textChanged = false;
  }

  private lex(start: number, slot: number): void {
    const { lexer } = this;
    this.token = lexer.read(start, this.wordSet === 0 ? TOKEN_COUNT : FIRST_STATEMENT_ONLY);
    this.tokenEnd = lexer.end;
    this.value = lexer.value;
    this.clock.work += lexer.cost;
    if (lexer.guess) this.doubt(lexer.guess);
    const length = lexer.end - start;
    const inText =
      (start >= this.memory.textStart && lexer.end < this.map.programEnd) ||
      (start >= this.map.lineBuffer && start < this.map.i2cBuffer);
    if (!inText || length > 0xff || this.lenient) return;
    this.memos[slot] = (lexer.cost << 16) | (this.token << 8) | length;
    this.memos[slot + 1] = lexer.value;
  }
}
