/** The firmware's outer loop: start up, let the user edit the screen, run each line that is entered. */
import { Control, fromBytes, toBytes } from "../firmware/charset.ts";
import { NO_KEY } from "./devices/keyboard.ts";
import { HIDDEN_ROW } from "./devices/screen.ts";
import { Halt } from "./halt.ts";
import { interpret } from "./interpreter/interpreter.ts";
import { checkLineLength } from "./interpreter/line-length.ts";
import { printLine } from "./interpreter/statements/programs.ts";
import type { Machine, Task } from "./machine.ts";
import { HEADER_BYTES } from "./program-store.ts";

const APOSTROPHE = 0x27;
const START_UP_FRAMES = 70;
/** Over a day's worth. Drawing them all after a longer idle time would only stall the host. */
const MOST_IDLE_DRAWS = 2 ** 23;
const AUTO_RUN_LABEL = "@ARU";

function banner({ firmware: { platform, release } }: Machine): string {
  const [family, version] = [platform.name.split(" ")[0], release.replace(/^\D+/, "")];
  const full = `${family} BASIC ${version} by jig.jp`;
  return `${full.length < platform.screen.columns ? full : `${family} BASIC ${version}`}\n`;
}

function beep(machine: Machine): void {
  machine.sound.beep(10, 3);
}

function report(machine: Machine, { text, fault, place, missing }: Halt): void {
  const { program, statementStart } = machine;
  if (text === undefined) return;
  const { position } = machine.scanner;
  const here = machine.placeInProgram();
  machine.persistent.onError(
    { text, ...(place ?? here), ...(fault && { fault }), ...(missing && { missing }) },
    program.contains(statementStart),
  );

  if (machine.quiet) return;
  machine.print(here ? `${text} in ${here.line}\n` : `${text}\n`);
  if (here) machine.stoppedAt = position;
  if (!machine.firmware.has("errorShowsLine")) return;
  if (here) printLine(machine, program.lineHolding(position - 1));
  beep(machine);
}

function showCursorRow({ screen }: Machine): void {
  if (screen.y === HIDDEN_ROW) screen.y = 0;
}

/** Runs the text in the line buffer. */
function* execute(machine: Machine, length: number): Task {
  const { keyboard, firmware, memory } = machine;
  machine.state = "running";
  machine.screen.cursorShown = false;
  memory.textChanged = true;
  keyboard.escaped = false;
  try {
    machine.scanner.start(memory.map.lineBuffer);
    checkLineLength(machine, length);
    const outcome = yield* interpret(machine, memory.map.lineBuffer);
    showCursorRow(machine);
    if (outcome === "ran") machine.reply("OK");
    if (firmware.has(outcome === "ran" ? "directCommandKeepsKeys" : "storedLineKeepsKeys")) return;
  } catch (halt) {
    if (!(halt instanceof Halt)) throw halt;
    showCursorRow(machine);
    report(machine, halt);
  } finally {
    if (machine.onProbe) machine.clock.setHaste(1);
  }
  // Bytes that arrived during the reply are lost too, so they are let in first.
  yield machine.frames(0);
  keyboard.clear();
}

function* enterLine(machine: Machine): Task {
  const { memory, firmware } = machine;
  const start = machine.editor.enteredLine();
  const length = memory.findNul(start) - start;
  if (length === 0 || memory.read(start) === APOSTROPHE) return;
  const longest = firmware.has("lineLengthKnown")
    ? firmware.limits.lineLength
    : memory.map.i2cBuffer - memory.map.lineBuffer - 1;
  machine.sound.catchUp();
  memory.bytes.copyWithin(memory.map.lineBuffer, start, start + (length > longest ? longest : length + 1));
  if (length <= longest) return yield* execute(machine, length);
  machine.persistent.onError({ text: "Too long" }, false);
  machine.print("Too long\n", true);
}

/** The editor looks for a key once a frame, and draws a random number each time. */
function* nextKey(machine: Machine): Task<number> {
  const { clock, keyboard } = machine;
  const idleSince = Math.floor(clock.frames);
  while (!keyboard.hasKey) {
    keyboard.escaped = false;
    yield "key";
  }
  yield machine.frames(machine.firmware.has("editorPaced") ? 1 : 0);
  machine.random.skip(Math.max(1, (Math.floor(clock.frames) - idleSince) % MOST_IDLE_DRAWS));
  return keyboard.take();
}

export function* edit(machine: Machine): Task {
  for (;;) {
    machine.state = "ready";
    machine.screen.cursorShown = true;
    const key = yield* nextKey(machine);
    if (key === NO_KEY) continue;
    if (machine.uart.echoes) machine.uart.send(key);
    if (key !== Control.Escape) machine.editor.put(key, true);
    if (key === Control.NewLine) yield* enterLine(machine);
  }
}

function startsByItself({ persistent, firmware }: Machine): boolean {
  const firstText = persistent.slots.get(0)?.subarray(HEADER_BYTES, HEADER_BYTES + AUTO_RUN_LABEL.length) ?? [];
  return persistent.pins.button || (firmware.has("autoRunLabel") && fromBytes(firstText) === AUTO_RUN_LABEL);
}

/** From power-on. With the button held, or the right label, slot 0 runs in place of the banner. */
export function* startUp(machine: Machine): Task {
  const runsSlot = startsByItself(machine);
  if (!runsSlot) beep(machine);
  yield machine.frames(START_UP_FRAMES);
  for (const character of banner(machine)) {
    if (!runsSlot) machine.print(character);
    yield machine.frames(1);
  }
  if (runsSlot) {
    machine.memory.bytes.set(toBytes("LRUN"), machine.memory.map.lineBuffer);
    yield* execute(machine, 0);
  } else machine.reply("OK");
  yield* edit(machine);
}

/** A board that has just started up, at no cost in modelled time. */
export function alreadyStarted(machine: Machine): Task {
  const { screen, memory } = machine;
  for (const row of `${banner(machine)}OK`.split("\n")) {
    for (let column = 0; column < row.length; column++) memory.bytes[screen.cursor + column] = row.charCodeAt(column);
    screen.nextRow();
  }
  return edit(machine);
}
