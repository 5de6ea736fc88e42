import { binary, type Expr, ZERO } from "../../algebra/expression.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { assign, type Block, leave, type Routine } from "../ir/instruction.ts";
import { tidy } from "../ir/tidy.ts";
import type { Unit } from "../ir/unit.ts";
import type { Heap } from "../memory/heap.ts";
import type { TreeExpression, TreeFunction, TreeLabel, TreeProgram, TreeStatement } from "../tree.ts";
import { Builder } from "./builder.ts";
import { type Context, lowerCondition, lowerValue, lowerValues } from "./expressions.ts";
import { lowerCommand, lowerInput, lowerPrint } from "./output.ts";
import { Symbols } from "./symbols.ts";

/** Turns the checked tree into blocks of instructions. It is plain and wasteful: the passes clean up after it. */
export function lower(
  program: TreeProgram,
  unit: Unit,
): { readonly unit: Unit; readonly heap: Heap; readonly symbols: Symbols } {
  const symbols = new Symbols(unit);
  symbols.routine(program.main);
  for (const [source, routine] of symbols.routines) {
    new RoutineLowering(source, routine, unit, symbols).lowerBody(source === program.main ? "end" : "return");
    unit.routines.push(routine);
  }
  unit.warnings = program.warnings;
  tidy(unit);
  return { unit, heap: symbols.heap, symbols };
}

class RoutineLowering implements Context {
  readonly builder: Builder;
  readonly symbols: Symbols;
  readonly target: Firmware;
  readonly #source: TreeFunction;
  readonly #labels = new Map<TreeLabel, { break: Block; continue: Block }>();

  constructor(source: TreeFunction, routine: Routine, unit: Unit, symbols: Symbols) {
    this.#source = source;
    this.builder = new Builder(unit, routine);
    this.symbols = symbols;
    this.target = unit.target;
  }

  lowerBody(ending: "return" | "end"): void {
    this.lowerStatements(this.#source.body);
    this.builder.finish(leave(ending, this.builder.origin));
  }

  lowerStatements(statements: readonly TreeStatement[]): void {
    const outer = this.builder.origin;
    for (const statement of statements) {
      this.builder.origin = this.builder.at(statement.place);
      this.#lower(statement);
    }
    this.builder.origin = outer;
  }

  #lower(statement: TreeStatement): void {
    const { builder, symbols } = this;
    const { origin } = builder;
    switch (statement.kind) {
      case "assign":
        builder.emit(assign(symbols.variable(statement.variable), lowerValue(statement.value, this), origin));
        break;
      case "store": {
        const operands = lowerValues([statement.index, statement.value], this);
        builder.emit({ kind: "store", array: symbols.array(statement.array), operands, origin });
        break;
      }
      case "fill": {
        const operands = lowerValues([statement.value, statement.start, statement.count], this);
        builder.emit({ kind: "fill", array: symbols.array(statement.array), operands, origin });
        break;
      }
      case "allocate": {
        const [variable, spare] = [
          symbols.variable(statement.variable),
          statement.spare && symbols.variable(statement.spare),
        ];
        builder.emit({ kind: "allocate", variable, spare, operands: [], origin });
        break;
      }
      case "claim":
        builder.emit({ kind: "claim", pool: statement.pool, operands: [], origin });
        break;
      case "reserve": {
        const { room, count } = statement;
        builder.emit({
          kind: "require",
          what: "room",
          room,
          operands: lowerValues([count, { kind: "capacity", room }], this),
          origin,
        });
        break;
      }
      case "evaluate":
        builder.hold(lowerValue(statement.value, this));
        if (statement.cut)
          builder.emit({ kind: "require", what: "fit", operands: [this.#formula(statement.cut)], origin });
        break;
      case "command":
        lowerCommand(statement, this);
        break;
      case "print":
        lowerPrint(statement, this);
        break;
      case "input":
        lowerInput(statement, this);
        break;
      case "if": {
        const [whenTrue, whenFalse, after] = [builder.newBlock(), builder.newBlock(), builder.newBlock()];
        lowerCondition(statement.condition, whenTrue, whenFalse, whenTrue, this);
        this.#lowerThenJump(statement.whenTrue, after, whenFalse);
        this.#lowerThenJump(statement.whenFalse, after, after);
        break;
      }
      case "loop": {
        const [head, step, after] = [builder.newBlock(), builder.newBlock(), builder.newBlock()];
        this.#labels.set(statement.label, { break: after, continue: step });
        builder.jump(head, head);
        this.#lowerThenJump(statement.body, step, step);
        this.#lowerThenJump(statement.step, head, after);
        break;
      }
      case "block": {
        const after = builder.newBlock();
        this.#labels.set(statement.label, { break: after, continue: after });
        this.#lowerThenJump(statement.body, after, after);
        break;
      }
      case "break":
      case "continue":
        builder.jump(this.#labels.get(statement.label)?.[statement.kind] as Block);
        break;
      case "return":
        if (statement.value)
          builder.emit(assign(symbols.result(this.#source), lowerValue(statement.value, this), origin));
        builder.finish(leave("return", origin));
        break;
      case "exit":
        if (statement.isMistake) builder.emit({ kind: "require", what: "case", operands: [ZERO], origin });
        builder.finish(leave("end", origin));
    }
  }

  #formula(tree: TreeExpression): Expr {
    if (tree.kind !== "binary") return lowerValue(tree, this);
    return binary(tree.operator as Parameters<typeof binary>[0], this.#formula(tree.left), this.#formula(tree.right));
  }

  #lowerThenJump(statements: readonly TreeStatement[], successor: Block, next: Block): void {
    this.lowerStatements(statements);
    this.builder.jump(successor, next);
  }
}
