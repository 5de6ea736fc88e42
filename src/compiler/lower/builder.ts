import { type Expr, read, type Variable } from "../../algebra/expression.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import {
  assign,
  type Block,
  type Exit,
  type Instruction,
  jump,
  leave,
  type Origin,
  type Routine,
} from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";

/** Appends instructions to a routine. */
export class Builder {
  origin: Origin;
  readonly #unit: Unit;
  readonly #routine: Routine;
  #block: Block;
  /** Rises whenever something is emitted that could change what an earlier operand means. */
  #version = 0;

  constructor(unit: Unit, routine: Routine) {
    this.#unit = unit;
    this.#routine = routine;
    this.origin = this.at(routine.place);
    this.#block = this.newBlock();
  }

  at(place: Place): Origin {
    return { place, owner: this.#routine.name, charge: this.#routine.charge };
  }

  newBlock(): Block {
    const block = { instructions: [], exit: leave("end", this.origin) };
    this.#routine.blocks.push(block);
    return block;
  }

  newTemporary(): Variable {
    const variable = this.#unit.newVariable();
    this.#routine.frame |= variable.bit;
    return variable;
  }

  emit(instruction: Instruction): void {
    this.#block.instructions.push(instruction);
    if (instruction.kind !== "require") this.#version++;
  }

  /** Ends the current block and goes on in another: by default a new one, which nothing reaches. */
  finish(exit: Exit, next: Block = this.newBlock()): void {
    this.#block.exit = exit;
    this.#block = next;
    this.#version++;
  }

  jump(successor: Block, next?: Block): void {
    this.finish(jump(successor, this.origin), next);
  }

  /** Evaluates a value now, to be read any number of times later. */
  hold(value: Expr): Expr {
    if (value.reads === 0n && value.writes === 0n) return value;
    const temporary = this.newTemporary();
    this.emit(assign(temporary, value, this.origin));
    return read(temporary);
  }

  /** Lowers operands left to right. One that is followed by emitted code is held in a temporary before that code. */
  inOrder(lowerings: readonly (() => Expr)[]): Expr[] {
    const lowered = lowerings.map((lower) => {
      const value = lower();
      return { value, block: this.#block, position: this.#block.instructions.length, version: this.#version };
    });
    for (const operand of lowered.toReversed()) {
      const { value, block, position, version } = operand;
      if (version === this.#version || (value.reads === 0n && value.writes === 0n)) continue;
      const temporary = this.newTemporary();
      block.instructions.splice(position, 0, assign(temporary, value, this.origin));
      operand.value = read(temporary);
    }
    return lowered.map(({ value }) => value);
  }
}
