/** The memory map that PEEK and POKE see, the same in every release. */

export const WRITABLE_GLYPHS = 0x700;
export const ARRAY_START = 0x800;
export const SCREEN_START = 0x900;
export const PROGRAM_START = 0xc00;
export const PROGRAM_END = 0x1000;
export const KEYS_HELD = 0x1002;
export const KEY_COUNT = 0x1003;
export const KEY_BUFFER = 0x1004;
export const LINE_BUFFER = 0x1082;
export const I2C_BUFFER = 0x114a;
export const MEMORY_END = 0x1180;

export const SCREEN_WIDTH = 32;
export const SCREEN_HEIGHT = 24;
export const GLYPH_BYTES = 8;
export const VARIABLE_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Wraps a number as the board's arithmetic does. */
export function toInt16(value: number): number {
  return (value << 16) >> 16;
}
