import { GLYPH_BYTES } from "../../firmware/memory.ts";

export const GLYPHS: Uint8Array = new Uint8Array(256 * GLYPH_BYTES);
