/** The part of `ichigo/board` that JavaScript can do by itself: text, numbers, keys and memory. */
import { SCRATCH, scratchBytes, type World } from "../world.ts";
import { int16, type Machine, Mistake } from "./machine.ts";

/** `exit()` was called. */
export class Exit extends Error {}

/** `chr` gives characters from here on, which no source uses. */
const RAW_BYTES = 0xe000;
const GRAPHICS: Record<string, number> = { "█": 0x8f, "¥": 0xa0, "←": 0xe0, "♥": 0xe5, "🐱": 0xec, "🍓": 0xff };

function byteOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (character in GRAPHICS) return GRAPHICS[character];
  if (code < 0x100) return code;
  if (code >= RAW_BYTES && code < RAW_BYTES + 0x100) return code - RAW_BYTES;
  if (character >= "｡" && character <= "ﾟ") return code - "｡".charCodeAt(0) + 0xa1;
  throw new Error(`the reference does not know the character ${character}`);
}

function chr(...codes: number[]): string {
  return String.fromCharCode(...codes.map((code) => RAW_BYTES + (code & 0xff)));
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

export function javaScriptBoard(world: World, machine: Machine) {
  const seen = { output: "", scratch: scratchBytes(world), answers: [] as number[] };
  const keys = [...(world.keys ?? "")];
  let draw = randomNumbers(world.seed);

  function write(...parts: unknown[]): void {
    for (const character of parts.join("")) seen.output += String.fromCharCode(byteOf(character));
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
    const byte = most > 0 ? peek(address) : 0;
    return byte === 0 || byte === 0x22 ? [] : [byte, ...text(address + 1, most - 1)];
  }

  const copier = (direction: number) => (to: number, from: number, length: number) => {
    for (let done = 0; done < length; done++) poke(to + done * direction, peek(from + done * direction));
  };

  const module = {
    WRITABLE_GLYPHS: 0x700,
    SCREEN: 0x900,
    SCREEN_WIDTH: 32,
    SCREEN_HEIGHT: 24,
    Key: { Left: 28, Right: 29, Up: 30, Down: 31, Space: 32 },
    write,
    print: (...parts: unknown[]) => write(...parts, "\n"),
    chr,
    dec: (value: number, width?: number) => inCells(`${value}`, width, " "),
    hex: (value: number, width?: number) => inCells((value & 0xffff).toString(16).toUpperCase(), width, "0"),
    bin: (value: number, width?: number) => inCells((value & 0xffff).toString(2), width, "0"),
    str: (address: number, length?: number) => chr(...text(address, length)),
    textLength: (address: number) => text(address).length,
    code: (characters: string, index = 0) => byteOf([...characters][index]),
    input(prompt = "?"): number {
      // The board does not echo what is typed.
      write(prompt, "\n");
      const answer = world.inputs[seen.answers.length % world.inputs.length];
      seen.answers.push(answer);
      return answer;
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
  return { module, seen };
}
