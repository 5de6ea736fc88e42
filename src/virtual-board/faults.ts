import { Random } from "../emulator/devices/random.ts";

/** Chances per byte, in either direction. The same seed and traffic give the same faults. */
export interface FaultRates {
  readonly seed: number;
  readonly drop?: number;
  readonly double?: number;
  readonly corrupt?: number;
  /** The line holds this byte, and all behind it, for up to two seconds. */
  readonly stall?: number;
  /** A reply is handed over in two pieces, with a gap. */
  readonly split?: number;
  /** The board loses power for a moment as a byte is sent to it. */
  readonly reset?: number;
  /** The board loses a byte that comes straight behind another. */
  readonly overrun?: number;
}

type FaultKind = Exclude<keyof FaultRates, "seed">;

const LONGEST_STALL_MS = 2000;
const LONGEST_SPLIT_MS = 20;
const RESOLUTION = 1 << 24;

/** Decides what happens to each byte, and counts it. */
export class Faults {
  readonly counts: Record<FaultKind, number> = {
    drop: 0,
    double: 0,
    corrupt: 0,
    stall: 0,
    split: 0,
    reset: 0,
    overrun: 0,
  };
  private readonly random = new Random(0);

  constructor(private readonly rates: FaultRates) {
    this.random.seed(Math.imul(rates.seed + 1, 0x9e3779b1));
    // The generator's first outputs hardly depend on the seed.
    this.random.skip(16);
  }

  /** From 0 up to 1. */
  fraction(): number {
    return this.random.below(RESOLUTION) / RESOLUTION;
  }

  strikes(kind: FaultKind): boolean {
    const rate = this.rates[kind];
    if (!rate || this.fraction() >= rate) return false;
    this.counts[kind]++;
    return true;
  }

  /** What arrives in place of a byte. */
  damage(byte: number): number[] {
    if (this.strikes("drop")) return [];
    if (this.strikes("double")) return [byte, byte];
    return [this.strikes("corrupt") ? byte ^ (1 + this.random.below(0xff)) : byte];
  }

  delayMs(): number {
    if (this.strikes("stall")) return this.fraction() * LONGEST_STALL_MS;
    return this.strikes("split") ? this.fraction() * LONGEST_SPLIT_MS : 0;
  }
}
