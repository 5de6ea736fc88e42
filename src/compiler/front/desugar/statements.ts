/** Sends each kind of statement to its construct. Every loop becomes one kind, and `switch` becomes blocks. */

import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeLabel } from "../../tree.ts";
import type { Expression, Statement } from "../core.ts";
import { assignTo } from "./assignments.ts";
import { constant, declare, equals, evaluate, get, leaveUnless, refused } from "./build.ts";
import { declareClass } from "./classes.ts";
import { readFunction } from "./functions.ts";
import { cursorOver, loopOver } from "./iteration.ts";
import { listFields } from "./objects.ts";
import { bind } from "./patterns.ts";
import type { Reader, Syntax } from "./reader.ts";

function readDeclarations(reader: Reader, { declarations }: TS.VariableDeclarationList): Statement[] {
  const statements: Statement[] = [];
  for (const declaration of declarations) {
    const { initializer, type } = declaration;
    const unset = type && reader.mayBe(type, reader.ts.TypeFlags.Undefined) ? constant(undefined) : undefined;
    bind(reader, declaration, initializer ? reader.expression(initializer) : unset, statements);
  }
  return statements;
}

function declareEnum(reader: Reader, node: TS.EnumDeclaration): Statement[] {
  let next = constant(0);
  return node.members.map((member) => {
    const local = reader.local(member);
    const value = member.initializer ? reader.expression(member.initializer) : next;
    next = { kind: "binary", operator: "+", left: get(local), right: constant(1) };
    return declare(local, value);
  });
}

/** Reads what `break` or `continue` can leave. */
function labelled(reader: Reader, node: TS.Node, read: (label: TreeLabel) => Statement[]): Statement[] {
  const label = { name: "exit" };
  reader.jumps.push({ node, label });
  const statements = read(label);
  reader.jumps.pop();
  return statements;
}

function unlabelled(reader: Reader, node: TS.Statement): TS.Statement {
  return reader.ts.isLabeledStatement(node) ? unlabelled(reader, node.statement) : node;
}

function readJump(reader: Reader, node: TS.BreakOrContinueStatement): Statement[] {
  const { ts } = reader;
  const kind = ts.isBreakStatement(node) ? "break" : "continue";
  const named = ts.findAncestor(node, (it) => ts.isLabeledStatement(it) && it.label.text === node.label?.text);
  const left = reader.jumps.findLast((it) =>
    named
      ? it.node === unlabelled(reader, named as TS.Statement)
      : ts.isIterationStatement(it.node, false) || (kind === "break" && ts.isSwitchStatement(it.node)),
  );
  return [left ? { kind, label: left.label } : evaluate(refused())];
}

function readFor(reader: Reader, node: TS.ForStatement | TS.WhileStatement): Statement[] {
  const { initializer, condition, incrementor } = reader.ts.isForStatement(node)
    ? node
    : { initializer: undefined, condition: node.expression, incrementor: undefined };
  const effect = (it: TS.Expression | undefined): Statement[] =>
    it ? [reader.placed(it, evaluate(reader.expression(it)))] : [];
  const start =
    initializer && reader.ts.isVariableDeclarationList(initializer)
      ? readDeclarations(reader, initializer)
      : effect(initializer);
  return labelled(reader, node, (label) => {
    const test = condition ? [leaveUnless(reader.expression(condition), label)] : [];
    return [
      ...start,
      { kind: "loop", label, body: [...test, ...reader.statement(node.statement)], step: effect(incrementor) },
    ];
  });
}

