/** Addresses are only estimated, so the emulator has the last word on a rewrite. */

import { constantOf } from "../analysis/constant.ts";
import { parseProgram } from "../basic/parser.ts";
import { LONGEST_STORED_TEXT, type Program, programBytes } from "../basic/program.ts";
import { allExpressionsOf } from "../basic/tree.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import { Board } from "../emulator/board.ts";
import type { BoardText } from "../firmware/charset.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import type { Rewritten } from "./survey.ts";

/** What a program did with one script of keys. */
interface Run {
  /** The serial output, with the board's state written in wherever the program waited for a key or ended. */
  readonly record: BoardText;
  /** False when it was cut off, so that the record is only the start of what it would do. */
  readonly whole: boolean;
}

/** What a player may give: answers to INPUT, and keys for INKEY(). */
interface Script {
  readonly firmware: Firmware;
  readonly seed: number;
  readonly answers: readonly number[];
  readonly keys: BoardText;
  /** Otherwise they are picked by the seed. */
  readonly inOrder?: boolean;
}

const MOST_STATEMENTS = 10_000;
const MOST_PAUSES = 60;
/** With statements taking no time, TICK() counts only the waiting, which a rewrite keeps. */
const INSTANT = 1e30;
const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const KEYS = "\x1c\x1d\x1e\x1f 0123AXYZ\n";

/** The rewrite, or the original with a warning if the two run differently. */
export function confirmed(original: Program, rewritten: Rewritten, target: Firmware): Rewritten {
  if (rewritten.program.lines === original.lines || runsAlike(original, rewritten.program, target)) return rewritten;
  return { program: original, diagnostics: [{ severity: "warning", message: minifyMessages["kept-differing-run"]() }] };
}

/** Whether the two did the same as far as both were followed. True too when no board could load one of them. */
export function runsAlike(original: Program, rewritten: Program, target: Firmware): boolean {
  const loads = ({ lines }: Program): boolean =>
    programBytes(lines) <= target.limits.programBytes && lines.every(({ text }) => text.length <= LONGEST_STORED_TEXT);
  if (!loads(original) || !loads(rewritten)) return true;
  const leadsTo = (a: Run, b: Run): boolean => !a.whole && b.record.startsWith(a.record);
  return scriptsFor(original, target).every((script) => {
    const [a, b] = [withoutSizes(play(original, script)), withoutSizes(play(rewritten, script))];
    return a.record === b.record || leadsTo(a, b) || leadsTo(b, a);
  });
}

/** SAVE reports the program's size, which is meant to change. */
function withoutSizes({ record, whole }: Run): Run {
  return { record: record.replace(/Saved \d+/g, ""), whole };
}

/** Half of them give the numbers that the program tests for, which may open paths that common keys do not. */
function scriptsFor({ lines }: Program, target: Firmware): Script[] {
  const newest = releasesFrom(target).at(-1) as Firmware;
  const tested = parseProgram(lines, newest)
    .flatMap(({ statements }) => statements.filter(({ kind }) => kind === "if").flatMap(allExpressionsOf))
    .flatMap((part) => constantOf(part) ?? []);
  const letters = String.fromCharCode(...tested.filter((code) => code >= 0x1c && code < 0x7f));
  const common = { answers: DIGITS, keys: KEYS };
  const sought = { answers: tested.length > 0 ? tested : DIGITS, keys: letters || KEYS };
  return [
    { firmware: target, seed: 1, ...common },
    { firmware: target, seed: 2, ...sought, inOrder: true },
    { firmware: newest, seed: 3, ...common },
    { firmware: newest, seed: 4, ...sought },
  ];
}

function play(program: Program, { firmware, seed, answers, keys, inOrder }: Script): Run {
  const board = new Board({ firmware, seed, speed: INSTANT });
  let state = seed;
  const pick = (count: number): number => {
    state = (state * 75 + 74) % 65_537;
    return state % count;
  };
  const { memory } = firmware.platform;
  const bytes = (from: number, to: number): number[] =>
    Array.from({ length: to - from }, (_, at) => board.peek(from + at));
  const glyphsAndVariables = (): number[] => [
    ...bytes(memory.writableGlyphs, memory.screen),
    ...bytes(memory.moreCells, memory.program),
  ];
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
    record += JSON.stringify([board.screen, glyphsAndVariables(), board.pins.outputs, [...board.pins.pwm]]);
    if (stop === "ready") return { record, whole: true };
    const choose = (count: number): number => (inOrder ? pause % count : pick(count));
    board.type(stop === "input" ? `${answers[choose(answers.length)]}\n` : keys.charAt(choose(keys.length)));
    board.pins.button = pick(2) === 1;
  }
  return { record, whole: false };
}
