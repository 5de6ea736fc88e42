/** What every board shares. Addresses and the screen belong to a platform. */

export const GLYPH_BYTES = 8;
export const VARIABLE_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Wraps a number as the board's arithmetic does. */
export function toInt16(value: number): number {
  return (value << 16) >> 16;
}
