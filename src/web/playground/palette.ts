import { GLYPHS } from "../../emulator/font/glyphs.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { GLYPH_BYTES } from "../../firmware/memory.ts";
import { hex } from "../../listing/listing.ts";
import { button, element } from "../dom.ts";
import { oneTabStop } from "./controls.ts";
import { words } from "./words.ts";

const COLUMNS = 8;
const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);
/** Pictures, blocks, then kana. */
const CODES = [...range(0xe0, 0x100), ...range(0x80, 0xe0)];

function glyph(code: number): HTMLCanvasElement {
  const canvas = element("canvas", { width: "8", height: "8" });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#fff";
  for (const [y, row] of GLYPHS.subarray(code * GLYPH_BYTES, (code + 1) * GLYPH_BYTES).entries())
    for (const x of range(0, 8)) if (row & (0x80 >> x)) context.fillRect(x, y, 1, 1);
  return canvas;
}

/** The characters that a keyboard lacks, drawn as the board draws them. */
export function palette(insert: (text: string) => void): HTMLElement {
  const keys = CODES.map((code) => {
    const character = toUnicode(String.fromCharCode(code));
    const label = `${character} ${hex(code)} (${code})`;
    const key = button("", () => insert(character), { title: label, "aria-label": label });
    key.append(glyph(code));
    return key;
  });
  const grid = element("div", { class: "palette" }, ...keys);
  oneTabStop(grid, keys, COLUMNS);
  return element("div", { class: "stack" }, element("p", { class: "hint" }, words.paletteHow), grid);
}
