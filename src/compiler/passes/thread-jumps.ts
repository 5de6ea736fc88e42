import { question } from "../choices.ts";
import { loopHeads, predecessorsIn } from "../facts/graph.ts";
import type { State } from "../facts/state.ts";
import { type Block, estimateSize, jump, operandOf, totalSize } from "../ir/instruction.ts";
import { redirect, type Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

const LONGEST_THREAD = 8;
const LONGEST_COPIED = 24;

/** A way into a test whose answer is known there goes straight on. Loop tests are left for FOR until loops are formed. */
export function threadJumps(unit: Unit, { ranges, choices }: Aids): void {
  const heads = unit.loopsAreFormed ? new Set<Block>() : loopHeads(unit.blocks);
  for (const block of unit.blocks) {
    const { exit } = block;
    const mayThread = (successor: Block): boolean => isBareTest(successor) && !heads.has(successor);
    const atExit = exit.successors.some(mayThread) ? ranges.atExit(block) : undefined;
    if (!atExit) continue;
    const successors = exit.successors.map((start, way) => {
      const state = isPaired(block, way) ? undefined : ranges.along(block, way, atExit);
      let successor = start;
      for (let steps = 0; state && steps < LONGEST_THREAD && mayThread(successor); steps++)
        successor = decide(successor, state);
      if (successor === start || isDetour(block, start, successor)) return start;
      // Early on, it may keep small IFs from becoming arithmetic. Later, it may cost a GOTO.
      const name = unit.loopsAreFormed ? question("skip the test", start.exit.origin) : "skip tests early";
      return choices.decide(name, true, 3) ? successor : start;
    });
    if (successors.some((successor, way) => successor !== exit.successors[way])) block.exit = { ...exit, successors };
  }
}

/** A test that every way in decides goes, although the statements before it must then be copied for each answer. */
export function splitByAnswer(unit: Unit, { ranges, choices }: Aids): void {
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const heads = loopHeads(routine.blocks);
    for (const test of routine.blocks) {
      const { instructions, exit } = test;
      const size = totalSize(instructions);
      if (exit.kind !== "branch" || operandOf(exit).writes !== 0n || heads.has(test) || size > LONGEST_COPIED) continue;
      const ways = predecessorsOf(test).map((from) => {
        const atExit = predecessorsOf(test).length > 1 ? ranges.atExit(from) : undefined;
        const state = atExit && ranges.along(from, from.exit.successors.indexOf(test), atExit);
        return {
          from,
          to: state && instructions.every((each) => ranges.step(state, each)) ? decide(test, state) : test,
        };
      });
      if (size === 0 || ways.length === 0 || ways.some(({ to }) => to === test)) continue;
      if (!choices.decide(question("split by answer", exit.origin), size <= estimateSize(exit), 8)) continue;
      const copies = exit.successors.map(
        (to): Block => ({ instructions: [...instructions], exit: jump(to, exit.origin) }),
      );
      for (const { from, to } of ways)
        redirect(from, (successor) =>
          successor === test ? (copies[exit.successors.indexOf(to)] as Block) : successor,
        );
      routine.blocks.push(...copies);
      // The ways into the blocks that follow have changed, so they wait for the next round.
      break;
    }
  }
}

/** `T=A<B` and a jump to `IF T` become `T=A<B:IF T`, so that the temporary can go. */
export function testResultsInPlace(unit: Unit): void {
  const heads = loopHeads(unit.blocks);
  for (const block of unit.blocks) {
    const last = block.instructions.at(-1);
    const [test] = block.exit.successors;
    if (block.exit.kind !== "jump" || last?.kind !== "assign" || last.variable.name !== "") continue;
    if (!test || !isBareTest(test) || heads.has(test)) continue;
    const condition = operandOf(test.exit);
    if (condition.reads === last.variable.bit && condition.size <= "!T".length) block.exit = test.exit;
  }
}

/** NEXT returns to whatever follows FOR, so the two must keep leading to the same block. */
export function isPaired({ exit, instructions }: Block, way: number): boolean {
  return way === 0 && (exit.kind === "next" || (exit.kind === "jump" && instructions.at(-1)?.kind === "for"));
}

/** Jumping past a small IF costs a GOTO, which pays only if it may free a flag that the block has just set. */
function isDetour(block: Block, test: Block, successor: Block): boolean {
  const last = block.instructions.at(-1);
  if (last?.kind === "assign" && last.variable.bit & operandOf(test.exit).reads) return false;
  return test.exit.successors.some(({ exit }) => exit.kind === "jump" && exit.successors[0] === successor);
}

export function isBareTest({ instructions, exit }: Block): boolean {
  return instructions.length === 0 && exit.kind === "branch" && operandOf(exit).writes === 0n;
}

/** Where the test leads, or the test itself if that is open. */
export function decide(test: Block, state: State): Block {
  const closed = [true, false].findIndex((truth) => !state.keeping().assume(operandOf(test.exit), truth));
  return closed < 0 ? test : (test.exit.successors[1 - closed] as Block);
}
