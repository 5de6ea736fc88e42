/** A call of machine code, from the registers that the firmware hands it to its return. */
import { machineCodeMessages } from "../../diagnostics/catalogue/machine-code.ts";
import { Halt } from "../halt.ts";
import type { Machine, Task } from "../machine.ts";
import { Bus, FONT, hex, ROUTINES } from "./bus.ts";
import { ROUTINE_AT, WAIT, WATCHFUL } from "./call-table.ts";
import { Processor } from "./processor.ts";

const CHIPS = {
  "cortex-m0": { hertz: 48e6, ram: 0x1000_0000, refill: 1 },
  "cortex-m0+": { hertz: 252e6, ram: 0x2000_0000, refill: 0 },
} as const;
type Chip = (typeof CHIPS)[keyof typeof CHIPS];

/** Two routines that are in no table. */
const [RETURN, DIVIDE] = [0, 2];
/** In the registers that the firmware leaves unset. As an address, it faults. */
const UNSET = 0xabababab;
const KEPT_REGISTERS = [4, 5, 6, 7, 8, 9, 10, 11];
/** The host's limits are looked at this often. */
const SLICE_CYCLES = 5000;
/** The two take the host about equally long, so a limit on statements holds machine code too. */
const CYCLES_PER_STATEMENT = 50;
/** Eleven seconds on an LPC1114. */
const ENDLESS_CYCLES = 300_000_000;
/** An estimate for a routine that shifts and subtracts. */
const DIVISION_CYCLES = { least: 20, perBit: 6 } as const;

/** Made at a board's first USR, since most programs have none. */
const runners = new WeakMap<Machine, Runner>();

/** Starts the code at an address that POKE knows. The task gives r0. */
export function callMachineCode(machine: Machine, address: number, value: number): Task<number> {
  const { processor, name } = machine.firmware.platform;
  if (processor === "risc-v") throw new Halt("Machine code is not emulated", machineCodeMessages["machine-code"](name));
  if (!runners.has(machine)) runners.set(machine, new Runner(machine, CHIPS[processor]));
  return (runners.get(machine) as Runner).call(address, value);
}

class Runner {
  readonly bus: Bus;
  private readonly processor: Processor;
  /** The count of cycles when the code last waited or looked for input. */
  private watchfulAt = 0;

  constructor(
    readonly machine: Machine,
    private readonly chip: Chip,
  ) {
    this.bus = new Bus(machine, chip.ram);
    this.processor = new Processor(this.bus, chip.refill);
    this.bus.progress = this.processor;
  }

  *call(address: number, value: number): Task<number> {
    const { machine, processor, bus } = this;
    const { persistent, clock } = machine;
    this.enter(address, value);
    for (;;) {
      this.runSlice();
      if (processor.PC === ROUTINES + RETURN) return this.leave();
      if (bus.isRoutine(processor.PC)) {
        const entry = processor.PC - ROUTINES;
        const frames = (processor.registers[0] as number) | 0;
        this.runRoutine(entry);
        if (entry === WAIT) yield machine.waitFor(frames, false);
      }
      if (processor.cycles - this.watchfulAt >= ENDLESS_CYCLES) {
        const message = machineCodeMessages["machine-code-endless"](bus.here, ENDLESS_CYCLES / 1e6);
        throw new Halt("Machine code does not return", message);
      }
      if (persistent.statements >= persistent.statementLimit || clock.settle() >= persistent.deadline) yield "limit";
    }
  }

  private enter(address: number, value: number): void {
    const { processor, bus } = this;
    const { firmware, persistent } = this.machine;
    const { registers } = processor;
    registers.fill(UNSET)[0] = value;
    if (firmware.has("usrMemoryPointers")) registers.set([bus.base, FONT], 1);
    if (firmware.has("usrDivision")) registers[3] = ROUTINES + DIVIDE + 1;
    for (const register of KEPT_REGISTERS) registers[register] = UNSET + register;
    processor.SP = processor.lowestStack = bus.stackTop;
    processor.LR = ROUTINES + RETURN + 1;
    processor.cycles = processor.instructions = this.watchfulAt = 0;
    processor.address = bus.base + address;
    persistent.machineCode.calls++;
    processor.BXWritePC(bus.base + address + 1);
  }

  /** Runs a stretch, and charges for it even if it faults. */
  private runSlice(): void {
    const { processor } = this;
    const before = processor.cycles;
    try {
      processor.runUntil(before + SLICE_CYCLES);
    } finally {
      this.charge(before);
    }
  }

  private charge(before: number): void {
    const { cycles, instructions, lowestStack } = this.processor;
    const { persistent, clock } = this.machine;
    const usage = persistent.machineCode;
    const stackBytes = this.bus.stackTop - lowestStack;
    clock.addProcessorTime((cycles - before) / this.chip.hertz);
    persistent.statements += Math.floor(cycles / CYCLES_PER_STATEMENT) - Math.floor(before / CYCLES_PER_STATEMENT);
    usage.cycles += cycles - before;
    usage.stackBytes = Math.max(usage.stackBytes, stackBytes);
    usage.latest = { cycles, instructions, stackBytes };
  }

  private runRoutine(entry: number): void {
    const { processor, machine, bus } = this;
    const { registers } = processor;
    const [a = 0, b = 0, c = 0] = [registers[0], registers[1], registers[2]];
    // A routine may leave anything in these. Only strict mode makes sure that it does.
    if (machine.persistent.strict) registers.fill(UNSET, 1, 4)[12] = UNSET;
    if (entry === DIVIDE) this.divide(a, b);
    else {
      const routine = ROUTINE_AT[entry];
      if (!routine && entry !== WAIT)
        throw new Halt(
          "Machine code is not emulated",
          machineCodeMessages["machine-code-routine"](bus.here, hex(entry)),
        );
      bus.port.latch();
      const result = routine?.(this, a | 0, b | 0, c | 0);
      if (typeof result === "number") registers[0] = result;
      if (WATCHFUL.includes(entry)) this.watchfulAt = processor.cycles;
      machine.persistent.statements++;
    }
    processor.BXWritePC(processor.LR);
  }

  private divide(dividend: number, divisor: number): void {
    const { processor } = this;
    const quotient = divisor === 0 ? 0 : Math.floor(dividend / divisor);
    processor.registers[0] = quotient;
    processor.registers[1] = dividend - quotient * divisor;
    const before = processor.cycles;
    processor.cycles += DIVISION_CYCLES.least + DIVISION_CYCLES.perBit * (32 - Math.clz32(quotient));
    this.charge(before);
  }

  private leave(): number {
    const { processor, bus } = this;
    bus.port.latch();
    const changed = KEPT_REGISTERS.find((register) => processor.registers[register] !== UNSET + register);
    const spoiled = processor.SP === bus.stackTop ? changed && `r${changed}` : "sp";
    if (spoiled) this.machine.scanner.doubt(() => machineCodeMessages["strict-register-changed"](spoiled));
    return processor.registers[0] as number;
  }
}
