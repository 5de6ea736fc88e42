import { binary, constant, data, type Expr, lookup, type Range, read } from "../../algebra/expression.ts";
import { ANY, exactly, holds, intersection, rangeOf, union } from "../../algebra/range.ts";
import { plus } from "../../algebra/sum.ts";
import { type BoardText, toBytes } from "../../firmware/charset.ts";
import { assign, type Block, branch, type Instruction, jump, operandOf, type Routine } from "../ir/instruction.ts";
import { gapAfterData, longestData } from "../ir/limits.ts";
import { appendLoop } from "../ir/loops.ts";
import { splitBlock, type Unit, visitExpressions } from "../ir/unit.ts";
import { costOfTable, isSafeByte } from "../tables/encodings.ts";
import type { Aids } from "./pass.ts";

type Pick = Extract<Instruction, { kind: "pick" }>;

/** Where a pick stood, between the end of `block` and `rest`. Its index is in a variable by now. */
interface Site {
  readonly routine: Routine;
  readonly block: Block;
  readonly rest: Block;
  readonly index: Expr;
  readonly pick: Pick;
}

interface Form {
  /** Estimated bytes for all the places that print from one list. */
  readonly cost: number;
  write(site: Site): void;
}

/** One list of texts, and all that the program does with it. */
interface List {
  readonly among: readonly BoardText[];
  readonly indexes: Range;
  readonly uses: number;
  /** Whether the table of its joined texts is there anyway. */
  readonly isIndexed: boolean;
}

const DOUBT = 25;

/** `["A", "BC"][I]` is printed by a chain of IFs, by STR$ from text, or by a loop over a table. */
export function expandPicks(unit: Unit, aids: Aids): void {
  if (!unit.operations.some(({ kind }) => kind === "pick")) return;
  const forms = new Map<string, Form>();
  for (const [key, list] of findLists(unit, aids)) {
    const ways = [byIfs, byCharacter, byAddress, byLoop].flatMap((form) => form(list, unit) ?? []);
    const [best, second] = ways.sort((a, b) => a.cost - b.cost) as [Form, Form];
    forms.set(key, aids.choices.weigh(`print one of ${key}`, second.cost - best.cost, DOUBT) ? best : second);
  }
  for (const routine of unit.routines) {
    // Splitting puts the rest of a block just after it, so this loop reaches it.
    for (const block of routine.blocks) {
      const pick = block.instructions.find((instruction) => instruction.kind === "pick");
      if (!pick) continue;
      const rest = splitBlock(routine, block, block.instructions.indexOf(pick));
      rest.instructions.shift();
      const index = unit.newVariable();
      block.instructions.push(assign(index, operandOf(pick), pick.origin));
      block.exit = jump(rest, pick.origin);
      forms.get(JSON.stringify(pick.among))?.write({ routine, block, rest, index: read(index), pick });
    }
  }
}

function findLists(unit: Unit, { ranges }: Aids): Map<string, List> {
  const tables = new Set<string>();
  visitExpressions(unit, (part) => part.kind === "lookup" && tables.add(part.table.values.join()));
  const lists = new Map<string, List>();
  ranges.visit(unit.blocks, (pick, state) => {
    if (pick.kind !== "pick") return;
    const { among } = pick;
    const key = JSON.stringify(among);
    const range =
      intersection(state ? rangeOf(operandOf(pick), state) : ANY, { min: 0, max: among.length - 1 }) ?? exactly(0);
    const { uses = 0, indexes = range } = lists.get(key) ?? {};
    const isIndexed = tables.has(codesOf(among).join());
    lists.set(key, { among, indexes: union(indexes, range), uses: uses + 1, isIndexed });
  });
  return lists;
}

const codesOf = (among: readonly BoardText[]): number[] => [...toBytes(among.join(""))];

/** The texts that need room. Those that are never printed are left empty. */
function needed({ among, indexes, isIndexed }: List): BoardText[] {
  return among.map((text, at) => (isIndexed || holds(indexes, at) ? text : ""));
}

function startsOf(texts: readonly BoardText[]): number[] {
  let start = 0;
  return texts.map(({ length }) => {
    start += length;
    return start - length;
  });
}

function costOf(values: readonly number[], { indexes, uses }: List, unit: Unit): number {
  return costOfTable(values.slice(indexes.min, indexes.max + 1), uses, unit.target);
}

/** That of the constant from which the longest text comes, or else of the function. */
function nameOf({ among, origin }: Pick, unit: Unit): string {
  return unit.labels.get(among.reduce((a, b) => (b.length > a.length ? b : a), "")) ?? origin.owner;
}

function entry(values: readonly number[], index: Expr, { pick }: Site, unit: Unit): Expr {
  return lookup(unit.tableOf(nameOf(pick, unit), values, pick.origin.place), index);
}

