import type { Board } from "../emulator/board.ts";
import { toUnicode } from "../firmware/charset.ts";
import { GLYPH_BYTES } from "../firmware/memory.ts";
import { element } from "./dom.ts";
import { Keys } from "./keys.ts";
import { draw, screenCanvas } from "./screen.ts";
import { Speaker } from "./speaker.ts";
import { words } from "./words.ts";

const FRAMES_A_SECOND = 60;
/** The tone is sampled this often, so that a one-frame beep is heard. */
const SLICE_SECONDS = 1 / 240;
/** After a longer gap, such as a hidden tab, the board carries on rather than catching up. */
const LONGEST_STEP_SECONDS = 0.25;
const BLINK_MS = 270;

/** Runs the board to a modelled time. False if it is held before then, as by a debugger. */
type Advance = (seconds: number) => boolean;

/** The bytes of the characters that a program can redraw. */
function ownGlyphs(board: Board): number[] {
  const { writableGlyphs } = board.firmware.platform.memory;
  return Array.from({ length: 256 * GLYPH_BYTES - writableGlyphs }, (_, at) => board.peek(writableGlyphs + at));
}

/** An emulated board in real time, with its screen, keys and sound. */
export class LiveBoard {
  readonly keys = new Keys(() => this.board);
  readonly tube: HTMLElement;
  /** The board's button, the switch for the sound, and the LED. */
  readonly controls: readonly HTMLElement[];
  board: Board;
  readonly #canvas = screenCanvas(3);
  readonly #transcript = element("pre", { class: "transcript" });
  readonly #led = element("span", { class: "led hint" }, "LED");
  readonly #sound = element("input", { type: "checkbox", checked: true });
  readonly #alive = new AbortController();
  readonly #onFrame: (hasNewText: boolean) => void;
  #speaker: Speaker | undefined;
  #advance: Advance | undefined;
  /** The modelled time that the wall clock has reached. */
  #due = 0;
  #drawn = "";

  constructor(board: Board, onFrame: (hasNewText: boolean) => void) {
    this.board = board;
    this.#onFrame = onFrame;
    this.tube = element("div", { class: "tube" }, this.#canvas, this.keys.field, this.#transcript);
    this.controls = [this.keys.boardButton, element("label", {}, this.#sound, words.sound), this.#led];
    // A hidden tab gets no frames, and its last note would sound on.
    document.addEventListener("visibilitychange", () => this.#speaker?.sound(0), { signal: this.#alive.signal });
    requestAnimationFrame((now) => this.#frame(now, now));
  }

  /** Call it after a click, or the browser allows no sound. */
  start(board = this.board, advance?: Advance): void {
    this.#speaker ??= new Speaker();
    this.swap(board, advance);
  }

  swap(board: Board, advance?: Advance): void {
    this.board = board;
    this.#advance = advance;
    this.#due = board.seconds;
  }

  dispose(): void {
    this.#alive.abort();
    this.#speaker?.close();
  }

  #frame(before: number, now: number): void {
    if (this.#alive.signal.aborted) return;
    const { board } = this;
    this.#due += Math.min((now - before) / 1000, LONGEST_STEP_SECONDS);
    // Whole frames, as a television shows them. What a program redraws within one then does not flicker.
    const [from, to] = [board.seconds, Math.floor(this.#due * FRAMES_A_SECOND) / FRAMES_A_SECOND];
    if (this.#speaker) this.#speaker.muted = !this.#sound.checked;
    this.keys.holdButton();
    for (let passed = 0; from + passed < to; passed += SLICE_SECONDS) {
      const until = Math.min(from + passed + SLICE_SECONDS, to);
      const isRunning = this.#advance?.(until) ?? Boolean(board.runUntil(until));
      this.#speaker?.sound(isRunning ? board.tone : 0, passed);
      if (isRunning) continue;
      this.#due = board.seconds + 1 / FRAMES_A_SECOND;
      break;
    }
    this.#show(now % (2 * BLINK_MS) < BLINK_MS);
    requestAnimationFrame((next) => this.#frame(now, next));
  }

  #show(cursor: boolean): void {
    const { board } = this;
    this.#led.classList.toggle("lit", board.pins.led);
    const rows = board.screen;
    const picture = JSON.stringify([rows, board.display, cursor && board.display.cursor.shown, ownGlyphs(board)]);
    let hasNewText = false;
    // Most frames change nothing, and drawing each would keep a small computer busy.
    if (picture !== this.#drawn) {
      this.#drawn = picture;
      draw(this.#canvas, board.pixels({ cursor }));
      const text = rows.map((row) => toUnicode(row.replaceAll("\0", " "))).join("\n");
      hasNewText = text !== this.#transcript.textContent;
      if (hasNewText) this.#transcript.textContent = text;
    }
    this.#onFrame(hasNewText);
  }
}
