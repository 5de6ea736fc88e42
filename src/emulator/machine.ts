import { type BoardText, Control, fromBytes } from "../firmware/charset.ts";
import type { Firmware, Limits } from "../firmware/firmware.ts";
import type { ScreenSize } from "../firmware/platforms.ts";
import { realOf } from "../firmware/roomy.ts";
import { type Clock, Cost } from "./devices/clock.ts";
import { Keyboard, NO_KEY } from "./devices/keyboard.ts";
import { Memory } from "./devices/memory.ts";
import type { Pins } from "./devices/pins.ts";
import type { Queue } from "./devices/queue.ts";
import { Random } from "./devices/random.ts";
import { Screen } from "./devices/screen.ts";
import { ScreenEditor } from "./devices/screen-editor.ts";
import { Sound } from "./devices/sound.ts";
import { type SerialListener, Uart } from "./devices/uart.ts";
import type { BoardError, ProgramPlace } from "./halt.ts";
import { bracketed } from "./interpreter/expression.ts";
import type { ProbeListener } from "./interpreter/probe.ts";
import { Scanner } from "./interpreter/scanner.ts";
import { Trail } from "./interpreter/trail.ts";
import { HEADER_BYTES, ProgramStore } from "./program-store.ts";

/** `running` covers start-up too. `asleep` is after SLEEP, until the button is pressed. */
export type BoardState = "ready" | "input" | "running" | "asleep";

/**
 * Why the firmware hands control back to the host. `until` is a modelled time, and ESC ends that wait early if it is
 * `breakable`. `limit` is the host's own limit on statements or time.
 */
export type Wait = { readonly until: number; readonly breakable: boolean } | "key" | "button" | "limit" | "restart";

/** A piece of firmware that may have to wait. */
export type Task<Result = void> = Generator<Wait, Result, void>;

export interface MachineCodeUsage {
  calls: number;
  /** The processor's own, with those of the division routine. The picture and the call table's routines are left out. */
  cycles: number;
  /** The deepest that any call went. */
  stackBytes: number;
  latest: { readonly cycles: number; readonly instructions: number; readonly stackBytes: number } | undefined;
}

/** What runs on a roomy board in place of a real program. */
export interface StandIn {
  readonly image: Uint8Array;
  readonly limits: Pick<Limits, "arrayCells" | "gosubDepth">;
  readonly onProbe?: ProbeListener;
}

/** All that outlasts a reset. */
export interface PersistentState {
  readonly firmware: Firmware;
  readonly strict: boolean;
  readonly seed: number;
  readonly versionNumber: number;
  readonly platformNumber: number;
  readonly screenSize: ScreenSize;
  readonly clock: Clock;
  readonly pins: Pins;
  readonly slots: Map<number, Uint8Array>;
  /** On a roomy board: the image to run in the annex whenever these lines are loaded. */
  readonly standIns: Map<BoardText, StandIn>;
  readonly script: Queue<number>;
  readonly onSerial: SerialListener;
  readonly onError: (error: BoardError, inProgram: boolean) => void;
  readonly machineCode: MachineCodeUsage;
  statements: number;
  /** The interpreter hands over at this count, and at this time. */
  statementLimit: number;
  deadline: number;
  /** Hand over once INKEY() finds no key. */
  pauseOnIdleInkey: boolean;
  /** Called when `statementStart` is about to run. It may hold the board. */
  beforeStatement: ((machine: Machine) => void) | undefined;
  /** While it is set, nothing runs and no time passes. */
  isHeld: boolean;
}

/** The board from one power-on to the next: its devices, and the interpreter's registers. */
export class Machine {
  readonly firmware: Firmware;
  readonly clock: Clock;
  readonly memory: Memory;
  readonly keyboard: Keyboard;
  readonly uart: Uart;
  readonly screen: Screen;
  readonly editor: ScreenEditor;
  readonly sound: Sound;
  readonly random: Random;
  readonly program: ProgramStore;
  readonly scanner: Scanner;
  readonly trail: Trail;

  state: BoardState = "running";
  /** Where each RETURN goes on. */
  readonly returns: number[] = [];
  /** Where the text after each open FOR stands. */
  readonly loops: number[] = [];
  statementStart = 0;
  /** Whether `beforeStatement` has seen that statement already, and held the board. */
  wasHeld = false;
  /** Set while a stand-in runs. */
  onProbe: ProbeListener | undefined;
  /** Those of the program in memory. */
  limits: StandIn["limits"];
  /** Where the program last stopped, for CONT, or 0. */
  stoppedAt = 0;
  lastSlot = 0;
  /** Where the program in memory came from. SAVE changes `lastSlot`, but not this. */
  loadedSlot: number | undefined;
  /** OK 2: no replies and no error messages. */
  quiet = false;
  keyboardLayout = 1;

