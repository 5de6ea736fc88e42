import type { Expr, Variable } from "../../algebra/expression.ts";
import type { Destination, Expression, Statement } from "../../basic/syntax.ts";
import type { BoardText } from "../../firmware/charset.ts";
import type { FlowNode, Jump } from "../../layout/flow.ts";
import { type Block, type Instruction, type Origin, operandOf, PROBE } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { type Output, printStatements } from "./print-statements.ts";

/** The address by which the emulator knows a POKE for a probe. */
const PROBE_MARK: Expression = { kind: "unary", operator: "~", operand: { kind: "number", value: 0 } };

/** Translates the finished intermediate form, one for one, into BASIC statements for layout. */
export class FlowGraph {
  readonly entry: FlowNode;
  /** A node's origin is an index into this. */
  readonly origins: Origin[] = [];
  /** In a program whose data has no place yet, the literals that stand in for its addresses. */
  readonly data = new Map<Expression, BoardText>();
  readonly #unit: Unit;
  readonly #homeOf: (variable: Variable) => Destination;
  readonly #longest: number;
  readonly #starts = new Map<Block, Jump>();

  constructor(unit: Unit, homeOf: (variable: Variable) => Destination, longest: number) {
    this.#unit = unit;
    this.#homeOf = homeOf;
    this.#longest = longest;
    for (const block of unit.blocks) {
      const origin = this.#trace(block.exit.origin);
      this.#starts.set(block, { kind: "jump", origin, next: { kind: "end", origin } });
    }
    for (const [block, start] of this.#starts) start.next = this.#block(block);
    const first = unit.main.blocks[0] as Block;
    const clear: Statement = { kind: "command", word: "CLV", args: [] };
    const origin = { place: (first.instructions[0] ?? first.exit).origin.place, owner: unit.main.name };
    this.entry = unit.startsCleared ? this.#step(clear, origin, this.#start(first)) : this.#start(first);
  }

  #trace(origin: Origin): number {
    return this.origins.push(origin) - 1;
  }

  #start(block: Block | undefined): FlowNode {
    return this.#starts.get(block as Block) as FlowNode;
  }

  #step(statement: Statement, origin: Origin, next: FlowNode): FlowNode {
    return { kind: "step", statement, next, origin: this.#trace(origin) };
  }

  #block(block: Block): FlowNode {
    let node = this.#exit(block);
    const pending = [...block.instructions];
    for (let instruction = pending.at(-1); instruction; instruction = pending.at(-1)) {
      const run = pending.splice(pending.findLastIndex(({ kind }) => kind !== "text" && kind !== "write") + 1);
      if (run.length === 0) node = this.#instruction(pending.pop() as Instruction, node);
      const prints = printStatements(
        run.map((output) => this.#output(output)),
        this.#unit.target,
        this.#longest,
      );
      for (const [statement, first] of prints.reverse())
        node = this.#step(statement, (run[first] as Instruction).origin, node);
    }
    return node;
  }

  #exit({ exit }: Block): FlowNode {
    const [first, second] = exit.successors.map((successor) => this.#start(successor)) as [FlowNode, FlowNode];
    if (exit.kind === "jump") return first;
    if (exit.kind === "next") return this.#step({ kind: "command", word: "NEXT", args: [] }, exit.origin, second);
    const origin = this.#trace(exit.origin);
    if (exit.kind !== "branch") return { kind: exit.kind, origin };
    const [condition, opposite] = this.#values(exit.operands);
    return { kind: "branch", condition: condition as Expression, opposite, whenTrue: first, whenFalse: second, origin };
  }

  #output(instruction: Instruction): Output {
    if (instruction.kind === "text") return instruction.text;
    const word = instruction.kind === "write" ? instruction.format : undefined;
    return word ? { kind: "call", word, args: this.#values(instruction.operands) } : this.value(operandOf(instruction));
  }

  #instruction(instruction: Instruction, next: FlowNode): FlowNode {
    const { origin } = instruction;
    const values = this.#values(instruction.operands);
    const [first, second] = values as [Expression, Expression];
    switch (instruction.kind) {
      case "call":
        return { kind: "call", callee: this.#start(instruction.callee.blocks[0]), next, origin: this.#trace(origin) };
      case "assign": {
        const destination = this.#homeOf(instruction.variable);
        return first === destination ? next : this.#step({ kind: "assign", destination, values }, origin, next);
      }
      case "native": {
        const call: Expression = { kind: "call", word: "USR(", args: values };
        const destination = this.#homeOf(instruction.variable);
        return this.#step({ kind: "assign", destination, values: [call] }, origin, next);
      }
      case "store":
        return this.#step(
          { kind: "assign", destination: { kind: "element", index: first }, values: values.slice(1) },
          origin,
          next,
        );
      case "command": {
        const { word } = instruction;
        const command = word === PROBE ? { word: "POKE", args: [PROBE_MARK, ...values] } : { word, args: values };
        return this.#step({ kind: "command", ...command }, origin, next);
      }
      case "input":
        return this.#step(
          { kind: "input", prompt: instruction.prompt, destination: this.#homeOf(instruction.variable) },
          origin,
          next,
        );
      case "for": {
        const step: Expression | undefined =
          instruction.step === 1 ? undefined : { kind: "number", value: instruction.step };
        return this.#step(
          { kind: "for", counter: this.#homeOf(instruction.variable), start: first, end: second, step },
          origin,
          next,
        );
      }
      default:
        throw new Error(`a ${instruction.kind} instruction reached the output`);
    }
  }

  #values(expressions: readonly Expr[]): Expression[] {
    return expressions.map((expression) => this.value(expression));
  }

  value(expression: Expr): Expression {
    switch (expression.kind) {
      case "constant":
        return { kind: "number", value: expression.value };
      case "string": {
        if (!expression.isData) return { kind: "string", text: expression.text };
        const standIn: Expression = { kind: "number", value: this.#unit.target.platform.memory.program };
        this.data.set(standIn, expression.text);
        return standIn;
      }
      case "variable":
        return this.#homeOf(expression.variable);
      case "element":
        return { kind: "element", index: this.value(expression.index) };
      case "unary":
        return { kind: "unary", operator: expression.operator, operand: this.value(expression.operand) };
      case "binary":
        return {
          kind: "binary",
          operator: expression.operator,
          left: this.value(expression.left),
          right: this.value(expression.right),
        };
      case "board":
        return { kind: "call", word: expression.callee.word, args: this.#values(expression.args) };
      case "lookup":
        throw new Error(`the table ${expression.table.name} was given no place`);
    }
  }
}
