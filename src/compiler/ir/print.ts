import type { Expr, Variable } from "../../algebra/expression.ts";
import { childrenOf } from "../../algebra/walk.ts";
import type { Block, Operation } from "./instruction.ts";
import { operationsOf, type Unit } from "./unit.ts";

/** The intermediate form as text, for tests and for finding which pass went wrong. */
export function printUnit(unit: Unit): string {
  const labels = new Map(unit.blocks.map((block, index) => [block, `L${index}`]));
  const printBlock = (block: Block): string[] => [
    `${labels.get(block)}:`,
    ...operationsOf(block).map((operation) => {
      const successors = "successors" in operation ? operation.successors.map((next) => labels.get(next) ?? "?") : [];
      const list = [...operation.operands.map(printExpression), ...successors].join(", ");
      return `  ${heading(operation)} ${list}`.trimEnd();
    }),
  ];
  return unit.routines.flatMap(({ name, blocks }) => [name, ...blocks.flatMap(printBlock)]).join("\n");
}

const nameOf = ({ name, id }: Pick<Variable, "name" | "id">): string => `${name}.${id}`;

function heading(operation: Operation): string {
  switch (operation.kind) {
    case "assign":
      return `${nameOf(operation.variable)} =`;
    case "input":
      return `input ${nameOf(operation.variable)}`;
    case "for":
    case "next":
      return `${operation.kind} ${nameOf(operation.variable)} by ${operation.step}`;
    case "store":
    case "fill":
      return `${operation.kind} ${nameOf(operation.array)}`;
    case "command":
      return operation.word;
    case "text":
      return `text ${JSON.stringify(operation.text)}`;
    case "pick":
      return `pick ${JSON.stringify(operation.among)}`;
    case "write":
      return `write${operation.format ? ` ${operation.format})` : ""}`;
    case "call":
      return `call ${operation.callee.name}`;
    case "require":
      return `require ${operation.what}`;
    default:
      return operation.kind;
  }
}

function printExpression(expression: Expr): string {
  const children = childrenOf(expression).map((child) =>
    child.kind === "binary" && "operator" in expression ? `(${printExpression(child)})` : printExpression(child),
  );
  switch (expression.kind) {
    case "variable":
      return nameOf(expression.variable);
    case "element":
      return `${nameOf(expression.array)}[${children}]`;
    case "lookup":
      return `${nameOf(expression.table)}[${children}]`;
    case "unary":
      return `${expression.operator}${children}`;
    case "binary":
      return children.join(` ${expression.operator} `);
    case "board":
      return `${expression.callee.word.replace(/\(\)?/, "")}(${children.join(", ")})`;
    default:
      return expression.key;
  }
}
