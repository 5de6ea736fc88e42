import { type Mask, readsOf } from "../../algebra/expression.ts";
import type { Block, Operation, Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { definedBy, hiddenReads } from "./effects.ts";

/** How a stretch of code changes what is live: before it, `uses` is, and whatever it `keeps` of what is after. */
interface Transfer {
  readonly uses: Mask;
  readonly keeps: Mask;
}

const NEVER_RETURNS: Transfer = { uses: 0n, keeps: 0n };

/** Which variables and arrays may still be read, across calls. A caller's variables never leak to another caller. */
export class Liveness {
  readonly #summaries = new Map<Routine, Transfer>();
  readonly #atStart = new Map<Block, Transfer>();
  readonly #atReturn = new Map<Routine, Mask>();
  readonly #routineOf = new Map<Block, Routine>();
  readonly #ignoresCallees: boolean;
  readonly #perCall: Mask;

  /** With `ignoresCallees`, a call only evaluates its operands, which is right for locals in the source. */
  constructor(unit: Unit, ignoresCallees = false) {
    this.#ignoresCallees = ignoresCallees;
    this.#perCall = unit.perCall;
    for (const routine of unit.routines) for (const block of routine.blocks) this.#routineOf.set(block, routine);
    const calleesFirst = unit.routines.toReversed();
    const size = unit.operations.length;
    do unit.spend(size / 2);
    while (calleesFirst.map((routine) => this.#sweep(routine)).includes(true));
    if (ignoresCallees) return;
    do unit.spend(size / 2);
    while (unit.routines.map((routine) => this.#tellCallees(routine)).includes(true));
  }

  into(block: Block): Mask {
    const { uses, keeps } = this.#atStart.get(block) ?? NEVER_RETURNS;
    return uses | (keeps & this.#returnFrom(block));
  }

  outOf(block: Block): Mask {
    let live = block.exit.kind === "return" ? this.#returnFrom(block) : 0n;
    for (const successor of block.exit.successors) live |= this.into(successor);
    return live;
  }

  before(operation: Operation, liveAfter: Mask): Mask {
    const { uses, keeps } = this.#transferOf(operation);
    return uses | (liveAfter & keeps);
  }

  /** What is live just after each of a block's instructions. */
  afterEach(block: Block): Mask[] {
    let live = this.before(block.exit, this.outOf(block));
    const after: Mask[] = [];
    for (const instruction of block.instructions.toReversed()) {
      after.push(live);
      live = this.before(instruction, live);
    }
    return after.reverse();
  }

  /** Records that a pass has moved reads into this block. */
  addReads(block: Block, reads: Mask): void {
    const { uses, keeps } = this.#atStart.get(block) ?? NEVER_RETURNS;
    this.#atStart.set(block, { uses: uses | reads, keeps });
  }

  #returnFrom(block: Block): Mask {
    return this.#atReturn.get(this.#routineOf.get(block) as Routine) ?? 0n;
  }

  #transferOf(operation: Operation): Transfer {
    if (operation.kind === "call" && !this.#ignoresCallees)
      return this.#summaries.get(operation.callee) ?? NEVER_RETURNS;
    return { uses: readsOf(operation.operands) | hiddenReads(operation), keeps: ~definedBy(operation) };
  }

  #sweep(routine: Routine): boolean {
    let changed = false;
    for (const block of routine.blocks.toReversed()) {
      let { uses } = this.#transferOf(block.exit);
      let keeps = block.exit.kind === "return" ? -1n : 0n;
      for (const successor of block.exit.successors) {
        const onward = this.#atStart.get(successor) ?? NEVER_RETURNS;
        uses |= onward.uses;
        keeps |= onward.keeps;
      }
      for (let position = block.instructions.length - 1; position >= 0; position--) {
        const step = this.#transferOf(block.instructions[position] as Operation);
        uses = step.uses | (uses & step.keeps);
        keeps &= step.keeps;
      }
      const before = this.#atStart.get(block);
      if (before?.uses === uses && before.keeps === keeps) continue;
      this.#atStart.set(block, { uses, keeps });
      changed = true;
    }
    const { uses, keeps } = this.#atStart.get(routine.blocks[0] as Block) as Transfer;
    this.#summaries.set(routine, { uses, keeps: keeps | this.#perCall });
    return changed;
  }

  #tellCallees(routine: Routine): boolean {
    let changed = false;
    for (const block of routine.blocks) {
      if (!block.instructions.some(({ kind }) => kind === "call")) continue;
      for (const [position, live] of this.afterEach(block).entries()) {
        const instruction = block.instructions[position];
        if (instruction?.kind !== "call") continue;
        const known = this.#atReturn.get(instruction.callee) ?? 0n;
        this.#atReturn.set(instruction.callee, known | (live & ~this.#perCall));
        changed ||= this.#atReturn.get(instruction.callee) !== known;
      }
    }
    return changed;
  }
}
