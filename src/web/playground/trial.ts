import type { Program } from "../../basic/program.ts";
import type { Compilation } from "../../compiler/compilation.ts";
import type { DebugBuild } from "../../debugger/debug-build.ts";
import { Debugger } from "../../debugger/debugger.ts";
import type { SourceLine } from "../../debugger/subject.ts";
import { Failure, type Place } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { Board } from "../../emulator/board.ts";
import { type Listing, readListing } from "../../listing/read.ts";
import { copySlots } from "../screen.ts";
import type { Subject } from "./worker.ts";

/** Switching on and typing RUN take less than this, and the board is at its prompt for some of it. */
const START_SECONDS = 0.3;
/** A breakpoint on a comment or a brace stops at the next statement, if that is this near. */
const LINES_TO_LOOK_AHEAD = 10;

interface Runnable {
  readonly program: Program;
  /** Absent for BASIC. */
  readonly compilation?: Compilation;
  /** Set to run it under the debugger. BASIC needs no build for that. */
  readonly debug?: { readonly build?: DebugBuild };
}

export interface Standing {
  readonly state: "running" | "held" | "ended" | "failed";
  readonly place?: Place;
  /** For BASIC, the number of the line at that place. */
  readonly basicLine?: number;
  /** As the board prints it. */
  readonly error?: string;
  readonly message?: Message;
}

/** One run of one build, told in the places of its source. */
export class Trial {
  readonly board: Board;
  readonly debugger: Debugger | undefined;
  readonly #runnable: Runnable;
  readonly #listing: Listing | undefined;

  constructor({ files: [{ name, text }], target }: Subject, runnable: Runnable) {
    const { compilation, debug } = runnable;
    const firmware = requireFirmware(target);
    const seed = Math.floor(Math.random() * 2 ** 31);
    this.board = new Board({ firmware, seed, debug: debug?.build !== undefined, onSerial: () => {} });
    this.debugger = debug && new Debugger(this.board, debug.build);
    this.#runnable = runnable;
    const options = { file: name, encoding: "utf-8", platform: firmware.platform } as const;
    this.#listing = compilation ? undefined : readListing(new TextEncoder().encode(text), options);
  }

  /** What was saved on the board before stays, as on a real one. */
  begin(before: Board): void {
    const { program, compilation } = this.#runnable;
    if (before.firmware.name === this.board.firmware.name) copySlots(before, this.board);
    for (const part of compilation?.parts ?? []) this.board.setSlot(part.slot, part.program);
    this.board.load(program).type("RUN\n");
  }

  setBreakpoints(lines: readonly SourceLine[]): void {
    for (const each of this.debugger?.breakpoints ?? []) this.debugger?.removeBreakpoint(each);
    for (const { file, line } of lines) {
      for (let ahead = 0; ahead < LINES_TO_LOOK_AHEAD && !this.#tryBreakpoint(file, line + ahead); ) ahead++;
    }
  }

  get standing(): Standing {
    const { error, state, seconds } = this.board;
    if (this.debugger?.stop) {
      const place = this.debugger.stack()[0]?.place;
      return {
        state: "held",
        message: this.debugger.stop.message,
        ...(this.#listing ? this.#at(place?.line) : { place }),
      };
    }
    if (state !== "ready" || seconds < START_SECONDS) return { state: "running" };
    if (error?.line === undefined || error.text === "Break") return { state: "ended" };
    const { line, offset = 0, slot } = error;
    const { compilation, debug } = this.#runnable;
    const mappings: Compilation["mappings"] = (debug?.build ?? compilation)?.mappings ?? [];
    const place = mappings.findLast(
      (it) => (it.slot ?? slot) === slot && it.line === line && it.offset <= offset,
    )?.place;
    return {
      state: "failed",
      error: error.text,
      message: error.fault,
      ...(this.#listing ? this.#at(line) : { place }),
    };
  }

  #at(basicLine: number | undefined): Partial<Standing> {
    return { basicLine, place: this.#listing?.placeOf(basicLine ?? 0) };
  }

  #tryBreakpoint(file: string, line: number): boolean {
    const inListing = this.#runnable.program.lines.find(({ number }) => this.#listing?.placeOf(number)?.line === line);
    try {
      this.debugger?.addBreakpoint(this.#listing ? (inListing?.number ?? 0) : line, this.#listing ? {} : { file });
      return true;
    } catch (error) {
      if (error instanceof Failure) return false;
      throw error;
    }
  }
}
