/** Turns the routines marked `@native` into machine code, and leaves BASIC a call of USR in place of each. */
import {
  BOARD,
  binary,
  board,
  boardFunction,
  type CellArray,
  constant,
  read,
  type Table,
  type Variable,
  ZERO,
} from "../../algebra/expression.ts";
import { nativeMessages } from "../../diagnostics/catalogue/native.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { Choices } from "../choices.ts";
import { layEndToEnd } from "../emit/place-arrays.ts";
import {
  assign,
  type Block,
  branch,
  type Instruction,
  leave,
  type Origin,
  operandOf,
  type Routine,
} from "../ir/instruction.ts";
import { tidy } from "../ir/tidy.ts";
import { countMentions, ledArraysIn, operationsIn, type Unit, visitExpressions } from "../ir/unit.ts";
import { removeDeadCode } from "../passes/dead-code.ts";
import { fold } from "../passes/fold.ts";
import { countCalls, inline, isRecursive } from "../passes/inline.ts";
import { mergeConditions } from "../passes/merge-conditions.ts";
import { hoistFromArms } from "../passes/move-out-of-arms.ts";
import { TRAP_TEXTS } from "../passes/requirements.ts";
import { substituteSingleUses } from "../passes/substitute.ts";
import { testResultsInPlace, threadJumps } from "../passes/thread-jumps.ts";
import { splitVariables } from "../passes/variables.ts";
import { dropOverwrittenFills, expandFills } from "../passes/zeros.ts";
import { PassRunner, type Watcher } from "../run-passes.ts";
import { Blob, MOST_BYTES } from "./blob.ts";
import { type Extract, extract } from "./extract.ts";
import { type Generated, generate } from "./generate.ts";
import { type Linkage, link, maskOf } from "./linkage.ts";
import { loopTailCalls } from "./recursion.ts";
import { packingOf } from "./select.ts";
import { CHECK_BYTES } from "./start-check.ts";
import { keepWholes } from "./wide.ts";

/** A routine of so few characters takes no more room than its call. */
const TINY = 12;

export const runsThumb = (target: Firmware): boolean =>
  target.platform.processor !== "risc-v" && target.has("usrMemoryPointers");

/** Where machine code is not wanted or cannot run, it only leaves a note. */
export function compileNative(unit: Unit, isWanted: boolean, watcher?: Watcher): void {
  const marked = unit.routines.find(({ isNative }) => isNative);
  if (!marked) return;
  const { target } = unit;
  if (!isWanted || !runsThumb(target)) {
    const message = isWanted
      ? nativeMessages[target.has("usrMemoryPointers") ? "native-other-processor" : "native-too-old"](target.name)
      : nativeMessages["native-turned-off"]();
    unit.warnings = [...unit.warnings, { severity: "note", message, place: marked.place }];
    return;
  }
  // Copies that nothing reads would pass for results that BASIC wants.
  new PassRunner(unit, new Choices(), watcher).settle({ removeDeadCode }, []);
  const extracted = extract(unit);
  const { unit: own, reports } = extracted;
  const entries = [...extracted.entries.values()];
  const parameters = maskOf(own.routines.flatMap((routine) => routine.parameters));
  const wholes = keepWholes(own, entries);
  simplify(own, entries, watcher);

  const [arrays, tables] = storageOf(own);
  const leds = ledArraysIn(unit).slice(0, 1);
  unit.pinned = [...new Set([...unit.pinned, ...leds, ...arrays])];
  const starts = layEndToEnd(unit.pinned, unit);
  const linkage = link(own, entries, { parameters, wholes, reported: maskOf(extracted.reported), starts });
  const status = unit.newVariable();
  const origin = { place: marked.place, owner: unit.main.name };
  const reasonFor = (text: string): number => reports.push([{ kind: "text", text: `${text}\n`, operands: [], origin }]);
  const reasons = { overflow: reasonFor("Stack overflow"), divisor: reasonFor(TRAP_TEXTS.divisor) };
  const generated = generate(own, linkage, { status: `v${status.id}`, reasons });
  const data = tables.flatMap((table) => [
    `table${table.id}:`,
    `${packingOf(table)[1] > 1 ? ".hword" : ".byte"} ${table.values.join(", ")}`,
  ]);
  const blob = Blob.of(generated.pieces, data, target);
  // In one part, the budget refuses it and says what is costliest. More slots would not help.
  const limit = Math.min(MOST_BYTES, unit.parts > 1 ? target.limits.programBytes - CHECK_BYTES : Infinity);
  if (!blob || blob.length > limit) throw programFailure(nativeMessages["native-too-long"](limit), marked.place);

  const possible = new Set([
    ...own.operations.flatMap((it) => (it.kind === "native" ? Number(operandOf(it).key) : [])),
    ...generated.pieces.flatMap(({ label }) => ({ overflow: reasons.overflow, by_zero: reasons.divisor })[label] ?? []),
  ]);
  const reporter = reporterOf(
    unit,
    status,
    new Map([...reports.entries()].filter(([at]) => possible.has(at + 1))),
    origin,
  );
  replaceBodies(unit, extracted, { linkage, generated, blob, arrays, status, reporter });
  tidy(unit);
  if (unit.routines.includes(reporter)) unit.main.blocks[0]?.instructions.unshift(assign(status, ZERO, origin));
  if (!unit.operations.some((it) => it.kind === "store" && it.array.length === 0)) unit.largestFrame = 0;
  unit.warnings = [...unit.warnings, ...generated.warnings];
  unit.blob = blob;
}

