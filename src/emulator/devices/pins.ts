import { deviceMessages } from "../../diagnostics/catalogue/devices.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import type { Device } from "../add-ons/device.ts";

export const PIN_COUNT = 11;
export const LED_OUTPUT = 7;
export const FULL_SCALE = 1023;
/** The analogue level above which a pin reads 1. */
const THRESHOLD = 256;
/** The IN number of the button's pin. */
export const BUTTON_INPUT = 9;
const PULLED_UP: readonly number[] = [1, 2, 4, BUTTON_INPUT];
/** For OUT 1 to 11, the IN number of the same pin. The LED has none. */
const INPUT_OF_OUTPUT: readonly number[] = [5, 6, 7, 8, 10, 11, 0, 1, 2, 3, 4];
const OUTPUTS_AT_START = 0b111_1111;

/** In hundredths of a millisecond, as PWM takes them. */
export interface Pulse {
  readonly width: number;
  readonly period: number;
}

/** The board's connections to the world: a caller sets the inputs and watches the outputs. */
export class Pins {
  /** Whether the board's own button is held. */
  button = false;
  /** Bit n-1 is the level last given to OUT n. */
  outputs = 0;
  /** By OUT number. */
  readonly pwm = new Map<number, Pulse>();
  /** By OUT number, 0 to 1023. */
  readonly dac = new Map<number, number>();
  /** The bytes that WS.LED last sent, three for each LED, and how many times over. */
  ledStrip: { readonly colours: Uint8Array; readonly repeats: number } | undefined;
  /** Whether SWITCH has sent the picture to a liquid-crystal module. */
  lcd = false;
  /** Asked before the devices, whatever the address. */
  i2c: Required<Pick<Device, "transfer">> | undefined;
  /** What is attached, by name. A second of a kind is `adt7410-2`. */
  readonly devices = new Map<string, Device>();
  /** What IOT.IN() answers. */
  iotInput = 0;
  /** What IOT.OUT last sent. */
  iotOutput: number | Uint8Array | undefined;
  private driven = OUTPUTS_AT_START;
  private pulledUp = 0;
  private readonly levels: (number | undefined)[] = [];

  get led(): boolean {
    return (this.outputs & bitOf(LED_OUTPUT)) !== 0;
  }

  /** Applies a level to IN `input`: high, low, or 0 to 1023. Undefined disconnects it. */
  setInput(input: number, level: boolean | number | undefined): void {
    this.levels[input] = typeof level === "boolean" ? Number(level) * FULL_SCALE : level;
  }

  /** What ANA reads on IN `input`. */
  level(input: number): number {
    if (input < 1 || input > PIN_COUNT || (input === BUTTON_INPUT && this.button)) return 0;
    const bit = bitOf(INPUT_OF_OUTPUT.indexOf(input) + 1);
    if (this.driven & bit) return this.outputs & bit ? FULL_SCALE : 0;
    return this.levels[input] ?? (this.pulledUp & bit || PULLED_UP.includes(input) ? FULL_SCALE : 0);
  }

  /** What IN() reads. */
  get inputs(): number {
    let bits = 0;
    for (let input = 1; input <= PIN_COUNT; input++) if (this.level(input) > THRESHOLD) bits |= bitOf(input);
    return bits;
  }

  /** @internal */
  attach(device: Device): void {
    const { name, address } = device;
    if (typeof name !== "string" || name === "") throw new TypeError("a device must have a name");
    for (const [other, each] of this.devices) {
      const clashes = address === undefined ? each.name === name : each.address === address;
      if (clashes) throw callFailure(deviceMessages["device-clash"](name, other));
    }
    const count = [...this.devices.values()].filter((each) => each.name === name).length;
    this.devices.set(count === 0 ? name : `${name}-${count + 1}`, device);
  }

  /** @internal The bytes read from the bus, or undefined when nothing answers. */
  transfer(address: number, written: Uint8Array, readLength: number): Uint8Array | undefined {
    const listening = [...this.devices.values()].filter((device) => (device.address ?? address) === address);
    for (const device of [this.i2c, ...listening]) {
      const answer = device?.transfer?.(address, written, readLength) ?? false;
      if (answer === false) continue;
      if (answer === true) return new Uint8Array();
      if (typeof answer !== "object" || typeof answer.length !== "number") {
        throw new TypeError("transfer must return bytes, true, false or nothing, and cannot be async");
      }
      return Uint8Array.from(answer).subarray(0, readLength);
    }
    return undefined;
  }

  /** @internal */
  drive(output: number, high: boolean): void {
    this.driven |= bitOf(output);
    this.outputs = high ? this.outputs | bitOf(output) : this.outputs & ~bitOf(output);
    this.pwm.delete(output);
  }

  /** @internal Makes an output an input. */
  release(output: number, pullUp: boolean): void {
    this.driven &= ~bitOf(output);
    this.pulledUp = pullUp ? this.pulledUp | bitOf(output) : this.pulledUp & ~bitOf(output);
    this.pwm.delete(output);
  }

  /** @internal CLO, and power-on. */
  restore(): void {
    this.outputs = 0;
    this.driven = OUTPUTS_AT_START;
    this.pulledUp = 0;
    this.pwm.clear();
    this.dac.clear();
  }
}

function bitOf(pin: number): number {
  return pin >= 1 && pin <= PIN_COUNT ? 1 << (pin - 1) : 0;
}
