import { BOARD, type Expr, read, writesOf } from "../../algebra/expression.ts";
import { addressesIn, mapChildren, visit } from "../../algebra/walk.ts";
import { analyseEffects, type EffectsOf } from "../facts/effects.ts";
import { loopHeads } from "../facts/graph.ts";
import { assign, type Block, mapOperands, type Operation, type Routine } from "../ir/instruction.ts";
import { operationsIn, operationsOf, setOperation, type Unit } from "../ir/unit.ts";
import { isRecursive } from "./inline.ts";

/** `T=`, the colon, and the letter where the value stood. */
const NAMING_SIZE = 4;
/** More than fit in a kilobyte. It bounds the time on a program that is far too large. */
const MOST_TRIED = 64;

interface Site {
  readonly block: Block;
  readonly position: number;
  readonly count: number;
  /** Whether every way here has computed the value already, and nothing has changed it since. */
  readonly isAvailable: boolean;
}

/** `POKEP+A*2,1:?PEEK(P+A*2)` becomes `T=P+A*2:POKET,1:?PEEK(T)`, where that is shorter. */
export function shareValues(unit: Unit): void {
  const effectsOf = analyseEffects(unit);
  for (const routine of unit.routines) {
    const mayReenter = isRecursive(routine, unit);
    for (const value of repeatedValues(routine).slice(0, MOST_TRIED)) {
      // Every part would need the text whose address a variable holds.
      if (unit.easing && addressesIn(value).length > 0) continue;
      unit.spend(operationsIn(routine.blocks).length);
      const sites = sitesOf(value, routine, mayReenter, effectsOf);
      if (gainOf(value, sites) > 0) share(value, sites, unit);
    }
  }
}

/** The most promising first. */
function repeatedValues(routine: Routine): Expr[] {
  const counts = new Map<string, { value: Expr; count: number }>();
  for (const operand of operationsIn(routine.blocks).flatMap(({ operands }) => operands)) {
    visit(operand, (value) => {
      if (value.size < 3 || value.writes !== 0n || value.reads === 0n) return;
      counts.set(value.key, { value, count: (counts.get(value.key)?.count ?? 0) + 1 });
    });
  }
  const promise = ({ value, count }: { value: Expr; count: number }): number => (count - 1) * (value.size - 1);
  return [...counts.values()]
    .filter(({ count }) => count > 1)
    .sort((a, b) => promise(b) - promise(a))
    .map(({ value }) => value);
}

function countIn(operation: Operation, value: Expr): number {
  if (operation.kind === "for" || operation.kind === "next" || writesOf(operation.operands) & value.reads) return 0;
  let count = 0;
  for (const operand of operation.operands) {
    if ((operand.reads & value.reads) !== value.reads) continue;
    visit(operand, (part) => {
      if (part.size === value.size && part.key === value.key) count++;
    });
  }
  return count;
}

function sitesOf(value: Expr, routine: Routine, mayReenter: boolean, effectsOf: EffectsOf): Site[] {
  const missingAt = new Set(routine.blocks.slice(0, 1));
  // Keys arrive in memory by themselves, so a loop that watches it must really look each time.
  if (value.reads & BOARD) for (const head of loopHeads(routine.blocks)) missingAt.add(head);
  for (;;) {
    const known = missingAt.size;
    const sites: Site[] = [];
    for (const block of routine.blocks) {
      let isAvailable = !missingAt.has(block);
      for (const [position, operation] of operationsOf(block).entries()) {
        const count = countIn(operation, value);
        if (count > 0) sites.push({ block, position, count, isAvailable });
        // A recursive call would overwrite the temporary, and one is not told from another here.
        const isLost = (effectsOf(operation).writes & value.reads) !== 0n || (operation.kind === "call" && mayReenter);
        isAvailable = !isLost && (isAvailable || count > 0);
      }
      if (!isAvailable) for (const successor of block.exit.successors) missingAt.add(successor);
    }
    if (missingAt.size === known) return sites;
  }
}

/** Hopeful: a naming that serves nothing is undone by substitution. */
function gainOf(value: Expr, sites: readonly Site[]): number {
  const reuses = sites.reduce((sum, { count, isAvailable }) => sum + count - Number(!isAvailable), 0);
  const isNamedAlready = sites.some(({ block, position, isAvailable }) => {
    const instruction = block.instructions[position];
    return !isAvailable && instruction?.kind === "assign" && instruction.operands[0]?.key === value.key;
  });
  const brackets = value.kind === "binary" ? reuses * 2 : 0;
  return reuses * (value.size - 1) + brackets - (isNamedAlready ? 0 : NAMING_SIZE);
}

function share(value: Expr, sites: readonly Site[], unit: Unit): void {
  const temporary = unit.newVariable();
  const replace = (part: Expr): Expr => (part.key === value.key ? read(temporary) : mapChildren(part, replace));
  for (const { block, position, isAvailable } of sites.toReversed()) {
    const operation = block.instructions[position] ?? block.exit;
    setOperation(block, position, mapOperands(operation, replace));
    if (!isAvailable) block.instructions.splice(position, 0, assign(temporary, value, operation.origin));
  }
}
