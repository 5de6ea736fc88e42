/** Makes a program of their own out of the marked routines and all that they call. */
import {
  BOARD,
  binary,
  board,
  boardFunction,
  type CellArray,
  constant,
  type Expr,
  type Mask,
  type Range,
  read,
  unary,
  type Variable,
  ZERO,
} from "../../algebra/expression.ts";
import { ANY, exactly, rangeOf, union } from "../../algebra/range.ts";
import { rewriteUpward, visit } from "../../algebra/walk.ts";
import { closure } from "../../basic/graph.ts";
import { nativeMessages } from "../../diagnostics/catalogue/native.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { analyseEffects } from "../facts/effects.ts";
import { calleesIn } from "../facts/graph.ts";
import { ValueRanges } from "../facts/value-ranges.ts";
import { BOARD_FUNCTIONS } from "../front/board-functions.ts";
import {
  assign,
  type Block,
  branch,
  type Instruction,
  leave,
  type Operation,
  type Origin,
  operandOf,
  type Routine,
} from "../ir/instruction.ts";
import { appendLoop } from "../ir/loops.ts";
import { tidy } from "../ir/tidy.ts";
import {
  countMentions,
  operationsIn,
  rewriteInstructions,
  rewriteOperands,
  splitBlock,
  type Unit,
} from "../ir/unit.ts";
import { WIDE } from "../tree.ts";
import { maskOf } from "./linkage.ts";

export interface Extract {
  /** Its main program only stands for what BASIC may give to each entry, and may want back. */
  readonly unit: Unit;
  /** For each marked routine that BASIC calls, the routine that USR enters. */
  readonly entries: ReadonlyMap<Routine, Routine>;
  /** What BASIC prints when the code stops for each reason. The reasons count from 1. */
  readonly reports: Instruction[][];
  /** The variables that take numbers to those reports. */
  readonly reported: readonly Variable[];
  /** Stands for FREE(), which `--checked` asks for. */
  readonly free: Variable;
}

const PRINTING: readonly string[] = ["text", "write", "pick"];

const anyValue = (range: Range): Expr => board({ word: "(given)", reads: BOARD, writes: BOARD, range }, []);

/** In the extract, it keeps what it reads in use. At the end of the program, it also gives the reason for stopping. */
const handOver = (unit: Unit, reason: number, reads: Mask, origin: Origin): Instruction => ({
  kind: "native",
  variable: unit.newVariable(),
  range: ANY,
  operands: [constant(reason)],
  shares: [],
  reads: reads | BOARD,
  sets: new Map(),
  origin,
});

export function extract(whole: Unit): Extract {
  const reached = [...closure([whole.main], ({ isNative, blocks }) => (isNative ? [] : calleesIn(blocks)))];
  const marked = reached.filter(({ isNative }) => isNative);
  const [free, reported] = [whole.newVariable(), [] as Variable[]];
  const draft = whole.clone();
  const entries = new Map(
    marked.map((routine): [Routine, Routine] => {
      const callee = draft.routines[whole.routines.indexOf(routine)] as Routine;
      const origin = { place: routine.place, owner: routine.name };
      const block: Block = {
        instructions: [{ kind: "call", callee, operands: [], origin }],
        exit: leave("return", origin),
      };
      return [routine, { ...routine, blocks: [block] }];
    }),
  );
  const basic = reached.flatMap(({ isNative, blocks }) => (isNative ? [] : blocks));
  draft.routines[0] = { ...draft.main, blocks: standInForBasic(whole, basic, entries, free) };
  tidy(draft);

  const reports: Instruction[][] = [];
  const keys: string[] = [];
  for (const block of draft.routines.slice(1).flatMap(({ blocks }) => blocks)) {
    if (block.exit.kind !== "end") continue;
    const { instructions } = block;
    let count = 0;
    const report = instructions
      .splice(instructions.findLastIndex(({ kind }) => !PRINTING.includes(kind)) + 1)
      .map((it) => {
        const operands = it.operands.map((value) => {
          const carrier = reported[count] ?? whole.newVariable();
          reported[count++] = carrier;
          instructions.push(assign(carrier, value, it.origin));
          return read(carrier);
        });
        return { ...it, operands };
      });
    const key = JSON.stringify(report.map(({ origin, operands, ...rest }) => [rest, operands.length]));
    if (!keys.includes(key)) reports[keys.push(key) - 1] = report;
    instructions.push(handOver(whole, keys.indexOf(key) + 1, maskOf(reported.slice(0, count)), block.exit.origin));
  }

  // A fresh copy, whose new variables cannot be taken for those made above.
  const unit = Object.assign(whole.clone(), { routines: draft.routines, shared: maskOf(reported) });
  keepInFrames(unit);
  expandCopies(unit);
  rewriteOperands(unit, (operand) =>
    rewriteUpward(operand, (part) =>
      part.kind === "board" && part.callee.word === "FREE()" && !part.reads ? read(free) : part,
    ),
  );
  refuseWhatItCannotDo(unit, operationsIn(basic).some(mayChangeScreen));
  tidy(unit);
  return { unit, entries, reports, reported, free };
}

