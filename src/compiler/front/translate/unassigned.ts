/** Follows every path through a function, for as long as a variable has no value. */
import type { TreeExpression, TreeFunction, TreeLabel, TreeStatement, TreeVariable } from "../../tree.ts";
import { operandsOf } from "./build.ts";

/** Each method takes it that a path arrives with the variable empty, and tells whether one can go on so. */
class Paths {
  readsEmpty = false;
  private returns = false;
  private readonly jumps = { break: new Set<TreeLabel>(), continue: new Set<TreeLabel>() };
  private readonly called = new Map<TreeFunction, boolean>();
  private readonly variable: TreeVariable;

  constructor(variable: TreeVariable) {
    this.variable = variable;
  }

  all(statements: readonly TreeStatement[]): boolean {
    return statements.every((statement) => this.statement(statement));
  }

  private call(callee: TreeFunction): boolean {
    if (this.variable.owner) return true;
    if (!this.called.has(callee)) {
      // The cautious answer for a call from within itself.
      this.called.set(callee, true);
      const outer = this.returns;
      this.returns = false;
      this.called.set(callee, this.all(callee.body) || this.returns);
      this.returns = outer;
    }
    return this.called.get(callee) as boolean;
  }

  private expression(tree: TreeExpression): boolean {
    switch (tree.kind) {
      case "variable":
        this.readsEmpty ||= tree.variable === this.variable;
        return true;
      case "logical":
        if (!this.expression(tree.left)) return false;
        this.expression(tree.right);
        return true;
      case "conditional":
        return (
          this.expression(tree.condition) &&
          [tree.whenTrue, tree.whenFalse].map((it) => this.expression(it)).includes(true)
        );
      case "sequence":
        return this.all(tree.statements) && this.expression(tree.value);
      default:
        return this.each(operandsOf(tree)) && (tree.kind !== "call" || this.call(tree.callee));
    }
  }

  private each(trees: readonly TreeExpression[]): boolean {
    return trees.every((tree) => this.expression(tree));
  }

  private statement(statement: TreeStatement): boolean {
    switch (statement.kind) {
      case "assign":
        return this.expression(statement.value) && statement.variable !== this.variable;
      case "store":
        return this.each([statement.index, statement.value]);
      case "fill":
        return this.each([statement.value, statement.start, statement.count]);
      case "evaluate":
        return this.expression(statement.value);
      case "reserve":
        return this.expression(statement.count);
      case "allocate":
      case "claim":
        return true;
      case "command":
        return this.each(statement.args);
      case "print":
        return this.each(
          statement.parts.flatMap((it) =>
            it.kind === "text" ? [] : it.kind === "number" ? it.value : it.kind === "pick" ? it.index : it.args,
          ),
        );
      case "input":
        return statement.variable !== this.variable;
      case "if":
        return (
          this.expression(statement.condition) &&
          [statement.whenTrue, statement.whenFalse].map((it) => this.all(it)).includes(true)
        );
      case "loop":
        // A second pass can find the variable no emptier than the first.
        if (this.all(statement.body) || this.jumps.continue.has(statement.label)) this.all(statement.step);
        return this.jumps.break.has(statement.label);
      case "block":
        return this.all(statement.body) || this.jumps.break.has(statement.label);
      case "break":
      case "continue":
        this.jumps[statement.kind].add(statement.label);
        return false;
      case "return":
        if (!statement.value || this.expression(statement.value)) this.returns = true;
        return false;
      case "exit":
        return false;
    }
  }
}

export function mayReadUnassigned(declarer: TreeFunction, variable: TreeVariable): boolean {
  const paths = new Paths(variable);
  paths.all(declarer.body);
  return paths.readsEmpty;
}
