// Each example against its direct-BASIC twin. The boards compute in no time, so only WAIT moves the clock, and two
// programs that behave alike agree in every video frame.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Program } from "../../src/basic/program.ts";
import { Board } from "../../src/emulator/board.ts";
import { Control } from "../../src/firmware/charset.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { BUNDLED_GAMES } from "../../src/source/bundled.ts";
import { compiled, demand, directBasic, EXAMPLES, visibleRows } from "./boards.ts";
import { Dice } from "./dice.ts";
import { nextGeneration } from "./life-model.ts";

interface Moment {
  readonly frame: number;
  readonly screen: string;
  readonly led: boolean;
  readonly tone: number;
}

interface Scenario {
  readonly frames: number;
  readonly seeds: number;
  /** What the user does in each frame. */
  act?(board: Board, frame: number, dice: Dice, seed: number): void;
  /** That the two agree on the right thing. It is given every change in every run. */
  check(runs: Moment[][]): void;
}

const BOARD = firmwareOf("1.4");

const lastScreens = (runs: Moment[][]) => runs.map((run) => run.at(-1)?.screen ?? "");
const numbersIn = (text: string) => text.match(/\d+/g)?.map(Number) ?? [];

/** Right along the top row, to and fro down the garden, and up its left side: a round that meets every cell. */
function snakeRound(): number[] {
  const steps = (key: number, count: number) => Array<number>(count).fill(key);
  const rows = [1, 2, 3, 4, 5, 6, 7].map((row) => [Control.Down, ...steps(row % 2 ? Control.Left : Control.Right, 10)]);
  return [...steps(Control.Right, 11), ...rows.flat(), Control.Left, ...steps(Control.Up, 7)];
}

const ROUND = snakeRound();

const SCENARIOS: Record<(typeof EXAMPLES)[number], Scenario> = {
  "led-button": {
    frames: 1100,
    seeds: 1,
    act(board, frame) {
      board.pins.button = frame % 150 > 140;
    },
    check([run = []]) {
      expect(numbersIn(run.at(-1)?.screen ?? "")).toEqual([1, 2, 3, 4, 5, 1, 2]);
      expect(run.filter(({ led }) => led)).toHaveLength(18);
    },
  },
  guess: {
    frames: 60,
    seeds: 8,
    act(board, frame, dice) {
      const rows = visibleRows(board);
      if (board.state !== "input" || frame % 5 !== 0) return;
      const guessesThatWere = (hint: string) => rows.flatMap((row, y) => (rows[y + 1] === hint ? numbersIn(row) : []));
      const low = Math.max(0, ...guessesThatWere("TOO SMALL"));
      const high = Math.min(101, ...guessesThatWere("TOO BIG"));
      board.type(`${low + 1 + dice.below(high - low - 1)}\n`);
    },
    check(runs) {
      expect(lastScreens(runs).join()).toMatch(/RIGHT! TRIES: [2-7]/);
      expect(lastScreens(runs).join()).toMatch(/IT WAS \d+/);
    },
  },
  sort: {
    frames: 320,
    seeds: 4,
    check(runs) {
      for (const rows of lastScreens(runs).map((screen) => screen.split("\n").filter((row) => /\d/.test(row)))) {
        expect(numbersIn(rows[9] ?? "")).toEqual(numbersIn(rows[0] ?? "").sort());
        expect(rows[9]).not.toBe(rows[0]);
      }
    },
  },
  tune: {
    frames: 1500,
    seeds: 1,
    check([run = []]) {
      const tones = run.map(({ tone }) => tone).filter(Boolean);
      const semitones = tones.map((tone) => Math.round(12 * Math.log2(tone / (tones[0] ?? 1))));
      expect(semitones.slice(0, 14)).toEqual([0, 0, 7, 7, 9, 9, 7, 5, 5, 4, 4, 2, 2, 0]);
      expect(tones).toHaveLength(42);
    },
  },
  logger: {
    frames: 1000,
    seeds: 2,
    act(board, frame, dice) {
      board.pins.setInput(2, dice.below(1024));
      board.pins.button = frame > 900;
    },
    check(runs) {
      for (const screen of lastScreens(runs)) {
        const samples = screen.match(/^\d+,\d+,\d+$/gm)?.map(numbersIn) ?? [];
        const readings = samples.map(([, reading = 0]) => reading);
        expect(samples.at(-1)?.[2]).toBe(Math.trunc(readings.slice(-8).reduce((sum, value) => sum + value) / 8));
        expect(screen).toContain(`LOWEST ${Math.min(...readings)} HIGHEST ${Math.max(...readings)}`);
      }
    },
  },
  dodge: {
    frames: 600,
    seeds: 4,
    act(board, frame, dice, seed) {
      // Long runs one way reach both edges.
      const key = (Math.floor(frame / 100) + seed) % 2 === 0 ? Control.Left : Control.Right;
      if (frame % 4 === 0 && board.state === "running") board.press(dice.oneIn(9) ? 0x41 : key);
    },
    check(runs) {
      const everything = runs.flatMap((run) => run.map(({ screen }) => screen)).join("\n");
      for (const sight of [/^🚀/mu, /^ {19}🚀/mu, /💥 SCORE \d\d/u]) expect(everything).toMatch(sight);
    },
  },
  life: {
    frames: 45,
    seeds: 2,
    check(runs) {
      for (const run of runs) {
        const worlds = run.filter(({ screen }) => screen.includes("GEN")).map(({ screen }) => screen.split("\n", 10));
        expect(worlds.length).toBeGreaterThan(3);
        expect(worlds.slice(1)).toEqual(worlds.slice(0, -1).map(nextGeneration));
      }
    },
  },
  snake: {
    frames: 4200,
    seeds: 1,
    act(board, frame, dice) {
      const step = (frame - 10) / 15;
      if (!Number.isInteger(step) || board.state !== "running") return;
      // At last it turns back on itself, or runs into the wall.
      const ending = step === 256 ? dice.pick([Control.Left, Control.Right]) : 0x41;
      board.press(step < 256 ? (ROUND[step % ROUND.length] ?? 0) : ending);
    },
    check(runs) {
      for (const screen of lastScreens(runs)) {
        const [length = 0] = numbersIn(screen);
        expect(length).toBeGreaterThan(2);
        expect(screen.split("LENGTH")[0]?.match(/O/g)).toHaveLength(length);
      }
    },
  },
};

