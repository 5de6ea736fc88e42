/** Analog Devices' ADT7410 thermometer. It converts at once, and its limits have no hysteresis. */
import { clamp, configure, type Device } from "./device.ts";

const Register = { Temperature: 0, Status: 2, Configuration: 3, High: 4, Low: 6, Critical: 8, Id: 11 } as const;
/** The limits are 64, 10 and 147 degrees. */
const AT_RESET = [0, 0, 0, 0, 0x20, 0, 0x05, 0, 0x49, 0x80, 5, 0xcb];
const RESET = 0x2f;
const SIXTEEN_BITS = 0x80;
const Mode = { OneShot: 0x20, Shutdown: 0x60, Mask: 0x60 } as const;

class Adt7410 implements Device {
  readonly name = "adt7410";
  address = 0x48;
  /** In degrees Celsius. */
  temperature = 25;
  readonly readings = { temperature: { least: -55, most: 150, step: 0.5 } };
  private readonly registers = Uint8Array.from(AT_RESET);
  private pointer = 0;

  transfer(_: number, written: Uint8Array, readLength: number): Uint8Array {
    const { registers } = this;
    this.convert();
    this.pointer = written[0] ?? this.pointer;
    for (const [offset, byte] of written.subarray(1).entries()) {
      const register = this.pointer + offset;
      if (register >= Register.Configuration && register < Register.Id) registers[register] = byte;
    }
    if (this.pointer === RESET) {
      registers.set(AT_RESET);
      this.pointer = Register.Temperature;
    }
    this.convert();
    return Uint8Array.from({ length: readLength }, (_, offset) => registers[this.pointer + offset] ?? 0);
  }

  private convert(): void {
    const view = new DataView(this.registers.buffer);
    const configuration = view.getUint8(Register.Configuration);
    const mode = configuration & Mode.Mask;
    if (mode === Mode.Shutdown) return;
    if (mode === Mode.OneShot) view.setUint8(Register.Configuration, configuration | Mode.Shutdown);
    const value = Math.round(clamp(this.temperature, this.readings.temperature) * 128);
    const alarms =
      Number(value < view.getInt16(Register.Low)) |
      (Number(value > view.getInt16(Register.High)) << 1) |
      (Number(value > view.getInt16(Register.Critical)) << 2);
    // With 13 bits, the three that are spare hold the alarms.
    view.setInt16(Register.Temperature, configuration & SIXTEEN_BITS ? value : ((value + 4) & ~7) | alarms);
    view.setUint8(Register.Status, alarms << 4);
  }
}

export function adt7410(options: { readonly address?: number; readonly temperature?: number } = {}): Adt7410 {
  return configure(new Adt7410(), { address: [0x48, 0x49, 0x4a, 0x4b] }, options);
}
