/** What can be seen on and around a board, as plain data for a terminal, a page or JSON to show. */
import type { Device } from "./add-ons/device.ts";
import type { Sent } from "./add-ons/mixjuice.ts";
import type { Pins, Pulse } from "./devices/pins.ts";

export interface PinsShown {
  readonly led: boolean;
  /** Bit n-1 is OUT n. */
  readonly outputs: number;
  /** By OUT number. `angle` is there when a servo would follow the pulses. */
  readonly pwm: Readonly<Record<number, Pulse & { readonly angle?: number }>>;
  /** Each LED's colour as `#rrggbb`, once any have been sent. */
  readonly ledStrip?: readonly string[];
}

/** A device's readings stand beside these, by their names. */
interface DeviceShown extends Pick<Device, "address" | "rows"> {
  readonly sent?: readonly Sent[];
}

export interface Panel {
  readonly pins: PinsShown;
  readonly devices: Readonly<Record<string, DeviceShown>>;
}

/** The common SG90 turns half a circle between these widths. */
const SERVO = { narrowest: 50, widest: 240, shortestPeriod: 1000, longestPeriod: 3000 } as const;
const MOST_LEDS = 1024;

function angleOf({ width, period }: Pulse): number | undefined {
  const { narrowest, widest, shortestPeriod, longestPeriod } = SERVO;
  if (width < narrowest || width > widest || period < shortestPeriod || period > longestPeriod) return undefined;
  return Math.round((180 * (width - narrowest)) / (widest - narrowest));
}

/** A WS2812B takes green first. */
function coloursOf({ colours, repeats }: NonNullable<Pins["ledStrip"]>): string[] {
  const length = Math.min(Math.floor((colours.length * repeats) / 3), MOST_LEDS);
  const hex = (at: number): string => (colours[at % colours.length] as number).toString(16).padStart(2, "0");
  return Array.from({ length }, (_, led) => `#${hex(3 * led + 1)}${hex(3 * led)}${hex(3 * led + 2)}`);
}

function shown(device: Device & DeviceShown): DeviceShown {
  const { address, rows, sent } = device;
  const readings = Object.keys(device.readings ?? {}).map((name) => [name, Reflect.get(device, name)]);
  return { address, ...Object.fromEntries(readings), rows, sent };
}

export function panelOf({ led, outputs, pwm, ledStrip, devices }: Pins): Panel {
  const pulses = Array.from(pwm, ([output, pulse]) => [output, { ...pulse, angle: angleOf(pulse) }]);
  return {
    pins: { led, outputs, pwm: Object.fromEntries(pulses), ledStrip: ledStrip && coloursOf(ledStrip) },
    devices: Object.fromEntries(Array.from(devices, ([name, device]) => [name, shown(device)])),
  };
}