function record(program: Program, scenario: Scenario, seed: number): Moment[] {
  const board = new Board({ firmware: BOARD, strict: true, speed: 1e6 }).load(program);
  const dice = new Dice(seed);
  // As an earlier program might have left them.
  const { memory } = board.firmware.platform;
  for (let address = memory.array; address < memory.screen; address++) board.poke(address, dice.below(256));
  // Sending to the serial port would take time.
  board.type("UART0:CLS:RUN").run();
  board.seed(dice.below(2 ** 30)).type("\n");
  const start = board.seconds + 0.5 / 60;
  const moments: Moment[] = [];
  let previous = "";
  for (let frame = 0; frame < scenario.frames; frame++) {
    scenario.act?.(board, frame, dice, seed);
    board.runUntil(start + frame / 60);
    const now = [...board.screen, board.pins.led, board.tone].join("\n");
    if (now !== previous) {
      moments.push({ frame, screen: visibleRows(board).join("\n"), led: board.pins.led, tone: board.tone });
    }
    previous = now;
  }
  demand(!board.error, board, "the program failed");
  return moments;
}

describe.each(EXAMPLES)("%s", (name) => {
  const scenario = SCENARIOS[name];
  const runsOf = (program: Program) =>
    Array.from({ length: scenario.seeds }, (_, seed) => record(program, scenario, seed));

  test("does what it says, and what its twin does, when built for 1.0, 1.2 and 1.4", async () => {
    const twin = runsOf(await directBasic(name, BOARD));
    scenario.check(twin);
    for (const target of [firmwareOf("1.0"), firmwareOf("1.2"), BOARD]) {
      expect(runsOf(await compiled(name, target)), target.name).toEqual(twin);
    }
  });
});

test("the snake lies still until the first arrow", async () => {
  const board = new Board({ firmware: BOARD }).load(await compiled("snake", BOARD)).type("RUN\n");
  expect(board.runFor(30)).toBe("running");
  board.press(Control.Up);
  expect(board.runFor(1)).toBe("ready");
});

test("every program in listings is a game, an example with a twin, or Life in machine code", () => {
  const names = readdirSync(packagePath("listings")).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);
  expect(names.sort()).toEqual([...EXAMPLES, "life-full", ...BUNDLED_GAMES.map((game) => game.name)].sort());
});
