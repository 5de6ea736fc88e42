// The emulator, typed down to the part that a test of a game needs and that we promise to keep.
import { Board as Emulator } from "../emulator/board.ts";

export interface BoardOptions {
  /** "1.0" to "1.6", or a release such as "1.2.1". The default is "1.4". */
  readonly firmware?: string;
  /** The same seed gives the same game. */
  readonly seed?: number;
  /** Stop a program that passes a safe limit or relies on a guess about the firmware. */
  readonly strict?: boolean;
}

type Actions = "run" | "runFor" | "press" | "hold" | "poke" | "takeSerial";
type Output = "screen" | "text" | "pixels" | "serial" | "tone" | "pins";
type Insides = "state" | "error" | "variable" | "peek" | "statements" | "seconds";

export interface Board extends Pick<Emulator, Actions | Output | Insides> {
  /** Puts a program, or a memory image, in place. Type RUN to start it. */
  load(program: Parameters<Emulator["load"]>[0]): this;
  /** Queues keys. Each is handed over when the board asks for one. */
  type(keys: string | Uint8Array): this;
  /** Sets the random state, as SRND does. */
  seed(seed: number): this;
}

/** An IchigoJam at its prompt, in modelled time. */
export const Board: new (options?: BoardOptions) => Board = Emulator;
