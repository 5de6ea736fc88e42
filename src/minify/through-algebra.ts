/**
 * Shortens a listing's expressions with the compiler's algebra. The compiler takes errors and odd shifts for undefined,
 * but in a listing they are behaviour. So the part that decides them is sealed: to the algebra it is a variable of that
 * length, which it cannot see into, and which it must not drop if it may fail.
 */

import {
  BOARD,
  binary,
  board,
  boardFunction,
  constant,
  type Expr,
  type Mask,
  RANDOM,
  type Range,
  read,
  unary,
  type Variable,
} from "../algebra/expression.ts";
import { polishCondition, polishValue } from "../algebra/polish.ts";
import { holds, NOTHING_KNOWN, rangeOf, SHIFT_COUNTS, within } from "../algebra/range.ts";
import { negate, simplify } from "../algebra/simplify.ts";
import { constantOf } from "../analysis/constant.ts";
import { acts, wordNamed } from "../basic/dictionary.ts";
import { spellExpression } from "../basic/spelling.ts";
import type { Binary, Call, Element, Expression } from "../basic/syntax.ts";
import { bracketDepth, needsBrackets } from "../basic/tree.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { opposite } from "../layout/flow.ts";

/** What must stay of an expression: its value, whether it is zero, or the opposite of that. */
type Keeping = "value" | "truth" | "falsehood";

const VARIABLES: Mask = (BOARD | RANDOM) + 1n;
/** Each part that may fail writes a bit of its own from here up. */
const FIRST_FAULT: Mask = VARIABLES << 1n;
/** Whatever reads these keeps its place among them. Two bad indexes give one error, and so may change places. */
const FAULTS: Mask = -FIRST_FAULT;

/** The work grows steeply with nesting, and no board goes this deep. */
const DEEPEST = 10;

/** The shortest form that nests no deeper than the target allows, or than the original does. */
export function shortened(expression: Expression, keeping: Keeping, target: Firmware): Expression {
  const depth = Math.max(target.limits.bracketDepth, bracketDepth(expression));
  if (depth > DEEPEST) return keeping === "falsehood" ? opposite(expression) : expression;
  const translation = new Translation(target);
  return translation.toSyntax(translation.shortest(translation.toAlgebra(expression), keeping, depth));
}

class Translation {
  readonly #target: Firmware;
  /** What each of the algebra's variables stands for. */
  readonly #meanings: Expression[] = [];
  readonly #ids = new Map<string, number>();
  #nextFault = FIRST_FAULT;

  constructor(target: Firmware) {
    this.#target = target;
  }

  shortest(given: Expr, keeping: Keeping, depth = given.depth): Expr {
    const simple = simplify(given, NOTHING_KNOWN);
    const plain =
      keeping === "falsehood" ? [simple, given].map((form) => negate(form, NOTHING_KNOWN)) : [simple, given];
    const polish = keeping === "value" ? polishValue : polishCondition;
    const forms = [...plain.map((form) => polish(form, NOTHING_KNOWN)), ...plain];
    const lengths = new Map(forms.map((form) => [form, this.#spelling(this.toSyntax(form)).length]));
    const excess = (form: Expr): number => Math.max(0, form.depth - depth);
    return forms.sort((a, b) => excess(a) - excess(b) || Number(lengths.get(a)) - Number(lengths.get(b)))[0] as Expr;
  }

  toAlgebra(expression: Expression): Expr {
    switch (expression.kind) {
      case "number":
        return constant(expression.value);
      case "variable":
      case "string":
      case "label":
        return this.#sealed(expression, VARIABLES, 0n);
      case "group":
        return this.toAlgebra(expression.inner);
      case "element":
        return this.#element(expression);
      case "unary":
        return unary(expression.operator, this.toAlgebra(expression.operand));
      case "binary":
        return this.#binary(expression);
      case "call":
        return this.#call(expression);
    }
  }

  toSyntax(expression: Expr): Expression {
    switch (expression.kind) {
      case "constant":
        return { kind: "number", value: expression.value };
      case "variable":
        return this.#meanings[expression.variable.id] as Expression;
      case "unary":
        return { kind: "unary", operator: expression.operator, operand: this.toSyntax(expression.operand) };
      case "binary": {
        const { operator, left, right } = expression;
        return { kind: "binary", operator, left: this.toSyntax(left), right: this.toSyntax(right) };
      }
      case "board":
        return { kind: "call", word: expression.callee.word, args: expression.args.map((arg) => this.toSyntax(arg)) };
      default:
        throw new Error(`the algebra made up a ${expression.kind}`);
    }
  }

  #element(element: Element): Expr {
    const index = this.shortest(this.toAlgebra(element.index), "value");
    const isSafe = within(this.#rangeOf(index), { min: 0, max: this.#target.limits.arrayCells - 1 });
    const writes = index.writes | (isSafe ? 0n : this.#fault());
    return this.#sealed({ kind: "element", index: this.toSyntax(index) }, index.reads | VARIABLES, writes);
  }

  #binary(expression: Binary): Expr {
    const { operator } = expression;
    const left = this.toAlgebra(expression.left);
    const given = this.toAlgebra(expression.right);
    const divides = operator === "/" || operator === "%";
    if (!divides && operator !== "<<" && operator !== ">>") return binary(operator, left, given);

    const right = this.shortest(given, "value");
    const range = this.#rangeOf(right);
    const mayKeepSign = operator === ">>" && !this.#target.has("unsignedShift") && this.#rangeOf(left).min < 0;
    if (divides ? !holds(range, 0) : within(range, SHIFT_COUNTS) && !mayKeepSign) return binary(operator, left, given);
    const inner = this.toSyntax(right);
    const operand: Expression = needsBrackets(expression, inner, 1) ? { kind: "group", inner } : inner;
    const sealed = divides
      ? this.#sealed(operand, right.reads | FAULTS, right.writes | this.#fault())
      : this.#sealed(operand, right.reads, right.writes);
    return binary(operator, left, sealed);
  }

  #call(call: Call): Expr {
    const value = constantOf(call);
    if (value !== undefined) return constant(value);
    const word = wordNamed(call.word);
    const { reads, writes } = boardFunction(call.word);
    const callee = {
      word: call.word,
      reads: reads | (acts(word) ? FAULTS : 0n),
      writes: writes | (word.writes.includes("variables") ? VARIABLES : 0n),
    };
    // `BTN(0)` is `BTN()`
    const args = call.word === "BTN(" && call.args.every((arg) => constantOf(arg) === 0) ? [] : call.args;
    return board(
      callee,
      args.map((arg) => this.toAlgebra(arg)),
    );
  }

  /** Parts that are spelled alike are one variable. */
  #sealed(meaning: Expression, reads: Mask, writes: Mask): Expr {
    const name = this.#spelling(meaning);
    const id = this.#ids.get(name) ?? this.#meanings.push(meaning) - 1;
    this.#ids.set(name, id);
    const variable: Variable = { kind: "variable", id, bit: reads, name };
    return { ...read(variable), writes, size: name.length, depth: bracketDepth(meaning) };
  }

  #fault(): Mask {
    this.#nextFault <<= 1n;
    return this.#nextFault;
  }

  #rangeOf(expression: Expr): Range {
    return rangeOf(expression, NOTHING_KNOWN);
  }

  #spelling(expression: Expression): string {
    return spellExpression(expression, this.#target).join("");
  }
}
