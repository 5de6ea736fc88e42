/** Attaches a world's devices to a board, and listens in on what the emulator does with its pins and its sounder. */
import type { Board } from "../../src/emulator/board.ts";
import { Pins } from "../../src/emulator/devices/pins.ts";
import { Sound } from "../../src/emulator/devices/sound.ts";
import type { Machine } from "../../src/emulator/machine.ts";
import { event, i2cAnswer, notesOf, type World } from "./world.ts";

const PLAIN_OUTPUTS = 0b11_1111;

function onAssignment<Owner, Key extends keyof Owner>(owner: Owner, key: Key, hear: (value: Owner[Key]) => void): void {
  let held = owner[key];
  const set = (value: Owner[Key]) => {
    held = value;
    hear(value);
  };
  Object.defineProperty(owner, key, { get: () => held, set, configurable: true });
}

function tuneAt(board: Board, address: number): string {
  const byte = board.peek(address);
  return byte === 0 || byte === 0x22 ? "" : String.fromCharCode(byte) + tuneAt(board, address + 1);
}

/** Gives a list that grows as the board runs, up to `most` events. Watching again starts a new list. */
export function watchDevices(board: Board, world: World, most: number): string[] {
  const { pins, firmware } = board;
  // A board shows only what is sounding now, which would miss a beep that the next one cuts off.
  const { sound, program } = (board as unknown as { machine: Machine }).machine;
  const events: string[] = [];
  let isDriving = false;
  const record = (name: string, ...details: (string | number)[]) => {
    if (events.length < most) events.push(event(board.serial, name, ...details));
  };

  for (const [index, level] of world.levels?.entries() ?? []) pins.setInput(index + 1, level);
  for (const key of world.held ?? []) board.hold(key, true);
  const eeprom = pins.i2c;
  pins.i2c = {
    transfer(address, sent, length) {
      if (length === firmware.limits.programBytes) return eeprom?.transfer(address, sent, length);
      record("i2c", address, ...sent, "read", length);
      return i2cAnswer(world, address, sent, length);
    },
  };
  pins.drive = (pin, high) => {
    record("pin", pin, Number(high));
    isDriving = true;
    Pins.prototype.drive.call(pins, pin, high);
    isDriving = false;
  };
  pins.release = (pin, pullUp) => {
    record("input", pin);
    Pins.prototype.release.call(pins, pin, pullUp);
  };
  pins.pwm.set = (pin, pulse) => {
    record("pwm", pin, pulse.width, pulse.period);
    return Map.prototype.set.call(pins.pwm, pin, pulse);
  };
  onAssignment(pins, "outputs", (bits) => isDriving || record("pins", bits & PLAIN_OUTPUTS));
  onAssignment(pins, "ledStrip", (strip) => strip && record("leds", ...strip.colours, "times", strip.repeats));
  sound.beep = (period, frames) => {
    record("beep", period, frames);
    Sound.prototype.beep.call(sound, period, frames);
  };
  let playing: { address?: number; tune: string } = { tune: "" };
  program.load = (...image) => {
    const isLoaded = Object.getPrototypeOf(program).load.apply(program, image);
    if (playing.address && tuneAt(board, playing.address) !== playing.tune) record("another part changes the tune");
    return isLoaded;
  };
  sound.play = (address) => {
    const tune = address === undefined ? "" : tuneAt(board, address);
    playing = { address, tune };
    record("play", firmware.has("modernTunes") ? notesOf(tune, 3, "<") : notesOf(tune, 4, ">"));
    Sound.prototype.play.call(sound, address);
  };
  return events;
}
