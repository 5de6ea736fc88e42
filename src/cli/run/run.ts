import { randomInt } from "node:crypto";
import { Debugger } from "../../debugger/debugger.ts";
import { debuggerMessages } from "../../diagnostics/catalogue/debugger.ts";
import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import { wiringMessages } from "../../diagnostics/catalogue/wiring.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { Board, type BoardError, DEFAULT_MAX_STATEMENTS } from "../../emulator/board.ts";
import { panelOf } from "../../emulator/panel.ts";
import { toUnicode } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { readInput, STANDARD_INPUT, writeWhole } from "../../host/files.ts";
import { bundledPath } from "../../source/bundled.ts";
import { isTypeScript } from "../../source/source.ts";
import { language, printDiagnostics, printJson, printNotice, printResult, say } from "../console.ts";
import { DebugCommands } from "./debug-commands.ts";
import { DebugPane } from "./debug-pane.ts";
import { runScript } from "./debug-script.ts";
import { hintsFor } from "./hints.ts";
import { play } from "./play.ts";
import { profileJson, profileRows, startProfiler, suggestNative } from "./profile.ts";
import { loadProgram, type Opened, openProgram, programIn } from "./programs.ts";
import { type Limits, runPrintingSerial } from "./serial-text.ts";
import { SlotFolder } from "./slot-folder.ts";
import { deviceRows } from "./terminal-panel.ts";
import { attachDevices, fillSlots, setInputs, type WiringOptions } from "./wiring.ts";

export interface RunOptions extends WiringOptions {
  readonly target?: Firmware;
  readonly seed?: number;
  readonly fast?: boolean;
  readonly json?: boolean;
  readonly serial?: boolean;
  readonly screenshot?: string;
  readonly maxStatements?: number;
  readonly maxSeconds?: number;
  readonly strict?: boolean;
  readonly slotFolder?: string;
  readonly break?: readonly string[];
  readonly profile?: boolean;
  readonly watch?: boolean;
  /** In place of standard input. */
  readonly keys?: Uint8Array;
  /** Ends a run in a terminal. */
  readonly signal?: AbortSignal;
}

/** Statements differ a thousandfold in their work, so an unattended run is also held to a modelled day. */
const UNATTENDED: Limits = { maxStatements: DEFAULT_MAX_STATEMENTS, maxSeconds: 86_400 };

const SENT_SHOWN = 10;

/** Of SOURCE, or of an argument of --slot. */
const isCompiled = (path = ""): boolean => isTypeScript(bundledPath(path.replace(/^\d+=/, "")) ?? path);

interface Failed {
  readonly error: BoardError;
  readonly diagnostic: Diagnostic;
}

const sourceOf = ({ place }: Diagnostic) => place && { file: place.file, line: place.line, column: place.column };

function explain({ text, fault, missing }: BoardError): Message {
  if (missing?.line !== undefined) return debuggerMessages["slot-lacks-line"](missing.slot, missing.line);
  return missing
    ? debuggerMessages["slot-never-written"](missing.slot)
    : (fault ?? emulatorMessages["runtime-error"](text));
}

function printOutcome(board: Board, failed: Failed | undefined, more: object): void {
  const { state, serial, screen, programBytes, statements, serialDropped } = board;
  const seconds = Number(board.seconds.toFixed(6));
  const error = failed && {
    text: failed.error.text,
    line: failed.error.line,
    fault: failed.error.fault?.id,
    source: sourceOf(failed.diagnostic),
  };
  const { pins, devices } = panelOf(board.pins);
  const { calls, cycles, stackBytes } = board.machineCode;
  printJson({
    state,
    serial,
    screen,
    programBytes,
    statements,
    seconds,
    serialDropped: serialDropped || undefined,
    pins,
    devices: board.pins.devices.size > 0 ? devices : undefined,
    machineCode: calls > 0 ? { calls, cycles, stackBytes } : undefined,
    error,
    ...more,
  });
}

/** On stderr, so that stdout stays the board's own output. */
function printDevices(board: Board): void {
  const panel = panelOf(board.pins);
  for (const row of deviceRows(panel, SENT_SHOWN)) printNotice(row);
  const missed = panel.devices.mixjuice?.sent?.find(({ answered }) => answered === false);
  const message = missed && wiringMessages["mixjuice-unanswered"](toUnicode(missed.argument));
  if (message) printDiagnostics([{ severity: "note", message }]);
}

