/** Variables. */

import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression, TreePool } from "../../tree.ts";
import type { Local } from "../core.ts";
import { read } from "./build.ts";
import { convert } from "./convert.ts";
import { formulaIn, withFormula } from "./formulas.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import { type Case, mapCase, slotsOf, type Value } from "./values.ts";

export const shapeOfLocal = (frame: Frame, local: Local): Value => frame.shapeOf(frame.instance.holder(local).type);

/** A record's variables are named for its fields, as `ball.x`. */
function newVariables(shape: Value, name: string, make: (name: string, pointsTo?: TreePool) => TreeExpression): Value {
  const named = (one: Case): Case =>
    one.kind === "record"
      ? {
          ...one,
          fields: new Map([...one.fields].map(([key, field]) => [key, newVariables(field, `${name}.${key}`, make)])),
        }
      : mapCase(one, (_, pointsTo) => make(name, pointsTo));
  return { tag: shape.cases.length > 1 ? make(name) : shape.tag, cases: shape.cases.map(named) };
}

export function variablesFor(frame: Frame, local: Local, isShared = local.isCaptured): Value {
  return newVariables(shapeOfLocal(frame, local), local.name, (name, pointsTo) => {
    const variable = frame.variable(name, pointsTo, isShared);
    if (!local.isAssigned && local.role !== "variable") frame.translation.steady.add(variable);
    return read(variable);
  });
}

/** A captured local is shared by every function that uses it, whichever is translated first. */
function homeOf(frame: Frame, local: Local): Map<Local, Value> {
  if (!local.isCaptured) return frame.locals;
  const { captured } = frame.translation;
  const owner = frame.instance.enclosing(local.owner);
  const home = captured.get(owner) ?? new Map<Local, Value>();
  captured.set(owner, home);
  if (!home.has(local)) home.set(local, variablesFor(frame, local));
  return home;
}

export function readLocal(frame: Frame, local: Local): Value {
  const value = homeOf(frame, local).get(local);
  if (value?.cases.length === 0 && local.startsEmpty) frame.refuse(say["read-before-assigned"](local.name));
  // It has none if its declaration was refused, or never finishes.
  if (!value) throw UNREACHABLE;
  return value;
}

export function assignLocal(frame: Frame, local: Local, value: Value): Value {
  const variables = readLocal(frame, local);
  frame.assign(variables, convert(frame, value, shapeOfLocal(frame, local)));
  return variables;
}

/** Gives a local its first value, or for `let x;` none. */
export function declareLocal(frame: Frame, local: Local, given: Value | undefined): void {
  const value = given && convert(frame, given, shapeOfLocal(frame, local));
  const isFixed = value && !local.isCaptured && !local.isAssigned && local.role !== "variable";
  if (isFixed && (local.name.startsWith("(") || slotsOf(value).every(({ kind }) => kind === "constant"))) {
    frame.locals.set(local, frame.hold(value));
    return;
  }
  const variables = local.isCaptured ? (homeOf(frame, local).get(local) as Value) : variablesFor(frame, local);
  frame.locals.set(local, isFixed ? withFormula(variables, formulaIn(value)) : variables);
  const [first] = slotsOf(variables);
  if (value) frame.assign(variables, value);
  else if (first?.kind === "variable")
    frame.translation.startEmpty.push({
      tree: frame.tree,
      variable: first.variable,
      place: frame.place,
      name: local.name,
    });
}
