/** Adds probes to the intermediate form. To every pass they are commands like any other, so all stay in order. */
import { constant, type Expr, read, type Variable } from "../../algebra/expression.ts";
import { rangeOf } from "../../algebra/range.ts";
import { childrenOf, mapChildren } from "../../algebra/walk.ts";
import { mayFail } from "../../debugger/checks.ts";
import type { Cells, Formula, Probe } from "../../debugger/debug-build.ts";
import { realOf } from "../../firmware/roomy.ts";
import { calledFrom } from "../facts/graph.ts";
import type { ValueRanges } from "../facts/value-ranges.ts";
import {
  assign,
  type Block,
  type Instruction,
  leave,
  mapOperands,
  type Operation,
  type Origin,
  operandOf,
  PROBE,
  type Routine,
} from "../ir/instruction.ts";
import { operationsOf, rewriteInstructions, type Unit } from "../ir/unit.ts";
import { touchesBoard } from "../lower/expressions.ts";
import type { Symbols } from "../lower/symbols.ts";
import { type Heap, isWithin, rootOf } from "../memory/heap.ts";
import { type Require, TRAP_TEXTS, violation } from "../passes/requirements.ts";
import type { TreeFunction, TreeRoom } from "../tree.ts";
import type { Watched } from "./describe.ts";

const isProbe = (it: Operation): boolean => it.kind === "command" && it.word === PROBE;

/** As in `seed = seed * 75 + 74; seed &= 0x7fff`. */
function isMaskedBy(next: Operation | undefined, first: Operation): boolean {
  const mask =
    next?.kind === "assign" && first.kind === "assign" && next.variable === first.variable && operandOf(next);
  return mask && mask.kind === "binary" && mask.operator === "&" && mask.reads === first.variable.bit;
}

export class Prober {
  readonly #numbers = new Map<string, number>();

  constructor(
    private readonly unit: Unit,
    private readonly probes: Probe[],
  ) {}

