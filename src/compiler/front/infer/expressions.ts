/** The type of each kind of expression. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { boardConstant } from "../board-functions.ts";
import type { Local, Visitor } from "../core.ts";
import type { Walk } from "./analysis.ts";
import { call } from "./calls.ts";
import { flow } from "./flow.ts";
import { argumentTypes, construct, generateArray, makeArray, makeObject } from "./making.ts";
import { readElement, readField, writeElement, writeField } from "./members.ts";
import { callMethod } from "./methods.ts";
import { compare, join, negate, operate, seeMisses, verdict } from "./operators.ts";
import { outcomes } from "./statements.ts";
import {
  BOOLEAN,
  constant,
  isAbsent,
  isCallable,
  isSite,
  NUMBER,
  settled,
  sortOf,
  type Type,
  truthOfAtom,
  UNDEFINED,
  union,
} from "./types.ts";

/** Functions are hoisted, so a call may come before the declaration of something that the function uses. */
function checkDeclared({ analysis, instance, place }: Walk, local: Local): void {
  const owner = instance.enclosing(local.owner);
  if (owner.declared.has(local) || !owner.isActive) return;
  const caller = analysis.walks.findLast((walk) => walk.instance === owner);
  analysis.refusals.set(caller?.place ?? place, say["used-too-early"](local.name));
}

export const EXPRESSIONS: Visitor<Walk, Type> = {
  constant: (_, { value, isBits }) => [constant(value, isBits)],
  local(walk, { local }) {
    checkDeclared(walk, local);
    return walk.instance.holder(local).type;
  },
  function({ analysis, instance, loops }, { definition }) {
    const closure = analysis.closure(definition, instance);
    if (loops > 0) analysis.madeInLoops.add(closure.id);
    return [closure];
  },
  builtin({ analysis }, { name }) {
    const known = boardConstant(name, analysis.setting.target);
    return [known === undefined ? { kind: "builtin", id: name, name } : constant(known)];
  },
  assign(walk, { local, value }) {
    const type = walk.type(value);
    checkDeclared(walk, local);
    flow(walk, walk.instance.holder(local), type, true);
    return type;
  },
  unary(walk, { operator, operand }) {
    if (operator !== "!") return negate(operator, walk.type(operand));
    const { truthy, falsy } = outcomes(walk, operand);
    return verdict([...(truthy ? [false] : []), ...(falsy ? [true] : [])]);
  },
  binary: (walk, node) => operate(walk, node, walk.type(node.left), walk.type(node.right)),
  equals: (walk, node) => compare(walk, node, walk.type(node.left), walk.type(node.right)),
  absent(walk, { value }) {
    const type = walk.type(value);
    seeMisses(walk, type);
    return verdict(type.map(isAbsent));
  },
  present(walk, { value, ruledOut }) {
    const type = walk.type(value);
    if (!ruledOut) return type.filter((atom) => !isAbsent(atom));
    return value.kind === "local" && value.local.isAssigned
      ? type
      : type.filter((it) => !ruledOut.includes(sortOf(it)));
  },
  logical(walk, { operator, left, right }) {
    const { type, truthy, falsy } = outcomes(walk, left);
    const decides = operator === "||";
    // A number or a boolean that stops `&&` is 0 or false.
    const deciding = settled(type).flatMap((atom) => {
      if (truthOfAtom(atom) === !decides) return [];
      return atom === BOOLEAN ? constant(decides) : atom === NUMBER && !decides ? constant(0) : atom;
    });
    return union(deciding, (decides ? falsy : truthy) ? walk.type(right) : []);
  },
  conditional(walk, { condition, whenTrue, whenFalse }) {
    const { truthy, falsy } = outcomes(walk, condition);
    const [yes, no] = [truthy ? walk.type(whenTrue) : [], falsy ? walk.type(whenFalse) : []];
    // With the false arm first, the condition itself tells two constants apart.
    return union(no, yes);
  },
  sequence: (walk, { statements, value }) => (walk.statements(statements) ? walk.type(value) : []),
  template: (walk, node) =>
    join(
      walk,
      node,
      node.parts.map((part) => walk.type(part)),
    ),
  object: makeObject,
  construct,
  array: makeArray,
  generate: generateArray,
  field: (walk, { object, name, mayMiss }) => readField(walk, walk.type(object), name, mayMiss),
  setField(walk, { object, name, value }) {
    const [sites, type] = [walk.type(object).filter(isSite), walk.type(value)];
    writeField(walk, sites, name, type);
    return type;
  },
  index: (walk, node) => readElement(walk, node, walk.type(node.object), walk.type(node.index), node.mayMiss),
  setIndex(walk, node) {
    const [object, index, value] = [walk.type(node.object), walk.type(node.index), walk.type(node.value)];
    writeElement(walk, node, object, index, value);
    return value;
  },
  call(walk, node) {
    const [callees, self] = [walk.type(node.callee), node.self ? walk.type(node.self) : [UNDEFINED]];
    const args = argumentTypes(walk, node.args);
    return args ? union(...callees.filter(isCallable).map((callee) => call(walk, node, callee, [self, ...args]))) : [];
  },
  method: callMethod,
  refused: () => [],
};