/** A way to each entry, with any values that BASIC's calls of it may have, and a use of all that is wanted after them. */
function standInForBasic(
  whole: Unit,
  basic: readonly Block[],
  entries: ReadonlyMap<Routine, Routine>,
  free: Variable,
): Block[] {
  const [ranges, effectsOf] = [new ValueRanges(whole), analyseEffects(whole)];
  const { liveness } = ranges;
  const variables = [...countMentions(whole).keys()].filter((it) => it !== whole.stackPointer);
  const origin = { place: whole.main.place, owner: whole.main.name };
  const stored = new Map<CellArray, Range>();
  const sites = new Map([...entries.keys()].map((it) => [it, { given: new Map<Variable, Range>(), wanted: 0n }]));
  const liveAfter = new Map<Operation, Mask>();
  for (const block of basic)
    for (const [at, live] of liveness.afterEach(block).entries())
      liveAfter.set(block.instructions[at] as Operation, live);
  ranges.visit(basic, (operation, state) => {
    if (operation.kind === "store" || operation.kind === "fill") {
      const range = state ? rangeOf(operation.operands.at(-1) as Expr, state) : exactly(0);
      stored.set(operation.array, union(stored.get(operation.array) ?? range, range));
    }
    const site = operation.kind === "call" ? sites.get(operation.callee) : undefined;
    if (!site) return;
    const [after, { reads, writes }] = [liveAfter.get(operation) as Mask, effectsOf(operation)];
    const needed = liveness.before(operation, after) & (reads | writes);
    site.wanted |= after & writes;
    for (const variable of variables.filter(({ bit }) => bit & needed)) {
      const range = state?.rangeOf(variable) ?? ANY;
      site.given.set(variable, union(site.given.get(variable) ?? range, range));
    }
  });

  const blocks: Block[] = [{ instructions: [], exit: leave("end", origin) }];
  for (const [routine, { given, wanted }] of sites) {
    const call = { kind: "call", callee: entries.get(routine) as Routine, operands: [], origin } as const;
    // An argument that is always the same need not be passed.
    for (const [variable, { min, max }] of given)
      if (min === max && routine.parameters.includes(variable))
        call.callee.blocks[0]?.instructions.unshift(assign(variable, constant(min), origin));
    const giving = [...given].map(([variable, range]) => assign(variable, anyValue(range), origin));
    const way = { instructions: [...giving, call, handOver(whole, 0, wanted, origin)], exit: leave("end", origin) };
    blocks.unshift({ instructions: [], exit: branch(anyValue(ANY), way, blocks[0] as Block, origin) }, way);
  }
  const room = { min: 0, max: whole.target.limits.programBytes };
  blocks[0]?.instructions.push(assign(free, anyValue(room), origin));
  for (const [array, range] of stored)
    blocks[0]?.instructions.push({ kind: "store", array, operands: [ZERO, anyValue(range)], origin });
  return blocks;
}

