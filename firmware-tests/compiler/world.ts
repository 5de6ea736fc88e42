/** Memory that a program may use freely: the glyphs that can be rewritten. */
export const SCRATCH = { start: 0x700, length: 0x100 };

/** Everything outside a program that decides what it does. */
export interface World {
  readonly seed: number;
  /** The answers to `input()`, over and over. */
  readonly inputs: readonly number[];
  /** The answers to `inputLine()`, over and over. */
  readonly lines?: readonly string[];
  /** Waiting for `inkey()`. Not for a program that also asks for answers. */
  readonly keys?: string;
  /** The keys that are down all the time. */
  readonly held?: readonly number[];
  /** What IN1 to IN4 are given, 0 to 1023. */
  readonly levels?: readonly number[];
  /** For each I2C device, the bytes that it answers with, by the first byte of the command. */
  readonly devices?: Readonly<Record<number, Readonly<Record<number, readonly number[]>>>>;
}

/** What the scratch memory holds when a program starts. */
export function scratchBytes({ seed }: World): number[] {
  return Array.from({ length: SCRATCH.length }, (_, index) => ((seed + index) * (index * 37 + 101)) & 0xff);
}

/** Undefined when there is no such device. */
export function i2cAnswer(
  { devices }: World,
  address: number,
  sent: Uint8Array,
  length: number,
): Uint8Array | undefined {
  const device = devices?.[address];
  return device && Uint8Array.from({ length }, (_, index) => device[sent[0]]?.[index] ?? 0);
}

/** A tune with each note's octave spelled out, since firmwares differ in the first octave and in the sign for up. */
export function notesOf(tune: string, firstOctave: number, up: string): string {
  let octave = firstOctave;
  return tune.toUpperCase().replace(/O\d|[<># A-G]/g, (sign) => {
    if (sign === "#") return "+";
    if (/[A-G]/.test(sign)) return `${octave}${sign}`;
    if (sign !== " ") octave = sign[0] === "O" ? Number(sign[1]) : octave + (sign === up ? 1 : -1);
    return "";
  });
}

/** Something that left the board other than as text. `printed` places it among the text. */
export function event(printed: string, name: string, ...details: (string | number)[]): string {
  return `${[name, ...details].join(" ")}, after ${printed.length} characters`;
}

/** What can be seen of a run. */
export interface Behaviour {
  /** One character a byte, as it leaves the serial port. */
  readonly output: string;
  /** Pins, pulses, sound and I2C, in order. */
  readonly events: readonly string[];
  readonly scratch: readonly number[];
}
