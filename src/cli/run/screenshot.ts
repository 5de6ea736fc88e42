import { encode } from "fast-png";
import type { Board } from "../../emulator/board.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../emulator/picture.ts";

const SCALE = 3;

/** The board's picture as a PNG file, with each dot enlarged. */
export function screenshot(board: Board): Uint8Array {
  const pixels = board.pixels();
  const [width, height] = [PICTURE_WIDTH * SCALE, PICTURE_HEIGHT * SCALE];
  const data = new Uint8Array(width * height).map((_, index) => {
    const [x, y] = [Math.floor((index % width) / SCALE), Math.floor(index / width / SCALE)];
    return pixels[y * PICTURE_WIDTH + x] ? 255 : 0;
  });
  return encode({ width, height, data, channels: 1, depth: 8 });
}
