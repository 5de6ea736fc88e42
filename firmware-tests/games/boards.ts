import { type Program, programBytes } from "../../src/basic/program.ts";
import { Failure } from "../../src/diagnostics/diagnostic.ts";
import { Board, type BoardOptions } from "../../src/emulator/board.ts";
import { toUnicode } from "../../src/firmware/charset.ts";
import type { Firmware } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { minify } from "../../src/minify/minify.ts";
import { type Build, openSource, type Source } from "../../src/source/source.ts";

export const EXAMPLES = ["led-button", "guess", "sort", "tune", "logger", "dodge", "life", "snake"] as const;

const sources = new Map<string, Promise<Source>>();

export async function programAt(path: string, target: Firmware): Promise<Program> {
  const source = sources.get(path) ?? openSource(path);
  sources.set(path, source);
  return (await source).programFor(target, { lint: false }).program;
}

/** A game or an example from `listings`, compiled once for each target. */
export function compiled(name: string, target: Firmware): Promise<Program> {
  return programAt(packagePath("listings", `${name}.ts`), target);
}

/** Its twin, written straight in BASIC and then minified, unless that gains nothing. */
export async function directBasic(name: string, target: Firmware): Promise<Program> {
  const written = await programAt(packagePath("bench", "baselines", `direct-${name}.bas`), target);
  const { program } = minify(written, { target });
  return programBytes(program.lines) < programBytes(written.lines) ? program : written;
}

/** The bytes of a build, also of one that is over budget, whose refusal states them. */
export async function bytesNeeded(build: () => Program | Promise<Program>): Promise<number> {
  try {
    return programBytes((await build()).lines);
  } catch (error) {
    const stated = error instanceof Failure && /takes (\d+) bytes/.exec(error.message);
    if (!stated) throw error;
    return Number(stated[1]);
  }
}

/** A strict board with RUN typed. The seed is spread, because small neighbours begin with nearly the same numbers. */
export function boardRunning(
  program: Program | Pick<Build, "program" | "parts">,
  firmware: Firmware,
  seed: number,
  options?: BoardOptions,
): Board {
  const board = new Board({ firmware, strict: true, seed: Math.imul(seed + 1, 0x9e3779b1), ...options });
  return board.load(program).type("RUN\n");
}

/** The screen's rows as a person reads them. */
export function visibleRows(board: Board): string[] {
  return board.screen.map((row) => toUnicode(row.replaceAll("\0", " ")).trimEnd());
}

/** Throws, showing the screen, unless the claim holds and the board has met no error. */
export function demand(claim: boolean, board: Board, complaint: string): asserts claim {
  if (claim && !board.error) return;
  const reason = board.error ? JSON.stringify(board.error) : complaint;
  throw new Error(`${reason} (firmware ${board.firmware.release})\n${visibleRows(board).join("\n")}`);
}
