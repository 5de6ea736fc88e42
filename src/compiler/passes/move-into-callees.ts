import { conflict } from "../../algebra/walk.ts";
import { analyseEffects } from "../facts/effects.ts";
import { type Block, type Instruction, isAlike, type Routine } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";

/** `A=X+1:GSB9` at every call of a routine becomes `GSB9`, and the routine begins with `A=X+1`. */
export function moveIntoCallees(unit: Unit): void {
  const effectsOf = analyseEffects(unit);
  const sites = new Map<Routine, { block: Block; position: number }[]>();
  for (const block of unit.blocks) {
    for (const [position, call] of block.instructions.entries()) {
      if (call.kind !== "call") continue;
      if (!sites.has(call.callee)) sites.set(call.callee, []);
      sites.get(call.callee)?.push({ block, position });
    }
  }

  /** The positions of the assignments that could be the last before this call. */
  const movable = (instructions: readonly Instruction[], call: number): number[] => {
    const found: number[] = [];
    const passed = { reads: 0n, writes: 0n };
    for (let position = call - 1; instructions[position]?.kind === "assign"; position--) {
      const effects = effectsOf(instructions[position] as Instruction);
      if (!conflict(effects, passed)) found.push(position);
      passed.reads |= effects.reads;
      passed.writes |= effects.writes;
    }
    return found;
  };

  // Positions go stale once a block changes, so such a block waits for the next round.
  const changed = new Set<Block>();
  for (const [callee, calls] of sites) {
    const entry = callee.blocks[0] as Block;
    if (calls.some(({ block }) => changed.has(block))) continue;
    const [first, ...others] = calls.map(({ block, position }) => ({
      block,
      at: movable(block.instructions, position),
    }));
    for (const position of first?.at ?? []) {
      const model = first?.block.instructions[position] as Instruction;
      const twins = others.map(({ block, at }) =>
        at.find((each) => isAlike(block.instructions[each] as Instruction, model)),
      );
      if (twins.includes(undefined)) continue;
      for (const [index, { block }] of [...calls.entries()].reverse()) {
        block.instructions.splice(index === 0 ? position : (twins[index - 1] as number), 1);
        changed.add(block);
      }
      entry.instructions.unshift(model);
      changed.add(entry);
      break;
    }
  }
}
