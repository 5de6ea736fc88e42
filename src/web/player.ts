import type { Program } from "../basic/program.ts";
import { Board } from "../emulator/board.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../emulator/picture.ts";
import { toUnicode } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { button, element, openDialog } from "./dom.ts";
import { Keys } from "./keys.ts";
import { Speaker } from "./speaker.ts";
import { words } from "./words.ts";

/** The tone is sampled this often, so that a one-frame beep is heard. */
const SLICE_SECONDS = 1 / 240;
/** After a longer gap, such as a hidden tab, the board carries on rather than catching up. */
const LONGEST_STEP_SECONDS = 0.25;
const OPAQUE_WHITE = 0xffffffff;
const BLINK_MS = 270;
const PREVIEW_LIMITS = { maxSeconds: 20, maxStatements: 20_000 };

function start(program: Program, firmware: Firmware, seed?: number): Board {
  return new Board({ firmware, seed, onSerial: () => {} }).load(program).type("RUN\n");
}

/** Enlarged by a whole number here and smoothed to size by the browser, dots stay even at any width. */
function screenCanvas(scale: number): HTMLCanvasElement {
  const size = { width: String(PICTURE_WIDTH * scale), height: String(PICTURE_HEIGHT * scale) };
  return element("canvas", { ...size, "aria-hidden": "true" });
}

const unscaled = screenCanvas(1);

function draw(canvas: HTMLCanvasElement, pixels: Uint8Array): void {
  const image = new ImageData(PICTURE_WIDTH, PICTURE_HEIGHT);
  const colours = new Int32Array(image.data.buffer);
  // Black is left clear, so that the picture has no edge against its frame.
  for (let dot = 0; dot < pixels.length; dot++) colours[dot] = pixels[dot] ? OPAQUE_WHITE : 0;
  unscaled.getContext("2d")?.putImageData(image, 0, 0);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  context.globalCompositeOperation = "copy";
  context.drawImage(unscaled, 0, 0, canvas.width, canvas.height);
}

function screenText(board: Board): string {
  return board.screen.map((row) => toUnicode(row.replaceAll("\0", " "))).join("\n");
}

/** The screen as it stands when the program first waits for an answer, or has run a while. */
export function preview(program: Program, firmware: Firmware): HTMLCanvasElement {
  const board = start(program, firmware);
  board.run(PREVIEW_LIMITS);
  const canvas = screenCanvas(2);
  draw(canvas, board.pixels());
  return canvas;
}

/** Runs a program in real time, in a dialog, until that is closed. */
export function openPlayer(title: string, program: Program, firmware: Firmware, rules?: string): void {
  const restart = (): Board => start(program, firmware, Math.floor(Math.random() * 2 ** 31));
  let board = restart();
  const speaker = new Speaker();
  const keys = new Keys(() => board);
  const canvas = screenCanvas(3);
  const transcript = element("pre", { class: "transcript" });
  const led = element("span", { class: "led hint" }, "LED");
  const sound = element("input", { type: "checkbox", checked: true });
  sound.addEventListener("click", () => keys.field.focus());
  const again = button(words.again, () => {
    board = restart();
    keys.field.focus();
  });

  const dialog = openDialog(
    title,
    words.close,
    element("div", { class: "tube" }, canvas, keys.field, transcript),
    keys.keypad,
    rules && element("p", { class: "rules" }, rules),
    element(
      "div",
      { class: "actions" },
      again,
      element("label", {}, sound, words.sound),
      led,
      element("span", { class: "hint" }, words.emulated(firmware.name)),
    ),
    element("p", { class: "hint keys-hint" }, words.playHint),
  );
  keys.field.focus();

  let before: number | undefined;
  let drawn: Uint8Array = new Uint8Array();
  const frame = (now: number): void => {
    if (!dialog.open) return;
    const from = board.seconds;
    const step = Math.min((now - (before ?? now)) / 1000, LONGEST_STEP_SECONDS);
    before = now;
    speaker.muted = !sound.checked;
    for (let passed = 0; passed < step; passed += SLICE_SECONDS) {
      board.runUntil(from + Math.min(passed + SLICE_SECONDS, step));
      speaker.sound(board.tone, passed);
    }
    const pixels = board.pixels({ cursor: now % (2 * BLINK_MS) < BLINK_MS });
    if (pixels.some((dot, index) => dot !== drawn[index])) draw(canvas, pixels);
    drawn = pixels;
    led.classList.toggle("lit", board.pins.led);
    const text = screenText(board);
    if (text !== transcript.textContent) transcript.textContent = text;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);

  // A hidden tab gets no frames, and its last note would sound on.
  const hush = (): void => speaker.sound(0);
  document.addEventListener("visibilitychange", hush);
  dialog.addEventListener("close", () => {
    document.removeEventListener("visibilitychange", hush);
    speaker.close();
  });
}
