// A board's picture on a canvas.
import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import { Board } from "../emulator/board.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../emulator/picture.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { element } from "./dom.ts";

const OPAQUE_WHITE = 0xffffffff;
const PREVIEW_LIMITS = { maxSeconds: 20, maxStatements: 20_000 };

export function startBoard(
  program: Program | Uint8Array,
  firmware: Firmware,
  parts: readonly Part[] = [],
  seed?: number,
): Board {
  const board = new Board({ firmware, seed, onSerial: () => {} });
  for (const part of parts) board.setSlot(part.slot, part.program);
  return board.load(program).type("RUN\n");
}

export function copySlots(from: Board, to: Board): void {
  for (const slot of from.slotNumbers) {
    const image = from.slot(slot);
    if (image) to.setSlot(slot, image);
  }
}

/** Enlarged by a whole number here and smoothed to size by the browser, dots stay even at any width. */
export function screenCanvas(scale: number): HTMLCanvasElement {
  const size = { width: String(PICTURE_WIDTH * scale), height: String(PICTURE_HEIGHT * scale) };
  return element("canvas", { ...size, "aria-hidden": "true" });
}

const unscaled = screenCanvas(1);

export function draw(canvas: HTMLCanvasElement, pixels: Uint8Array): void {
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

/** The screen as it stands when the program first waits for an answer, or has run a while. */
export function preview(program: Program, firmware: Firmware, parts?: readonly Part[]): HTMLCanvasElement {
  const board = startBoard(program, firmware, parts);
  board.run(PREVIEW_LIMITS);
  const canvas = screenCanvas(2);
  draw(canvas, board.pixels());
  return canvas;
}
