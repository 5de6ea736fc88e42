/** Everything that the world outside can set, by name: what `--set`, a key or a slider moves. */
import { deviceMessages } from "../diagnostics/catalogue/devices.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import type { Range } from "./add-ons/device.ts";
import { BUTTON_INPUT, FULL_SCALE, PIN_COUNT, type Pins } from "./devices/pins.ts";

export interface Input extends Range {
  readonly name: string;
  readonly whole: boolean;
  get(): number;
  set(value: number): void;
}

const SWITCH = { least: 0, most: 1, step: 1, whole: true };
const LEVEL = { least: 0, most: FULL_SCALE, step: 64, whole: true };

function pinInputs(pins: Pins): Input[] {
  const numbers = Array.from({ length: PIN_COUNT }, (_, index) => index + 1);
  const digital = (pin: number): Input => ({
    name: `in${pin}`,
    ...SWITCH,
    get: () => (pins.inputs >> (pin - 1)) & 1,
    set: (value) => pins.setInput(pin, value === 1),
  });
  const analog = (pin: number): Input => ({
    name: `ana${pin}`,
    ...LEVEL,
    get: () => pins.level(pin || BUTTON_INPUT),
    set: (value) => pins.setInput(pin || BUTTON_INPUT, value),
  });
  const button: Input = {
    name: "btn",
    ...SWITCH,
    get: () => Number(pins.button),
    set: (value) => {
      pins.button = value === 1;
    },
  };
  return [button, ...numbers.map(digital), ...[0, ...numbers].map(analog)];
}

/** Each is named as `adt7410.temperature`. */
export function deviceInputs(pins: Pins): Input[] {
  return [...pins.devices].flatMap(([name, device]) =>
    Object.entries(device.readings ?? {}).map(([reading, range]) => ({
      name: `${name}.${reading}`,
      ...range,
      whole: false,
      get: () => Reflect.get(device, reading),
      set: (value: number) => void Reflect.set(device, reading, value),
    })),
  );
}

export function requireInput(pins: Pins, name: string): Input {
  const ofDevices = deviceInputs(pins);
  const input = [...pinInputs(pins), ...ofDevices].find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (input) return input;
  const known = ["btn", `in1-in${PIN_COUNT}`, `ana0-ana${PIN_COUNT}`, ...ofDevices.map((each) => each.name)];
  throw callFailure(deviceMessages["unknown-input"](name, known.join(", ")));
}