function byIfs({ among, indexes: { min, max }, uses }: List): Form {
  const texts = among.slice(min, max + 1);
  const size =
    texts.join("").length + 'ELSEIFI=1?"";'.length * texts.length + '":?'.length * texts.join("").split("\n").length;
  return {
    cost: uses * (size - "ELSEIFI=1".length),
    write({ routine, block, rest, index, pick: { origin } }) {
      // A new line costs nothing at the end of each arm, and a statement after them.
      const [next] = rest.instructions;
      const ending = next?.kind === "text" && next.text.startsWith("\n") ? "\n" : "";
      if (next?.kind === "text") rest.instructions[0] = { ...next, text: next.text.slice(ending.length) };
      const arms = texts.map(
        (text): Block => ({
          instructions: [{ kind: "text", text: text + ending, operands: [], origin }],
          exit: jump(rest, origin),
        }),
      );
      const tests: Block[] = [];
      const first = arms.reduceRight((otherwise, arm, at) => {
        tests.push({ instructions: [], exit: branch(binary("=", index, constant(min + at)), arm, otherwise, origin) });
        return tests.at(-1) as Block;
      });
      block.exit = jump(first, origin);
      routine.blocks.push(...tests, ...arms);
    },
  };
}

function byCharacter(list: List, unit: Unit): Form | undefined {
  if (!list.among.every(({ length }) => length === 1)) return undefined;
  const codes = codesOf(list.among);
  return {
    cost: costOf(codes, list, unit) + list.uses * "CHR$()".length,
    write(site) {
      const operands = [entry(codes, site.index, site, unit)];
      site.block.instructions.push({ kind: "write", format: "CHR$(", operands, origin: site.pick.origin });
    },
  };
}

/** STR$ stops at a quote or at the end of a line, or else is given the length. */
function byAddress(list: List, unit: Unit): Form | undefined {
  const texts = needed(list);
  const longest = longestData(unit.target);
  const fits = (text: BoardText): boolean => text.length < longest && toBytes(text).every(isSafeByte);
  if (!unit.target.has("stringValues") || !texts.every(fits)) return undefined;
  const form = (text: BoardText, starts: number[], lengths?: number[]): Form => ({
    cost:
      (lengths && list.isIndexed ? 0 : text.length + (lengths ? 0 : gapAfterData(0) * text.split("\n").length)) +
      costOf(starts, list, unit) +
      (lengths ? costOf(lengths, list, unit) : 0) +
      list.uses * "?STR$(T+):".length,
    write(site) {
      unit.labels.set(text, nameOf(site.pick, unit));
      const start = plus(data(text), entry(starts, site.index, site, unit));
      const operands = lengths ? [start, entry(lengths, site.index, site, unit)] : [start];
      site.block.instructions.push({ kind: "write", format: "STR$(", operands, origin: site.pick.origin });
    },
  });
  let [ended, rowStart, rowLength] = ["", 0, 0];
  const starts = texts.map((text, at) => {
    if (!holds(list.indexes, at)) return 0;
    if (rowLength + text.length + 1 > longest) {
      // The line's end does as well as its last quote, unless a blank would then end the line.
      const isDropped = /[^ \x80"\n]"$/.test(ended);
      ended = `${isDropped ? ended.slice(0, -1) : ended}\n`;
      rowLength -= Number(isDropped);
      [rowStart, rowLength] = [rowStart + rowLength + gapAfterData(rowLength), 0];
    }
    ended += `${text}"`;
    rowLength += text.length + 1;
    return rowStart + rowLength - text.length - 1;
  });
  const byEnds = form(ended, starts);
  const joined = texts.join("");
  if (joined.length > longest || joined === "") return byEnds;
  const byLengths = form(
    joined,
    startsOf(texts),
    texts.map(({ length }) => length),
  );
  return byLengths.cost < byEnds.cost ? byLengths : byEnds;
}

function byLoop(list: List, unit: Unit): Form {
  const texts = needed(list);
  const [codes, starts, lengths] = [codesOf(texts), startsOf(texts), texts.map(({ length }) => length)];
  const textCost = list.isIndexed ? 0 : costOf(codes, { ...list, indexes: { min: 0, max: codes.length } }, unit);
  return {
    cost:
      textCost +
      costOf(starts, list, unit) +
      costOf(lengths, list, unit) +
      list.uses * "S=:N=:FORI=1TON:?CHR$(S+);:NEXT:".length,
    write(site) {
      const { routine, block, rest, index } = site;
      const { origin } = site.pick;
      const [start, length, counter] = [unit.newVariable(), unit.newVariable(), unit.newVariable()];
      block.instructions.push(
        assign(start, entry(starts, index, site, unit), origin),
        assign(length, entry(lengths, index, site, unit), origin),
      );
      const operands = [entry(codes, binary("+", read(start), read(counter)), site, unit)];
      const instructions: Instruction[] = [{ kind: "write", format: "CHR$(", operands, origin }];
      appendLoop(routine, block, { counter, count: read(length), instructions, origin }, rest);
    },
  };
}
