import { exactly, holds, rangeOfOperation, SHIFT_COUNTS } from "../algebra/range.ts";
import { wordNamed } from "../basic/dictionary.ts";
import type { BinaryOperator, Expression } from "../basic/syntax.ts";
import type { BoardText } from "../firmware/charset.ts";
import { toInt16 } from "../firmware/memory.ts";

/** What is known of an expression's surroundings. Whatever is left out is not a constant. */
export interface Surroundings {
  /** The answer to LINE(). */
  readonly line?: number;
  /** The answer to VER(). */
  readonly version?: number;
  /** The answer to FILE(). */
  readonly file?: number;
  readonly labels?: ReadonlyMap<BoardText, number>;
  readonly variables?: ReadonlyMap<string, number>;
}

/** Undefined where the board fails, or where releases differ. */
export function operate(operator: BinaryOperator, left: number, right: number): number | undefined {
  if ((operator === "/" || operator === "%") && right === 0) return undefined;
  if ((operator === "<<" || operator === ">>") && !holds(SHIFT_COUNTS, right)) return undefined;
  if (operator === ">>" && left < 0) return undefined;
  return toInt16(rangeOfOperation(operator, exactly(left), exactly(right)).min);
}

/** The value that an expression has on every run, if it has one. */
export function constantOf(expression: Expression, around: Surroundings = {}): number | undefined {
  switch (expression.kind) {
    case "number":
      return expression.value;
    case "variable":
      return around.variables?.get(expression.name);
    case "group":
      return constantOf(expression.inner, around);
    case "label":
      return around.labels?.get(expression.name);
    case "unary": {
      const value = constantOf(expression.operand, around);
      return value === undefined
        ? undefined
        : toInt16({ "-": -value, "~": ~value, "!": Number(!value) }[expression.operator]);
    }
    case "binary": {
      const left = constantOf(expression.left, around);
      const right = left === undefined ? undefined : constantOf(expression.right, around);
      return left === undefined || right === undefined ? undefined : operate(expression.operator, left, right);
    }
    case "call": {
      const [argument] = expression.args;
      if (expression.word === "ASC(" && argument?.kind === "string" && argument.text)
        return argument.text.charCodeAt(0);
      if (expression.word === "LINE()") return around.line;
      if (expression.word === "FILE()") return around.file;
      if (expression.word === "VER(") return argument ? undefined : around.version;
      const { gives } = wordNamed(expression.word);
      return typeof gives === "object" && gives.min === gives.max ? gives.min : undefined;
    }
    default:
      return undefined;
  }
}
