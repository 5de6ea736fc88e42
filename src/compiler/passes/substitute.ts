import { BOARD, depthOf, type Expr, sizeOf, type Variable } from "../../algebra/expression.ts";
import { NOTHING_KNOWN } from "../../algebra/range.ts";
import { simplify } from "../../algebra/simplify.ts";
import { conflict, substitute, visit } from "../../algebra/walk.ts";
import { analyseEffects, definedBy, type EffectsOf, hiddenReads } from "../facts/effects.ts";
import { loopHeads, predecessorsIn } from "../facts/graph.ts";
import { Liveness } from "../facts/liveness.ts";
import { type Block, estimateSize, isPoke, mapOperands, type Operation, operandOf } from "../ir/instruction.ts";
import { allowedDepth, longestStatement } from "../ir/limits.ts";
import { setOperation, type Unit } from "../ir/unit.ts";

interface Use {
  readonly block: Block;
  readonly position: number;
  readonly operation: Operation;
}

interface Facts {
  readonly liveness: Liveness;
  readonly effectsOf: EffectsOf;
  readonly predecessorsOf: (block: Block) => Block[];
  readonly heads: ReadonlySet<Block>;
}

/** How far a value is followed. It bounds the time on a program that is far too large. */
const MOST_BLOCKS = 64;

/** `T=A+1:?T*2` becomes `?A*2+2`: a value moves into its uses when it can reach them all and that is shorter. */
export const substituteValues = (unit: Unit): void => substituteInto(unit, Infinity);

/** A processor does better to keep a value that it needs twice. */
export const substituteSingleUses = (unit: Unit): void => substituteInto(unit, 1);

function substituteInto(unit: Unit, mostUses: number): void {
  const liveness = new Liveness(unit);
  const effectsOf = analyseEffects(unit);
  for (const routine of unit.routines) {
    const facts = { liveness, effectsOf, predecessorsOf: predecessorsIn(routine), heads: loopHeads(routine.blocks) };
    // Backward, so that `A=RND(8):B=RND(8):?A*9+B` moves B first and then A in front of it.
    for (const block of routine.blocks.toReversed()) {
      for (let position = block.instructions.length - 1; position >= 0; position--)
        trySubstitute(block, position, facts, unit, mostUses);
    }
  }
}

function trySubstitute(block: Block, position: number, facts: Facts, unit: Unit, mostUses: number): void {
  const definition = block.instructions[position];
  if (definition?.kind !== "assign") return;
  const { variable } = definition;
  const value = operandOf(definition);
  const search = new UseSearch(variable, value, facts);
  const reachesAll = search.from(block, position + 1);
  unit.spend(search.steps / 4);
  if (!reachesAll || search.uses.length === 0) return;
  unit.spend(search.uses.reduce((sum, { operation }) => sum + estimateSize(operation) + value.size, 0) / 2);
  if (value.writes !== 0n && search.mentions > 1) return;
  if (search.mentions > mostUses && value.kind !== "constant") return;

  let growth = search.mentions > 1 && value.size > 1 ? 1 : 0;
  const rewritten = search.uses.map(({ operation }) =>
    mapOperands(operation, (operand) => {
      const replaced = substitute(operand, variable, value);
      return replaced === operand ? operand : simplify(replaced, NOTHING_KNOWN);
    }),
  );
  for (const [index, operation] of rewritten.entries()) {
    const before = (search.uses[index] as Use).operation;
    const isTooDeep = operation.operands.some(
      ({ depth }, at) => depth > allowedDepth(operation, at, unit.target.limits.bracketDepth),
    );
    if (isTooDeep && depthOf(operation.operands) > depthOf(before.operands)) return;
    if (estimateSize(operation) > longestStatement(unit.target) && value.size > 1) return;
    growth += sizeOf(operation.operands) - sizeOf(before.operands);
  }
  // Later passes see more in a constant, and layout gives a long one a letter again.
  if (growth > estimateSize(definition) && value.kind !== "constant") return;

  for (const [index, use] of search.uses.entries())
    setOperation(use.block, use.position, rewritten[index] as Operation);
  for (const entered of search.entered.keys()) facts.liveness.addReads(entered, value.reads);
  block.instructions.splice(position, 1);
  if (value.kind === "variable" && unit.nameOf(variable)) unit.aliases.set(value.variable, unit.nameOf(variable));
}

