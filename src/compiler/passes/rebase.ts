import { type Expr, type Mask, type Range, read, readsOf, sizeOf, type Variable } from "../../algebra/expression.ts";
import { polishCondition } from "../../algebra/polish.ts";
import { ANY, type Known, NOTHING_KNOWN, rangeOf, within } from "../../algebra/range.ts";
import { negate, simplify } from "../../algebra/simplify.ts";
import { linear, toSum } from "../../algebra/sum.ts";
import { isConstant, mapChildren } from "../../algebra/walk.ts";
import { LONGEST_BOUND } from "../facts/counted-loops.ts";
import { closure } from "../facts/graph.ts";
import { type Block, estimateSize, mapOperands, type Operation, operandOf, totalSize } from "../ir/instruction.ts";
import { setOperation, type Unit, variablesIn } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** The variables' old value is `sign*new+offset`. */
interface Shift {
  readonly variables: Mask;
  readonly sign: number;
  readonly offset: number;
}

interface Site {
  readonly block: Block;
  readonly position: number;
  operation: Operation;
  known: Known;
}

const MOST_OFFSETS = 4;
/** What the estimate cannot see: constants that get a letter, and CLV. */
const DOUBT = 3;

/**
 * Variables count from wherever is shortest. `FORI=0TO5:[I+91]=0` becomes `FORI=91TO96:[I]=0`, and `L=1` with `[L-1]`
 * becomes `L=0` with `[L]`. Sixteen-bit sums wrap, so this is exact for all but a FOR.
 */
export function rebaseVariables(unit: Unit, { ranges, choices }: Aids): void {
  const sitesOf = new Map<Variable, Site[]>();
  const copies = new Map<Variable, Variable[]>();
  const add = <Item>(lists: Map<Variable, Item[]>, variable: Variable, item: Item): void => {
    if (!lists.get(variable)?.push(item)) lists.set(variable, [item]);
  };
  for (const block of unit.blocks) {
    let position = 0;
    ranges.visit([block], (operation, state) => {
      const named = new Set(variablesIn(operation));
      const known = state?.keeping([...named].reduce((mask, { bit }) => mask | bit, 0n)) ?? NOTHING_KNOWN;
      const site = { block, position: position++, operation, known };
      for (const variable of named) add(sitesOf, variable, site);
      if (isCopy(operation)) for (const one of named) for (const other of named) add(copies, one, other);
    });
  }

  const sizeAt = ({ block, operation, known }: Site, isExact: boolean): number => {
    if (operation.kind === "next" || isCopy(operation)) return 0;
    if (operation.kind === "branch" && isExact) {
      const ways = [operandOf(operation), negate(operandOf(operation), known)];
      return sizeOf(ways.map((way) => polishCondition(way, known))) / 2;
    }
    if (operation.kind === "for")
      return estimateSize(operation) + (operation.step === 1 ? 0 : `STEP${operation.step}`.length);
    const isCleared =
      operation.kind === "assign" && block === unit.main.blocks[0] && isConstant(operandOf(operation), 0);
    return isCleared ? (unit.startsCleared ? 0 : 2) : estimateSize(operation);
  };
  const sizeOfAll = (sites: readonly Site[], isExact: boolean): number =>
    sites.reduce((sum, site) => sum + sizeAt(site, isExact), 0);

  const done = new Set<Variable>();
  for (const variable of sitesOf.keys()) {
    if (done.has(variable)) continue;
    // The two sides of a copy move together, so that they can still share a letter.
    const group = [...closure([variable], (each) => copies.get(each) ?? [])];
    for (const each of group) done.add(each);
    const sites = [...new Set(group.flatMap((each) => sitesOf.get(each) ?? []))];
    const shifts = likelyShifts(
      sites,
      group.reduce((mask, { bit }) => mask | bit, 0n),
    );
    unit.spend((totalSize(sites.map(({ operation }) => operation)) * shifts.length) / 2);
    const roughSize = sizeOfAll(sites, false);
    const [best] = shifts
      .map((shift) => sites.map((site) => shifted(site, shift)))
      .filter((all): all is Site[] => !all.includes(undefined) && sizeOfAll(all as Site[], false) <= roughSize + 1)
      .map((all) => ({ all, size: sizeOfAll(all, true) }))
      .sort((a, b) => a.size - b.size);
    const gain = best ? sizeOfAll(sites, true) - best.size : 0;
    if (!best || gain <= 0 || !choices.weigh(`rebase ${variable.id}`, gain, DOUBT)) continue;
    for (const [index, site] of sites.entries()) {
      Object.assign(site, best.all[index]);
      setOperation(site.block, site.position, site.operation);
    }
  }
}

