/** The programs of a run, and the way from a statement to its place in the user's files. */
import { SAVED_BYTES } from "../../basic/parts.ts";
import type { Program } from "../../basic/program.ts";
import type { DebugBuild } from "../../debugger/debug-build.ts";
import { mappingAt } from "../../debugger/mappings.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { Board, BoardError } from "../../emulator/board.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import { type Build, openSource } from "../../source/source.ts";
import { printDiagnostics } from "../console.ts";

export interface ProgramOptions extends ReadChoices {
  readonly checked?: boolean;
  readonly debug?: boolean;
  readonly native?: boolean;
  readonly profile?: boolean;
  readonly slots?: readonly number[];
  readonly onRead?: (path: string) => void;
}

export interface Opened extends Build {
  readonly path: string;
  /** The slot that `--slot` put it in. */
  readonly slot?: number;
  /** What runs in its place. */
  readonly debugBuild?: DebugBuild;
  /** Undefined when the error is not this program's. */
  locate(error: BoardError): Place | undefined;
}

const textOf = (number: number, program?: Program) => program?.lines.find((line) => line.number === number)?.text;

export async function openProgram(board: Board, path: string, options: ProgramOptions): Promise<Opened> {
  const isInspected = options.checked || options.debug || options.profile;
  const source = await openSource(path, { ...options, ready: !isInspected });
  // Whatever a board would run runs here too, so the linter has no say.
  const build = source.programFor(board.firmware, { lint: false });
  const { program, parts, diagnostics, placeOf } = build;
  printDiagnostics([...(source.listing?.diagnostics ?? []), ...diagnostics]);
  const { checked = false, debug: watch = false } = options;
  const debugBuild = checked || watch ? build.forDebugging?.({ checked, watch }) : undefined;
  const locate = ({ text, line, offset = 0, slot }: BoardError): Place | undefined => {
    if (line === undefined) return undefined;
    const part = parts.find((each) => each.slot === slot) ?? parts[0];
    const written = textOf(line, debugBuild?.program ?? part?.program ?? program);
    // Once a line has been typed anew, the file no longer says what failed. A failed load erases every line.
    const loads = /^(File|Line) error$/.test(text) && /^ *(LRUN|LOAD)/i.test(written?.slice(offset) ?? "");
    if (!loads && written !== (board.lineText(line) ?? "")) return undefined;
    if (debugBuild) return mappingAt(debugBuild.mappings, { line, offset })?.place;
    return placeOf(line, { start: offset, end: offset + 1 }, part?.slot);
  };
  return { ...build, path, debugBuild, locate };
}

/** If its first slot holds this very build already, the value that it saved there stays. */
export function loadProgram(board: Board, { program, parts }: Build): Board {
  const slot = parts[0]?.slot ?? -1;
  const earlier = board.slot(slot);
  board.load({ program, parts });
  const fresh = board.slot(slot);
  const isSame = earlier?.subarray(0, -SAVED_BYTES).every((byte, at) => byte === fresh?.[at]);
  return earlier && isSame ? board.load({ program: earlier, parts }).setSlot(slot, earlier) : board;
}

/** The one that came from a slot, or else the first. */
export function programIn(programs: readonly Opened[], slot: number | undefined): Opened | undefined {
  const holds = (it: Opened): boolean => it.slot === slot || it.parts.some((part) => part.slot === slot);
  return programs.findLast((it) => slot !== undefined && holds(it)) ?? programs[0];
}
