import type { Part } from "../basic/parts.ts";
import { type Program, programBytes, toImage } from "../basic/program.ts";
import { deviceMessages } from "../diagnostics/catalogue/devices.ts";
import { emulatorMessages } from "../diagnostics/catalogue/emulator.ts";
import { callFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { type BoardText, byteOfCharacter, fromBytes } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { FIRST_EEPROM_SLOT, GLYPH_BYTES, VARIABLE_NAMES } from "../firmware/memory.ts";
import { firstCells, type ScreenSize } from "../firmware/platforms.ts";
import { DEBUG_CELLS, realOf, roomy } from "../firmware/roomy.ts";
import { type Device, requireWithin } from "./add-ons/device.ts";
import { Eeprom, ERASED } from "./add-ons/eeprom.ts";
import { Clock } from "./devices/clock.ts";
import { Pins } from "./devices/pins.ts";
import { Queue } from "./devices/queue.ts";
import { POWER_ON_SEED } from "./devices/random.ts";
import type { SerialListener } from "./devices/uart.ts";
import { type Look, lookOf, plainCell } from "./font/look.ts";
import type { BoardError } from "./halt.ts";
import { requireInput } from "./inputs.ts";
import type { BoardState, Machine, MachineCodeUsage, PersistentState, StandIn } from "./machine.ts";
import { drawPicture } from "./picture.ts";
import { Scheduler } from "./scheduler.ts";
import { SerialLog } from "./serial-log.ts";
import { eepromOffset, isOwnSlot, lastEepromSlot, slotBytes } from "./slots.ts";

export type { BoardError, BoardState };

export interface BoardOptions {
  /** A release, or its name such as "1.2". The default is 1.4. */
  readonly firmware?: Firmware | string;
  /** The random state at power-on, as if by SRND. */
  readonly seed?: number;
  /** Stop a program that passes a safe limit or relies on a guess about the firmware. */
  readonly strict?: boolean;
  /** Makes room for stand-ins. */
  readonly debug?: boolean;
  /** 50 for a PAL board. */
  readonly frameRate?: 50 | 60;
  /** How many times faster than modelled the processor is. Frames and the serial port keep their pace. */
  readonly speed?: number;
  /** Other answers to VER() and VER(1) than the release's own. */
  readonly versionNumber?: number;
  readonly platformNumber?: number;
  /** In VIDEO 1, where that differs from the platform's, as on IchigoJam BIG or a liquid-crystal module. */
  readonly screenSize?: ScreenSize;
  /** Takes the serial output as it is sent. `serial` then stays empty. */
  readonly onSerial?: SerialListener;
  /** Hears of every error as it happens, and whether it came from the program or from a direct command. */
  readonly onError?: (error: BoardError, inProgram: boolean) => void;
}

interface RunLimits {
  /** Statements to run in this call, at most. The default is ten million. */
  readonly maxStatements?: number;
  /** Modelled seconds to pass in this call, at most. */
  readonly maxSeconds?: number;
  /** Stop too after a statement in which INKEY() found no key, which is how a game waits. */
  readonly untilInkey?: boolean;
}

interface Built {
  readonly program: Program | Uint8Array;
  readonly parts: readonly Part[];
}

export const DEFAULT_MAX_STATEMENTS = 10_000_000;

/** An IchigoJam at its prompt, in modelled time. Nothing happens between calls to `run`, `runUntil` and `runFor`. */
export class Board {
  readonly firmware: Firmware;
  /** Inputs to set and outputs to watch. */
  readonly pins = new Pins();
  /** The flash slots that hold a program, as 1,024-byte images. They outlast `reset`. */
  readonly slots = new Map<number, Uint8Array>();
  /** The latest error, until `load` or `reset`. */
  error: BoardError | undefined;
  private readonly log = new SerialLog();
  private readonly listening: Device[] = [];
  private readonly persistent: PersistentState;
  private readonly scheduler: Scheduler;

  constructor(options: BoardOptions = {}) {
    const { firmware, speed = 1, frameRate = 60 } = options;
    if (!(speed > 0)) throw new RangeError("speed must be above 0");
    this.firmware = typeof firmware === "object" ? firmware : requireFirmware(firmware);
    this.persistent = {
      firmware: options.debug ? roomy(this.firmware, DEBUG_CELLS) : this.firmware,
      strict: options.strict ?? false,
      seed: options.seed ?? POWER_ON_SEED,
      versionNumber: options.versionNumber ?? this.firmware.versionNumber,
      platformNumber: options.platformNumber ?? this.firmware.platform.numbers[0],
      screenSize: options.screenSize ?? this.firmware.platform.screen,
      clock: new Clock(this.firmware.limits.loopPassMs, frameRate, speed),
      pins: this.pins,
      slots: this.slots,
      standIns: new Map(),
      script: new Queue(),
      onSerial: (byte, seconds) => {
        if (options.onSerial) options.onSerial(byte, seconds);
        else this.log.add(byte);
        for (const device of this.listening) device.hear?.(byte, seconds, (reply, at) => this.receive(reply, at));
      },
      onError: (error, inProgram) => {
        this.error = error;
        options.onError?.(error, inProgram);
      },
      machineCode: { calls: 0, cycles: 0, stackBytes: 0, latest: undefined },
      statements: 0,
      statementLimit: 0,
      deadline: 0,
      pauseOnIdleInkey: false,
      beforeStatement: undefined,
      isHeld: false,
    };
    this.scheduler = new Scheduler(this.persistent);
  }

  /** Puts a program or an image in place at once, as LOAD would. Each of a build's parts goes into its slot. */
  load(what: Program | Uint8Array | readonly Part[] | Built): this {
    const { machine, firmware } = this;
    const { program, parts } = "parts" in what ? what : asBuilt(what);
    for (const part of parts) this.setSlot(part.slot, part.program);
    if (program instanceof Uint8Array) machine.load(program);
    else if (!firmware.real) machine.load(imageOf(program, firmware));
    else {
      machine.load(new Uint8Array());
      machine.program.load(imageOf(program, firmware), firmware.platform.memory);
      machine.limits = firmware.limits;
    }
    machine.stoppedAt = 0;
    machine.loadedSlot = parts[0]?.slot;
    this.error = undefined;
    return this;
  }

  /** @internal On a `debug` board, runs another program whenever the real one is loaded. PEEK, FREE() and SAVE see the real one. */
  standIn(real: Program, { program, ...rest }: Omit<StandIn, "image"> & { readonly program: Program }): this {
    const { standIns, firmware } = this.persistent;
    if (!firmware.real) throw new Error("only a debug board has room for a stand-in");
    const lines = fromBytes(imageOf(real, this.firmware).subarray(0, programBytes(real.lines)));
    standIns.set(lines, { ...rest, image: imageOf(program, firmware) });
    return this;
  }

  /** @internal For a debugger or a profiler. There is one at a time. */
  watchStatements(watcher: PersistentState["beforeStatement"]): void {
    this.persistent.beforeStatement = watcher;
  }

  /** @internal While a debugger holds the board, running it does nothing. */
  get isHeld(): boolean {
    return this.persistent.isHeld;
  }

  set isHeld(isHeld: boolean) {
    this.persistent.isHeld = isHeld;
  }

  /** @internal Of `seconds`, those spent waiting for a frame, a key or the button. */
  get idleSeconds(): number {
    return this.persistent.clock.idle;
  }

  /** Fills a slot at once, as SAVE would. For one from 100, an EEPROM is attached if there is none. */
  setSlot(slot: number, program: Program | Uint8Array): this {
    const { firmware } = this;
    const image = imageOf(program, realOf(firmware));
    const offset = eepromOffset(firmware, slot);
    if (offset !== undefined && !this.eeprom) this.attach(new Eeprom());
    if (!this.slotNumbers.includes(slot)) {
      const lastSlots = [firmware.limits.flashSlots - 1, lastEepromSlot(firmware, this.eeprom?.bytes.length)] as const;
      throw callFailure(deviceMessages["no-slot-to-fill"](slot, firmware.name, ...lastSlots));
    }
    if (offset === undefined) this.slots.set(slot, image);
    else this.eeprom?.bytes.set(image, offset);
    return this;
  }

  /** A copy of a slot's bytes. Undefined for one that does not exist or was never written. */
  slot(slot: number): Uint8Array | undefined {
    const offset = eepromOffset(this.firmware, slot);
    if (offset === undefined) return this.slots.get(slot)?.slice();
    const image = this.eeprom?.bytes.slice(offset, offset + slotBytes(this.firmware));
    return image?.some((byte) => byte !== ERASED) ? image : undefined;
  }

  /** The board's own slots, and those of the EEPROM if there is one. */
  get slotNumbers(): number[] {
    const last = lastEepromSlot(this.firmware, this.eeprom?.bytes.length ?? 0);
    const numbers = Array.from({ length: last + 1 }, (_, slot) => slot);
    return numbers.filter((slot) => slot >= FIRST_EEPROM_SLOT || isOwnSlot(this.firmware, slot));
  }

  /** Wires a device to the I2C bus or the serial port, and gives it back. It outlasts `reset`. */
  attach<Attached extends Device>(device: Attached): Attached {
    this.pins.attach(device);
    if (device.hear) this.listening.push(device);
    return device;
  }

  /** Sets an input such as "ana2" or "adt7410.temperature", now or at a later modelled time. */
  set(name: string, value: number, atSeconds = 0): this {
    const input = requireInput(this.pins, name);
    requireWithin(input.name, value, input, input.whole);
    if (!(atSeconds >= 0)) throw new RangeError("the time to set an input must be 0 or more");
    this.scheduler.change(() => input.set(value), atSeconds);
    return this;
  }

  /** Queues keys, a byte each. Each is handed over only when the board asks for one, so none is lost. */
  type(keys: BoardText | Uint8Array): this {
    const bytes = typeof keys === "string" ? Array.from(keys, byteOfKey) : keys;
    for (const byte of bytes) this.persistent.script.push(byte);
    return this;
  }

  /** A key struck on the keyboard now. False when the key buffer is full. ESC breaks even then. */
  press(key: number): boolean {
    return this.machine.keyboard.push(key, true);
  }

  /** @internal Takes the newest key out of the key buffer, unless it has been read. */
  takeBackKey(): void {
    this.machine.keyboard.takeBack();
  }

  /** Holds or lets go an arrow, the space bar or X, for BTN. */
  hold(key: number, down: boolean): void {
    this.machine.keyboard.hold(key, down);
  }

  /** A byte reaching the serial port now, or at a later modelled time. A full buffer loses it silently. */
  receive(byte: number, atSeconds = 0): void {
    this.scheduler.receive(byte, atSeconds);
  }

  /** As SRND, but with all 32 bits. */
  seed(seed: number): this {
    this.machine.random.seed(seed);
    return this;
  }

  /** Switches off and on. The banner follows as the board runs. */
  reset(): void {
    this.error = undefined;
    this.scheduler.restart();
  }

  /** Runs until the board waits for a key that has not been given, or to a limit. */
  run({
    maxStatements = DEFAULT_MAX_STATEMENTS,
    maxSeconds = Infinity,
    untilInkey = false,
  }: RunLimits = {}): BoardState {
    this.persistent.statementLimit = this.statements + maxStatements;
    this.persistent.pauseOnIdleInkey = untilInkey;
    this.scheduler.run(this.seconds + maxSeconds);
    return this.state;
  }

  /** Runs to a modelled time, idle or not. The last statement may end a little after it. */
  runUntil(seconds: number): BoardState {
    if (!Number.isFinite(seconds)) throw new RangeError("the time to run until must be finite");
    this.persistent.statementLimit = Infinity;
    this.persistent.pauseOnIdleInkey = false;
    this.scheduler.run(seconds);
    if (!this.isHeld) this.persistent.clock.waitUntil(seconds);
    this.scheduler.deliver();
    return this.state;
  }

  runFor(seconds: number): BoardState {
    return this.runUntil(this.seconds + seconds);
  }

  get state(): BoardState {
    return this.machine.state;
  }

  get statements(): number {
    return this.persistent.statements;
  }

  /** Modelled time since the board was made. */
  get seconds(): number {
    return this.persistent.clock.settle();
  }

  /** What USR has cost so far, and what its latest call did. */
  get machineCode(): MachineCodeUsage {
    return { ...this.persistent.machineCode };
  }

  get programBytes(): number {
    return this.machine.program.ownBytes;
  }

  /** What the board has sent since `takeSerial`: the last mebibyte of it. */
  get serial(): BoardText {
    return this.log.text;
  }

  /** How many earlier bytes `serial` no longer holds. */
  get serialDropped(): number {
    return this.log.dropped;
  }

  takeSerial(): BoardText {
    const { text } = this.log;
    this.log.clear();
    return text;
  }

  /** The rows, without trailing empty cells or rows. An empty cell is "\0". */
  get screen(): BoardText[] {
    return this.machine.screen.rows();
  }

  /** The rows in Unicode as they look: an empty cell is a space, and a glyph copied from another shows as that one. */
  get text(): string[] {
    return this.screen.map((row) => Array.from(row, (cell) => plainCell(this.look(cell.charCodeAt(0)))).join(""));
  }

  /** What glyph memory now holds for a code, and which character of the font that is. */
  look(code: number): Look {
    return lookOf(code, this.machine.memory.bytes.slice(code * GLYPH_BYTES, (code + 1) * GLYPH_BYTES));
  }

  /** The screen's size in cells, its VIDEO mode and its cursor. */
  get display() {
    const { width, height, on, inverted, x, y, cursorShown } = this.machine.screen;
    return { width, height, on, inverted, cursor: { x, y, shown: cursorShown } } as const;
  }

  /** The picture, 256 by 192, drawn from glyph memory: a byte a pixel, 1 for white. */
  pixels({ cursor = false }: { readonly cursor?: boolean } = {}): Uint8Array {
    return drawPicture(this.machine, cursor);
  }

  /** The tone that sounds now in hertz, or 0. */
  get tone(): number {
    return this.machine.sound.frequency;
  }

  /** What BPS, UART and OK have set. */
  get port() {
    const { uart, quiet } = this.machine;
    return { baudRate: uart.baudRate, sendMode: uart.sendMode, receiveMode: uart.receiveMode, quiet } as const;
  }

  peek(address: number): number {
    return this.machine.memory.peek(address);
  }

  poke(address: number, value: number): void {
    this.machine.memory.poke(address, value);
  }

  /** @internal The text of a line of the program that runs. */
  lineText(number: number): BoardText | undefined {
    return this.machine.program.textOf(number);
  }

  /** A copy of the program area. */
  get image(): Uint8Array {
    return this.machine.program.image();
  }

  /** A letter's value, or for a number that cell of the array. */
  variable(name: string | number): number {
    const { memory } = this.machine;
    const isCell = typeof name === "number";
    const index = isCell ? name : VARIABLE_NAMES.indexOf(name.toUpperCase());
    const exists = index >= 0 && (isCell ? index < this.firmware.limits.arrayCells : name.length === 1);
    const value = memory.variables[isCell ? memory.placeOfCell(index) : firstCells(memory.map) + index];
    if (!exists || value === undefined) throw new RangeError(`there is no variable ${name}`);
    return value;
  }

  private get eeprom(): Eeprom | undefined {
    const device = this.pins.devices.get("eeprom");
    return device && "kilobits" in device ? (device as Eeprom) : undefined;
  }

  private get machine(): Machine {
    return this.scheduler.machine;
  }
}

function asBuilt(what: Program | Uint8Array | readonly Part[]): Built {
  if (what instanceof Uint8Array || "lines" in what) return { program: what, parts: [] };
  if (!what[0]) throw new RangeError("there are no parts to load: give the whole outcome, or its program");
  return { program: what[0].program, parts: what };
}

function imageOf(program: Program | Uint8Array, { limits, platform }: Firmware): Uint8Array {
  const isImage = program instanceof Uint8Array;
  const bytes = isImage ? program.length : programBytes(program.lines);
  if (bytes > limits.programBytes)
    throw programFailure(emulatorMessages["too-large-to-run"](bytes, limits.programBytes));
  return isImage
    ? Uint8Array.from({ length: limits.programBytes }, (_, at) => program[at] ?? 0)
    : toImage(program, platform);
}

/** Half-width kana and the graphics may be given in Unicode too. */
function byteOfKey(key: string): number {
  const byte = key.charCodeAt(0) <= 0xff ? key.charCodeAt(0) : byteOfCharacter(key);
  if (byte === undefined) throw new RangeError(`the board has no key for ${key}`);
  return byte;
}
