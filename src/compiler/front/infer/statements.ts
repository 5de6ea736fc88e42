/** Follows control through statements, so that what cannot run is never looked at. */
import { endsProgram } from "../board-functions.ts";
import type { Expression, Statement } from "../core.ts";
import type { Walk } from "./analysis.ts";
import { flatten, flow } from "./flow.ts";
import { isBoolean, isNumber, only, settled, type Type, truthOfAtom } from "./types.ts";

/** Which ways a test of truth can go. */
export function outcomes(
  walk: Walk,
  condition: Expression,
): { readonly type: Type; readonly truthy: boolean; readonly falsy: boolean } {
  const type = walk.type(condition);
  flatten(walk, type);
  const isScalar = type.some((atom) => isNumber(atom) || isBoolean(atom));
  for (const atom of type) {
    if (atom.kind !== "miss" || atom.isSeen || (isScalar && !atom.isExpected)) continue;
    atom.isSeen = walk.progress.hasLearned = true;
  }
  const truths = settled(type).map(truthOfAtom);
  return { type, truthy: truths.some((it) => it !== false), falsy: truths.some((it) => it !== true) };
}

function step(walk: Walk, statement: Statement): boolean {
  const { instance, jumps } = walk;
  switch (statement.kind) {
    case "declare": {
      const { local, value } = statement;
      if (value) flow(walk, instance.holder(local), walk.type(value), local.isAssigned);
      instance.declared.add(local);
      return true;
    }
    case "evaluate": {
      walk.type(statement.value);
      const callee = statement.value.kind === "call" ? only(instance.typeOf(statement.value.callee)) : undefined;
      return callee?.kind !== "builtin" || !endsProgram(callee.name);
    }
    case "if": {
      const { truthy, falsy } = outcomes(walk, statement.condition);
      const ends = [truthy && walk.statements(statement.whenTrue), falsy && walk.statements(statement.whenFalse)];
      return ends.includes(true) || !(truthy || falsy);
    }
    case "loop":
      walk.loops++;
      if (walk.statements(statement.body) || jumps.continue.has(statement.label)) walk.statements(statement.step);
      walk.loops--;
      return jumps.break.has(statement.label);
    case "block":
      return walk.statements(statement.body) || jumps.break.has(statement.label);
    case "break":
    case "continue":
      jumps[statement.kind].add(statement.label);
      return false;
    case "return":
      if (statement.value)
        flow(walk, instance.result, walk.type(statement.value), !instance.definition.traits.has("inline"));
      return false;
  }
}

export function walkStatements(walk: Walk, statements: readonly Statement[]): boolean {
  const { unwritten } = walk.analysis;
  const outer = walk.place;
  const goesOn = statements.every((statement) => {
    const waiting = unwritten.length;
    walk.place = statement.place ?? outer;
    walk.instance.reached.add(statement);
    const passes = step(walk, statement);
    // A string lasts as long as the statement that makes it, unless that names it or hands it to its caller.
    if (statement.kind !== "declare" && !walk.instance.definition.traits.has("inline")) unwritten.length = waiting;
    return passes;
  });
  walk.place = outer;
  return goesOn;
}
