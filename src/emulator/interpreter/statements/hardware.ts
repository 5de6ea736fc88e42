import { DEFAULT_BAUD_RATE } from "../../../firmware/memory.ts";
import type { Trait } from "../../../firmware/traits.ts";
import { PANCAKE_WORDS } from "../../../firmware/words.ts";
import { LED_OUTPUT } from "../../devices/pins.ts";
import { writeOutput, writePulse } from "../../devices/ports.ts";
import type { Machine, Task } from "../../machine.ts";
import { expression, nextArgument, optionalArgument, soleArgument } from "../expression.ts";
import { stringAddress } from "../functions.ts";
import type { Statements } from "../statement.ts";
import { QUOTE } from "../tokens.ts";

const NAMED_BAUD_RATES = [DEFAULT_BAUD_RATE, 57600, 38400];
const LONGEST_IOT_BLOCK = 256;

/** The whole of `WORD a[,b]`. */
function oneOrTwo(machine: Machine, trait?: Trait): [number, number | undefined] {
  const values: [number, number | undefined] = [expression(machine), optionalArgument(machine, trait)];
  machine.scanner.expectEnd();
  return values;
}

function out(machine: Machine): void {
  const first = expression(machine);
  const level = optionalArgument(machine);
  writeOutput(machine, level === undefined ? 0 : first, level ?? first);
  machine.scanner.expectEnd();
}

function pwm(machine: Machine): void {
  const output = expression(machine);
  const width = nextArgument(machine);
  const period = optionalArgument(machine) ?? 0;
  machine.scanner.expectEnd();
  writePulse(machine, output, width, period);
}

function ledStrip(machine: Machine): void {
  const [count, repeats = 1] = oneOrTwo(machine);
  const { memory, firmware } = machine;
  const length = Math.min(count * 3, firmware.limits.arrayCells);
  const colours = Uint8Array.from({ length }, (_, cell) => memory.variables[memory.placeOfCell(cell)] as number);
  machine.persistent.pins.ledStrip = { colours, repeats };
}

function iotOut(machine: Machine): void {
  const { scanner, memory } = machine;
  const value = expression(machine);
  const length = optionalArgument(machine, "iotOutBlock");
  if (length !== undefined) optionalArgument(machine);
  scanner.expectEnd();
  if (length !== undefined && (length <= 0 || length > LONGEST_IOT_BLOCK)) scanner.fail("Illegal argument");
  machine.persistent.pins.iotOutput =
    length === undefined ? value : Uint8Array.from({ length }, (_, offset) => memory.read(value + offset));
}

function play(machine: Machine): void {
  const { scanner } = machine;
  let tune = 0;
  if (machine.firmware.has("stringValues")) tune = scanner.atEnd() ? 0 : expression(machine);
  else if (scanner.accept(QUOTE)) tune = stringAddress(machine);
  machine.sound.play(tune >= machine.memory.map.writableGlyphs ? tune : undefined);
  scanner.expectEnd();
}

/** `WAIT n,0` sleeps too deeply for ESC. */
function* wait(machine: Machine): Task {
  const [count, awake] = oneOrTwo(machine, "waitOptions");
  if (count > 0 || machine.firmware.has("waitOptions")) yield machine.waitFor(count, count <= 0 || awake !== 0);
}

function setBaudRate(machine: Machine): void {
  const [rate] = oneOrTwo(machine, "i2cSpeed");
  const named = machine.firmware.has("namedBaudRates") ? NAMED_BAUD_RATES[-rate] : undefined;
  const inHundreds = rate <= -100 ? -rate * 100 : undefined;
  machine.uart.baudRate = rate > 0 ? rate : (named ?? inHundreds ?? DEFAULT_BAUD_RATE);
}

export const HARDWARE: Statements = {
  LED: (machine) => {
    machine.persistent.pins.drive(LED_OUTPUT, expression(machine) !== 0);
    machine.scanner.expectEnd();
  },
  OUT: out,
  PWM: pwm,
  CLO: ({ scanner, persistent }) => {
    persistent.pins.restore();
    scanner.expectEnd();
  },
  // These two never check for the end of the statement.
  DAC: (machine) => {
    const [output, level] = [expression(machine), nextArgument(machine)];
    if (machine.firmware.has("analogOutput")) machine.persistent.pins.dac.set(output, level);
  },
  KBD: (machine) => {
    machine.keyboardLayout = Number(expression(machine) !== 0);
  },
  // The PanCake itself is not emulated.
  [PANCAKE_WORDS.join(" ")]: (machine) => {
    if (!machine.scanner.atEnd()) expression(machine);
    while (optionalArgument(machine) !== undefined);
    machine.scanner.expectEnd();
  },
  "WS.LED": ledStrip,
  "IOT.OUT": iotOut,
  BEEP: (machine) => {
    const [period = 10, frames = 3] = machine.scanner.atEnd() ? [] : oneOrTwo(machine);
    machine.sound.beep(period, frames);
  },
  PLAY: play,
  TEMPO: (machine) => {
    const tempo = soleArgument(machine);
    machine.sound.catchUp();
    machine.sound.tempo = tempo & 0xffff;
  },
  UART: (machine) => {
    const [send, receive = 1] = oneOrTwo(machine);
    machine.uart.setModes(send, receive);
  },
  BPS: setBaudRate,
  WAIT: wait,
  *CLT(machine: Machine): Task {
    machine.scanner.expectEnd();
    yield machine.frames(1);
    machine.clock.restartTicks();
  },
  *SLEEP(machine: Machine): Task {
    machine.state = "asleep";
    machine.screen.on = false;
    machine.sound.play();
    yield "button";
    yield "restart";
  },
  *RESET(): Task {
    yield "restart";
  },
};