/** Runs those passes that help a processor too. Loops keep their tests on top, where they bound the counters. */
function simplify(unit: Unit, entries: readonly Routine[], watcher?: Watcher): void {
  const inlineCalls = (): void => {
    for (const [callee, count] of countCalls(unit)) {
      const size = operationsIn(callee.blocks).reduce(
        (sum, it) =>
          sum + (it.kind === "call" ? TINY : it.operands.length + it.operands.reduce((all, { size }) => all + size, 0)),
        0,
      );
      const callsItself = operationsIn(callee.blocks).some((it) => it.kind === "call" && it.callee === callee);
      if (!entries.includes(callee) && (count === 1 ? !callsItself : size <= TINY && !isRecursive(callee, unit)))
        inline(unit, callee);
    }
  };
  const passes = {
    loopTailCalls,
    inlineCalls,
    testResultsInPlace,
    removeDeadCode,
    substituteSingleUses,
    hoistFromArms,
    threadJumps,
    fold,
  };
  const runner = new PassRunner(unit, new Choices(), watcher);
  runner.run({ dropOverwrittenFills, expandFills });
  runner.settle(passes, [threadJumps, fold]);
  runner.run({ splitVariables });
  runner.settle(passes, [threadJumps, fold]);
  runner.run({ mergeConditions });
}

/** The arrays and tables that the code uses. */
function storageOf(unit: Unit): [CellArray[], Table[]] {
  const arrays = new Set(
    operationsIn(unit.routines.slice(1).flatMap(({ blocks }) => blocks)).flatMap((it) =>
      it.kind === "store" ? it.array : [],
    ),
  );
  const tables = new Set<Table>();
  visitExpressions(unit, (part) =>
    part.kind === "element" ? arrays.add(part.array) : part.kind === "lookup" && tables.add(part.table),
  );
  return [[...arrays].sort((a, b) => a.length - b.length), [...tables]];
}

/** A routine that says why the code has stopped, and ends the program. */
function reporterOf(
  unit: Unit,
  status: Variable,
  reports: ReadonlyMap<number, Instruction[]>,
  origin: Origin,
): Routine {
  const blocks: Block[] = [];
  for (const [at, instructions] of reports) {
    const [report, others] = [{ instructions, exit: leave("end", origin) }, blocks[0]];
    blocks.unshift(report);
    if (others)
      blocks.unshift({
        instructions: [],
        exit: branch(binary("=", read(status), constant(at + 1)), report, others, origin),
      });
  }
  return { name: unit.main.name, place: origin.place, parameters: [], frame: 0n, blocks };
}

interface Made {
  readonly linkage: Linkage;
  readonly generated: Generated;
  readonly blob: Blob;
  readonly arrays: readonly CellArray[];
  readonly status: Variable;
  readonly reporter: Routine;
}

function replaceBodies(
  unit: Unit,
  { unit: own, entries, free }: Extract,
  { linkage, generated, blob, arrays, status, reporter }: Made,
): void {
  const variables = [...countMentions(own).keys()];
  for (const [routine, entry] of entries) {
    const { label, given, returned, loaded, stored, reads, writes } = linkage.signatureOf(entry);
    const origin = { place: routine.place, owner: routine.name, charge: routine.charge };
    const inMemory = linkage.inMemory | maskOf(arrays);
    const [taken, left] = [(reads & inMemory) | maskOf(loaded), (writes & inMemory) | maskOf(stored)];
    const sets = new Map(
      [...variables, ...arrays].filter(({ bit }) => bit & left & ~BOARD).map((it) => [it, linkage.ranges.boundsOf(it)]),
    );
    const mayStop = generated.reachedFrom(label).has("stop");
    if (mayStop) sets.set(status, { min: 0, max: 255 });
    const shares = [...variables, status].filter((it) => it.bit & taken || sets.has(it));
    const [argument = unit.target.has("usrOneArgument") ? [] : ZERO] = given.map(read);
    const [variable = unit.newVariable()] = returned;
    const operands = [constant(blob.addressOf(label)), argument].flat();
    const range = linkage.ranges.boundsOf(variable);
    const instructions: Instruction[] = [
      { kind: "native", variable, range, operands, shares, reads: taken | BOARD, sets, origin },
    ];
    if (reads & free.bit) instructions.unshift(assign(free, board(boardFunction("FREE()"), []), origin));
    const back: Block = { instructions: [], exit: leave("return", origin) };
    const stopped: Block = {
      instructions: [{ kind: "call", callee: reporter, operands: [], origin }],
      exit: leave("end", origin),
    };
    routine.blocks = [{ instructions, exit: mayStop ? branch(read(status), stopped, back, origin) : back.exit }];
    unit.shared |= maskOf(shares);
  }
}
