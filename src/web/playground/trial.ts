import { attempt } from "../../assist/failures.ts";
import { type DraftPart, readDraftParts } from "../../assist/read-draft.ts";
import type { Part } from "../../basic/parts.ts";
import type { Program } from "../../basic/program.ts";
import type { Compilation } from "../../compiler/compilation.ts";
import type { DebugBuild } from "../../debugger/debug-build.ts";
import { Debugger } from "../../debugger/debugger.ts";
import { mappingAt } from "../../debugger/mappings.ts";
import type { SourceLine } from "../../debugger/subject.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { Board } from "../../emulator/board.ts";
import { copySlots } from "../screen.ts";
import type { Subject } from "./worker.ts";

/** Switching on and typing RUN take less than this, and the board is at its prompt for some of it. */
const START_SECONDS = 0.3;
/** A breakpoint on a comment or a brace stops at the next statement, if that is this near. */
const LINES_TO_LOOK_AHEAD = 10;

interface Runnable {
  readonly program: Program;
  readonly parts?: readonly Part[];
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
  /** Absent for TypeScript. */
  readonly #listed: readonly DraftPart[] | undefined;

  constructor({ files: [{ name, text }], target }: Subject, runnable: Runnable) {
    const { compilation, debug } = runnable;
    const firmware = requireFirmware(target);
    const seed = Math.floor(Math.random() * 2 ** 31);
    this.board = new Board({ firmware, seed, debug: debug?.build !== undefined, onSerial: () => {} });
    this.debugger = debug && new Debugger(this.board, debug.build);
    this.#runnable = runnable;
    this.#listed = compilation ? undefined : readDraftParts({ file: name, text, target });
  }

  /** What was saved on the board before stays, as on a real one. */
  begin(before: Board): void {
    const { program, parts = [] } = this.#runnable;
    if (before.firmware.name === this.board.firmware.name) copySlots(before, this.board);
    for (const part of parts) this.board.setSlot(part.slot, part.program);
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
        ...(this.#listed ? this.#at(place?.line, place?.file) : { place }),
      };
    }
    if (state !== "ready" || seconds < START_SECONDS) return { state: "running" };
    if (error?.line === undefined || error.text === "Break") return { state: "ended" };
    const { line, offset = 0, slot } = error;
    const { compilation, debug } = this.#runnable;
    const mappings: Compilation["mappings"] = (debug?.build ?? compilation)?.mappings ?? [];
    const place = mappingAt(mappings, { line, offset, slot })?.place;
    return {
      state: "failed",
      error: error.text,
      message: error.fault,
      ...(this.#listed ? this.#at(line, String(slot)) : { place }),
    };
  }

  /** Until it goes to another slot, the board runs the first part. */
  #at(basicLine: number | undefined, slot: string | undefined): Partial<Standing> {
    const part = this.#listed?.find((each) => String(each.slot) === slot) ?? this.#listed?.[0];
    return { basicLine, place: part?.listing.placeOf(basicLine ?? 0) };
  }

  #tryBreakpoint(file: string, line: number): boolean {
    const add = (line: number, file?: string): boolean =>
      attempt(
        () => Boolean(this.debugger?.addBreakpoint(line, { file })),
        () => false,
      );
    if (!this.#listed) return add(line, file);
    return this.#listed.some(({ slot, listing: { program, placeOf } }) =>
      program.lines.some(
        ({ number }) => placeOf(number)?.line === line && add(number, this.#runnable.parts && String(slot)),
      ),
    );
  }
}
