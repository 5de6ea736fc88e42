/** A serial EEPROM of the 24xx family. It writes at once, where a real one is deaf for 5 ms. */

import { LARGEST_EEPROM_BYTES } from "../../firmware/memory.ts";
import { configure, type Device, type I2cAnswer } from "./device.ts";

export const EEPROM_ADDRESS = 0x50;
/** A 24xx1025 keeps its second 64 KB at another address. */
export const SECOND_BLOCK = { address: 0x54, start: 0x10000 } as const;
export const ERASED = 0xff;
const PAGE_BYTES: Readonly<Record<number, number>> = { 32: 32, 64: 32, 128: 64, 256: 64, 512: 128, 1024: 128 };

export class Eeprom implements Device {
  readonly name = "eeprom";
  kilobits = 1024;
  private readonly cells = new Uint8Array(LARGEST_EEPROM_BYTES).fill(ERASED);
  private pointer = 0;

  /** What the chip holds. */
  get bytes(): Uint8Array {
    return this.cells.subarray(0, this.kilobits * 128);
  }

  transfer(address: number, written: Uint8Array, readLength: number): I2cAnswer {
    const { length } = this.bytes;
    const isSecond = address === SECOND_BLOCK.address && length > SECOND_BLOCK.start;
    if (address !== EEPROM_ADDRESS && !isSecond) return false;
    const block = this.bytes.subarray(isSecond ? SECOND_BLOCK.start : 0).subarray(0, SECOND_BLOCK.start);
    const [high = 0, low] = written;
    // A small chip ignores the address bits that it lacks.
    if (low !== undefined) this.pointer = (high * 256 + low) % block.length;
    for (const byte of written.subarray(2)) block[this.advance(PAGE_BYTES[this.kilobits] as number)] = byte;
    return Uint8Array.from({ length: readLength }, () => block[this.advance(block.length)] as number);
  }

  /** A write wraps within its page, and a read within its block. */
  private advance(within: number): number {
    const at = this.pointer;
    this.pointer = at - (at % within) + ((at + 1) % within);
    return at;
  }
}

export function eeprom(options: { readonly kilobits?: number } = {}): Eeprom {
  return configure(new Eeprom(), { kilobits: Object.keys(PAGE_BYTES).map(Number) }, options);
}