/** Whether it may be worked out on every pass of a loop, and may be a FOR's bound. */
function isQuick({ kind, size, depth, reads }: Expr): boolean {
  return kind === "constant" || (size <= "A*B+C".length && depth === 0 && !(reads & BOARD));
}

/** Finds every use of one assignment. */
class UseSearch {
  readonly uses: Use[] = [];
  /** Each with whether the value is still the same at its start. */
  readonly entered = new Map<Block, boolean>();
  mentions = 0;
  steps = 0;
  readonly #variable: Variable;
  readonly #value: Expr;
  readonly #facts: Facts;

  constructor(variable: Variable, value: Expr, facts: Facts) {
    this.#variable = variable;
    this.#value = value;
    this.#facts = facts;
  }

  /** False if some use cannot take the value, or can be reached without passing the assignment. */
  from(home: Block, start: number): boolean {
    const { liveness, predecessorsOf, heads } = this.#facts;
    const { bit } = this.#variable;
    const passedThrough = new Set<Block>();
    const pending: [Block, boolean][] = [[home, true]];
    for (const [block, startsValid] of pending) {
      const isValid = this.#scan(block, block === home ? start : 0, startsValid);
      if (isValid === "fails" || pending.length > MOST_BLOCKS) return false;
      if (isValid === "ends") continue;
      if (block.exit.kind === "return" && liveness.outOf(block) & bit) return false;
      passedThrough.add(block);
      for (const successor of block.exit.successors) {
        if (!(liveness.into(successor) & bit)) continue;
        if (successor === home || this.#value.writes !== 0n || (heads.has(successor) && !isQuick(this.#value)))
          return false;
        // A block is looked at again only to see that a value spoilt on the way is not used there.
        const wasValid = this.entered.get(successor);
        if (wasValid === false || wasValid === isValid) continue;
        this.entered.set(successor, isValid);
        pending.push([successor, isValid]);
      }
    }
    return [...this.entered.keys()].every((block) => predecessorsOf(block).every((other) => passedThrough.has(other)));
  }

  /** Whether evaluating the value would still be the same at the block's end, unless the search stops before that. */
  #scan(block: Block, start: number, startsValid: boolean): boolean | "fails" | "ends" {
    const { liveness, effectsOf } = this.#facts;
    const { bit } = this.#variable;
    let isValid = startsValid;
    for (let position = start; position <= block.instructions.length; position++) {
      const operation = block.instructions[position] ?? block.exit;
      this.steps++;
      const effects = effectsOf(operation);
      if (operation.kind === "call") {
        if (liveness.before(operation, 0n) & bit) return "fails";
        if (!(liveness.before(operation, bit) & bit)) return "ends";
      } else if (effects.reads & bit) {
        if (!isValid || hiddenReads(operation) & bit || !this.#fitsInto(operation)) return "fails";
        this.uses.push({ block, position, operation });
      }
      if (definedBy(operation) & bit) return "ends";
      if (effects.writes & bit || conflict(effects, this.#value)) isValid = false;
    }
    return isValid;
  }

  /** Whether the value would be evaluated after nothing, within this operation, that it must come before. */
  #fitsInto(operation: Operation): boolean {
    if (operation.kind === "for" || operation.kind === "next") return false;
    const passed = { reads: 0n, writes: 0n };
    let fits = true;
    for (const [index, operand] of operation.operands.entries()) {
      // POKE writes each value before it reads the next.
      if (index === 2 && isPoke(operation)) passed.writes |= BOARD;
      visit(operand, (part) => {
        if (part.kind === "board") {
          passed.reads |= part.callee.reads;
          passed.writes |= part.callee.writes;
        } else if (part.kind === "variable" && part.variable === this.#variable) {
          this.mentions++;
          fits &&= !conflict(passed, this.#value);
        }
      });
    }
    return fits;
  }
}
