/** The LPC1114's port 1, which lessons drive from machine code to light an LED strip. */
import { LED_OUTPUT } from "../devices/pins.ts";
import type { Machine } from "../machine.ts";

/** Bits 2 to 13 of an address in this range choose the port's bits that it reaches. */
const DATA = { start: 0x5001_0000, end: 0x5001_4000 } as const;
/** The port's bits, by OUT number. */
const BITS = new Map([
  [1, 0],
  [2, 1],
  [3, 2],
  [4, 3],
  [LED_OUTPUT, 5],
]);
/** In cycles at 48 MHz. A WS2812B takes a pulse of 0.4 µs for 0, one of 0.8 µs for 1, and a long pause for the end. */
const STRIP = { one: 27, longestPulse: 240, pause: 2400, mostBits: 1024 * 24 } as const;

export class OutputPort {
  private lastEdge = 0;
  private bits: boolean[] = [];

  constructor(private readonly machine: Machine) {}

  has(address: number): boolean {
    return address >= DATA.start && address < DATA.end && this.machine.firmware.platform.id === "lpc1114";
  }

  read(address: number): number {
    let value = 0;
    for (const [output, bit] of BITS) value |= ((this.machine.persistent.pins.outputs >> (output - 1)) & 1) << bit;
    return value & (address >> 2);
  }

  write(address: number, value: number, cycles: number): void {
    const changed = (this.read(address) ^ value) & (address >> 2);
    let rose: boolean | undefined;
    for (const [output, bit] of BITS) {
      if (!((changed >> bit) & 1)) continue;
      rose = ((value >> bit) & 1) === 1;
      this.machine.persistent.pins.drive(output, rose);
    }
    if (rose === undefined) return;
    const length = cycles - this.lastEdge;
    this.lastEdge = cycles;
    if (length > (rose ? STRIP.pause : STRIP.longestPulse)) this.latch();
    else if (!rose && this.bits.length < STRIP.mostBits) this.bits.push(length >= STRIP.one);
  }

  /** The line has gone quiet, so a strip shows the whole colours that it has received. */
  latch(): void {
    const { bits } = this;
    if (bits.length === 0) return;
    this.bits = [];
    const colours = Uint8Array.from({ length: Math.floor(bits.length / 24) * 3 }, (_, byte) =>
      bits.slice(byte * 8, byte * 8 + 8).reduce((value, bit) => value * 2 + Number(bit), 0),
    );
    if (colours.length > 0) this.machine.persistent.pins.ledStrip = { colours, repeats: 1 };
  }
}
