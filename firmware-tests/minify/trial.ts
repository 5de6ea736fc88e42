// One generated program, rewritten with the emulator's last word left out, and held to the original on its target and
// on later firmware.
import type { Part } from "../../src/basic/parts.ts";
import { listedLine, type Program, programBytes } from "../../src/basic/program.ts";
import { Failure } from "../../src/diagnostics/diagnostic.ts";
import { Board } from "../../src/emulator/board.ts";
import { type Firmware, RELEASES, releasesFrom } from "../../src/firmware/firmware.ts";
import { formatUnconfirmed } from "../../src/minify/format.ts";
import { minifyUnconfirmed } from "../../src/minify/minify.ts";
import { renumber } from "../../src/minify/renumber.ts";
import { RandomBasic } from "../random-basic.ts";
import { TrickyBasic } from "./tricky-basic.ts";

const MOST_STATEMENTS = 600;
/** With statements taking no time, tunes and TICK() go by the waiting alone. */
const INSTANT = 1e30;

interface Trace {
  readonly events: string;
  /** False when the run was cut off. */
  readonly whole: boolean;
}

export interface Verdict {
  /** Each rewrite that behaved differently, with both listings. */
  readonly mismatches: readonly string[];
  readonly saving: number;
  readonly renumbered: boolean;
}

/** The serial output with every change of the pins and the sound in its place, and then what is left in memory. */
function trace(program: Program | Part[], firmware: Firmware, seed: number, statements: number, spare = ""): Trace {
  const random = new RandomBasic(seed);
  let events = "";
  let devices = "";
  const watchDevices = (): void => {
    const { outputs, pwm, ledStrip } = board.pins;
    const now = `<${outputs} ${JSON.stringify([...pwm])} ${ledStrip?.colours} ${board.tone}>`;
    if (now !== devices) events += now;
    devices = now;
  };
  const onSerial = (byte: number): void => {
    // An error's report names its line, which has changed.
    if (board.error) return;
    watchDevices();
    events += String.fromCharCode(byte);
  };
  const board = new Board({ firmware, seed, speed: INSTANT, onSerial }).load(program);
  const { writableGlyphs, array, screen } = firmware.platform.memory;
  // RUN does not clear the variables.
  for (let address = array; address < screen; address += 2) board.poke(address, random.below(4));
  board.pins.button = random.below(2) === 1;
  board.pins.setInput(2, random.below(1024));
  board.hold(28, random.below(2) === 1);
  watchDevices();
  board.type("RUN\n").run({ maxStatements: 1 });

  // These keys wait for the next INKEY() or INPUT, however many statements lie between.
  const press = (keys: string): void => {
    for (const key of keys) board.press(key.charCodeAt(0));
  };
  press("77");
  for (let step = 0; step < statements; step++) {
    const state = board.run({ maxStatements: 1 });
    const error = board.error?.text;
    // A call made into a jump puts off an overflow.
    if (error === "Stack overflow") break;
    if (error || state === "ready" || state === "asleep") {
      for (const letter of spare) {
        for (const byte of [0, 1]) board.poke(screen - 2 * ("Z".charCodeAt(0) + 1 - letter.charCodeAt(0)) + byte, 0);
      }
      const memory = Array.from({ length: screen - writableGlyphs }, (_, at) => board.peek(writableGlyphs + at));
      return { events: `${events}\n${error ?? board.screen}\n${memory}`, whole: true };
    }
    watchDevices();
    if (state === "input") press(`\n${random.pick([0, 1, 2, 3, 77])}`);
  }
  return { events, whole: false };
}

function agree(a: Trace, b: Trace): boolean {
  return (
    a.events === b.events || (!a.whole && b.events.startsWith(a.events)) || (!b.whole && a.events.startsWith(b.events))
  );
}

/** Runs the original, and gives a test that names the releases on which a rewrite behaves differently. */
export function judgeFor(
  original: Program,
  boards: readonly Firmware[],
  seed: number,
  statements = MOST_STATEMENTS,
  /** Letters that the rewrite is free to use. */
  spare = "",
): (rewritten: Program | Part[]) => string[] {
  const expected = boards.map((firmware) => ({ firmware, run: trace(original, firmware, seed, statements, spare) }));
  return (rewritten) =>
    expected.flatMap(({ firmware, run }) =>
      agree(run, trace(rewritten, firmware, seed, statements, spare)) ? [] : [firmware.release],
    );
}

const shown = ({ lines }: Program): string => lines.map(listedLine).join("\n");

function renumbered(program: Program, target: Firmware): Program | undefined {
  try {
    return renumber(program, { target });
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** Targets take turns. Undefined when the program does not fit a board. */
export function trial(seed: number): Verdict | undefined {
  const random = new TrickyBasic(seed);
  const target = RELEASES[seed % RELEASES.length] as Firmware;
  const texts = random.program(target.hasWord("@") || random.below(8) === 0);
  const program = { lines: texts.map((text, index) => ({ number: index * 10 + 10, text })), data: [] };
  const fits = ({ lines }: Program): boolean =>
    programBytes(lines) <= target.limits.programBytes && lines.every((line) => listedLine(line).length <= 200);
  if (!fits(program)) return undefined;

  const options = { target, keepLines: random.below(7) === 0, keepTitle: random.below(3) === 0 };
  const small = minifyUnconfirmed(program, options).program;
  const spaced = formatUnconfirmed(program, options).program;
  // The original's numbers are 10, 20, 30 already.
  const numbered = renumbered(small, target);
  const later = releasesFrom(target);
  const differences = judgeFor(program, [...new Set([target, random.pick(later), later.at(-1) as Firmware])], seed);
  const report = (fault: string, result: Program): string =>
    `seed ${seed}, target ${target.release}: ${fault}\n${shown(program)}\n\n${shown(result)}\n`;

  const mismatches = Object.entries({ minify: small, format: spaced, renumber: numbered }).flatMap(([name, result]) => {
    const releases = result && fits(result) ? differences(result) : [];
    return result && releases.length > 0 ? [report(`${name} differs on ${releases}`, result)] : [];
  });
  const saving = 1 - programBytes(small.lines) / programBytes(program.lines);
  if (saving < 0) mismatches.push(report("minify made it larger", small));
  const again = formatUnconfirmed(spaced, options).program;
  if (fits(spaced) && shown(again) !== shown(spaced)) mismatches.push(report("a second format changed it", again));
  return { mismatches, saving, renumbered: numbered !== undefined };
}
