/**
 * `switch`, as blocks within blocks. The tests stand innermost, and each breaks out to the start of its case:
 *
 *   end: { two: { one: { if (x == 1) break one; if (x == 2) break two; break end } first() } second() }
 */
import type TS from "typescript";
import type { TreeLabel, TreeStatement } from "../tree.ts";
import { branch, constantOf, endsInJump, isLeaf, isPlain } from "./build.ts";
import { lower } from "./expressions.ts";
import { equality } from "./operators.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { lowerStatements, withLabel } from "./statements.ts";
import { ts } from "./typescript.ts";
import { numbersIn } from "./values.ts";

type Starts = Map<TS.CaseOrDefaultClause, TreeLabel>;

/** Adds to `starts` each clause that a test can lead to. */
function lowerTests(scope: Scope, node: TS.SwitchStatement, end: TreeLabel, starts: Starts): TreeStatement[] {
  const { clauses } = node.caseBlock;
  const jumpTo = (clause: TS.CaseOrDefaultClause | undefined): TreeStatement => {
    const label = clause ? { name: "case" } : end;
    if (clause) starts.set(clause, label);
    return { kind: "break", label, place: placeOf(clause ?? node) };
  };
  const statements: TreeStatement[] = [];
  const given = lower(scope, node.expression);
  const cases = clauses.filter(ts.isCaseClause).map((clause) => ({ clause, value: lower(scope, clause.expression) }));
  const steady = numbersIn(given).every(isLeaf) && cases.every(({ value }) => numbersIn(value).every(isPlain));
  const subject = steady && given.kind !== "array" ? given : scope.settle(node.expression, given, statements);
  for (const { clause, value } of cases) {
    const test = equality(scope, clause.expression, "===", subject, value);
    if (constantOf(test) !== 0) statements.push(...branch(test, [jumpTo(clause)], [], placeOf(clause)));
    if (endsInJump(statements)) return statements;
  }
  return [...statements, jumpTo(clauses.find(ts.isDefaultClause))];
}

export function lowerSwitch(scope: Scope, node: TS.SwitchStatement): TreeStatement[] {
  return withLabel(scope, node, "switch", (end) => {
    const starts: Starts = new Map();
    const tests = scope.attempt(() => lowerTests(scope, node, end, starts), undefined);
    let body = tests ?? [];
    for (const clause of node.caseBlock.clauses) {
      const label = tests ? starts.get(clause) : { name: "refused" };
      if (label) body = [{ kind: "block", label, body, place: placeOf(clause) }];
      if (!endsInJump(body)) body.push(...lowerStatements(scope, clause.statements));
    }
    return [{ kind: "block", label: end, body, place: placeOf(node) }];
  });
}
