import { constantOf } from "../analysis/constant.ts";
import { spellExpression } from "../basic/spelling.ts";
import { type BinaryOperator, type Expression, PRECEDENCE } from "../basic/syntax.ts";
import { bracketDepth, mapChildren, precedenceOf } from "../basic/tree.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { toInt16 } from "../firmware/memory.ts";
import { opposite } from "../layout/flow.ts";

export const number = (value: number): Expression => ({ kind: "number", value });
const not = (operand: Expression): Expression => ({ kind: "unary", operator: "!", operand });
const binary = (operator: BinaryOperator, left: Expression, right: Expression): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});
const isNumber = (expression: Expression, value: number): boolean =>
  expression.kind === "number" && expression.value === value;
const isLogic = (operator: BinaryOperator): boolean => operator === "AND" || operator === "OR";

/** Whether the value is always 0 or 1. */
function isFlag(expression: Expression): boolean {
  if (expression.kind === "binary") return PRECEDENCE[expression.operator] <= PRECEDENCE["="];
  if (expression.kind === "unary") return expression.operator === "!";
  if (expression.kind !== "call") return false;
  const argument = expression.args[0] ? constantOf(expression.args[0]) : 0;
  return (
    argument !== undefined &&
    ((expression.word === "BTN(" && argument >= 0) || (expression.word === "IN(" && argument > 0))
  );
}

/** Every rewrite keeps the order of evaluation, since RND and INKEY() have effects. */
export class ExpressionShortener {
  readonly #target: Firmware;

  constructor(target: Firmware) {
    this.#target = target;
  }

  /** An expression of the same value. */
  value(expression: Expression): Expression {
    if (expression.kind === "group") return this.value(expression.inner);
    const wantsTruth =
      (expression.kind === "binary" && isLogic(expression.operator)) ||
      (expression.kind === "unary" && expression.operator === "!");
    const inner = mapChildren(expression, (child) => (wantsTruth ? this.truth(child) : this.value(child)));
    return this.#shortest(inner, sameValue(inner));
  }

  /** An expression that is zero in the same cases. */
  truth(expression: Expression): Expression {
    const inner = this.value(expression);
    return this.#shortest(inner, sameTruth(inner));
  }

  /** An expression that is zero in all other cases. */
  falsehood(condition: Expression): Expression {
    const plain = this.truth(opposite(condition));
    if (condition.kind !== "binary" || !isLogic(condition.operator)) return plain;
    const { operator, left, right } = condition;
    const spread = binary(operator === "AND" ? "OR" : "AND", this.falsehood(left), this.falsehood(right));
    return this.#shortest(spread, [plain]);
  }

  /** A form that binds less tightly might need brackets where it stands, so none is taken. */
  #shortest(first: Expression, others: readonly Expression[]): Expression {
    const lengthOf = (expression: Expression): number => spellExpression(expression, this.#target).join("").length;
    return others.reduce((best, other) => {
      const isSafe = bracketDepth(other) <= bracketDepth(first) && precedenceOf(other) >= precedenceOf(first);
      return isSafe && lengthOf(other) < lengthOf(best) ? other : best;
    }, first);
  }
}

function sameValue(expression: Expression): Expression[] {
  // `#900+32*2` is `2368`, `ASC("A")` is `65`, `LEFT` is `28`
  const constant = constantOf(expression);
  if (constant !== undefined) return [number(constant)];
  // `BTN(0)` is `BTN()`
  if (expression.kind === "call") {
    return expression.word === "BTN(" && expression.args.every((argument) => isNumber(argument, 0))
      ? [{ ...expression, args: [] }]
      : [];
  }
  if (expression.kind !== "binary") return [];
  const { operator, left, right } = expression;
  // `BTN()AND!A` is `BTN()*!A`
  if (operator === "AND" && isFlag(left) && isFlag(right)) return [binary("*", left, right)];
  if (operator === "OR" && isFlag(left) && isFlag(right)) return [binary("|", left, right)];
  if (right.kind !== "number") return [];
  const { value } = right;
  const forms: Expression[] = [];
  // `A=0` is `!A`, and `BTN()=1` is `BTN()`
  if (operator === "=" && value === 0) forms.push(not(left));
  if (isFlag(left) && ((operator === "=" && value === 1) || ((operator === "<>" || operator === ">") && value === 0)))
    forms.push(left);
  // `A>=5` is `A>4`
  if (operator === ">=" && value > -0x8000) forms.push(binary(">", left, number(value - 1)));
  if (operator === "<=" && value < 0x7fff) forms.push(binary("<", left, number(value + 1)));
  // `A<<3` is `A*8`
  if (operator === "<<" && value >= 0 && value < 15) forms.push(binary("*", left, number(1 << value)));
  // `A+0` and `A*1` are `A`
  if (((operator === "+" || operator === "-") && value === 0) || (operator === "*" && value === 1)) forms.push(left);
  // `A+3-1` is `A+2`
  const signOf = (sign: BinaryOperator): number => Number(sign === "+") - Number(sign === "-");
  if (signOf(operator) && left.kind === "binary" && signOf(left.operator) && left.right.kind === "number") {
    const sum = toInt16(signOf(left.operator) * left.right.value + signOf(operator) * value);
    forms.push(sum === 0 ? left.left : binary(sum < 0 ? "-" : "+", left.left, number(toInt16(Math.abs(sum)))));
  }
  return forms;
}

function sameTruth(expression: Expression): Expression[] {
  // `IF A<>0` is `IFA`, and `IF A<>B` is `IFA-B`
  if (expression.kind !== "binary" || expression.operator !== "<>") return [];
  const { left, right } = expression;
  return isNumber(right, 0) ? [left] : [binary("-", left, right)];
}