function readForOf(reader: Reader, node: TS.ForInOrOfStatement): Statement[] {
  const { initializer, expression } = node;
  const start: Statement[] = [];
  const isOfKeys = reader.ts.isForInStatement(node);
  if (isOfKeys && reader.checker.isArrayLikeType(reader.checker.getTypeAtLocation(expression)))
    return [evaluate(refused(say["no-for-in"]()))];
  const items = isOfKeys ? listFields(reader, "keys", expression) : reader.expression(expression);
  const cursor = cursorOver(reader, isOfKeys ? undefined : expression, items, start);
  const body = (item: Expression): Statement[] => {
    const head: Statement[] = [];
    if (!reader.ts.isVariableDeclarationList(initializer)) head.push(evaluate(assignTo(reader, initializer, item)));
    else for (const declaration of initializer.declarations) bind(reader, declaration, item, head);
    return [...head, ...reader.statement(node.statement)];
  };
  return labelled(reader, node, (label) => [...start, ...loopOver(reader, cursor, label, body)]);
}

/**
 * The tests stand innermost, and each breaks out to the start of its case:
 *
 *   end: { two: { one: { if (x == 1) break one; if (x == 2) break two; break end } first() } second() }
 */
function readSwitch(reader: Reader, node: TS.SwitchStatement): Statement[] {
  const { ts } = reader;
  return labelled(reader, node, (end) => {
    const cases = node.caseBlock.clauses.map((clause) => ({ clause, label: { name: "case" } }));
    let body: Statement[] = [];
    const subject = reader.keep(reader.expression(node.expression), body);
    for (const { clause, label } of cases) {
      if (!ts.isCaseClause(clause)) continue;
      const condition = equals(subject, reader.expression(clause.expression));
      body.push(reader.placed(clause, { kind: "if", condition, whenTrue: [{ kind: "break", label }], whenFalse: [] }));
    }
    body.push({ kind: "break", label: cases.find(({ clause }) => ts.isDefaultClause(clause))?.label ?? end });
    for (const { clause, label } of cases)
      body = [{ kind: "block", label, body }, ...reader.statements(clause.statements)];
    return [{ kind: "block", label: end, body }];
  });
}

const nothing = (): Statement[] => [];

export const STATEMENTS: Syntax<Statement[]> = {
  InterfaceDeclaration: nothing,
  TypeAliasDeclaration: nothing,
  ImportDeclaration: nothing,
  ExportDeclaration: nothing,
  EmptyStatement: nothing,
  DebuggerStatement: () => [{ ...evaluate(constant(undefined)), pauses: true }],
  // Read now though it may never be called, so that what it captures and assigns is known.
  FunctionDeclaration(reader, node: TS.FunctionDeclaration) {
    if (node.body) readFunction(reader, node);
    return [];
  },
  ClassDeclaration: declareClass,
  EnumDeclaration: declareEnum,
  VariableStatement: (reader, node: TS.VariableStatement) => readDeclarations(reader, node.declarationList),
  ExpressionStatement: (reader, node: TS.ExpressionStatement) => [evaluate(reader.expression(node.expression))],
  Block: (reader, node: TS.Block) => reader.statements(node.statements),
  IfStatement: (reader, node: TS.IfStatement) => [
    {
      kind: "if",
      condition: reader.expression(node.expression),
      whenTrue: reader.statement(node.thenStatement),
      whenFalse: node.elseStatement ? reader.statement(node.elseStatement) : [],
    },
  ],
  SwitchStatement: readSwitch,
  ForStatement: readFor,
  WhileStatement: readFor,
  ForOfStatement: readForOf,
  ForInStatement: readForOf,
  DoStatement: (reader, node: TS.DoStatement) =>
    labelled(reader, node, (label) => [
      {
        kind: "loop",
        label,
        body: reader.statement(node.statement),
        step: [leaveUnless(reader.expression(node.expression), label)],
      },
    ]),
  LabeledStatement(reader, node: TS.LabeledStatement) {
    const inner = unlabelled(reader, node);
    if (reader.ts.isIterationStatement(inner, false) || reader.ts.isSwitchStatement(inner))
      return reader.statement(inner);
    return labelled(reader, inner, (label) => [{ kind: "block", label, body: reader.statement(inner) }]);
  },
  BreakStatement: readJump,
  ContinueStatement: readJump,
  ReturnStatement: (reader, node: TS.ReturnStatement) => [
    { kind: "return", value: node.expression ? reader.expression(node.expression) : constant(undefined) },
  ],
};
