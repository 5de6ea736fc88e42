/** The part of `ichigo/board` that JavaScript can do by itself. */
import { event, SCRATCH, scratchBytes, type World } from "../world.ts";
import { devices } from "./devices.ts";
import { int16, type Machine, Mistake } from "./machine.ts";
import { COLUMNS, ROWS, Screen } from "./screen.ts";

/** `exit()` was called. */
export class Exit extends Error {}

/** The program has called the board as often as the run allows. */
export class CutOff extends Error {}

/** Past ASCII, `chr` gives characters from here on, which no source uses. */
const RAW_BYTES = 0xe000;
const GRAPHICS: Record<string, number> = { "█": 0x8f, "¥": 0xa0, "←": 0xe0, "♥": 0xe5, "🐱": 0xec, "🍓": 0xff };

const CONSTANTS = {
  WRITABLE_GLYPHS: 0x700,
  SCREEN: 0x900,
  SCREEN_WIDTH: COLUMNS,
  SCREEN_HEIGHT: ROWS,
  Key: { Left: 28, Right: 29, Up: 30, Down: 31, Space: 32 },
};

function byteOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (character in GRAPHICS) return GRAPHICS[character];
  if (code < 0x100) return code;
  if (code >= RAW_BYTES && code < RAW_BYTES + 0x100) return code - RAW_BYTES;
  if (character >= "｡" && character <= "ﾟ") return code - "｡".charCodeAt(0) + 0xa1;
  throw new Error(`the reference does not know the character ${character}`);
}

function chr(...codes: number[]): string {
  return String.fromCharCode(...codes.map((code) => (code & 0xff) + (code & 0x80 ? RAW_BYTES : 0)));
}

function inCells(digits: string, width: number | undefined, padding: string): string {
  return width ? digits.padStart(width, padding).slice(-width) : digits;
}

/** Marsaglia's xorshift128. */
function randomNumbers(seed: number): () => number {
  let [x, y, z, w] = [seed, 362436069, 521288629, 88675123];
  return () => {
    const t = x ^ (x << 11);
    [x, y, z, w] = [y, z, w, w ^ (w >>> 19) ^ t ^ (t >>> 8)];
    return w;
  };
}

export function javaScriptBoard(world: World, machine: Machine, mostCalls: number) {
  const seen = { output: "", events: [] as string[], scratch: scratchBytes(world), answers: [] as (number | string)[] };
  const keys = [...(world.keys ?? "")];
  const screen = new Screen();
  let draw = randomNumbers(world.seed);
  let [calls, frames, sendsScreenCodes] = [0, 0, true];

  function write(...parts: unknown[]): void {
    // The types allow nothing of the kind, so it came from a hole in an array.
    if (parts.includes(undefined)) throw new Mistake("index", machine.line);
    for (const byte of Array.from(parts.join(""), byteOf)) {
      seen.output += String.fromCharCode(byte);
      screen.put(byte);
    }
  }

  /** As firmware does from 1.2. */
  function sendScreenCodes(...codes: number[]): void {
    if (sendsScreenCodes) seen.output += String.fromCharCode(...codes);
  }

  /** The board does not echo what is typed. */
  function ask<Answer extends number | string>(prompt: string, answers: readonly Answer[]): Answer {
    const answer = answers[seen.answers.length % answers.length];
    // The firmware's INPUT shows a number on the screen alone. A line of text is printed as it is typed.
    write(prompt, typeof answer === "string" ? answer : "", "\n");
    seen.answers.push(answer);
    return answer;
  }

  function offset(address: number): number {
    if (address >= SCRATCH.start && address < SCRATCH.start + SCRATCH.length) return address - SCRATCH.start;
    throw new Error(`the reference has no memory at ${address}`);
  }

  function peek(address: number): number {
    return seen.scratch[offset(address)];
  }

  function poke(start: number, ...bytes: number[]): void {
    for (const [index, byte] of bytes.entries()) {
      const address = int16(start + index);
      const isCompilers = (address >= 0x800 && address < 0x900) || (address >= 0xc00 && address < 0x1000);
      if (isCompilers) throw new Mistake("poke", machine.line);
      seen.scratch[offset(address)] = byte & 0xff;
    }
  }

  function text(address: number, most = Number.POSITIVE_INFINITY): number[] {
    // A negative length is no limit, as on the board.
    const byte = most !== 0 ? peek(address) : 0;
    return byte === 0 || byte === 0x22 ? [] : [byte, ...text(address + 1, most - 1)];
  }

  const copier = (direction: number) => (to: number, from: number, length: number) => {
    for (let done = 0; done < length; done++) poke(to + done * direction, peek(from + done * direction));
  };

  const functions = {
    ...devices(world, { peek, poke }, (...what) => void seen.events.push(event(seen.output, ...what))),
    write,
    print: (...parts: unknown[]) => write(...parts, "\n"),
    chr,
    dec: (value: number, width?: number) => inCells(`${value}`, width, " "),
    hex: (value: number, width?: number) => inCells((value & 0xffff).toString(16).toUpperCase(), width, "0"),
    bin: (value: number, width?: number) => inCells((value & 0xffff).toString(2), width, "0"),
    str: (address: number, length?: number) => chr(...text(address, length)),
    textLength: (address: number) => text(address).length,
    code: (characters: string, index = 0) => byteOf([...characters][index]),
    input: (prompt = "?") => ask(prompt, world.inputs),
    inputLine: (prompt = "?") => ask(prompt, world.lines ?? [""]),
    cls(): void {
      screen.clear();
      sendScreenCodes(0x13, 0x0c);
    },
    locate(x: number, y: number): void {
      screen.locate(x, y);
      sendScreenCodes(0x15, screen.x + 0x20, screen.y + 0x20);
    },
    charAt: (x: number, y: number) => screen.at(x, y),
    uart(sendMode: number): void {
      sendsScreenCodes = sendMode === 2;
    },
    // Time passes only while the program waits.
    wait(count: number): void {
      frames += Math.max(0, count);
    },
    tick: () => frames,
    clearTick(): void {
      frames = 0;
    },
    inkey: () => keys.shift()?.charCodeAt(0) ?? 0,
    random(limit: number): number {
      const drawn = draw() >>> 1;
      return limit > 0 ? drawn % limit : 0;
    },
    seedRandom(seed: number): void {
      draw = randomNumbers(seed);
    },
    peek,
    poke,
    copy: copier(1),
    copyBackward: copier(-1),
    exit(): never {
      throw new Exit();
    },
  };
  /** Only what is printed may have more than 16 bits. */
  const entry =
    (name: string, run: (...args: never[]) => unknown) =>
    (...args: unknown[]) => {
      if (++calls > mostCalls) throw new CutOff();
      const isPrinted = name === "print" || name === "write";
      return run(...((isPrinted ? args : args.map((each) => machine.wrap(each))) as never[]));
    };
  const entries = Object.entries(functions).map(([name, run]) => [name, entry(name, run)]);
  return { module: { ...CONSTANTS, ...Object.fromEntries(entries) }, seen };
}
