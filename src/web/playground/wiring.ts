// What surrounds the emulated board: its pins, an LED strip and the devices.
import { CHIPS } from "../../emulator/add-ons/chips.ts";
import type { Device } from "../../emulator/add-ons/device.ts";
import { MixJuice } from "../../emulator/add-ons/mixjuice.ts";
import type { Board } from "../../emulator/board.ts";
import { FULL_SCALE, LED_OUTPUT, PIN_COUNT } from "../../emulator/devices/pins.ts";
import { deviceInputs, type Input, requireInput } from "../../emulator/inputs.ts";
import { type Panel, panelOf } from "../../emulator/panel.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { type Child, element, show } from "../dom.ts";
import { words } from "./words.ts";

const DEVICES = { ...CHIPS, mixjuice: (): Device => new MixJuice() };
type DeviceName = keyof typeof DEVICES;
const NAMES = Object.keys(DEVICES) as DeviceName[];
const PINS = Array.from({ length: PIN_COUNT }, (_, index) => index + 1);
/** The others are the OUT pins and the button, turned round. */
const USUAL_INPUTS = 4;
const MOST_LEDS_SHOWN = 256;

/** An LED at a twentieth of its power is plainly lit, where a pixel looks black. */
function lamp(colour: string): HTMLElement {
  const levels = [1, 3, 5].map((at) => 255 * (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 0.3);
  return element("span", { title: colour, style: `background: rgb(${levels.join(" ")})` });
}

function outputViews({ pins: { outputs, pwm, ledStrip }, devices }: Panel): Child[] {
  const isHigh = (pin: number): boolean => Boolean((outputs >> (pin - 1)) & 1);
  const lamps = PINS.filter((pin) => pin < LED_OUTPUT || (pin > LED_OUTPUT && isHigh(pin))).map((pin) =>
    element(
      "span",
      { class: isHigh(pin) ? "pin lit" : "pin", role: "img", "aria-label": `OUT${pin} ${Number(isHigh(pin))}` },
      String(pin),
    ),
  );
  const pulses = Object.entries(pwm).map(([pin, { width, period, angle }]) => {
    const share = `${Math.round(100 * Math.max(0, Math.min(width / period, 1)))}%`;
    return element("code", {}, `PWM${pin} ${angle === undefined ? share : `${angle}°`}`);
  });
  return [
    element("div", { class: "actions" }, element("span", { class: "hint" }, "OUT"), ...lamps, ...pulses),
    ledStrip &&
      element(
        "div",
        { class: "strip", role: "img", "aria-label": words.ledStrip },
        ...ledStrip.slice(0, MOST_LEDS_SHOWN).map(lamp),
      ),
    ...Object.values(devices).flatMap(({ rows, sent = [] }) => [
      rows && element("pre", { class: "lcd" }, rows.join("\n")),
      ...sent.slice(-2).map(({ command, argument }) => element("code", {}, toUnicode(`MJ ${command} ${argument}`))),
    ]),
  ];
}

export class Wiring {
  readonly outputs = element("div", { class: "outputs stack", translate: "no" });
  readonly #inputs = element("div", { class: "inputs" });
  readonly #more = element("div", { class: "inputs" });
  readonly #boxes = NAMES.map((name) => element("input", { type: "checkbox", value: name }));
  readonly element: HTMLElement;
  /** What the user has set, which outlasts a run. */
  readonly #values = new Map<string, number>();
  #board: Board | undefined;
  #shown = "";

  constructor(onChange: (devices: string[]) => void) {
    const choices = NAMES.map((name, at) => element("label", {}, this.#boxes[at], words[name]));
    const devices = element(
      "details",
      {},
      element("summary", {}, words.devices),
      element("div", { class: "devices" }, ...choices),
    );
    devices.addEventListener("change", () => {
      if (this.#board) this.connect(this.#board);
      onChange(this.#boxes.filter(({ checked }) => checked).map(({ value }) => value));
    });
    const more = element("details", {}, element("summary", {}, words.morePins), this.#more);
    this.element = element("div", { class: "stack" }, this.#inputs, devices, more);
  }

  choose(devices: readonly string[]): void {
    for (const box of this.#boxes) box.checked = devices.includes(box.value);
  }

  connect(board: Board): void {
    this.#board = board;
    const { pins } = board;
    for (const [at, name] of NAMES.entries()) {
      if (!this.#boxes[at]?.checked) name === "eeprom" || pins.devices.delete(name);
      else if (!pins.devices.has(name)) board.attach(DEVICES[name]());
    }
    const rows = PINS.map((pin) => this.#row(requireInput(pins, `ana${pin}`), `IN${pin}`));
    this.#inputs.replaceChildren(
      ...deviceInputs(pins).map((input) => this.#row(input)),
      ...rows.slice(0, USUAL_INPUTS),
    );
    this.#more.replaceChildren(...rows.slice(USUAL_INPUTS));
  }

  /** Call it at each frame. */
  show({ pins }: Board): void {
    const panel = panelOf(pins);
    const spelled = JSON.stringify(panel, (key, value) => (key === "sent" ? value?.slice(-2) : value));
    if (spelled !== this.#shown) show(this.outputs, ...outputViews(panel));
    this.#shown = spelled;
  }

  /** A slider. A pin has a switch too, for high and low. */
  #row(input: Input, pin?: string): HTMLElement {
    const { name, least, most } = input;
    const reading = name.replace(/.*\./, "") as "temperature" | "pressure" | "humidity";
    const label = pin ?? words[reading];
    const slider = element("input", {
      type: "range",
      min: String(least),
      max: String(most),
      step: pin ? "1" : "0.5",
      "aria-label": pin ?? name,
    });
    const toggle = pin ? element("input", { type: "checkbox" }) : undefined;
    const figure = element("output", { "aria-live": "off" });
    const set = (value: number | undefined): void => {
      if (value !== undefined) {
        this.#values.set(name, value);
        input.set(value);
      }
      slider.value = figure.value = String(value ?? input.get());
      if (toggle) toggle.checked = requireInput((this.#board as Board).pins, pin as string).get() === 1;
    };
    set(this.#values.get(name));
    slider.addEventListener("input", () => set(slider.valueAsNumber));
    toggle?.addEventListener("change", () => set(toggle.checked ? FULL_SCALE : 0));
    return element("div", {}, element("label", { title: name }, toggle, label), slider, figure);
  }
}