export function isPlayable({ json, serial }: RunOptions): boolean {
  return process.stdin.isTTY && process.stdout.isTTY && !json && !serial;
}

export async function run(path: string | undefined, options: RunOptions): Promise<void> {
  const playable = isPlayable(options);
  const programs: Opened[] = [];
  let failed: Failed | undefined;
  const board = new Board({
    firmware: options.target,
    // On a board, the time taken to type RUN is what makes each game differ.
    seed: options.seed ?? (playable ? randomInt(2 ** 32) : undefined),
    strict: options.strict,
    debug: (options.debug || options.checked) && [path, ...(options.slot ?? [])].some(isCompiled),
    onError(error, inProgram) {
      // A slip at the prompt and a break are the user's own doing, and the board has said all there is to say.
      if (!error.fault && (programs.length === 0 || !(inProgram || error.line) || error.text === "Break")) return;
      const message = explain(error);
      const place = [programIn(programs, error.slot), ...programs].map((it) => it?.locate(error)).find(Boolean);
      failed = { error, diagnostic: { severity: "error", message, place, basicLine: place ? undefined : error.line } };
    },
  });
  attachDevices(board, options);
  const inputs = setInputs(board, options);
  if (path !== undefined) programs.push(await openProgram(board, path, options));
  const main = programs[0];
  const slotFolder = options.slotFolder === undefined ? undefined : new SlotFolder(options.slotFolder, board);
  const findings: Diagnostic[] = [];
  const onFinding = (finding: Diagnostic): void => {
    findings.push(finding);
    if (playable) pane?.tell(finding.message);
    else printDiagnostics([finding]);
  };
  const check = ({ debugBuild }: Opened): unknown =>
    debugBuild && new Debugger(board, debugBuild, { stops: false, onFinding });
  const engine = options.debug ? new Debugger(board, main?.debugBuild, { onFinding }) : undefined;
  if (main && !engine) check(main);
  if (main) loadProgram(board, main).type("RUN\n");
  programs.push(...(await fillSlots(board, options)));
  // A program in several slots is one that has been saved, and the others come back to it by LRUN 0.
  if (main && options.slot && main.parts.length === 0 && !board.slot(0)) board.setSlot(0, main.program);
  programs.filter((it) => it !== main).forEach(check);
  const commands = engine && new DebugCommands(board, engine, programs);
  for (const place of options.break ?? []) commands?.addBreakpoint(place);
  if (!options.break) engine?.resume("in");
  const pane = commands && playable ? new DebugPane(commands) : undefined;
  const profiler = options.profile ? startProfiler(board, programs) : undefined;
  slotFolder?.begin();

  const { maxStatements = Infinity, maxSeconds = Infinity } = options;
  const limits = { maxStatements, maxSeconds };
  const report = options.json || options.serial ? printNotice : printResult;
  try {
    if (playable) {
      await play(board, {
        ...limits,
        fast: options.fast ?? false,
        hints: path && hintsFor(path, language),
        inputs,
        pane,
        signal: options.signal,
        eachSecond: () => slotFolder?.keep(),
        failure: () => failed?.diagnostic,
      });
    } else {
      const bounds = Math.min(maxStatements, maxSeconds) < Infinity ? limits : UNATTENDED;
      if (commands) await runScript(commands, bounds, report);
      else if (!process.stdin.isTTY && path !== STANDARD_INPUT) board.type(options.keys ?? readInput(STANDARD_INPUT));
      if (!commands || options.serial) await runUnattended(board, bounds, options);
    }
  } finally {
    slotFolder?.keep();
  }

  if (playable) printDiagnostics(findings);
  const profile = profiler?.profile;
  const suggestion = profile && (await suggestNative(profile, main, board.firmware, options));
  if (options.json) {
    const found = findings.map((it) => ({ id: it.message.id, text: say(it.message.text), source: sourceOf(it) }));
    printOutcome(board, failed, { findings: found[0] && found, ...(profile && profileJson(profile, suggestion)) });
  } else if (profile) report(profileRows(profile, suggestion).join("\n"));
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
  printDevices(board);
  if (board.state !== "running") return;
  const message = emulatorMessages["run-cut-off"](board.statements, board.seconds.toFixed(1));
  printDiagnostics([{ severity: "note", message }]);
}
