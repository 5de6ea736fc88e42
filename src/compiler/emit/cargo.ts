/** Gives each part of a split program the tables, text and machine code that its statements use. */
import { data, type Expr } from "../../algebra/expression.ts";
import { addressesIn, rewriteUpward } from "../../algebra/walk.ts";
import { printLine } from "../../basic/printer.ts";
import { bytesAsLines } from "../../basic/program.ts";
import type { Expression, Statement } from "../../basic/syntax.ts";
import { mapChildren } from "../../basic/tree.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { FlowNode } from "../../layout/flow.ts";
import type { Cargo, Guard, Need, Packed } from "../../split/options.ts";
import { expressionsIn, number, plus } from "../../split/statements.ts";
import { rewriteOperands, type Unit } from "../ir/unit.ts";
import { guardFor } from "../native/start-check.ts";
import type { FlowGraph } from "./flow-graph.ts";
import { addressData } from "./place-data.ts";
import { isSavedValueAddress, reservedBytes, usesSavedValue } from "./reserved.ts";

/**
 * Text whose address outlives its statement, in a variable or as a tune that plays on. It becomes data that has the same
 * address in every part.
 */
export function gatherCommonData(unit: Unit): Set<BoardText> {
  const lasting = new Set<Expr>();
  for (const operation of unit.operations) {
    const word = operation.kind === "command" ? operation.word : undefined;
    const keeps = word ? word === "PLAY" && unit.target.has("stringValues") : operation.kind !== "write";
    if (keeps) for (const text of operation.operands.flatMap(addressesIn)) lasting.add(text);
  }
  const asData = (value: Expr): Expr => (value.kind === "string" && !value.isData ? data(`${value.text}"`) : value);
  rewriteOperands(unit, (operand) => rewriteUpward(operand, (part) => (lasting.has(part) ? asData(part) : part)));
  return new Set([...lasting].map(asData).flatMap((value) => (value.kind === "string" ? [value.text] : [])));
}

export class TablesAndCode implements Cargo {
  readonly commonBytes: number;
  readonly guard: Guard | undefined;
  readonly #unit: Unit;
  readonly #graph: FlowGraph;
  readonly #common: ReadonlyMap<BoardText, number>;
  readonly #texts = new Map<BoardText, Need>();
  readonly #firstSlot: number;
  readonly #code: Need;
  readonly #saved: Need | undefined;

  constructor(unit: Unit, graph: FlowGraph, common: ReadonlySet<BoardText>, firstSlot: number) {
    const { target } = unit;
    this.#unit = unit;
    this.#graph = graph;
    this.#firstSlot = firstSlot;
    // What is used twice stands in a line of its own.
    this.#common = new Map([...common].map((text) => [text, 2]));
    this.commonBytes = bytesAsLines(addressData(this.#common, target, 0).comments);
    this.guard = unit.machineCode && guardFor(unit.machineCode, target);
    const test = printLine(this.guard?.withData ?? [], target)?.text ?? "";
    this.#code = { bytes: reservedBytes(target, unit.machineCode, false) + test.length };
    this.#saved = usesSavedValue(unit) ? { bytes: reservedBytes(target, undefined, true), isInFirst: true } : undefined;
    for (const text of graph.data.values())
      if (!common.has(text)) this.#texts.set(text, { bytes: bytesAsLines(text.split("\n")) });
  }

  get totalBytes(): number {
    return [...this.#texts.values()].reduce((sum, { bytes }) => sum + bytes, this.commonBytes);
  }

  needsOf(node: FlowNode): Need[] {
    const needOf = (part: Expression | Statement): Need | undefined => {
      if (part.kind === "number") return this.#texts.get(this.#graph.data.get(part) as BoardText);
      if (part.kind !== "call" && part.kind !== "command") return undefined;
      if (part.word === "USR(") return this.#code;
      const first = part.args[0]?.kind === "number" ? part.args[0].value : -1;
      const isSaved = part.word === "SAVE" ? first === this.#firstSlot : isSavedValueAddress(first, this.#unit.target);
      return isSaved ? this.#saved : undefined;
    };
    return [...("statement" in node ? [node.statement] : []), ...expressionsIn(node)].flatMap(
      (part) => needOf(part) ?? [],
    );
  }

  pack(needs: readonly Need[], address: number): Packed {
    const { target, machineCode } = this.#unit;
    const counted = [...this.#texts].map(
      ([text, need]) => [text, needs.filter((each) => each === need).length] as const,
    );
    const common = addressData(this.#common, target, address);
    const own = addressData(new Map(counted.filter(([, uses]) => uses > 0)), target, address + this.commonBytes);
    const code = needs.includes(this.#code) ? machineCode : undefined;

    const holdsAddress = (sum: Expression): boolean =>
      this.#graph.data.has(sum) ||
      (sum.kind === "binary" &&
        "+-".includes(sum.operator) &&
        (holdsAddress(sum.left) || (sum.operator === "+" && holdsAddress(sum.right))));
    /** `T+I-5` becomes `3071+I`. */
    const relocate = (value: Expression, offset = 0): Expression => {
      const text = this.#graph.data.get(value);
      if (text !== undefined) {
        const placed = this.#graph.value((own.addresses.get(text) ?? common.addresses.get(text)) as Expr);
        return placed.kind === "number" ? number(placed.value + offset) : plus(placed, offset);
      }
      if (value.kind !== "binary" || !holdsAddress(value)) return mapChildren(value, (child) => relocate(child));
      const { left, right, operator } = value;
      if (!holdsAddress(left)) return { ...value, left: relocate(left), right: relocate(right, offset) };
      if (right.kind === "number" && !holdsAddress(right))
        return relocate(left, offset + (operator === "+" ? right.value : -right.value));
      return { ...value, left: relocate(left, offset), right: relocate(right) };
    };
    return {
      lines: [...common.comments, ...own.comments],
      data: code ? [code] : [],
      reservedBytes: reservedBytes(target, code, this.#saved !== undefined && needs.includes(this.#saved)),
      relocate: (value) => relocate(value),
    };
  }
}
