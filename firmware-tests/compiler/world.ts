/** Memory that a program may use freely: the glyphs that can be rewritten. */
export const SCRATCH = { start: 0x700, length: 0x100 };

/** Everything outside a program that decides what it does. */
export interface World {
  readonly seed: number;
  /** The answers to `input()`, over and over. */
  readonly inputs: readonly number[];
  /** Waiting for `inkey()`. Not for a program that also calls `input()`. */
  readonly keys?: string;
}

/** What the scratch memory holds when a program starts. */
export function scratchBytes({ seed }: World): number[] {
  return Array.from({ length: SCRATCH.length }, (_, index) => ((seed + index) * (index * 37 + 101)) & 0xff);
}

/** What can be seen of a run. */
export interface Behaviour {
  /** One character a byte, as it leaves the serial port. */
  readonly output: string;
  readonly scratch: readonly number[];
}
