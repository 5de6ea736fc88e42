import { IMAGE_BYTES, type Program, programBytes } from "../basic/program.ts";
import { Board } from "../emulator/board.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { ARRAY_START, SCREEN_START } from "../firmware/memory.ts";

/** What a program did with one script of keys. */
interface Rehearsal {
  /** The serial output, with the screen and the variables written in wherever the program waited for a key or ended. */
  readonly record: BoardText;
  /** False when it was cut off, so that the record is only the start of what it would do. */
  readonly whole: boolean;
}

const SEEDS = [1, 2, 3];
const MOST_STATEMENTS = 10_000;
const MOST_PAUSES = 60;
/** With statements taking no time, TICK() counts only the waiting, which a rewrite keeps. */
const INSTANT = 1e12;
const KEYS = "\x1c\x1d\x1e\x1f 0123AXYZ\n";

/** Runs a program on the emulator with seeded keys. A program that no board can load has no rehearsals. */
export function rehearse(program: Program, firmware: Firmware): Rehearsal[] {
  const loads = programBytes(program.lines) <= IMAGE_BYTES && program.lines.every(({ text }) => text.length < 255);
  return loads ? SEEDS.map((seed) => play(program, firmware, seed)) : [];
}

function play(program: Program, firmware: Firmware, seed: number): Rehearsal {
  const board = new Board({ firmware, seed, speed: INSTANT });
  let state = seed;
  const pick = (count: number): number => {
    state = (state * 75 + 74) % 65_537;
    return state % count;
  };
  const variables = (): number[] =>
    Array.from({ length: SCREEN_START - ARRAY_START }, (_, at) => board.peek(ARRAY_START + at));
  board.load(program).type("RUN\n");
  let record = "";
  for (let pause = 0; pause < MOST_PAUSES; pause++) {
    const stop = board.run({ maxStatements: MOST_STATEMENTS - board.statements, untilInkey: true });
    const output = board.takeSerial();
    if (board.error) {
      // An error names its line, which has changed. A call made into a jump may also put off a stack overflow.
      const at = output.lastIndexOf(board.error.text);
      const overflowed = board.error.text === "Stack overflow";
      return {
        record: record + output.slice(0, Math.max(0, at)) + (overflowed ? "" : board.error.text),
        whole: !overflowed,
      };
    }
    record += output;
    if (board.statements >= MOST_STATEMENTS) break;
    record += JSON.stringify([board.screen, variables()]);
    if (stop === "ready") return { record, whole: true };
    const key = KEYS.charAt(pick(KEYS.length));
    board.type(stop === "input" ? `${pick(9)}\n` : key);
    board.pins.button = pick(2) === 1;
  }
  return { record, whole: false };
}

/** Whether two programs did the same, as far as both were followed. */
export function agree(first: readonly Rehearsal[], second: readonly Rehearsal[]): boolean {
  const leadsTo = (a: Rehearsal, b: Rehearsal): boolean => !a.whole && b.record.startsWith(a.record);
  return first.every((a, index) => {
    const b = second[index];
    return !b || a.record === b.record || leadsTo(a, b) || leadsTo(b, a);
  });
}
