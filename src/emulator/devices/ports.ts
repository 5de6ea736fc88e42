/** The firmware's routines for the pins, which BASIC and machine code share. */
import type { Machine } from "../machine.ts";
import { BUTTON_INPUT, PIN_COUNT } from "./pins.ts";

const PLAIN_OUTPUTS = 6;
/** Before the extra pins came, the button was IN 5. */
const OLD_BUTTON_INPUT = 5;
const DEFAULT_PWM_PERIOD = 2000;
/** A negative PWM period counts processor cycles, this many to the usual unit. */
const CYCLES_PER_PWM_UNIT = 480;

/** Output 0 stands for all of them, a bit each. */
export function writeOutput({ firmware, persistent: { pins } }: Machine, output: number, level: number): void {
  const outputs = firmware.has("extraPins") ? PIN_COUNT : PLAIN_OUTPUTS;
  const mask = (1 << outputs) - 1;
  if (output === 0) pins.outputs = (pins.outputs & ~mask) | (level & mask);
  else if (level < 0 && firmware.has("extraPins")) pins.release(output, level === -2 && firmware.has("pullUpInput"));
  else if (output <= outputs) pins.drive(output, level !== 0);
}

/** A period of 0 is the usual one. */
export function writePulse({ firmware, persistent }: Machine, output: number, width: number, asked: number): void {
  if (output < 1 || output > PLAIN_OUTPUTS) return;
  const period = firmware.has("pwmPeriod") ? asked : 0;
  const scale = period < 0 && firmware.has("negativePwmPeriod") ? CYCLES_PER_PWM_UNIT : 1;
  persistent.pins.pwm.set(output, { width: width / scale, period: Math.abs(period || DEFAULT_PWM_PERIOD) / scale });
}

/** Input 0 stands for all of them, a bit each. */
export function readDigital({ firmware, persistent }: Machine, input: number): number {
  const { inputs } = persistent.pins;
  const oldLayout = (inputs & 0b1111) | (((inputs >> (BUTTON_INPUT - 1)) & 1) << (OLD_BUTTON_INPUT - 1));
  const bits = firmware.has("extraPins") ? inputs : oldLayout;
  return input === 0 ? bits : Number(input > 0 && input <= 16 && (bits >> (input - 1)) & 1);
}

/** Input 0 is the button's pin. */
export function readAnalog({ firmware, persistent }: Machine, input: number): number {
  const pin = input || BUTTON_INPUT;
  const exists = firmware.has("extraPins") || pin < OLD_BUTTON_INPUT || pin === BUTTON_INPUT;
  const hasLevel = firmware.has("analogOnAllPins") || pin <= 2 || pin === BUTTON_INPUT;
  return exists && hasLevel ? persistent.pins.level(pin) : 0;
}
