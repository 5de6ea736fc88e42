import { deviceMessages } from "../../diagnostics/catalogue/devices.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";

/** `step` is how far a key or a slider moves the value. */
export interface Range {
  readonly least: number;
  readonly most: number;
  readonly step: number;
}

/** The bytes that were read, or true where there are none. False, null or undefined: nothing is at that address. */
export type I2cAnswer = ArrayLike<number> | boolean | null | undefined;

/** Something wired to the board's I2C bus or its serial port. */
export interface Device {
  readonly name: string;
  /** On the I2C bus. With one, `transfer` is called for that address alone. */
  readonly address?: number;
  /** The numeric properties that stand for the world outside, and so are inputs of the board. */
  readonly readings?: Readonly<Record<string, Range>>;
  /** The text on its display. */
  readonly rows?: readonly string[];
  /** One I2CR or I2CW. */
  transfer?(address: number, written: Uint8Array, readLength: number): I2cAnswer;
  /** A byte that the board has sent. `reply` makes a byte reach the board at a modelled time. */
  hear?(byte: number, seconds: number, reply: (byte: number, atSeconds: number) => void): void;
}

export function clamp(value: number, { least, most }: Range): number {
  return Math.max(least, Math.min(value, most));
}

export function requireWithin(name: string, value: number, { least, most }: Range, whole = false): void {
  if (typeof value === "number" && value >= least && value <= most && (!whole || Number.isInteger(value))) return;
  throw callFailure(deviceMessages["bad-input-value"](name, String(value), least, most, whole));
}

/** Gives a new device a user's options: its readings, and its `variants`, each one of a few numbers. */
export function configure<Made extends Device>(
  device: Made,
  variants: Readonly<Record<string, readonly number[]>>,
  options: object,
): Made {
  const choices = new Map(Object.entries(variants));
  const readings = new Map(Object.entries(device.readings ?? {}));
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const [name, allowed, range] = [`${device.name}.${key}`, choices.get(key), readings.get(key)];
    const show = (number: number): string => (key === "address" ? `0x${number.toString(16)}` : String(number));
    if (range) requireWithin(name, value, range);
    else if (!allowed) {
      const known = [...choices.keys(), ...readings.keys()];
      throw callFailure(deviceMessages["unknown-device-option"](device.name, key, known.join(", ")));
    } else if (!allowed.includes(value))
      throw callFailure(deviceMessages["bad-device-option"](name, show(value), allowed.map(show).join(", ")));
    Object.assign(device, { [key]: value });
  }
  return device;
}
