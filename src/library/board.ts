// The emulator, typed down to the part that a test of a game needs and that we promise to keep.
import { Board as Emulator } from "../emulator/board.ts";

export interface BoardOptions {
  /** "1.0" to "1.6", "cake", or a release such as "1.2.1". The default is "1.4". */
  readonly firmware?: string;
  /** The same seed gives the same game. */
  readonly seed?: number;
  /** Stop a program that passes a safe limit or relies on a guess about the firmware. */
  readonly strict?: boolean;
}

type Actions = "run" | "runFor" | "press" | "hold" | "poke" | "takeSerial" | "attach";
type Output = "screen" | "text" | "pixels" | "serial" | "tone" | "pins";
type Insides = "state" | "error" | "variable" | "peek" | "statements" | "seconds" | "slot" | "machineCode";

export interface Board extends Pick<Emulator, Actions | Output | Insides> {
  /** Puts a program or a memory image in place; or an outcome, with each of its parts in its slot. Type RUN to start it. */
  load(program: Parameters<Emulator["load"]>[0]): this;
  /** Fills a slot, as SAVE would. One from 100 brings an EEPROM with it. */
  setSlot(slot: number, program: Parameters<Emulator["setSlot"]>[1]): this;
  /** Sets an input such as "ana2" or "btn", now or at a later modelled time. */
  set(name: string, value: number, atSeconds?: number): this;
  /** Queues keys. Each is handed over when the board asks for one. */
  type(keys: string | Uint8Array): this;
  /** Sets the random state, as SRND does. */
  seed(seed: number): this;
}

/** An IchigoJam at its prompt, in modelled time. */
export const Board: new (options?: BoardOptions) => Board = Emulator;
