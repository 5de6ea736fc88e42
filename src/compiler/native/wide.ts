/**
 * `@int32` numbers are pairs of variables, joined for each operation and parted after it. Here each pair that is joined
 * gets a third variable, which always holds the whole. The halves then mostly turn out to be dead.
 */
import { board, type Expr, type Mask, read, type Variable } from "../../algebra/expression.ts";
import { ANY } from "../../algebra/range.ts";
import { rewriteUpward, substitute } from "../../algebra/walk.ts";
import { assign, type Block, type Instruction, mapOperands, operandOf, type Routine } from "../ir/instruction.ts";
import { rewriteOperandsIn, type Unit } from "../ir/unit.ts";
import { WIDE } from "../tree.ts";

/** The name and operands of an operation on 32 bits. */
export const wideOperationIn = (value: Expr | undefined): [string, ...Expr[]] | [] =>
  value?.kind === "board" && value.callee.word.startsWith(WIDE)
    ? [value.callee.word.slice(WIDE.length), ...value.args]
    : [];

const wide = (name: string, ...args: Expr[]): Expr =>
  board({ word: WIDE + name, reads: 0n, writes: 0n, range: ANY }, args);
const isSignOf = (low: Expr, high: Expr | undefined): boolean => high?.key === `(-(${low.key}<0))`;

function joined(low: Expr, high: Expr): Expr {
  const [[first, whole], [second, same]] = [wideOperationIn(low), wideOperationIn(high)];
  if (first === "low" && second === "high" && whole && whole.key === same?.key) return whole;
  // A register holds a 16-bit number with its sign extended already.
  if (isSignOf(low, high)) return low;
  return wide("join", low, high);
}

/** Gives the new variables. */
export function keepWholes(unit: Unit, entries: readonly Routine[]): Mask {
  const blocks = unit.routines.slice(1).flatMap((routine) => routine.blocks);
  const pairs = new Map<string, { low: Variable; high: Variable; whole: Variable }>();
  const wholeOf = (low: Expr, high: Expr): Expr => {
    if (low.kind !== "variable" || high.kind !== "variable") return joined(low, high);
    const isKept = (low.reads & unit.perCall) !== 0n;
    if (isKept !== ((high.reads & unit.perCall) !== 0n)) return joined(low, high);
    const key = `${low.key} ${high.key}`;
    const pair = pairs.get(key) ?? { low: low.variable, high: high.variable, whole: unit.newVariable() };
    pairs.set(key, pair);
    if (isKept) unit.perCall |= pair.whole.bit;
    return read(pair.whole);
  };
  const replace = (part: Expr): Expr => {
    const [name, low, high] = wideOperationIn(part);
    return name === "join" && low && high ? wholeOf(low, high) : part;
  };
  for (const block of blocks) rewriteOperandsIn(block, (operand) => rewriteUpward(operand, replace));

  // A copy of a pair makes its source a pair too, which this loop then comes to.
  for (const { low, high, whole } of pairs.values()) {
    unit.spend(blocks.length);
    const isHalf = (it: Instruction | undefined): boolean =>
      it?.kind === "assign" && (it.variable === low || it.variable === high);
    for (const block of blocks) {
      const values = new Map<Variable, Expr>();
      block.instructions = block.instructions.flatMap((it, at, all) => {
        if (it.kind !== "assign") values.clear();
        else {
          if (isHalf(it)) values.set(it.variable, operandOf(it));
          for (const [half, { reads }] of values) if (reads & it.variable.bit) values.delete(half);
        }
        if (!isHalf(it) || isHalf(all[at + 1])) return it;
        const [first, second] = [values.get(low), values.get(high)];
        const isShort = [first, read(low)].some((it) => it && isSignOf(it, second));
        const value = isShort ? read(low) : first && second ? wholeOf(first, second) : joined(read(low), read(high));
        return [it, assign(whole, value, it.origin)];
      });
    }
    for (const { blocks } of entries) {
      const { instructions, exit } = blocks[0] as Block;
      instructions.splice(-1, 0, assign(whole, joined(read(low), read(high)), exit.origin));
    }
  }
  // What wants only the low half of a running total can take it from the whole.
  for (const { low, high, whole } of pairs.values()) {
    const sets = (it: Instruction, ...variables: Variable[]): boolean =>
      it.kind === "assign" && variables.includes(it.variable);
    const isAlone = [...pairs.values()].every(
      (other) => other.whole === whole || (other.low !== low && other.high !== low),
    );
    if (!isAlone || blocks.flatMap(({ instructions }) => instructions).filter((it) => sets(it, low)).length < 2)
      continue;
    const fromWhole = (operand: Expr): Expr => substitute(operand, low, wide("low", read(whole)));
    for (const block of blocks) {
      block.instructions = block.instructions.map((it) =>
        sets(it, low, high, whole) ? it : mapOperands(it, fromWhole),
      );
      block.exit = mapOperands(block.exit, fromWhole);
    }
  }
  return [...pairs.values()].reduce((mask, { whole }) => mask | whole.bit, 0n);
}
