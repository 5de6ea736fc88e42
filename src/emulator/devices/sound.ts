import type { Firmware } from "../../firmware/firmware.ts";
import type { Clock } from "./clock.ts";
import type { Memory } from "./memory.ts";

const SEMITONES: Readonly<Record<string, number>> = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
const LOWEST_C_HERTZ = 32.703;
/** Lengths are counted in thirty-second notes. */
const WHOLE_NOTE = 32;
const QUARTER_NOTE = 8;
const OLD_TUNE_LIMIT = 128;
/** More than any tune holds, so only a tune that repeats is cut short when a long time has passed unheard. */
const MOST_NOTES_TO_CATCH_UP = 4096;

interface Tune {
  readonly end: number;
  position: number;
  repeatFrom?: number;
  endless?: boolean;
  octave: number;
  length: number;
}

/** BEEP and PLAY. A tune is read from memory as it plays, and only when someone asks what is sounding. */
export class Sound {
  tempo = 120;
  private hertz = 0;
  private noteEnds = 0;
  private tune: Tune | undefined;

  constructor(
    private readonly memory: Memory,
    private readonly clock: Clock,
    private readonly firmware: Firmware,
  ) {}

  /** The tone that sounds now, or 0. */
  get frequency(): number {
    this.playToNow();
    return this.hertz;
  }

  /** SOUND(), which a rest does not end. */
  get busy(): boolean {
    this.catchUp();
    return this.hertz > 0 || this.tune !== undefined;
  }

  /** `period` is half a wave, in scan lines. A length of 0 never runs out. */
  beep(period: number, frames: number): void {
    this.tune = undefined;
    this.hertz = this.hertzOf(period & 0xffff);
    this.noteEnds = frames > 0 ? this.clock.settle() + frames / this.clock.frameRate : Infinity;
  }

  /** Starts the tune at an address, or stops all sound. */
  play(address?: number): void {
    this.hertz = 0;
    this.tempo = 120;
    this.noteEnds = this.clock.settle();
    this.tune = undefined;
    if (address === undefined) return;
    const modern = this.firmware.has("modernTunes");
    const end = modern ? Infinity : address + OLD_TUNE_LIMIT;
    this.tune = { position: address, end, octave: modern ? 3 : 4, length: QUARTER_NOTE };
  }

  /** Call it before the tune's text or its tempo changes. No program can tell where an endless tune has got to. */
  catchUp(): void {
    if (!this.tune?.endless) this.playToNow();
  }

  private playToNow(): void {
    const now = this.clock.settle();
    for (let notes = 0; this.noteEnds <= now; notes++) {
      this.hertz = 0;
      if (!this.tune) return;
      if (notes === MOST_NOTES_TO_CATCH_UP) this.noteEnds = now;
      if (!this.startNote(this.tune)) this.tune = undefined;
    }
  }

  private get linesPerSecond(): number {
    return this.clock.frameRate * this.clock.linesPerFrame;
  }

  private hertzOf(period: number): number {
    return period > 0 ? this.linesPerSecond / (2 * period) : 0;
  }

  /** Reads settings up to the next note or rest, and starts it. False at the end of the tune. */
  private startNote(tune: Tune): boolean {
    const upward = this.firmware.has("modernTunes") ? "<" : ">";
    for (let repeated = false; ; ) {
      const letter = this.letter(tune).toUpperCase();
      tune.position++;
      if (letter in SEMITONES || letter === "R" || letter === "N") break;
      if (letter === "<" || letter === ">") tune.octave += letter === upward ? 1 : -1;
      else if (letter === "O") tune.octave = this.memory.read(tune.position++) - 0x30;
      else if (letter === "L") tune.length = this.length(tune);
      else if (letter === "T") this.tempo = this.number(tune);
      else if (letter === "$") tune.repeatFrom = tune.position;
      else if (letter !== " ") {
        if (repeated || tune.repeatFrom === undefined) return false;
        tune.position = tune.repeatFrom;
        repeated = true;
        tune.endless = true;
      }
    }
    this.hertz = this.pitch(tune, this.letter(tune, -1).toUpperCase());
    const beats = this.length(tune) / QUARTER_NOTE;
    const seconds = this.tempo > 0 ? (beats * 60) / this.tempo : 0;
    this.noteEnds += Math.max(seconds, 1 / this.linesPerSecond);
    return true;
  }

  private pitch(tune: Tune, letter: string): number {
    if (letter === "N") return this.hertzOf(Math.min(this.number(tune), 255));
    const sharp = this.accept(tune, "+") || (this.firmware.has("modernTunes") && this.accept(tune, "#"));
    const shift = sharp ? 1 : -Number(this.accept(tune, "-"));
    const semitone = SEMITONES[letter];
    const topOctave = this.firmware.has("sixthOctave") ? 6 : 5;
    if (semitone === undefined || tune.octave < 1 || tune.octave > topOctave) return 0;
    // B+ and C- stay within their octave.
    return LOWEST_C_HERTZ * 2 ** (tune.octave - 1 + Math.max(0, Math.min(semitone + shift, 11)) / 12);
  }

  private length(tune: Tune): number {
    const divisor = this.number(tune);
    const plain = divisor > 0 ? Math.floor(WHOLE_NOTE / divisor) : tune.length;
    return this.accept(tune, ".") ? (plain + (plain >> 1)) & 0xff : plain;
  }

  private number(tune: Tune): number {
    while (this.accept(tune, " "));
    let value = 0;
    for (; /\d/.test(this.letter(tune)); tune.position++) value = (value * 10 + Number(this.letter(tune))) & 0xffff;
    return value;
  }

  private accept(tune: Tune, letter: string): boolean {
    const found = this.letter(tune) === letter;
    if (found) tune.position++;
    return found;
  }

  private letter({ position, end }: Tune, offset = 0): string {
    return String.fromCharCode(position + offset < end ? this.memory.read(position + offset) : 0);
  }
}
