/** The pins and devices as rows of text, for the side of a terminal or the end of a piped run. */
import { printable } from "../../diagnostics/render.ts";
import type { Sent } from "../../emulator/add-ons/mixjuice.ts";
import type { Input } from "../../emulator/inputs.ts";
import type { Panel, PinsShown } from "../../emulator/panel.ts";
import { toUnicode } from "../../firmware/charset.ts";

/** Text, or the colours of a run of LEDs. */
export type PanelRow = string | readonly string[];

const LEDS_PER_ROW = 14;
const MOST_LED_ROWS = 3;
/** By the bits of red, green and blue. */
const HUES = ".RGYBMCW";

/** The reading's name alone where the whole would not leave room for the value. */
export function inputRow(input: Input, columns: number): string {
  const value = ` ${Number(input.get().toFixed(2))}`;
  const room = Math.max(1, columns - value.length);
  const name = input.name.length > room ? input.name.replace(/.*\./, "") : input.name;
  return name.slice(0, room) + value;
}

/** OUT 1 comes first. The LED's place, and that of OUT 8 to 11 while they are low, is left out. */
export function pinRows({ led, outputs, pwm, ledStrip = [] }: PinsShown, tone: number): PanelRow[] {
  const levels = Array.from({ length: 11 }, (_, bit) => (outputs >> bit) & 1).join("");
  const pulses = Object.entries(pwm).map(([output, { width, period, angle }]) => {
    const share = Math.round(100 * Math.max(0, Math.min(width / period, 1)));
    return `PWM${output} ${Math.round(width)} ${angle === undefined ? `${share}%` : `${angle}°`}`;
  });
  const stripRows = Math.min(Math.ceil(ledStrip.length / LEDS_PER_ROW), MOST_LED_ROWS);
  return [
    `LED ${led ? "*" : "-"} ${tone > 0 ? `${Math.round(tone)} Hz` : ""}`,
    `OUT ${levels.slice(0, 6)}${levels.slice(7).replace(/^0+$/, "")}`,
    ...pulses,
    ...Array.from({ length: stripRows }, (_, row) => ledStrip.slice(row * LEDS_PER_ROW, (row + 1) * LEDS_PER_ROW)),
  ];
}

function sentRow({ command, argument, answered }: Sent): string {
  return printable(toUnicode(`${answered === false ? "?" : ">"} ${command} ${argument}`));
}

/** Each display, and the last `count` commands that MixJuice heard. */
export function deviceRows({ devices }: Panel, count: number): string[] {
  return Object.values(devices).flatMap(({ rows = [], sent = [] }) => [
    ...rows.map((row) => `[${printable(row)}]`),
    ...sent.slice(-count).map(sentRow),
  ]);
}

/** One column for an LED. Without colour it is a letter for the hue. */
export function ledCell(colour: string, inColour: boolean): string {
  const levels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  // An LED at a twentieth of its power is plainly lit, where a pixel looks black.
  if (inColour) return `\x1b[48;2;${levels.map((level) => Math.round(255 * (level / 255) ** 0.3)).join(";")}m \x1b[49m`;
  const brightest = Math.max(...levels);
  return HUES.charAt(levels.reduce((bits, level, bit) => bits | (Number(level * 2 > brightest) << bit), 0));
}
