/** Bosch's BME280: temperature, pressure and humidity. It measures at once, with no noise and no filter. */
import { clamp, configure, type Device } from "./device.ts";

const Register = {
  Calibration: 0x88,
  H1: 0xa1,
  Id: 0xd0,
  Reset: 0xe0,
  H2: 0xe1,
  HumidityControl: 0xf2,
  Control: 0xf4,
  Configuration: 0xf5,
  Data: 0xf7,
} as const;
const [CHIP_ID, RESET_WORD] = [0x60, 0xb6];
const Mode = { Sleep: 0, Normal: 3, Mask: 3 } as const;
/** What is read of a measurement that was never made. */
const SKIPPED = { wide: 0x80000, humidity: 0x8000 } as const;

// Each chip has its own calibration. These values are typical.
const [T1, T2, T3] = [27504, 26435, -1000];
const [P1, P2, P3, P4, P5, P6, P7, P8, P9] = [36477, -10685, 3024, 2855, 140, -7, 15500, -14600, 6000];
const [H1, H2, H3, H4, H5, H6] = [75, 362, 0, 313, 50, 30];

// The datasheet's compensation, from a raw reading to what it means. `fine` is 5,120 to the degree.
function fineOf(raw: number): number {
  const offset = raw / 16384 - T1 / 1024;
  return offset * T2 + (offset / 8) ** 2 * T3;
}

function pascalsOf(raw: number, fine: number): number {
  const warmth = fine / 2 - 64000;
  const offset = ((warmth ** 2 * P6) / 32768 + warmth * P5 * 2) / 4 + P4 * 65536;
  const scale = (1 + ((warmth ** 2 * P3) / 2 ** 19 + warmth * P2) / 2 ** 34) * P1;
  const rough = ((2 ** 20 - raw - offset / 4096) * 6250) / scale;
  return rough + ((rough ** 2 * P9) / 2 ** 31 + (rough * P8) / 32768 + P7) / 16;
}

function percentOf(raw: number, fine: number): number {
  const warmth = (fine - 76800) / 2 ** 26;
  const rough = (raw - H4 * 64 - H5 * warmth * 4096) * (H2 / 65536) * (1 + H6 * warmth * (1 + H3 * warmth));
  return rough * (1 - (H1 * rough) / 2 ** 19);
}

/** The highest raw reading of so many bits that passes a test which low ones pass. */
function highest(bits: number, passes: (raw: number) => boolean): number {
  let raw = 0;
  for (let bit = 1 << (bits - 1); bit > 0; bit >>= 1) if (passes(raw | bit)) raw |= bit;
  return raw;
}

class Bme280 implements Device {
  readonly name = "bme280";
  address = 0x76;
  /** In degrees Celsius, hectopascals and per cent. */
  temperature = 25;
  pressure = 1013;
  humidity = 50;
  readonly readings = {
    temperature: { least: -40, most: 85, step: 0.5 },
    pressure: { least: 300, most: 1100, step: 1 },
    humidity: { least: 0, most: 100, step: 1 },
  };
  private readonly registers = new Uint8Array(256);
  private pointer = 0;
  /** Its own register counts only from the next write to the main one. */
  private measuresHumidity = false;

  constructor() {
    const { registers } = this;
    const words = [T1, T2, T3, P1, P2, P3, P4, P5, P6, P7, P8, P9];
    registers.set(
      words.flatMap((word) => [word, word >> 8]),
      Register.Calibration,
    );
    registers.set([H2, H2 >> 8, H3, H4 >> 4, (H4 & 15) | (H5 << 4), H5 >> 4, H6], Register.H2);
    registers[Register.H1] = H1;
    registers[Register.Id] = CHIP_ID;
    this.reset();
  }

  /** What is written is pairs of a register and its value. */
  transfer(_: number, written: Uint8Array, readLength: number): Uint8Array {
    for (const [index, byte] of written.entries()) {
      if (index % 2 === 0) this.pointer = byte;
      else this.write(this.pointer, byte);
    }
    if ((this.control & Mode.Mask) === Mode.Normal) this.measure();
    return Uint8Array.from({ length: readLength }, () => this.registers[this.pointer++] ?? 0);
  }

  private get control(): number {
    return this.registers[Register.Control] as number;
  }

  private write(register: number, byte: number): void {
    const { registers } = this;
    if (register === Register.Reset && byte === RESET_WORD) this.reset();
    if (register === Register.HumidityControl || register === Register.Configuration) registers[register] = byte;
    if (register !== Register.Control) return;
    registers[register] = byte;
    this.measuresHumidity = ((registers[Register.HumidityControl] as number) & 7) !== 0;
    if ((byte & Mode.Mask) !== Mode.Sleep) this.measure();
    // A forced measurement is made once.
    if ((byte & Mode.Mask) !== Mode.Normal) registers[register] = byte & ~Mode.Mask;
  }

  private reset(): void {
    this.registers.fill(0, Register.HumidityControl);
    this.publish(SKIPPED.wide, SKIPPED.wide, SKIPPED.humidity);
  }

  private measure(): void {
    const { readings, control } = this;
    const fine = clamp(this.temperature, readings.temperature) * 5120;
    const pascals = clamp(this.pressure, readings.pressure) * 100;
    const percent = clamp(this.humidity, readings.humidity);
    this.publish(
      control & 0x1c ? highest(20, (raw) => pascalsOf(raw, fine) >= pascals) : SKIPPED.wide,
      control & 0xe0 ? highest(20, (raw) => fineOf(raw) < fine) + 1 : SKIPPED.wide,
      this.measuresHumidity ? highest(16, (raw) => percentOf(raw, fine) < percent) + 1 : SKIPPED.humidity,
    );
  }

  private publish(pressure: number, temperature: number, humidity: number): void {
    const wide = [pressure, temperature].flatMap((raw) => [raw >> 12, raw >> 4, raw << 4]);
    this.registers.set([...wide, humidity >> 8, humidity], Register.Data);
  }
}

export function bme280(
  options: Partial<Pick<Bme280, "address" | "temperature" | "pressure" | "humidity">> = {},
): Bme280 {
  return configure(new Bme280(), { address: [0x76, 0x77] }, options);
}
