// Seeded BASIC text for holding the linter and the minifier to the emulator. It is written as text, the way people
// write it, so that it owes nothing to our printer.
import { ALL_WORDS } from "../src/firmware/words.ts";

/** Letters that fuse into keywords (IF, OR, TO, UP, LC, OK) and into hex numbers. */
const LETTERS = [..."ABCEFIKLNOPRTU"];
const OPERATORS = "+ + - - * & | ^ = = == <> != < <= > >= AND OR && ||".split(" ");

export class RandomBasic {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  below(count: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 3) % count;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  either(...makers: (() => string)[]): string {
    return this.pick(makers)();
  }

  several(most: number, make: () => string): string[] {
    return Array.from({ length: 1 + this.below(most) }, make);
  }

  space(): string {
    return this.pick(["", " "]);
  }

  number(): string {
    const value = this.pick([0, 0, 1, 1, 2, 3, 5, 9, 10, 31, 255, 1000, 32767, 40000, 65535]);
    return this.pick([`${value}`, `${value}`, `${value}`, `(#${value.toString(16)})`, `\`${(value & 15).toString(2)}`]);
  }

  expression(depth = 2): string {
    const inner = (): string => this.expression(depth - 1);
    const atom = (): string =>
      this.either(
        () => this.pick(LETTERS),
        () => this.pick(LETTERS),
        () => this.number(),
      );
    if (depth <= 0) return atom();
    const pair = (): string => [inner(), this.pick(OPERATORS), inner()].join(this.space());
    return this.either(
      atom,
      pair,
      pair,
      pair,
      () => `(${pair()})`,
      () => `${this.pick(["-", "!", "~", "NOT "])}${inner()}`,
      () => `${inner()}${this.pick(["/", "%", "<<", ">>"])}${1 + this.below(5)}`,
      () =>
        this.pick([
          `RND(${atom()})`,
          `ABS(${inner()})`,
          `[${this.below(4)}]`,
          `[${atom()}&3]`,
          'ASC("Z")',
          "LEFT",
          "BTN(0)",
          "INKEY()",
        ]),
    );
  }

  /** A statement that goes on to the next. */
  simple(): string {
    const space = this.space();
    const item = (): string =>
      this.either(
        () => this.expression(1),
        () => this.pick(['"A:B"', '"x "', '""', "CHR$(65)", "CHR$(10)", "HEX$(A,2)"]),
      );
    const print = (): string =>
      `${this.pick(["?", "PRINT "])}${this.several(3, item).join(this.pick([";", ";", ","]))}${this.pick(["", ";"])}`;
    const assign = (): string => `${this.pick(LETTERS)}${space}=${space}${this.expression()}`;
    const cell = this.below(3);
    return this.either(
      print,
      print,
      assign,
      assign,
      () => this.pick(["A=A+1:?A", "B=B+A:?B;", "?"]),
      () => `[${cell}]=${this.expression(1)}:[${cell + 1}]=[${this.below(4)}]`,
      () => `LET ${this.pick(LETTERS)},${this.expression(1)}`,
      () => `POKE #900+${cell},${this.expression(1)}:POKE #90${cell + 1},PEEK(#900)`,
      () => this.pick(["LOCATE 1,2", "INPUT K", 'INPUT "N",N', "LED 1", "WAIT 1", "BEEP", "CLS"]),
    );
  }

  /** A whole program with labels, comments, loops and subroutines. Its backward jumps run out. */
  program(hasLabels: boolean): string[] {
    const main = 4 + this.below(7);
    const count = main + 1 + this.below(6);
    const labelled = new Set(hasLabels ? [this.below(count), this.below(count)] : []);
    const label = (index: number): string => `@${"QWERTYUIOPASDFGHJ"[index]}X`;
    const nameOf = (index: number): string =>
      labelled.has(index) && this.below(2) ? label(index) : `${index * 10 + 10}`;
    const lineFrom = (index: number): string => {
      const last = index < main ? main - 1 : count - 1;
      const leave = index < main ? "END" : "RETURN";
      if (index === last) return `${this.simple()}:${leave}`;
      const later = (from: number, to: number): string => nameOf(from + this.below(to - from + 1));
      const call = (): string => `GOSUB ${later(Math.max(main, index + 1), count - 1)}`;
      const run = (): string =>
        this.several(2, () =>
          this.either(
            () => this.simple(),
            () => this.simple(),
            call,
          ),
        ).join(":");
      const turn = (): string =>
        this.either(
          run,
          run,
          () => `GOTO ${later(index + 1, last)}`,
          () => `${run()}:${leave}`,
        );
      const test = (): string => `IF${this.space()}${this.expression()}${this.pick([" THEN ", " THEN ", ":", " "])}`;
      return this.either(
        run,
        () => `${run()}:${this.pick(["'note", "REM IF:ELSE", '?"open: ', '?"open'])}`,
        () => this.pick(["'comment", "REM", ":"]),
        () => `${test()}${turn()}`,
        () => `${run()}:${test()}${turn()} ELSE ${turn()}`,
        () => `${test()}${this.simple()} ELSE ${test()}${turn()}`,
        () => `${test()}${test()}${turn()}${this.pick(["", ` ELSE ${turn()}`])}`,
        () =>
          `FOR X=1 TO 3${this.pick(["", " STEP 1", " STEP 2"])}:${this.simple()}:${this.pick(["NEXT", `${test()}NEXT ELSE ?X:NEXT`])}`,
        () =>
          `Z=Z+1:${this.simple()}:IF Z%4>0 AND Z<40 ${hasLabels && this.below(2) ? "CONT" : `GOTO ${later(index < main ? 0 : main, index)}`}`,
      );
    };
    return Array.from(
      { length: count },
      (_, index) => `${labelled.has(index) ? `${label(index)}:` : ""}${lineFrom(index)}`,
    );
  }

  /** Any word with any arguments, or a good line with a slip in it. About half of them are wrong. */
  risky(): string {
    const token = (): string =>
      this.either(
        () => this.pick(ALL_WORDS),
        () => this.pick([...LETTERS, ...':: ,,()"#1$', "#1F", "ELSE"]),
      );
    const list = (): string => Array.from({ length: this.below(6) }, () => this.pick(["1", "1", "A", '"C"'])).join(",");
    const word = this.pick(ALL_WORDS);
    const good = this.either(
      () => this.simple(),
      () =>
        `IF${this.pick(["0", "1", "#1", "(1)", "1THEN"])}${this.space()}${this.simple()}${this.space()}ELSE${this.simple()}`,
      () => `FOR${this.pick(LETTERS)}=0TO${this.pick(LETTERS)}:NEXT`,
      () => (word.endsWith("(") ? `?${word}${list()})` : `${word}${list()}`),
      () => `IF1${word}${this.pick(["", list()])}${this.pick(["ELSE?1", ":?1", ")", " 1"])}`,
    );
    const at = this.below(good.length + 1);
    return this.either(
      () => good,
      () => good,
      () => `${good.slice(0, at)}${token()}${good.slice(at)}`,
      () => `${good.slice(0, at)}${good.slice(at + 1)}`,
    );
  }
}