  #tell(probe: Probe, values: readonly Expr[], origin: Origin): Instruction {
    const key = JSON.stringify(probe);
    const number = this.#numbers.get(key) ?? this.probes.push(probe) - 1;
    this.#numbers.set(key, number);
    return { kind: "command", word: PROBE, operands: [constant(number), ...values], origin };
  }

  /** Gives a variable that holds the value, so that a probe may read it too. */
  #hold(value: Expr, origin: Origin, out: Operation[]): Expr {
    const variable = this.unit.newVariable();
    out.push(assign(variable, value, origin));
    return read(variable);
  }

  /** Judges a run of `+`, `-`, `*` and `<<` as a whole, since wrapping on the way does no harm if the result fits. */
  checkOverflows({ mustFit }: Heap): void {
    const check = (operation: Operation, next: Operation | undefined, out: Operation[]): Operation => {
      const { origin } = operation;
      // In `bits = (bits << 1) | bit`, the oldest are meant to drop out.
      const own =
        operation.kind === "assign" ? operation.variable.bit : operation.kind === "store" ? operation.array.bit : 0n;
      const isRun = (part: Expr): boolean =>
        part.kind === "binary" && mustFit.has(part) && !(part.operator === "<<" && part.left.reads & own);
      const hasRun = (part: Expr): boolean => isRun(part) || childrenOf(part).some(hasRun);
      if (!operation.operands.some(hasRun)) return operation;
      // What the board answers is asked once, and in order.
      const held = new Map<Expr, Expr>();
      const steady = (whole: Expr): Expr => held.get(whole) ?? (touchesBoard(whole) ? rebuild(whole) : whole);
      const rebuild = (whole: Expr): Expr => {
        const parts = mapChildren(whole, steady);
        return held
          .set(whole, whole.kind === "board" || whole.kind === "element" ? this.#hold(parts, origin, out) : parts)
          .get(whole) as Expr;
      };
      const steadied = mapOperands(operation, steady);
      const search = (whole: Expr): void => {
        const unknowns: Expr[] = [];
        const formulaOf = (part: Expr): Formula => {
          if (part.kind === "constant") return part.value;
          if (part.kind === "binary" && isRun(part))
            return { operator: part.operator as "+", left: formulaOf(part.left), right: formulaOf(part.right) };
          childrenOf(part).forEach(search);
          return { unknown: unknowns.push(steady(part)) - 1 };
        };
        const [formula, place] = [formulaOf(whole), mustFit.get(whole)];
        if (place && isRun(whole) && !(whole === operandOf(operation) && isMaskedBy(next, operation)))
          out.push(this.#tell({ kind: "check", what: "overflow", formula, place, isShared: false }, unknowns, origin));
      };
      operation.operands.forEach(search);
      return steadied;
    };
    for (const block of this.unit.blocks) {
      const out: Operation[] = [];
      const operations = operationsOf(block);
      for (const [at, operation] of operations.entries())
        out.push(
          check(
            operation,
            operations.slice(at + 1, at + 3).find((it) => !isProbe(it)),
            out,
          ),
        );
      block.exit = out.pop() as Block["exit"];
      block.instructions = out as Instruction[];
    }
  }

  /** Each requirement becomes a probe, but that of room also stays, as in every build. Checks that cannot fail go. */
  checkRequirements(ranges: ValueRanges): void {
    const { platform } = realOf(this.unit.target);
    const probeFor = (it: Require): Instruction => {
      const { what, origin } = it;
      const name = what === "index" ? it.name : what === "room" ? it.room.name : "";
      const values = what === "address" ? [operandOf(it), violation(it, platform)] : it.operands;
      const isShared = origin.charge === "caller";
      return this.#tell(
        { kind: "check", what, name, trap: TRAP_TEXTS[what], place: origin.place, isShared },
        values,
        origin,
      );
    };
    const checked = this.unit.blocks.map((block) => {
      const state = ranges.enter(block);
      return block.instructions.flatMap((given) => {
        const it = given.kind === "require" && given.what !== "fit" ? probeFor(given) : given;
        const [number, ...values] = it.operands;
        const probe = isProbe(it) && number?.kind === "constant" && this.probes[number.value];
        const isIdle =
          probe &&
          probe.kind === "check" &&
          state &&
          !mayFail(
            probe,
            values.map((value) => rangeOf(value, state)),
          );
        if (state) ranges.step(state, given);
        return [...(isIdle ? [] : [it]), ...(given.kind === "require" && given.what === "room" ? [given] : [])];
      });
    });
    for (const [at, block] of this.unit.blocks.entries()) block.instructions = checked[at] as Instruction[];
  }

  timeMachineCode(): void {
    const around = (it: Instruction): Instruction[] => [
      this.#tell({ kind: "native", enters: true }, [], it.origin),
      it,
      this.#tell({ kind: "native", enters: false }, [], it.origin),
    ];
    for (const block of this.unit.routines.flatMap(({ isNative, blocks }) => (isNative ? [] : blocks)))
      block.instructions = block.instructions.flatMap((it) =>
        it.kind === "call" && it.callee.isNative ? around(it) : it,
      );
  }

  /** Tells of each call of these functions, and of all that is stored in what is watched. */
  watch(watched: readonly Watched[], functions: readonly TreeFunction[], symbols: Symbols): Cells[] {
    const { heap } = symbols;
    const cellOf = new Map<object, number>();
    const settled: [Variable, number][] = [];
    for (const [cell, it] of watched.entries()) {
      if (it.kind === "variable") cellOf.set(symbols.variable(it.source), cell);
      else if (it.kind === "array") cellOf.set(symbols.array(it.source), cell);
      else {
        const variable =
          it.kind === "capacity" ? heap.capacities.get(it.source) : heap.addresses.get(symbols.array(it.source));
        if (variable) settled.push([variable, cell]);
      }
    }
    const rooms: TreeRoom[] = [];
    const poolOf = (room: TreeRoom): number => (rooms.includes(room) ? rooms.indexOf(room) : rooms.push(room) - 1);
    const told = (variable: Variable, origin: Origin, cell = cellOf.get(variable)): Instruction[] =>
      cell === undefined ? [] : [this.#tell({ kind: "set", cell }, [read(variable)], origin)];

    rewriteInstructions(this.unit, (it) => {
      const { origin } = it;
      if (it.kind === "allocate") {
        const pool = poolOf(heap.pointers.get(it.variable)?.room as TreeRoom);
        const made = this.#tell(
          { kind: "allocate", pool, inherits: it.spare !== undefined },
          [read(it.variable)],
          origin,
        );
        return [it, made, ...told(it.variable, origin)];
      }
      if (it.kind === "claim") {
        const cells = watched.flatMap((each, cell) =>
          each.kind === "variable" && isWithin(each.source.pointsTo, it.pool) ? cell : [],
        );
        return [it, this.#tell({ kind: "forget", cells }, [], origin)];
      }
      if ("variable" in it) return [it, ...told(it.variable, origin)];
      const cell = "array" in it ? cellOf.get(it.array) : undefined;
      if (cell === undefined) return it;
      const out: Instruction[] = [];
      const stored = mapOperands(it, (value) => (touchesBoard(value) ? this.#hold(value, origin, out) : value));
      const values = it.kind === "store" ? stored.operands.toReversed() : stored.operands;
      return [...out, this.#tell({ kind: "set", cell }, values, origin), stored];
    });

    for (const [number, source] of functions.entries()) {
      const routine = symbols.routines.get(source);
      const entry = routine?.blocks[0];
      if (!routine || !entry) continue;
      const { origin } = entry.instructions[0] ?? entry.exit;
      entry.instructions.unshift(
        this.#tell({ kind: "enter", routine: number }, [], origin),
        ...routine.parameters.flatMap((parameter) => told(parameter, origin)),
        ...(number === 0 ? settled.flatMap(([variable, cell]) => told(variable, origin, cell)) : []),
      );
      this.#tellOfLeaving(routine, new Set(functions.map((it) => symbols.routines.get(it))));
    }

    return watched.map((it): Cells => {
      if (it.kind !== "variable" && it.kind !== "array") return {};
      const [target, keeper] = [rootOf(it.source.pointsTo), it.kind === "array" ? rootOf(it.source.keptBy) : undefined];
      const each = it.kind === "array" && it.source.isField ? it.source.length : undefined;
      return {
        routine: it.kind === "variable" && it.owner ? Math.max(0, functions.indexOf(it.owner)) : undefined,
        pointsTo: target && { pool: poolOf(target.room), each: target.each },
        keptBy: keeper && { pool: poolOf(keeper.room), each },
      };
    });
  }

  /** A recursive call that comes last must stay last, or it would take stack that the real build does not. */
  #tellOfLeaving(routine: Routine, probed: ReadonlySet<Routine | undefined>): void {
    const returns = routine.blocks.filter(({ exit }) => exit.kind === "return");
    const isCopy = (it: Instruction): boolean => it.kind === "assign" && operandOf(it).kind === "variable";
    const tails = routine.blocks.filter((block) => {
      const position = block.instructions.findLastIndex((it) => !isCopy(it));
      const call = block.instructions[position];
      const last = block.exit.kind === "jump" ? (block.exit.successors[0] as Block) : block;
      const returnsAtOnce = returns.includes(last) && (last === block || last.instructions.every(isCopy));
      if (
        call?.kind !== "call" ||
        !returnsAtOnce ||
        !probed.has(call.callee) ||
        !calledFrom(call.callee.blocks).has(routine)
      )
        return false;
      if (last !== block) block.instructions.push(...last.instructions);
      block.instructions.splice(position, 0, this.#tell({ kind: "tail" }, [], call.origin));
      block.exit = leave("return", last.exit.origin);
      return true;
    });
    for (const block of returns.filter((it) => !tails.includes(it)))
      block.instructions.push(this.#tell({ kind: "leave" }, [], block.exit.origin));
  }
}
