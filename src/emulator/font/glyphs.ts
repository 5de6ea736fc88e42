import { GLYPH_BYTES } from "../../firmware/memory.ts";
import { BOX_DRAWINGS, HIGH_DRAWINGS, LOW_DRAWINGS } from "./drawings.ts";
import { ASCII_GLYPHS, KANA_GLYPHS } from "./letters.ts";

function fromHex(table: string): number[] {
  return Array.from(table.matchAll(/\w\w/g), ([pair]) => Number.parseInt(pair, 16));
}

function fromDrawings(drawings: string): number[] {
  const bitsOf = (dots: string): number => Number.parseInt(dots.replaceAll(".", "0").replaceAll("#", "1"), 2);
  return drawings
    .trim()
    .split("\n\n")
    .flatMap((band) => {
      const rows = band.split("\n").map((row) => row.split(" ").map(bitsOf));
      return (rows[0] as number[]).flatMap((_, glyph) => rows.map((row) => row[glyph] as number));
    });
}

/** 80 to 8F: bits 0 to 3 of the code light the four quarters. */
function quarterBlocks(): number[] {
  return Array.from({ length: 16 * GLYPH_BYTES }, (_, byte) => {
    const halves = (byte >> 3) >> (byte % GLYPH_BYTES < 4 ? 0 : 2);
    return (halves & 1 ? 0xf0 : 0) | (halves & 2 ? 0x0f : 0);
  });
}

function assemble(): Uint8Array {
  const glyphs = new Uint8Array(256 * GLYPH_BYTES);
  const put = (code: number, bytes: readonly number[]): void => glyphs.set(bytes, code * GLYPH_BYTES);
  put(0x00, fromDrawings(LOW_DRAWINGS));
  put(0x21, fromHex(ASCII_GLYPHS));
  put(0x80, quarterBlocks());
  put(0x90, fromDrawings(BOX_DRAWINGS));
  put(0xa0, fromHex(KANA_GLYPHS));
  put(0xe0, fromDrawings(HIGH_DRAWINGS));
  return glyphs;
}

/** Our own font, since the vendor's is not free: eight bytes a glyph, the top row first and the left dot highest. */
export const GLYPHS: Uint8Array = assemble();
