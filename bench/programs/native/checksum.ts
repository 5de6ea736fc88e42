// Fills the screen with a pattern, and takes its CRC a bit at a time and its count of set bits by a table.
import { SCREEN, peek, poke, print } from "ichigo/board";

const BITS = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/** @native */
function checksum(length: number, step: number): number {
  for (let i = 0; i < length; i++) poke(SCREEN + i, (i * step) ^ (i >> 3));
  let crc = -1;
  let ones = 0;
  for (let i = 0; i < length; i++) {
    const byte = peek(SCREEN + i);
    ones += BITS[byte & 15] + BITS[byte >> 4];
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x1021 : crc << 1;
  }
  return crc ^ ones;
}

for (let step = 1; step <= 3; step++) print(checksum(256 * step, step * 37));
