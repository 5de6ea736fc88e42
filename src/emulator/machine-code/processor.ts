/*! The processor's core is from rp2040js. Copyright (c) 2021 Uri Shaked, MIT License. */
// By its path, because the package exports only the whole chip, which is five times the size.
import { CortexM0Core } from "../../../node_modules/rp2040js/dist/esm/cortex-m0-core.js";
import type { Bus } from "./bus.ts";

/** PUSH with LR, or POP with PC. The core leaves that register out of its count. */
const WITH_RETURN_ADDRESS = { mask: 0xf700, bits: 0xb500 } as const;
const SVC = 0xdf;

/** The Cortex-M0+ of rp2040js on our own bus, with the faults that it lacks and the timing of either processor. */
export class Processor extends CortexM0Core {
  instructions = 0;
  lowestStack = 0;
  /** Of the instruction being run. */
  address = 0;

  /** `refill` is what a jump costs beyond an M0+'s. */
  constructor(
    private readonly bus: Bus,
    private readonly refill: number,
  ) {
    const refuse = (): never => bus.refuseInstruction();
    const chip = { onBreak: refuse, logger: { warn: refuse, info: () => {} } };
    super(chip as unknown as CortexM0Core["rp2040"]);
  }

  /** Runs to a count of cycles, or until the next instruction is one of the firmware's. */
  runUntil(cycles: number): void {
    const { registers, bus } = this;
    while (this.cycles < cycles && !bus.isRoutine(this.PC)) {
      const address = this.PC;
      this.address = address;
      const opcode = bus.read(address, 2);
      if (opcode >> 8 === SVC) bus.refuseInstruction();
      // BLX. The core checks no jump for the Thumb bit.
      if ((opcode & 0xff87) === 0x4780) this.requireThumb(registers[(opcode >> 3) & 15] as number);
      this.executeInstruction();
      this.instructions++;
      if (this.PC !== address + 2) this.cycles += this.refill;
      if ((opcode & WITH_RETURN_ADDRESS.mask) === WITH_RETURN_ADDRESS.bits) this.cycles++;
      if (this.SP < this.lowestStack) this.lowestStack = bus.checkStack(this.SP);
    }
  }

  override BXWritePC(address: number): void {
    this.requireThumb(address);
    this.PC = address - 1;
  }

  private requireThumb(address: number): void {
    if ((address & 1) === 0) this.bus.refuseJump(address);
  }

  override readUint8(address: number): number {
    return this.bus.read(address >>> 0, 1);
  }

  override readUint16(address: number): number {
    return this.bus.read(address >>> 0, 2);
  }

  override readUint32(address: number): number {
    return this.bus.read(address >>> 0, 4);
  }

  override writeUint8(address: number, value: number): void {
    this.bus.write(address >>> 0, 1, value);
  }

  override writeUint16(address: number, value: number): void {
    this.bus.write(address >>> 0, 2, value);
  }

  override writeUint32(address: number, value: number): void {
    this.bus.write(address >>> 0, 4, value);
  }
}