function isCopy(operation: Operation): boolean {
  return operation.kind === "assign" && operandOf(operation).kind === "variable";
}

/** Those that would cancel a constant in some use or assignment, the commonest first. */
function likelyShifts(sites: readonly Site[], variables: Mask): Shift[] {
  const counts = new Map<number, number>();
  const count = (offset: number): void => {
    if (Number.isInteger(offset) && offset !== 0) counts.set(offset, (counts.get(offset) ?? 0) + 1);
  };
  const countUses = (part: Expr): Expr => {
    if (!(part.reads & variables)) return part;
    const { terms, offset } = toSum(part);
    for (const { factor, value } of terms) {
      if (value.kind === "variable" && value.reads & variables) count(-offset / factor);
      else mapChildren(value, countUses);
    }
    return part;
  };
  let countsDown = false;
  for (const { operation } of sites) {
    const isSet = "variable" in operation && operation.variable.bit & variables;
    const isStep = isSet && operation.kind === "assign" && readsOf(operation.operands) & variables;
    countsDown ||= isStep
      ? toSum(operandOf(operation)).offset < 0
      : !!isSet && "step" in operation && operation.step === -1;
    if (operation.kind === "next" || isStep) continue;
    for (const operand of operation.operands) isSet ? count(toSum(operand).offset) : countUses(operand);
  }
  const offsets = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([offset]) => offset)
    .slice(0, MOST_OFFSETS);
  return [
    ...offsets.map((offset) => ({ variables, sign: 1, offset })),
    ...(countsDown ? [0, ...offsets].map((offset) => ({ variables, sign: -1, offset })) : []),
  ];
}

/** Undefined where the operation cannot follow. */
function shifted(site: Site, { variables, sign, offset }: Shift): Site | undefined {
  const { operation, known: before } = site;
  const moved = ({ min, max }: Range, margin = 0): Range | undefined => {
    const [low, high] = sign > 0 ? [min - offset, max - offset] : [offset - max, offset - min];
    return within({ min: low - margin, max: high + margin }, ANY) ? { min: low, max: high } : undefined;
  };
  const known: Known = {
    rangeOf: (storage) => (storage.bit & variables ? (moved(before.rangeOf(storage)) ?? ANY) : before.rangeOf(storage)),
    shiftsZerosIn: before.shiftsZerosIn,
  };
  const replace = (part: Expr): Expr => {
    if (!(part.reads & variables)) return part;
    return part.kind === "variable" ? linear(part, sign, offset) : mapChildren(part, replace);
  };
  const isSet = "variable" in operation && (operation.variable.bit & variables) !== 0n;
  const isLoop = operation.kind === "for" || operation.kind === "next";
  // NEXT reads a FOR's text again, when what was known at the FOR may no longer hold.
  const rewritten = mapOperands(operation, (operand) =>
    simplify(isSet ? linear(replace(operand), sign, -sign * offset) : replace(operand), isLoop ? NOTHING_KNOWN : known),
  );
  if (isSet && operation.kind === "input") return undefined;
  if (!isLoop) return { ...site, operation: rewritten, known };
  if (rewritten.operands.some(({ depth, size }) => depth > 1 || size > LONGEST_BOUND)) return undefined;
  if (!isSet) return { ...site, operation: rewritten, known };
  const values = operation.kind === "for" ? operation.operands : [read(operation.variable)];
  const staysInRange = values.every((value) => moved(rangeOf(value, before), Math.abs(operation.step)));
  if (!staysInRange || (sign < 0 && (operation.step > 0 || readsOf(operation.operands) & operation.variable.bit)))
    return undefined;
  return { ...site, operation: { ...operation, operands: rewritten.operands, step: sign * operation.step }, known };
}
