import {
  BOARD,
  binary,
  board,
  boardFunction,
  constant,
  type Expr,
  element,
  lookup,
  ONE,
  read,
  string,
  unary,
  ZERO,
} from "../../algebra/expression.ts";
import { ANY } from "../../algebra/range.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { assign, type Block, branch, type Requirement } from "../ir/instruction.ts";
import { type TreeExpression, type TreeStatement, WIDE } from "../tree.ts";
import type { Builder } from "./builder.ts";
import { signedShift, unsignedShift } from "./shifts.ts";
import type { Symbols } from "./symbols.ts";

type Of<Kind> = Extract<TreeExpression, { kind: Kind }>;

/** Longer than any line. Naming such a value keeps every expression small, and so every rule quick. */
const LARGEST_VALUE = 400;

export interface Context {
  readonly builder: Builder;
  readonly symbols: Symbols;
  readonly target: Firmware;
  lowerStatements(statements: readonly TreeStatement[]): void;
}

/** Emits whatever BASIC cannot do inside an expression, and gives the expression that is left. */
export function lowerValue(source: TreeExpression, context: Context): Expr {
  const { builder, symbols } = context;
  switch (source.kind) {
    case "constant":
      return constant(source.value);
    case "string":
      return string(source.text);
    case "variable":
      return read(symbols.variable(source.variable));
    case "element":
      return element(symbols.array(source.array), lowerValue(source.index, context));
    case "lookup":
      return lookup(symbols.table(source.table), lowerValue(source.index, context));
    case "within": {
      const { name, place } = source;
      const [index, length] = lowerValues([source.index, source.length], context) as [Expr, Expr];
      return required(index, { what: "index", name }, place, context, length);
    }
    case "capacity":
      return read(symbols.heap.capacityOf(source.room));
    case "address":
      return read(symbols.heap.addressOf(symbols.array(source.array)));
    case "unary":
      return unary(source.operator, lowerValue(source.operand, context));
    case "binary":
      return lowerBinary(source, context);
    case "logical":
      return select(
        source,
        () => ONE,
        () => ZERO,
        context,
      );
    case "conditional":
      return select(
        source.condition,
        () => lowerValue(source.whenTrue, context),
        () => lowerValue(source.whenFalse, context),
        context,
      );
    case "call": {
      const operands = lowerValues(source.args, context);
      builder.emit({
        kind: "call",
        callee: symbols.routine(source.callee),
        operands,
        origin: builder.at(source.place),
      });
      return builder.hold(read(symbols.result(source.callee)));
    }
    case "board": {
      const { word } = source;
      const range = /:[<=>]=?$|<>/.test(word) ? { min: 0, max: 1 } : ANY;
      const callee = word.startsWith(WIDE) ? { word, reads: 0n, writes: 0n, range } : boardFunction(word);
      return board(callee, lowerValues(source.args, context));
    }
    case "sequence":
      context.lowerStatements(source.statements);
      return lowerValue(source.value, context);
  }
}

export function lowerValues(sources: readonly TreeExpression[], context: Context): Expr[] {
  return context.builder.inOrder(sources.map((source) => () => lowerValue(source, context)));
}

/** Ends the current block with a branch, and goes on in `next`. */
export function lowerCondition(
  source: TreeExpression,
  whenTrue: Block,
  whenFalse: Block,
  next: Block,
  context: Context,
): void {
  const { builder } = context;
  if (source.kind === "unary" && source.operator === "!") {
    lowerCondition(source.operand, whenFalse, whenTrue, next, context);
  } else if (source.kind === "logical") {
    const second = builder.newBlock();
    if (source.operator === "&&") lowerCondition(source.left, second, whenFalse, second, context);
    else lowerCondition(source.left, whenTrue, second, second, context);
    lowerCondition(source.right, whenTrue, whenFalse, next, context);
  } else {
    builder.finish(branch(lowerValue(source, context), whenTrue, whenFalse, builder.origin), next);
  }
}

function select(condition: TreeExpression, whenTrue: () => Expr, whenFalse: () => Expr, context: Context): Expr {
  const { builder } = context;
  const result = builder.newTemporary();
  const [first, second, after] = [builder.newBlock(), builder.newBlock(), builder.newBlock()];
  lowerCondition(condition, first, second, first, context);
  builder.emit(assign(result, whenTrue(), builder.origin));
  builder.jump(after, second);
  builder.emit(assign(result, whenFalse(), builder.origin));
  builder.jump(after, after);
  return read(result);
}

function lowerBinary({ operator, left, right, place, mustFit }: Of<"binary">, context: Context): Expr {
  const { builder, target } = context;
  const what = operator === "/" || operator === "%" ? "divisor" : /^(<<|>>)/.test(operator) ? "shift" : undefined;
  const lowerRight = (): Expr =>
    what ? required(lowerValue(right, context), { what }, place, context) : lowerValue(right, context);
  const [first, second] = builder.inOrder([() => lowerValue(left, context), lowerRight]) as [Expr, Expr];
  if (operator === ">>") return signedShift(first, second, builder);
  if (operator === ">>>") return unsignedShift(first, second, builder, target);
  const value = binary(operator === "==" ? "=" : operator === "!=" ? "<>" : operator, first, second);
  if (mustFit) context.symbols.heap.mustFit.set(value, place);
  return value.size > LARGEST_VALUE ? builder.hold(value) : value;
}

export function touchesBoard({ reads, writes }: Expr): boolean {
  return writes !== 0n || (reads & BOARD) !== 0n;
}

function required(value: Expr, requirement: Requirement, place: Place, { builder }: Context, ...more: Expr[]): Expr {
  const checked = touchesBoard(value) ? builder.hold(value) : value;
  builder.emit({ kind: "require", ...requirement, operands: [checked, ...more], origin: builder.at(place) });
  return checked;
}
