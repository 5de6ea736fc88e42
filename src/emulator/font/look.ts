/** Text displays cannot show glyph memory, so they ask which character a glyph looks like. */
import { fromBytes, toUnicode } from "../../firmware/charset.ts";
import { GLYPH_BYTES } from "../../firmware/memory.ts";
import { GLYPHS } from "./glyphs.ts";

export interface Look {
  /** Eight rows of dots. */
  readonly glyph: Uint8Array;
  /** The code in the font that has these dots, if there is one that Unicode can show. */
  readonly code?: number;
  /** Whether it has them with black and white swapped. */
  readonly inverted: boolean;
}

const UNDERLINE = "\u0332";
const shapeOf = (code: number): string => fromBytes(GLYPHS.subarray(code * GLYPH_BYTES, (code + 1) * GLYPH_BYTES));
const SHOWN = Array.from({ length: 256 }, (_, code) => code).filter((code) => code >= 0x20 && code !== 0x7f);
/** Where two codes share a shape, the lower one stands for it. */
const CODES = new Map(SHOWN.toReversed().map((code) => [shapeOf(code), code]));

export function lookOf(code: number, glyph: Uint8Array): Look {
  const shape = fromBytes(glyph);
  const plain = shape === shapeOf(code) && SHOWN.includes(code) ? code : CODES.get(shape);
  if (plain !== undefined) return { glyph, code: plain, inverted: false };
  const inverse = CODES.get(fromBytes(glyph.map((row) => ~row)));
  return { glyph, code: inverse, inverted: inverse !== undefined };
}

/** A new drawing as Braille patterns, each two dots wide and four high. */
export function asBraille(glyph: Uint8Array, characters: 1 | 2): string {
  const dotWidth = 4 / characters;
  const isLit = (x: number, y: number): boolean => {
    const rows = glyph.subarray(y * 2, y * 2 + 2);
    const dots = Array.from(rows, (row) =>
      row
        .toString(2)
        .padStart(8, "0")
        .substring(x * dotWidth, (x + 1) * dotWidth),
    );
    return dots.join("").replaceAll("0", "").length >= dotWidth;
  };
  // Unicode numbers the dots down the left, down the right, and then along the bottom.
  const rowOfDot = [0, 1, 2, 0, 1, 2, 3, 3];
  const columnOfDot = [0, 0, 0, 1, 1, 1, 0, 1];
  const pattern = (left: number): number =>
    columnOfDot.reduce((bits, x, dot) => bits | (Number(isLit(left + x, rowOfDot[dot] as number)) << dot), 0);
  return Array.from({ length: characters }, (_, index) => String.fromCodePoint(0x2800 + pattern(index * 2))).join("");
}

/** One cell as plain text, where underlining stands in for inversion. */
export function plainCell({ glyph, code, inverted }: Look): string {
  if (code === undefined) return asBraille(glyph, 1);
  return (code === 0x80 ? " " : toUnicode(String.fromCharCode(code))) + (inverted ? UNDERLINE : "");
}