  constructor(readonly persistent: PersistentState) {
    const { firmware, clock } = persistent;
    this.firmware = firmware;
    this.limits = realOf(firmware).limits;
    this.clock = clock;
    this.memory = new Memory(firmware);
    this.keyboard = new Keyboard(this.memory, firmware, persistent.script);
    this.uart = new Uart(firmware, clock, this.keyboard, persistent.onSerial);
    this.screen = new Screen(this.memory, clock, persistent.screenSize);
    this.editor = new ScreenEditor(this.screen, this.memory, firmware);
    this.sound = new Sound(this.memory, clock, firmware);
    this.random = new Random(persistent.seed);
    this.program = new ProgramStore(this.memory, clock, firmware);
    this.trail = new Trail(this.memory.bytes.length);
    this.scanner = new Scanner(this.memory, clock, firmware, persistent.strict);
  }

  /** False when the image holds no lines. */
  load(image: Uint8Array): boolean {
    const { program, persistent } = this;
    const hasLines = program.load(image);
    const standIn = this.firmware.real && persistent.standIns.get(fromBytes(image.subarray(0, program.size)));
    this.onProbe = standIn?.onProbe;
    this.limits = (standIn ?? realOf(this.firmware)).limits;
    return standIn ? program.load(standIn.image, this.memory.map) : hasLines;
  }

  /** Of the statement being run. A direct command has none. */
  placeInProgram(): ProgramPlace | undefined {
    const { program, statementStart } = this;
    const { position } = this.scanner;
    const header = program.lineHolding(position - 1);
    const line = position >= program.start ? program.numberAt(header) : 0;
    if (line === 0) return undefined;
    // After a jump, or in the FOR that a NEXT is reading, the statement began on another line.
    const beganHere = program.contains(statementStart) && program.lineHolding(statementStart) === header;
    const offset = (beganHere ? statementStart : position) - header - HEADER_BYTES;
    return this.loadedSlot === undefined ? { line, offset } : { line, offset, slot: this.loadedSlot };
  }

  /** To the serial port and the screen, as the UART mode has it. */
  put(byte: number, typed = false): void {
    if (this.trail.arrive) return;
    this.clock.work += Cost.print;
    this.uart.sendText(byte);
    if (this.uart.printsOnScreen) this.editor.put(byte, typed);
  }

  print(text: BoardText, typed = false): void {
    for (let index = 0; index < text.length; index++) this.put(text.charCodeAt(index), typed);
  }

  printMemory(address: number, length: number): void {
    for (let index = 0; index < length; index++) this.put(this.memory.read(address + index));
  }

  clearScreen(): void {
    this.screen.clear();
    this.uart.sendScreenCodes(Control.Home, Control.ClearBelow);
  }

  locate(x: number, y: number): void {
    this.screen.locate(x, y);
    this.uart.sendScreenCodes(Control.Locate, this.screen.x + 0x20, this.screen.y + 0x20);
  }

  scroll(direction: number): void {
    const arrow = this.screen.scroll(direction);
    if (arrow !== undefined) this.uart.sendScreenCodes(Control.Locate, arrow);
  }

  /** For a program, which goes on without one. */
  takeKey(): number {
    const { persistent } = this;
    const key = this.keyboard.take();
    if (key === NO_KEY && persistent.pauseOnIdleInkey) persistent.statementLimit = persistent.statements;
    return key;
  }

  /** A remark that OK 2 silences. */
  reply(text: BoardText): void {
    if (!this.quiet) this.print(`${text}\n`);
  }

  /** Waiting for 0 frames only lets in the bytes that have fallen due. */
  frames(count: number, breakable = false): Wait {
    return { until: this.clock.afterFrames(count), breakable };
  }

  /** As WAIT, for which a negative count is in scan lines. */
  waitFor(count: number, breakable: boolean): Wait {
    return count > 0 ? this.frames(count, breakable) : { until: this.clock.afterLines(-count), breakable };
  }

  /** For a function, which is part of an expression and has expressions inside it. */
  readArgument(): number {
    return bracketed(this);
  }
}
