import {
  type Call,
  type Command,
  type Destination,
  type Expression,
  PRECEDENCE,
  type Statement,
  UNARY_PRECEDENCE,
} from "./syntax.ts";

export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "element":
      return [expression.index];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "call":
      return expression.args;
    case "group":
      return [expression.inner];
    default:
      return [];
  }
}

/** The expression and all inside it, outermost first. */
export function subexpressions(expression: Expression): Expression[] {
  return collect([expression], []);
}

/** A statement's expressions and all inside them, in the order written. */
export function allExpressionsOf(statement: Statement): Expression[] {
  return collect(expressionsOf(statement), []);
}

/** Each use of a word of the dictionary: the command itself, and the functions and formats in it. */
export function callsIn(statement: Statement): (Call | Command)[] {
  const calls = allExpressionsOf(statement).filter((expression) => expression.kind === "call");
  return statement.kind === "command" ? [statement, ...calls] : calls;
}

function collect(expressions: readonly Expression[], found: Expression[]): Expression[] {
  for (const expression of expressions) {
    found.push(expression);
    collect(childrenOf(expression), found);
  }
  return found;
}

/** A statement's outermost expressions in the order written, destinations included. */
export function expressionsOf(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case "assign":
      return [statement.destination, ...statement.values];
    case "if":
      return [statement.condition];
    case "for":
      return [statement.counter, statement.start, statement.end, ...(statement.step ? [statement.step] : [])];
    case "print":
      return statement.items.map(({ value }) => value);
    case "input":
      return [statement.destination];
    case "command":
      return statement.args;
    default:
      return [];
  }
}

type Rewrite = (expression: Expression) => Expression;

export function mapChildren(expression: Expression, rewrite: Rewrite): Expression {
  switch (expression.kind) {
    case "element":
      return { ...expression, index: rewrite(expression.index) };
    case "unary":
      return { ...expression, operand: rewrite(expression.operand) };
    case "binary":
      return { ...expression, left: rewrite(expression.left), right: rewrite(expression.right) };
    case "call":
      return { ...expression, args: expression.args.map(rewrite) };
    case "group":
      return { ...expression, inner: rewrite(expression.inner) };
    default:
      return expression;
  }
}

/** Rewrites a statement's outermost expressions. A destination must stay one. */
export function mapExpressions(statement: Statement, rewrite: Rewrite): Statement {
  switch (statement.kind) {
    case "assign":
      return {
        ...statement,
        destination: rewrite(statement.destination) as Destination,
        values: statement.values.map(rewrite),
      };
    case "if":
      return { ...statement, condition: rewrite(statement.condition) };
    case "for": {
      const { counter, start, end, step } = statement;
      const bounds = { start: rewrite(start), end: rewrite(end), step: step && rewrite(step) };
      return { ...statement, counter: rewrite(counter) as Destination, ...bounds };
    }
    case "print":
      return { ...statement, items: statement.items.map((item) => ({ ...item, value: rewrite(item.value) })) };
    case "input":
      return { ...statement, destination: rewrite(statement.destination) as Destination };
    case "command":
      return { ...statement, args: statement.args.map(rewrite) };
    default:
      return statement;
  }
}

export function precedenceOf(expression: Expression): number {
  return expression.kind === "binary" ? PRECEDENCE[expression.operator] : UNARY_PRECEDENCE;
}

/** Whether the child at this position needs brackets that the tree does not hold as a group. */
export function needsBrackets(parent: Expression, child: Expression, position: number): boolean {
  if (parent.kind !== "binary" && parent.kind !== "unary") return false;
  return precedenceOf(child) < precedenceOf(parent) + position;
}

/** How deep `( )`, `[ ]` and function arguments nest once the expression is printed. */
export function bracketDepth(expression: Expression): number {
  const own = expression.kind === "binary" || expression.kind === "unary" ? 0 : 1;
  let deepest = 0;
  let position = 0;
  for (const child of childrenOf(expression)) {
    deepest = Math.max(deepest, own + Number(needsBrackets(expression, child, position++)) + bracketDepth(child));
  }
  return deepest;
}
