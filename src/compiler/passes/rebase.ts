import { type Expr, type Range, read, readsOf, sizeOf, type Variable } from "../../algebra/expression.ts";
import { polishCondition } from "../../algebra/polish.ts";
import { ANY, type Known, NOTHING_KNOWN, rangeOf, within } from "../../algebra/range.ts";
import { negate, simplify } from "../../algebra/simplify.ts";
import { linear, toSum } from "../../algebra/sum.ts";
import { isConstant, mapChildren, substitute } from "../../algebra/walk.ts";
import { LONGEST_BOUND } from "../facts/counted-loops.ts";
import { loopDepths } from "../facts/graph.ts";
import { type Block, estimateSize, mapOperands, type Operation, operandOf, totalSize } from "../ir/instruction.ts";
import { setOperation, type Unit, variablesIn } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** The variable's old value is `sign*new+offset`. */
interface Shift {
  readonly variable: Variable;
  readonly sign: number;
  readonly offset: number;
}

interface Site {
  readonly block: Block;
  readonly position: number;
  readonly operation: Operation;
  readonly known: Known;
}

const MOST_OFFSETS = 4;
/** What the estimate cannot see: constants that get a letter, and CLV. */
const DOUBT = 3;
/** Between forms of one size, the one with less text inside loops runs faster. */
const IN_LOOP = 1 / 64;

/**
 * Variables count from wherever is shortest. `FORI=0TO5:[I+91]=0` becomes `FORI=91TO96:[I]=0`, and `L=1` with `[L-1]`
 * becomes `L=0` with `[L]`. Sixteen-bit sums wrap, so this is exact for all but a FOR.
 */
export function rebaseVariables(unit: Unit, { ranges, choices }: Aids): void {
  const sitesOf = new Map<Variable, Site[]>();
  for (const block of unit.blocks) {
    let position = 0;
    ranges.visit([block], (operation, state) => {
      const named = new Set(variablesIn(operation));
      const known = state?.keeping([...named].reduce((mask, { bit }) => mask | bit, 0n)) ?? NOTHING_KNOWN;
      const site = { block, position: position++, operation, known };
      for (const variable of named) if (!sitesOf.get(variable)?.push(site)) sitesOf.set(variable, [site]);
    });
  }
  const depths = new Map(unit.routines.flatMap((routine) => [...loopDepths(routine)]));
  const cost = (sites: readonly Site[], isExact: boolean): number =>
    sites.reduce((sum, site) => sum + sizeAt(site, unit, isExact) * (1 + IN_LOOP * (depths.get(site.block) ?? 0)), 0);

  for (const [variable, sites] of sitesOf) {
    if (variable.bit & unit.shared) continue;
    const shifts = likelyShifts(sites, variable);
    unit.spend((totalSize(sites.map(({ operation }) => operation)) * shifts.length) / 2);
    const rough = cost(sites, false);
    const [best] = shifts
      .map((shift) => sites.flatMap((site) => shifted(site, shift) ?? []))
      .filter((moved) => moved.length === sites.length && cost(moved, false) <= rough + 1)
      .map((moved) => ({ moved, cost: cost(moved, true) }))
      .sort((a, b) => a.cost - b.cost);
    const gain = best ? cost(sites, true) - best.cost : 0;
    if (!best || gain <= 0 || !choices.weigh(`rebase ${variable.id}`, gain, DOUBT)) continue;
    for (const [index, site] of sites.entries()) {
      // Other variables share the site.
      Object.assign(site, best.moved[index]);
      setOperation(site.block, site.position, site.operation);
    }
  }
}

function sizeAt({ block, operation, known }: Site, unit: Unit, isExact: boolean): number {
  if (operation.kind === "next") return 0;
  if (operation.kind === "for")
    return estimateSize(operation) + (operation.step === 1 ? 0 : `STEP${operation.step}`.length);
  if (operation.kind === "branch" && isExact) {
    const ways = [operandOf(operation), negate(operandOf(operation), known)];
    return sizeOf(ways.map((way) => polishCondition(way, known))) / 2;
  }
  const isCleared = operation.kind === "assign" && block === unit.main.blocks[0] && isConstant(operandOf(operation), 0);
  return isCleared ? (unit.startsCleared ? 0 : "CLV:".length / 2) : estimateSize(operation);
}

/** Those that would cancel a constant in some use or assignment, the commonest first. */
function likelyShifts(sites: readonly Site[], variable: Variable): Shift[] {
  const counts = new Map<number, number>();
  const count = (offset: number): void => {
    if (Number.isInteger(offset) && offset !== 0) counts.set(offset, (counts.get(offset) ?? 0) + 1);
  };
  const countUses = (part: Expr): Expr => {
    if (!(part.reads & variable.bit)) return part;
    const { terms, offset } = toSum(part);
    for (const { factor, value } of terms) {
      if (value.kind === "variable" && value.variable === variable) count(-offset / factor);
      else mapChildren(value, countUses);
    }
    return part;
  };
  let countsDown = false;
  for (const { operation } of sites) {
    const { operands } = operation;
    if (!("variable" in operation) || operation.variable !== variable) operands.forEach(countUses);
    else if (operation.kind === "next") countsDown ||= operation.step === -1;
    else if (readsOf(operands) & variable.bit) countsDown ||= toSum(operandOf(operation)).offset < 0;
    else for (const operand of operands) count(toSum(operand).offset);
  }
  const offsets = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([offset]) => offset)
    .slice(0, MOST_OFFSETS);
  return [
    ...offsets.map((offset) => ({ variable, sign: 1, offset })),
    ...(countsDown ? [0, ...offsets].map((offset) => ({ variable, sign: -1, offset })) : []),
  ];
}

/** Undefined where the operation cannot follow. */
function shifted(site: Site, { variable, sign, offset }: Shift): Site | undefined {
  const { operation, known: before } = site;
  const isSet = "variable" in operation && operation.variable === variable;
  if (isSet && (operation.kind === "input" || operation.kind === "native")) return undefined;
  const moved = ({ min, max }: Range, margin = 0): Range | undefined => {
    const [low, high] = sign > 0 ? [min - offset, max - offset] : [offset - max, offset - min];
    return within({ min: low - margin, max: high + margin }, ANY) ? { min: low, max: high } : undefined;
  };
  const known: Known = {
    rangeOf: (storage) => (storage === variable ? (moved(before.rangeOf(storage)) ?? ANY) : before.rangeOf(storage)),
    shiftsZerosIn: before.shiftsZerosIn,
  };
  const isLoop = operation.kind === "for" || operation.kind === "next";
  const rewritten = mapOperands(operation, (operand) => {
    const value = substitute(operand, variable, linear(read(variable), sign, offset));
    // NEXT reads a FOR's text again, when what was known at the FOR may no longer hold.
    return simplify(isSet ? linear(value, sign, -sign * offset) : value, isLoop ? NOTHING_KNOWN : known);
  });
  const { operands } = rewritten;
  if (isLoop && operands.some(({ depth, size }) => depth > 1 || size > LONGEST_BOUND)) return undefined;
  if (!isLoop || !isSet) return { ...site, operation: rewritten, known };
  const values = operation.kind === "for" ? operation.operands : [read(variable)];
  if (!values.every((value) => moved(rangeOf(value, before), Math.abs(operation.step)))) return undefined;
  if (sign < 0 && (operation.step > 0 || readsOf(operands) & variable.bit)) return undefined;
  return { ...site, operation: { ...operation, operands, step: sign * operation.step }, known };
}
