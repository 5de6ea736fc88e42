import { randomInt } from "node:crypto";
import { fromImage, type Program } from "../../basic/program.ts";
import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import type { Diagnostic, Place } from "../../diagnostics/diagnostic.ts";
import { Board, type BoardError, DEFAULT_MAX_STATEMENTS } from "../../emulator/board.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { readInput, STANDARD_INPUT, writeWhole } from "../../host/files.ts";
import type { ReadChoices } from "../../listing/listing.ts";
import { language, printDiagnostics, printJson, printResult } from "../console.ts";
import { type Limits, runPrintingSerial } from "./serial-text.ts";

export interface RunOptions extends ReadChoices {
  readonly target?: Firmware;
  readonly seed?: number;
  readonly fast?: boolean;
  readonly json?: boolean;
  readonly serial?: boolean;
  readonly screenshot?: string;
  readonly maxStatements?: number;
  readonly maxSeconds?: number;
  readonly strict?: boolean;
  readonly checked?: boolean;
}

/** Statements differ a thousandfold in their work, so an unattended run is also held to a modelled day. */
const UNATTENDED: Limits = { maxStatements: DEFAULT_MAX_STATEMENTS, maxSeconds: 86_400 };

interface Failed {
  readonly error: BoardError;
  readonly diagnostic: Diagnostic;
}

type Locator = (error: BoardError) => Place | undefined;

/** Loads SOURCE and types RUN. Gives the way from an error to its place in the user's file. */
async function start(board: Board, path: string, options: RunOptions): Promise<Locator> {
  const { openSource } = await import("../../source/source.ts");
  const source = await openSource(path, options);
  // Whatever a board would run runs here too, so the linter has no say.
  const { program, diagnostics, compilation } = source.programFor(board.firmware, {
    lint: false,
    checked: options.checked,
  });
  printDiagnostics([...(source.listing?.diagnostics ?? []), ...diagnostics]);
  board.load(program).type("RUN\n");
  const textOf = (number: number, stored?: Program) => stored?.lines.find((line) => line.number === number)?.text;
  return ({ line, offset = 0 }) => {
    if (line === undefined) return undefined;
    const written = textOf(line, program);
    // Once a line has been typed anew, the file no longer says what failed. A failed load erases every line.
    const loads = /^ *(LRUN|LOAD)/i.test(written?.slice(offset) ?? "");
    if (!loads && written !== (textOf(line, fromImage(board.image, board.firmware.platform)) ?? "")) return undefined;
    if (!compilation) return source.listing?.placeOf(line, { start: offset, end: offset + 1 });
    return compilation.mappings.findLast((mapping) => mapping.line === line && mapping.offset <= offset)?.place;
  };
}

function printOutcome(board: Board, failed: Failed | undefined): void {
  const { state, serial, screen, programBytes, statements, serialDropped } = board;
  const seconds = Number(board.seconds.toFixed(6));
  const place = failed?.diagnostic.place;
  const error = failed && {
    text: failed.error.text,
    line: failed.error.line,
    fault: failed.error.fault?.id,
    source: place && { file: place.file, line: place.line, column: place.column },
  };
  printJson({
    state,
    serial,
    screen,
    programBytes,
    statements,
    seconds,
    serialDropped: serialDropped || undefined,
    error,
  });
}

export async function run(path: string | undefined, options: RunOptions): Promise<void> {
  const playable = process.stdin.isTTY && process.stdout.isTTY && !options.json && !options.serial;
  let locate: Locator | undefined;
  let failed: Failed | undefined;
  const board = new Board({
    firmware: options.target,
    // On a board, the time taken to type RUN is what makes each game differ.
    seed: options.seed ?? (playable ? randomInt(2 ** 32) : undefined),
    strict: options.strict,
    onError(error, inProgram) {
      // A slip at the prompt and a break are the user's own doing, and the board has said all there is to say.
      if (!error.fault && (!locate || !(inProgram || error.line) || error.text === "Break")) return;
      const message = error.fault ?? emulatorMessages["runtime-error"](error.text);
      const place = locate?.(error);
      failed = { error, diagnostic: { severity: "error", message, place, basicLine: place ? undefined : error.line } };
    },
  });
  if (path !== undefined) locate = await start(board, path, options);

  const { maxStatements = Infinity, maxSeconds = Infinity } = options;
  const limits = { maxStatements, maxSeconds };
  if (playable) {
    const { play } = await import("./play.ts");
    const { hintsFor } = await import("./hints.ts");
    await play(board, {
      ...limits,
      fast: options.fast ?? false,
      hints: path && hintsFor(path, language),
      failure: () => failed?.diagnostic,
    });
  } else {
    if (!process.stdin.isTTY && path !== STANDARD_INPUT) board.type(readInput(STANDARD_INPUT));
    await runUnattended(board, Math.min(maxStatements, maxSeconds) < Infinity ? limits : UNATTENDED, options);
    if (options.json) printOutcome(board, failed);
  }

  if (failed) printDiagnostics([failed.diagnostic]);
  if (failed && !playable) process.exitCode = 1;
  if (options.screenshot) {
    const { screenshot } = await import("./screenshot.ts");
    writeWhole(options.screenshot, screenshot(board), { replace: true });
  }
}

async function runUnattended(board: Board, limits: Limits, { json, serial }: RunOptions): Promise<void> {
  if (serial && !json) await runPrintingSerial(board, limits);
  else board.run(limits);
  if (json) return;
  if (!serial) printResult(board.text.join("\n"));
  if (board.state !== "running") return;
  const message = emulatorMessages["run-cut-off"](board.statements, board.seconds.toFixed(1));
  printDiagnostics([{ severity: "note", message }]);
}
