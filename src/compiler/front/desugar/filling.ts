/** Recognises `a = new Array(n); for (let i = 0; i < n; i++) a[i] = ...`, which leaves no holes. */
import type TS from "typescript";
import type { Reader } from "./reader.ts";

const spelled = (node: TS.Node | undefined): string => node?.getText().replace(/\s/g, "") ?? "";

const wordsIn = (text: string): string[] => text.match(/[\w$.]+/g) ?? [];

/** Whether a statement is sure to assign to the place that is spelled so. */
function sets(reader: Reader, node: TS.Statement | undefined, place: string): boolean {
  const { ts } = reader;
  if (!node) return false;
  if (ts.isBlock(node)) return node.statements.some((it) => sets(reader, it, place));
  if (ts.isIfStatement(node)) return [node.thenStatement, node.elseStatement].every((it) => sets(reader, it, place));
  const value = ts.isExpressionStatement(node) && node.expression;
  return value && ts.isBinaryExpression(value) && spelled(value.operatorToken) === "=" && spelled(value.left) === place;
}

/** Whether anything in it may jump, or assign to one of these names. */
function mayUpset(reader: Reader, node: TS.Node, names: readonly string[]): boolean {
  const { ts } = reader;
  if (ts.isBreakOrContinueStatement(node) || ts.isReturnStatement(node)) return true;
  const isAssigned = (name: string): boolean => {
    const text = spelled(node);
    return text.startsWith(name)
      ? /^(\+\+|--|[-+*/%&|^]?=(?!=))/.test(text.slice(name.length))
      : text === `++${name}` || text === `--${name}`;
  };
  return names.some(isAssigned) || ts.forEachChild(node, (child) => mayUpset(reader, child, names)) === true;
}

/** Whether a pass of the loop may look at an element that is still a hole. */
function mayReadHole(reader: Reader, body: TS.Statement, array: string, i: string): boolean {
  const { ts } = reader;
  const setter = (ts.isBlock(body) && body.statements.find((it) => sets(reader, it, `${array}[${i}]`))) || body;
  const visit = (node: TS.Node): boolean => {
    if (spelled(node) !== array) return ts.forEachChild(node, visit) === true;
    const use = spelled(node.parent).slice(array.length);
    if (use !== `[${i}]`) return use !== ".length" && !use.startsWith(`[${i}-`);
    const whole = spelled(node.parent.parent);
    return (
      node.pos < setter.end &&
      !(whole.startsWith(array + use) && /^(=[^=]|[.[])/.test(whole.slice((array + use).length)))
    );
  };
  return visit(body);
}

function fills(reader: Reader, loop: TS.ForStatement, array: string, start: number, count: string): boolean {
  const { initializer, condition, incrementor, statement: body } = loop;
  const [, i = ""] = new RegExp(`^let(\\w+)(?::number)?=${start}$`).exec(spelled(initializer)) ?? [];
  // A call may give another count the second time.
  const counted = /\w\(/.test(count) ? [] : [`${i}<${count}`, count.endsWith("+1") && `${i}<=${count.slice(0, -2)}`];
  return (
    [`${i}<${array}.length`, ...counted].includes(spelled(condition)) &&
    [`${i}++`, `++${i}`, `${i}+=1`].includes(spelled(incrementor)) &&
    sets(reader, body, `${array}[${i}]`) &&
    !mayUpset(reader, body, wordsIn(`${i} ${array} ${count}`)) &&
    !mayReadHole(reader, body, array, i)
  );
}

export function isFilledByLoop(reader: Reader, made: TS.Expression, length: TS.Expression): boolean {
  const { ts } = reader;
  const holder = ts.findAncestor(made.parent, (it) => !ts.isAssertionExpression(it)) as TS.Node;
  const isAssigned = ts.isBinaryExpression(holder) && spelled(holder.operatorToken) === "=";
  const array = spelled(isAssigned ? holder.left : ts.isVariableDeclaration(holder) ? holder.name : undefined);
  const statement = ts.findAncestor(holder, ts.isStatement) as TS.Statement;
  const { statements } = statement.parent as Partial<TS.Block>;
  if (!array || !statements) return false;
  const count = spelled(length);
  let start = 0;
  for (const next of statements.slice(statements.indexOf(statement) + 1)) {
    if (ts.isDebuggerStatement(next)) continue;
    if (ts.isForStatement(next)) return fills(reader, next, array, start, count);
    if (mayUpset(reader, next, wordsIn(`${array} ${count}`))) return false;
    if (sets(reader, next, `${array}[${start}]`)) start++;
    else if (!ts.isVariableStatement(next) || wordsIn(next.getText()).includes(array)) return false;
  }
  return false;
}
