/** Pins, sound and I2C. Inputs come from the world, and each output is recorded as an event. */
import { i2cAnswer, notesOf, type World } from "../world.ts";

/** An address, or an array. An Int16Array gives two bytes for each element, low first, and any other array one. */
type Block = number | number[] | Uint8Array | Int8Array | Int16Array;

interface Memory {
  peek(address: number): number;
  poke(address: number, ...bytes: number[]): void;
}

const LED = 7;
/** The pins that every firmware has. */
const PLAIN_OUTPUTS = 0b11_1111;
const HIGH_ABOVE = 256;

export function devices(
  world: World,
  { peek, poke }: Memory,
  record: (name: string, ...details: (string | number)[]) => void,
) {
  const bytesOf = (array: Exclude<Block, number>) =>
    array instanceof Int16Array ? new Uint8Array(array.buffer) : array;
  const read = (block: Block, length: number): number[] =>
    Array.from({ length }, (_, index) =>
      typeof block === "number" ? peek(block + index) : bytesOf(block)[index] & 0xff,
    );

  function transfer(device: number, sent: number[], to: Block = 0, length = 0): boolean {
    record("i2c", device, ...sent, "read", length);
    const answer = i2cAnswer(world, device, Uint8Array.from(sent), length);
    for (const [index, byte] of answer?.entries() ?? []) {
      if (typeof to === "number") poke(to + index, byte);
      else bytesOf(to)[index] = byte;
    }
    return answer !== undefined;
  }

  function analog(pin: number): number {
    const level = world.levels?.[pin - 1];
    if (level === undefined) throw new Error(`the world has no level for IN${pin}`);
    return level;
  }

  const writePin = (pin: number, high: boolean | number) => record("pin", pin, high ? 1 : 0);

  return {
    writePin,
    led: (on: boolean | number) => writePin(LED, on),
    writePins: (bits: number) => record("pins", bits & PLAIN_OUTPUTS),
    pwm: (pin: number, width: number, period = 2000) => record("pwm", pin, width, period),
    rgbLeds: (colours: Block, count: number, repeat = 1) =>
      record("leds", ...read(Array.from(colours as number[]), count * 3), "times", repeat),
    beep: (period = 10, frames = 3) => record("beep", period, frames),
    play: (tune = "") => record("play", notesOf(tune, 3, "<")),
    analog,
    readPin: (pin: number) => analog(pin) > HIGH_ABOVE,
    button: (key = 0) => world.held?.includes(key) ?? false,
    i2cRead: (device: number, command: Block, commandLength: number, to: Block, length: number) =>
      transfer(device, read(command, commandLength), to, length),
    i2cWrite: (device: number, command: Block, commandLength: number, from: Block, length: number) =>
      transfer(device, [...read(command, commandLength), ...read(from, length)]),
    i2cReceive: (device: number, to: Block, length: number) => transfer(device, [], to, length),
    i2cSend: (device: number, from: Block, length: number) => transfer(device, read(from, length)),
  };
}
