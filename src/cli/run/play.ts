import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Board } from "../../emulator/board.ts";
import { Queue } from "../../emulator/devices/queue.ts";
import { Control, toBytes } from "../../firmware/charset.ts";
import type { DebugPane } from "./debug-pane.ts";
import { InputKeys } from "./input-keys.ts";
import type { Limits } from "./serial-text.ts";
import { listenForKeys } from "./terminal-keys.ts";
import { TerminalView } from "./terminal-view.ts";

interface PlayOptions extends Limits {
  readonly fast: boolean;
  readonly hints?: string;
  /** The names of the inputs that the keys offer first. */
  readonly inputs: readonly string[];
  readonly signal?: AbortSignal;
  readonly pane?: DebugPane;
  eachSecond(): void;
  /** The latest runtime error. */
  failure(): Diagnostic | undefined;
}

const FRAME_MS = 1000 / 60;
/** After the host has stalled for longer, the board does not race to catch up. */
const LONGEST_STEP_MS = 250;
/** A terminal tells of no release, so a key counts as held for this long after it arrives. */
const HOLD_MS = 150;
/** The button is held until a board that it wakes has looked at it. */
const BUTTON_HOLD_MS = 400;
const FAST_SLICE = { statements: 2000, seconds: 10 } as const;
/** The other screen buffer without line wrap, and the way back. */
const ENTER = "\x1b[?1049h\x1b[?7l";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The player's fingers. Keys wait here until the key buffer has room, so a long paste is not lost. */
class Hands {
  private waiting = new Queue<number>();
  private readonly releaseAt = new Map<number, number>();
  private buttonUntil = Infinity;

  constructor(private readonly board: Board) {}

  strike(key: number): void {
    if (key === Control.Escape) {
      this.waiting = new Queue();
      this.board.press(key);
    } else this.waiting.push(key);
    this.releaseAt.set(key, performance.now() + HOLD_MS);
  }

  pressButton(): void {
    this.board.pins.button = true;
    this.buttonUntil = performance.now() + BUTTON_HOLD_MS;
  }

  update(now: number): void {
    const { board, waiting } = this;
    while (waiting.first !== undefined && board.press(waiting.first)) waiting.shift();
    for (const [key, time] of this.releaseAt) board.hold(key, now < time);
    if (now < this.buttonUntil) return;
    board.pins.button = false;
    this.buttonUntil = Infinity;
  }
}

/** Works for a frame of the host's time, or until the board waits. */
function runFast(board: Board, { maxStatements, maxSeconds }: Limits): void {
  for (const start = performance.now(); performance.now() - start < FRAME_MS; ) {
    const before = board.seconds;
    board.run({
      maxStatements: Math.min(FAST_SLICE.statements, maxStatements - board.statements),
      maxSeconds: Math.min(FAST_SLICE.seconds, maxSeconds - before),
    });
    if (board.seconds === before) return;
  }
}

/** Makes the terminal the board's television and keyboard, until Ctrl-C or a limit. */
export async function play(board: Board, options: PlayOptions): Promise<void> {
  const { stdout } = process;
  const hands = new Hands(board);
  const inputKeys = new InputKeys(board, options.inputs);
  const view = new TerminalView(options.hints, inputKeys, options.pane);
  let playing = true;
  const quit = (): void => {
    playing = false;
  };
  const stopListening = listenForKeys({
    keys: (keys) => {
      for (const key of toBytes(keys)) hands.strike(key);
    },
    button: () => hands.pressButton(),
    input: (key) => inputKeys.press(key),
    take: (key) => options.pane?.take(key) ?? false,
    quit,
  });
  for (const signal of ENDING_SIGNALS) process.on(signal, quit);
  stdout.write(ENTER);
  try {
    let due = board.seconds;
    for (let last = performance.now(); playing && !options.signal?.aborted && !options.pane?.commands.hasQuit; ) {
      const now = performance.now();
      hands.update(now);
      if (options.fast) runFast(board, options);
      due = (options.fast || board.isHeld ? board.seconds : due) + Math.min(now - last, LONGEST_STEP_MS) / 1000;
      if (Math.floor(now / 1000) > Math.floor(last / 1000)) options.eachSecond();
      last = now;
      board.runUntil(Math.min(due, options.maxSeconds));
      if (!stdout.writableNeedDrain)
        stdout.write(view.update(board, options.failure(), stdout.columns || 80, stdout.rows || 24));
      if (board.statements >= options.maxStatements || board.seconds >= options.maxSeconds) break;
      await sleep(Math.max(0, FRAME_MS - (performance.now() - now)));
    }
  } finally {
    stdout.write(LEAVE);
    stopListening();
    for (const signal of ENDING_SIGNALS) process.off(signal, quit);
  }
}
