/** The programs of a run, and the way from an error to its place in the user's files. */
import type { Part } from "../../basic/parts.ts";
import { fromImage, type Program } from "../../basic/program.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { Board, BoardError } from "../../emulator/board.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import { printDiagnostics } from "../console.ts";

export interface ProgramOptions extends ReadChoices {
  readonly checked?: boolean;
  readonly slots?: readonly number[];
  readonly onRead?: (path: string) => void;
}

export interface Opened {
  readonly program: Program;
  readonly parts: readonly Part[];
  /** Undefined when the error is not this program's. */
  locate(error: BoardError): Place | undefined;
}

const textOf = (number: number, program?: Program) => program?.lines.find((line) => line.number === number)?.text;

export async function openProgram(board: Board, path: string, options: ProgramOptions): Promise<Opened> {
  const { openSource } = await import("../../source/source.ts");
  const source = await openSource(path, options);
  // Whatever a board would run runs here too, so the linter has no say.
  const { program, parts, diagnostics, placeOf } = source.programFor(board.firmware, {
    lint: false,
    checked: options.checked,
  });
  printDiagnostics([...(source.listing?.diagnostics ?? []), ...diagnostics]);
  const locate = ({ text, line, offset = 0, slot }: BoardError): Place | undefined => {
    if (line === undefined) return undefined;
    const part = parts.find((each) => each.slot === slot) ?? parts[0];
    const written = textOf(line, part?.program ?? program);
    // Once a line has been typed anew, the file no longer says what failed. A failed load erases every line.
    const loads = /^(File|Line) error$/.test(text) && /^ *(LRUN|LOAD)/i.test(written?.slice(offset) ?? "");
    if (!loads && written !== (textOf(line, fromImage(board.image, board.firmware.platform)) ?? "")) return undefined;
    return placeOf(line, { start: offset, end: offset + 1 }, part?.slot);
  };
  return { program, parts, locate };
}
