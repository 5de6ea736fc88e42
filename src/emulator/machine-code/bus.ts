/** Memory as the processor sees it, by real addresses. */
import { machineCodeMessages } from "../../diagnostics/catalogue/machine-code.ts";
import type { Message } from "../../diagnostics/message.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { ERASED } from "../add-ons/eeprom.ts";
import { Halt } from "../halt.ts";
import type { Machine } from "../machine.ts";
import { slotBytes } from "../slots.ts";
import { OutputPort } from "./output-port.ts";

type Width = 1 | 2 | 4;

/** The real places of the font and the routines are not published, so these are our own. */
export const FONT = 0x5000;
/** The routine whose table entry is at address n is at ROUTINES + n. */
export const ROUTINES = 0x1000;
const CALL_TABLE = { start: 0xc0, end: 0xf0 } as const;
/** The LPC1114 keeps its slots in the first of these two sectors or the second, by turns. Here it is the first. */
const SLOT_SECTORS = { start: 0x6000, end: 0x8000 } as const;
/** Of 1,152 bytes on 1.4, after one level of expression. */
const STACK_BYTES = 864;
/** The most that one PUSH stores. */
const PUSH_BYTES = 36;
/** By an address's top four bits: where these chips have their peripherals. */
const PERIPHERALS: readonly number[] = [0x4, 0x5, 0xd, 0xe];

/** Where the writable glyphs begin, and where the stack ends, from the start of RAM. */
function layoutOf(firmware: Firmware): readonly [area: number, stackTop: number] {
  if (firmware.has("usrMemoryPointers")) return [0x480, STACK_BYTES];
  return [firmware.has("usrAreaAt190") ? 0x190 : 0x188, 0xec0];
}

export const hex = (value: number): string => `#${(value >>> 0).toString(16).toUpperCase()}`;

function load(view: DataView, offset: number, width: Width): number {
  return width === 2
    ? view.getUint16(offset, true)
    : width === 1
      ? view.getUint8(offset)
      : view.getUint32(offset, true);
}

function store(view: DataView, offset: number, width: Width, value: number): void {
  if (width === 1) view.setUint8(offset, value);
  else if (width === 2) view.setUint16(offset, value, true);
  else view.setUint32(offset, value, true);
}

/** What the processor tells the bus of itself. */
interface Progress {
  readonly address: number;
  readonly cycles: number;
}

export class Bus {
  /** The real address of #000, were it in RAM. */
  readonly base: number;
  readonly stackTop: number;
  readonly port: OutputPort;
  progress: Progress = { address: 0, cycles: 0 };
  private readonly areaStart: number;
  private readonly stackBottom: number;
  private readonly area: DataView;
  private readonly stack = new DataView(new ArrayBuffer(STACK_BYTES));

  constructor(
    private readonly machine: Machine,
    ram: number,
  ) {
    const { memory, firmware } = machine;
    const [area, stackTop] = layoutOf(firmware);
    this.areaStart = ram + area;
    this.base = this.areaStart - memory.map.writableGlyphs;
    this.stackTop = ram + stackTop;
    this.stackBottom = this.stackTop - STACK_BYTES;
    this.area = new DataView(memory.bytes.buffer);
    this.port = new OutputPort(machine);
  }

  read(address: number, width: Width): number {
    if (address & (width - 1)) this.fault(machineCodeMessages["machine-code-unaligned"], hex(address), width);
    if (this.inArea(address)) return load(this.area, address - this.base, width);
    if (address >= this.stackBottom && address < this.stackTop)
      return load(this.stack, address - this.stackBottom, width);
    if (this.port.has(address)) return this.port.read(address);
    let value = 0;
    for (let byte = width - 1; byte >= 0; byte--)
      value = value * 256 + (this.rom(address + byte) ?? this.miss(address));
    return value;
  }

  write(address: number, width: Width, value: number): void {
    if (address & (width - 1)) this.fault(machineCodeMessages["machine-code-unaligned"], hex(address), width);
    if (this.inArea(address)) {
      const { memory } = this.machine;
      store(this.area, address - this.base, width, value);
      if (address - this.base >= memory.textStart) memory.textChanged = true;
    } else if (address >= this.stackBottom && address < this.stackTop) {
      store(this.stack, address - this.stackBottom, width, value);
    } else if (this.port.has(address)) this.port.write(address, value, this.progress.cycles);
    else {
      // A PUSH stores before it moves the stack pointer.
      if (address >= this.stackBottom - PUSH_BYTES && address < this.stackBottom) this.checkStack(address);
      this.miss(address);
    }
  }

  private inArea(address: number): boolean {
    return address >= this.areaStart && this.machine.memory.isMapped(address - this.base);
  }

  isRoutine(address: number): boolean {
    return address >= ROUTINES && address < ROUTINES + CALL_TABLE.end;
  }

  checkStack(pointer: number): number {
    if (pointer >= this.stackBottom) return pointer;
    throw new Halt("Complex expression", machineCodeMessages["machine-code-stack"](this.here, STACK_BYTES));
  }

  refuseInstruction(): never {
    return this.fault(machineCodeMessages["machine-code-instruction"], hex(this.read(this.progress.address, 2)));
  }

  refuseJump(address: number): never {
    return this.fault(machineCodeMessages["machine-code-jump"], hex(address));
  }

  /** The present instruction's address, as POKE knows it where it can. */
  get here(): string {
    const { address } = this.progress;
    return hex(this.inArea(address) ? address - this.base : address);
  }

  private rom(address: number): number | undefined {
    const { memory, firmware, persistent } = this.machine;
    if (address >= FONT && address < FONT + memory.map.writableGlyphs) return memory.read(address - FONT);
    if (address >= CALL_TABLE.start && address < CALL_TABLE.end && firmware.has("usrCallTable"))
      return address & 1 ? ROUTINES >> 8 : address + 1;
    if (address < SLOT_SECTORS.start || address >= SLOT_SECTORS.end || firmware.platform.id !== "lpc1114") return;
    const programBytes = slotBytes(firmware);
    const offset = address - SLOT_SECTORS.start;
    return persistent.slots.get(Math.floor(offset / programBytes))?.[offset % programBytes] ?? ERASED;
  }

  private miss(address: number): never {
    if (!PERIPHERALS.includes(address >>> 28))
      return this.fault(machineCodeMessages["machine-code-address"], hex(address));
    throw new Halt(
      "Machine code is not emulated",
      machineCodeMessages["machine-code-hardware"](this.here, hex(address)),
    );
  }

  private fault<Values extends unknown[]>(
    message: (here: string, ...values: Values) => Message,
    ...values: Values
  ): never {
    throw new Halt("Segmentation Fault", message(this.here, ...values));
  }
}
