import { GLYPH_BYTES } from "../firmware/memory.ts";
import type { Machine } from "./machine.ts";

/** The video signal, whatever the size of the cells. */
export const PICTURE_WIDTH = 256;
export const PICTURE_HEIGHT = 192;
/** The cursor inverts the left half of its cell. */
const CURSOR_BITS = 0xf0;

/** What the television shows, drawn from glyph memory: a byte a pixel, row by row, 1 for white. */
export function drawPicture({ screen, memory }: Machine, withCursor: boolean): Uint8Array {
  const pixels = new Uint8Array(PICTURE_WIDTH * PICTURE_HEIGHT);
  if (!screen.on) return pixels;
  const zoom = Math.log2(PICTURE_WIDTH / GLYPH_BYTES / screen.width);
  const cursorRow = withCursor && screen.cursorShown ? screen.y : undefined;
  for (let y = 0; y < PICTURE_HEIGHT; y++) {
    const row = y >> (zoom + 3);
    for (let column = 0; column < screen.width; column++) {
      let bits = memory.read(screen.cell(column, row) * GLYPH_BYTES + ((y >> zoom) & 7));
      if (screen.inverted) bits = ~bits;
      if (row === cursorRow && column === screen.x) bits ^= CURSOR_BITS;
      const left = y * PICTURE_WIDTH + (column << (zoom + 3));
      for (let x = 0; x < GLYPH_BYTES << zoom; x++) pixels[left + x] = (bits >> (7 - (x >> zoom))) & 1;
    }
  }
  return pixels;
}
