import { binary, board, type Expr, element, lookup, type Mask, read, unary, type Variable } from "./expression.ts";

/** In the order of evaluation. */
export function childrenOf(expression: Expr): readonly Expr[] {
  switch (expression.kind) {
    case "element":
    case "lookup":
      return [expression.index];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "board":
      return expression.args;
    default:
      return [];
  }
}

/** Gives the same object when no child changes. */
export function mapChildren(expression: Expr, rewrite: (child: Expr) => Expr): Expr {
  switch (expression.kind) {
    case "element":
    case "lookup": {
      const index = rewrite(expression.index);
      if (index === expression.index) return expression;
      return expression.kind === "element" ? element(expression.array, index) : lookup(expression.table, index);
    }
    case "unary": {
      const operand = rewrite(expression.operand);
      return operand === expression.operand ? expression : unary(expression.operator, operand);
    }
    case "binary": {
      const left = rewrite(expression.left);
      const right = rewrite(expression.right);
      return left === expression.left && right === expression.right
        ? expression
        : binary(expression.operator, left, right);
    }
    case "board": {
      const args = expression.args.map((argument) => rewrite(argument));
      return args.every((argument, index) => argument === expression.args[index])
        ? expression
        : board(expression.callee, args);
    }
    default:
      return expression;
  }
}

/** Children first, as the board evaluates them. */
export function visit(expression: Expr, visitor: (part: Expr) => void): void {
  for (const child of childrenOf(expression)) visit(child, visitor);
  visitor(expression);
}

export function rewriteUpward(expression: Expr, rewrite: (part: Expr) => Expr): Expr {
  return rewrite(mapChildren(expression, (child) => rewriteUpward(child, rewrite)));
}

export function substitute(expression: Expr, variable: Variable, value: Expr): Expr {
  if (!(expression.reads & variable.bit)) return expression;
  return expression.kind === "variable"
    ? value
    : mapChildren(expression, (child) => substitute(child, variable, value));
}

export function renameIn(expression: Expr, rename: (variable: Variable) => Variable): Expr {
  if (expression.kind !== "variable") return mapChildren(expression, (child) => renameIn(child, rename));
  const variable = rename(expression.variable);
  return variable === expression.variable ? expression : read(variable);
}

export function isConstant(expression: Expr, value: number): boolean {
  return expression.kind === "constant" && expression.value === value;
}

export interface Effects {
  readonly reads: Mask;
  readonly writes: Mask;
}

/** Whether the order of the two can matter. */
export function conflict(first: Effects, second: Effects): boolean {
  if (first.writes === 0n && second.writes === 0n) return false;
  return ((first.writes & (second.reads | second.writes)) | (second.writes & first.reads)) !== 0n;
}

/** Whether two expressions surely give one value, and either could be left out. */
export function alike(first: Expr, second: Expr): boolean {
  return first.size === second.size && first.writes === 0n && first.key === second.key;
}

/** The strings whose address is part of the value, and not merely used to read from. */
export function addressesIn(value: Expr): Expr[] {
  if (value.kind === "string") return [value];
  return value.kind === "board" || value.kind === "element" ? [] : childrenOf(value).flatMap(addressesIn);
}