/** What a recursive call saves in array cells, machine code keeps in a variable that each call has for itself. */
function keepInFrames(unit: Unit): void {
  const keepers = new Map<string, Variable>();
  const keeperOf = (variable: Variable): Variable => {
    const keeper = keepers.get(read(variable).key) ?? unit.newVariable();
    keepers.set(read(variable).key, keeper);
    unit.perCall |= keeper.bit;
    return keeper;
  };
  const { stackPointer } = unit;
  rewriteInstructions(unit, (it) => {
    const [first, saved] = it.operands;
    if (it.kind === "store" && it.array.length === 0)
      return saved?.kind === "variable" ? assign(keeperOf(saved.variable), saved, it.origin) : [];
    if (it.kind !== "assign") return it;
    if (it.variable === stackPointer) return [];
    const isRestore = first?.kind === "element" && first.index.reads === stackPointer?.bit;
    return isRestore ? assign(it.variable, read(keeperOf(it.variable)), it.origin) : it;
  });
}

/** COPY becomes a loop for each direction. The ranges usually leave one of them. */
function expandCopies(unit: Unit): void {
  for (const routine of unit.routines) {
    for (const block of routine.blocks) {
      const position = block.instructions.findIndex((it) => it.kind === "command" && it.word === "COPY");
      if (position < 0) continue;
      const rest = splitBlock(routine, block, position);
      const { operands, origin } = rest.instructions.shift() as Instruction;
      const [to, from, count] = operands.map((value) => {
        const held = unit.newVariable();
        block.instructions.push(assign(held, value, origin));
        return read(held);
      }) as [Expr, Expr, Expr];
      const [forward, backward] = (["+", "-"] as const).map((sign) => {
        const [start, counter] = [{ instructions: [], exit: rest.exit }, unit.newVariable()];
        const byte = board(boardFunction("PEEK("), [binary(sign, from, read(counter))]);
        const poke: Instruction = {
          kind: "command",
          word: "POKE",
          operands: [binary(sign, to, read(counter)), byte],
          origin,
        };
        appendLoop(
          routine,
          start,
          { counter, count: sign === "+" ? count : unary("-", count), instructions: [poke], origin },
          rest,
        );
        routine.blocks.push(start);
        return start;
      });
      block.exit = branch(binary("<", count, ZERO), backward as Block, forward as Block, origin);
    }
  }
}

function mayChangeScreen(operation: Operation): boolean {
  if (operation.kind !== "command") return false;
  const mode = operandOf(operation);
  return operation.word === "SWITCH" || (operation.word === "VIDEO" && (mode.kind !== "constant" || mode.value > 2));
}

function refuseWhatItCannotDo(unit: Unit, screenChanges: boolean): void {
  const found = new Map<string, Diagnostic>();
  for (const operation of operationsIn(unit.routines.slice(1).flatMap(({ blocks }) => blocks))) {
    const { place } = operation.origin;
    const refuse = (message: Message): void => {
      const line = `${place.file}:${place.line}`;
      if (!found.has(line)) found.set(line, { severity: "error", message, place });
    };
    const refuseWord = (word: string, gives: boolean): void => {
      const names = Object.keys(BOARD_FUNCTIONS).filter((name) => BOARD_FUNCTIONS[name]?.word === word);
      refuse(
        nativeMessages[gives ? "native-cannot-ask" : "native-cannot-do"](
          word === "SCR(" ? "charAtCursor" : names.join(", ") || word,
        ),
      );
    };
    if (PRINTING.includes(operation.kind)) refuse(nativeMessages["native-cannot-print"]());
    if (operation.kind === "input") refuseWord("input", true);
    if (operation.kind === "command" && operation.word !== "POKE") refuseWord(operation.word, false);
    for (const operand of operation.operands) {
      visit(operand, (part) => {
        if (part.kind === "variable" && part.variable === unit.stackPointer)
          refuse(nativeMessages["native-cannot-make"]());
        if (part.kind !== "board" || part.callee.word.startsWith(WIDE) || /^(PEEK|ASC|ABS)\($/.test(part.callee.word))
          return;
        if (part.callee.word !== "SCR(" || part.args.length < 2) refuseWord(part.callee.word, true);
        else if (screenChanges) refuse(nativeMessages["native-screen-size"]());
      });
    }
  }
  if (found.size > 0)
    throw new Failure([...found.values()].sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0)));
}
