/** Makes nodes of the core language. */
import type { Message } from "../../../diagnostics/message.ts";
import type { TreeLabel } from "../../tree.ts";
import type { Argument, Expression, Local, Primitive, Statement } from "../core.ts";

export const constant = (value: Primitive): Expression => ({ kind: "constant", value });
export const refused = (message?: Message): Expression => ({ kind: "refused", message });
export const not = (operand: Expression): Expression => ({ kind: "unary", operator: "!", operand });
export const absent = (value: Expression): Expression => ({ kind: "absent", value });
export const present = (value: Expression): Expression => ({ kind: "present", value });
export const equals = (left: Expression, right: Expression): Expression => ({ kind: "equals", left, right });
export const element = (object: Expression, index: Expression): Expression => ({ kind: "index", object, index });
export const evaluate = (value: Expression): Statement => ({ kind: "evaluate", value });

export function declare(local: Local, value?: Expression): Statement {
  local.startsEmpty = !value;
  return { kind: "declare", local, value };
}

export function get(local: Local): Expression {
  local.isRead = true;
  return { kind: "local", local };
}

export function assign(local: Local, value: Expression): Expression {
  local.isAssigned = true;
  return { kind: "assign", local, value };
}

export function field(object: Expression, name: string, mayMiss = false): Expression {
  return { kind: "field", object, name, mayMiss };
}

export function conditional(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  return { kind: "conditional", condition, whenTrue, whenFalse };
}

export function sequence(statements: readonly Statement[], value: Expression): Expression {
  return statements.length === 0 ? value : { kind: "sequence", statements, value };
}

export function call(callee: Expression, ...args: Argument[]): Expression {
  return { kind: "call", callee, args };
}

export function builtin(name: string, ...args: Argument[]): Expression {
  return call({ kind: "builtin", name }, ...args);
}

export function method(self: Expression, name: string, ...args: Argument[]): Expression {
  return { kind: "method", self, name, args };
}

/** Whether an object has a field or a member of this name. */
export function has(object: Expression, name: string): Expression {
  return not(equals(field(object, name, true), constant(undefined)));
}

export function leaveUnless(condition: Expression, label: TreeLabel): Statement {
  const { place } = condition;
  return { kind: "if", condition: not(condition), whenTrue: [{ kind: "break", label }], whenFalse: [], place };
}
