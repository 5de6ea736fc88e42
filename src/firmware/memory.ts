/** What every board shares. Addresses and the screen belong to a platform. */

export const GLYPH_BYTES = 8;
export const VARIABLE_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** Slots from this number on are in an EEPROM on the I2C bus. */
export const FIRST_EEPROM_SLOT = 100;
export const LARGEST_EEPROM_BYTES = 0x20000;
export const DEFAULT_BAUD_RATE = 115200;

/** Wraps a number as the board's arithmetic does. */
export function toInt16(value: number): number {
  return (value << 16) >> 16;
}

/** What the operators whose result can outgrow their operands give on paper. */
export const EXACT: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a * 2 ** b,
};
