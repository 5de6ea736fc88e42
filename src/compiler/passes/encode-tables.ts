import { constant, type Expr, element, type Range, sizeOf, type Table, writesOf } from "../../algebra/expression.ts";
import { ANY, exactly, intersection, rangeOf, union } from "../../algebra/range.ts";
import { linear } from "../../algebra/sum.ts";
import { rewriteUpward, visit } from "../../algebra/walk.ts";
import { arraysOf, endOf, layEndToEnd } from "../emit/place-arrays.ts";
import { hoistEffects, hoistFrom } from "../ir/hoist.ts";
import { type Block, type Instruction, mapOperands, type Operation } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { Encoder, type Encoding, SOME_INDEX, timesRead } from "../tables/encodings.ts";
import type { Reader } from "../tables/formulas.ts";
import type { Aids } from "./pass.ts";

const DOUBT = 6;
const ENCODING_WORK = 200;

interface Use {
  readonly count: number;
  readonly indexes: Range;
}

/** `[3, 1, 4, 1, 5][I]` becomes `ASC("31415"+I)-48`, a formula, or array cells: whichever is shortest. */
export function encodeTables(unit: Unit, aids: Aids): void {
  if (!unit.operations.some((operation) => lookupsIn(operation).length > 0)) return;
  const readers = new Map<Table, Reader>();
  const repeating = new Set<Table>();
  let freeCells = unit.largestFrame > 0 ? 0 : unit.target.limits.arrayCells - endOf(layEndToEnd(arraysOf(unit), unit));
  for (const [table, { count, indexes }] of findUses(unit, aids)) {
    const { min, max } = intersection(indexes, { min: 0, max: table.values.length - 1 }) ?? exactly(0);
    const values = table.values.slice(min, max + 1);
    unit.spend(ENCODING_WORK + values.length * 20);
    const inText = new Encoder(unit.target, count).all(values);
    const cells =
      values.length > 0 && values.length <= freeCells ? inCells({ ...table, values }, count, unit) : undefined;
    const [best, second] = [...inText, ...(cells ? [cells] : [])].sort((a, b) => a.cost - b.cost) as [
      Encoding,
      Encoding?,
    ];
    const isBest = !second || aids.choices.weigh(`encode table ${table.id}`, second.cost - best.cost, DOUBT);
    const chosen = isBest ? best : second;
    if (chosen === cells) {
      freeCells -= values.length;
      const entry = unit.main.blocks[0] as Block;
      entry.instructions = [...cells.stores, ...entry.instructions];
    }
    visit(chosen.read(SOME_INDEX), (part) => part.kind === "string" && unit.labels.set(part.text, wholeOf(table.name)));
    if (timesRead(chosen) !== 1) repeating.add(table);
    readers.set(table, (index) => chosen.read(linear(index, 1, -min)));
  }
  hoistFrom(unit, (operation, hoist) => {
    // An index that is not read exactly once is named first, after whatever acts before it.
    const mayReorder =
      writesOf(operation.operands) !== 0n && lookupsIn(operation).some(({ table }) => repeating.has(table));
    const encode = (value: Expr): Expr =>
      rewriteUpward(value, (part) => {
        if (part.kind !== "lookup") return part;
        const isNamed = part.index.size > "I+1".length && repeating.has(part.table);
        return (readers.get(part.table) as Reader)(isNamed ? hoist(part.index) : part.index);
      });
    return mapOperands(mayReorder ? hoistEffects(operation, (value) => hoist(encode(value))) : operation, encode);
  });
}

/** The tables `ROOMS.exits` and `ROOMS.length` are both charged to `ROOMS`. */
const wholeOf = (name: string): string => name.split(".")[0] as string;

function lookupsIn({ operands }: Operation): Extract<Expr, { kind: "lookup" }>[] {
  const lookups: Extract<Expr, { kind: "lookup" }>[] = [];
  for (const operand of operands) visit(operand, (part) => part.kind === "lookup" && lookups.push(part));
  return lookups;
}

function findUses(unit: Unit, { ranges }: Aids): Map<Table, Use> {
  const uses = new Map<Table, Use>();
  ranges.visit(unit.blocks, (operation, state) => {
    for (const { table, index } of lookupsIn(operation)) {
      const range = state ? rangeOf(index, state) : ANY;
      const { count = 0, indexes = range } = uses.get(table) ?? {};
      uses.set(table, { count: count + 1, indexes: union(indexes, range) });
    }
  });
  return uses;
}

function inCells({ name, values, place }: Table, uses: number, unit: Unit): Encoding & { stores: Instruction[] } {
  const array = unit.newArray(name, values.length, place);
  const origin = { place, owner: unit.main.name, table: wholeOf(name) };
  const stores = values.map(
    (value, index): Instruction => ({ kind: "store", array, operands: [constant(index), constant(value)], origin }),
  );
  const use = arraysOf(unit).length > 0 ? "[I+10]" : "[I]";
  const cost = "LET[0]:".length + values.length + sizeOf(values.map(constant)) + uses * use.length;
  return { read: (index) => element(array, index), cost, stores };
}
