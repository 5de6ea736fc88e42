import { clamp } from "../../emulator/add-ons/device.ts";
import type { Board } from "../../emulator/board.ts";
import { deviceInputs, type Input, requireInput } from "../../emulator/inputs.ts";
import type { InputKey } from "./terminal-keys.ts";

/** The pins that are inputs from power-on. */
const USUAL = ["ana2", "in1", "in2", "in3", "in4", "btn"];

/** Three keys for all the inputs: one chooses, and two move the choice up and down. */
export class InputKeys {
  private readonly inputs: Input[];

  /** Those `named` by the user come first, then the devices' readings. */
  constructor({ pins }: Board, named: readonly string[]) {
    const names = [...named, ...deviceInputs(pins).map(({ name }) => name), ...USUAL];
    this.inputs = [...new Set(names.map((name) => name.toLowerCase()))].map((name) => requireInput(pins, name));
  }

  get chosen(): Input {
    return this.inputs[0] as Input;
  }

  press(key: InputKey): void {
    const { chosen, inputs } = this;
    if (key === "next") inputs.push(inputs.shift() as Input);
    else chosen.set(clamp(chosen.get() + (key === "up" ? chosen.step : -chosen.step), chosen));
  }
}
