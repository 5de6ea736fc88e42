import type { Program } from "../../basic/program.ts";
import type { Compilation } from "../../compiler/compilation.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { Board, type BoardError } from "../../emulator/board.ts";
import { type Listing, readListing } from "../../listing/read.ts";
import { copySlots } from "../screen.ts";
import type { SourceLine } from "./editor.ts";
import type { Subject } from "./worker.ts";

/** Switching on and typing RUN take less than this, and the board is at its prompt for some of it. */
const START_SECONDS = 0.3;

/** One run of one build, told in the places of its source. */
export class Trial {
  readonly board: Board;
  readonly #program: Program;
  readonly #compilation: Compilation | undefined;
  /** Set for BASIC. */
  readonly #listing: Listing | undefined;

  constructor({ files: [{ name, text }], target }: Subject, program: Program, compilation?: Compilation) {
    const firmware = requireFirmware(target);
    this.board = new Board({ firmware, seed: Math.floor(Math.random() * 2 ** 31), onSerial: () => {} });
    this.#program = program;
    this.#compilation = compilation;
    const options = { file: name, encoding: "utf-8", platform: firmware.platform } as const;
    this.#listing = compilation ? undefined : readListing(new TextEncoder().encode(text), options);
  }

  /** What was saved on the board before stays, as on a real one. */
  begin(before: Board): void {
    const { board } = this;
    if (before.firmware.name === board.firmware.name) copySlots(before, board);
    for (const { slot, program } of this.#compilation?.parts ?? []) board.setSlot(slot, program);
    board.load(this.#program).type("RUN\n");
  }

  runUntil(seconds: number): boolean {
    this.board.runUntil(seconds);
    return true;
  }

  get state(): "running" | "ended" | "failed" {
    if (this.board.state !== "ready" || this.board.seconds < START_SECONDS) return "running";
    return this.error ? "failed" : "ended";
  }

  /** What ended the program, other than Esc. */
  get error(): (BoardError & { readonly place?: Place }) | undefined {
    const { error, state } = this.board;
    if (state !== "ready" || error?.line === undefined || error.text === "Break") return undefined;
    const { line, offset = 0, slot } = error;
    const mapping = this.#compilation?.mappings.findLast(
      (each) => (each.slot ?? slot) === slot && each.line === line && each.offset <= offset,
    );
    return { ...error, place: mapping?.place ?? this.#listing?.placeOf(line) };
  }

  /** For BASIC, the number of the line that stands there. */
  basicLineAt({ line }: SourceLine): number | undefined {
    return this.#program.lines.find(({ number }) => this.#listing?.placeOf(number)?.line === line)?.number;
  }
}
