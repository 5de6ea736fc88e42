/** Choosing among values, and giving a value another shape. */

import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeExpression } from "../../tree.ts";
import { isLarge, numberIn } from "../infer/types.ts";
import { conditional, constant, constantOf, isPlain, lookup, read, sequence, unary, ZERO } from "./build.ts";
import { noteCut } from "./formulas.ts";
import { type Frame, UNREACHABLE } from "./frame.ts";
import {
  type Case,
  infinityOf,
  isAbsentCase,
  isBuffer,
  kindOf,
  literalOf,
  mapCase,
  mapSlots,
  onlyCase,
  scalarIn,
  single,
  slotsOf,
  type Value,
  withSlots,
} from "./values.ts";

/** A line through the options that are given, if there is one. */
function lineThrough(
  options: readonly (number | undefined)[],
): { readonly first: number; readonly step: number } | undefined {
  const [a, b] = options.flatMap((value, at) => (value === undefined ? [] : { at, value }));
  const step = a && b ? (b.value - a.value) / (b.at - a.at) : 0;
  const first = a ? a.value - a.at * step : 0;
  return Number.isInteger(step) && options.every((value, at) => (value ?? first + at * step) === first + at * step)
    ? { first, step }
    : undefined;
}

/** The option at a position, which must be plain. One that is undefined is never asked for. */
export function select(
  frame: Frame,
  position: TreeExpression,
  options: readonly (TreeExpression | undefined)[],
  name = "(choice)",
): TreeExpression {
  const given = options.filter((option) => option !== undefined);
  const [first = ZERO] = given;
  frame.spend(options.length >> 3);
  if (position.kind === "constant") return options[position.value] ?? first;
  if (given.every((option) => option === first)) return first;
  if (given.every(({ kind }) => kind === "constant")) {
    if (position.kind === "lookup")
      return select(
        frame,
        position.index,
        position.table.values.map((at) => options[at]),
        name,
      );
    const values = options.map(constantOf);
    const line = lineThrough(values);
    if (line)
      return frame.binary(
        "+",
        constant(line.first),
        frame.binary("*", line.step === 0 ? ZERO : position, constant(line.step)),
      );
    return lookup(
      frame.translation.storage.table(
        values.map((value) => value ?? (constantOf(first) as number)),
        name,
        frame.place,
      ),
      position,
    );
  }
  const last = given.at(-1) as TreeExpression;
  return options.reduceRight<TreeExpression>(
    (rest, option, at) =>
      !option || option === last ? rest : conditional(frame.binary("==", position, constant(at)), option, rest),
    last,
  );
}

/** Something of a value that depends on its case. */
export function byCase(frame: Frame, value: Value, of: (one: Case) => TreeExpression | undefined): TreeExpression {
  return select(frame, value.tag, value.cases.map(of));
}

/** The low 16 bits of a number, or a boolean as one. */
export function numberOfCase(frame: Frame, one: Case): TreeExpression | undefined {
  if (one.kind === "number" || one.kind === "boolean") return one.value;
  if (one.kind === "wide") {
    noteCut(frame, one.formula);
    return one.low;
  }
  if (one.kind !== "constant" || one.atom.kind !== "constant" || !/number|boolean/.test(kindOf(one))) return undefined;
  if (infinityOf(one) || (isLarge(one.atom) && !one.atom.isBits && !frame.isWide))
    frame.refuse(say["number-too-large"](String(one.atom.value)));
  return constant(Number(one.atom.value));
}

export function highOfCase(frame: Frame, one: Case): TreeExpression | undefined {
  if (one.kind === "wide") return one.high;
  const known = one.kind === "constant" ? numberIn(one.atom) : undefined;
  if (known !== undefined) return constant(known >> 16);
  return one.kind === "number" ? unary("-", frame.binary("<", one.value, ZERO)) : undefined;
}

/** A value that TypeScript says is a number. Its other cases are taken not to happen. */
export function numberOf(frame: Frame, value: Value): TreeExpression {
  const options = value.cases.map((one) => numberOfCase(frame, one));
  if (options.some((option) => option !== undefined)) return select(frame, value.tag, options);
  if (value.cases.every(isAbsentCase)) throw UNREACHABLE;
  return frame.refuse();
}

function isSameCase(a: Case, b: Case): boolean {
  if (a.kind === "constant") return b.kind === "constant" && a.atom.id === b.atom.id;
  if (a.kind === "reference" || a.kind === "record") return b.kind === a.kind && a.pool === b.pool;
  return a.kind === "text" ? b.kind === "text" && a.text === b.text : a.kind === b.kind;
}

/** The case of a shape that holds one of a value's, or -1 if the analysis found that it cannot come here. */
function positionIn({ cases }: Value, one: Case): number {
  const same = cases.findIndex((other) => isSameCase(one, other));
  const kind = kindOf(one);
  if (same >= 0 || kind === "object" || kind === "function") return same;
  if (kind !== "string") return cases.findIndex((other) => kindOf(other) === kind && !infinityOf(other));
  return cases.findIndex(
    (other) => isBuffer(other) || (other.kind === "character" && literalOf(one)?.bytes.length === 1),
  );
}

function convertCase(frame: Frame, one: Case, to: Case): Case {
  if (to.kind === "constant" || (to.kind === "reference" && to.isFixed)) return to;
  if (to.kind === "reference")
    return one.kind === "reference"
      ? { ...to, index: one.index }
      : frame.translation.rules.toBuffer(frame, [single(one)], to);
  if (to.kind === "record" || to.kind === "text" || one.kind === to.kind) return one;
  if (to.kind === "character") return { ...to, value: constant(literalOf(one)?.bytes.charCodeAt(0) as number) };
  const known = one.kind === "constant" ? numberIn(one.atom) : undefined;
  if (to.kind !== "wide") return { ...to, value: numberOfCase(frame, one) as TreeExpression };
  return {
    ...to,
    low: known === undefined ? (numberOfCase(frame, one) as TreeExpression) : constant(known),
    high: highOfCase(frame, one) as TreeExpression,
  };
}

/** A character that can only be one of a shape's constants, as the position of that. */
function findCharacter(frame: Frame, code: TreeExpression, shape: Value): TreeExpression | undefined {
  return shape.cases.reduce<TreeExpression | undefined>((rest, other, at) => {
    const bytes = literalOf(other)?.bytes;
    if (bytes?.length !== 1) return rest;
    return rest
      ? conditional(frame.binary("==", code, constant(bytes.charCodeAt(0))), constant(at), rest)
      : constant(at);
  }, undefined);
}

export function convert(frame: Frame, given: Value, shape: Value): Value {
  const [from, to] = [onlyCase(given), onlyCase(shape)];
  if (scalarIn(given) && from?.kind === to?.kind) return given;
  if (shape.cases.length === 0 || to?.kind === "constant") {
    frame.discard(given);
    if (!to) throw UNREACHABLE;
    return shape;
  }
  const value = frame.plain(given);
  frame.spend((value.cases.length * shape.cases.length) >> 6);
  const positions = value.cases.map((one, at) =>
    shape.cases[at] && isSameCase(one, shape.cases[at]) ? at : positionIn(shape, one),
  );
  const needsBuffer = value.cases.some(
    (one, at) => !isBuffer(one) && isBuffer(shape.cases[positions[at] as number] ?? one),
  );
  if (needsBuffer && !from) {
    const strings = value.cases.filter((one) => kindOf(one) === "string");
    const buffer = shape.cases.find(isBuffer) as Case & { kind: "reference" };
    if (strings.length < value.cases.length) return dispatch(frame, value, shape, single);
    return convert(frame, single(frame.translation.rules.toBuffer(frame, [value], buffer)), shape);
  }

  const tags = value.cases.map((one, at) =>
    positions[at] !== -1
      ? constant(positions[at] as number)
      : one.kind === "character"
        ? findCharacter(frame, one.value, shape)
        : undefined,
  );
  if (tags.every((tag) => tag === undefined)) throw UNREACHABLE;
  const cases = shape.cases.map((blank, position): Case => {
    if (blank.kind === "constant") return blank;
    const sources = value.cases.map((one, at) =>
      positions[at] === position ? convertCase(frame, one, blank) : undefined,
    );
    const [first, ...others] = sources.filter((source) => source !== undefined);
    const isOwn = others.length === 0 && value.cases[positions.indexOf(position)]?.kind !== "constant";
    if (!first || isOwn) return first ?? blank;
    const columns = sources.map((source, at) => (tags[at] ? slotsOf(single(source ?? blank)) : []));
    let next = 0;
    return mapCase(first, () => {
      const slot = next++;
      return select(
        frame,
        value.tag,
        columns.map((slots) => slots[slot]),
      );
    });
  });
  return { tag: shape.cases.length > 1 ? select(frame, value.tag, tags) : ZERO, cases };
}

/** `condition ? whenTrue() : whenFalse()`. */
export function either(
  frame: Frame,
  condition: TreeExpression,
  whenTrue: () => Value,
  whenFalse: () => Value,
  shape: Value,
): Value {
  if (condition.kind === "constant") return convert(frame, condition.value ? whenTrue() : whenFalse(), shape);
  const arms = [whenTrue, whenFalse].map((arm) => frame.capture(() => convert(frame, arm(), shape)));
  const [yes, no] = arms.map(({ statements, result }) => sequence(statements, slotsOf(result ?? shape)[0] ?? ZERO)) as [
    TreeExpression,
    TreeExpression,
  ];
  if (slotsOf(shape).length === 1) {
    const chosen = withSlots(shape, [conditional(condition, yes, no)]);
    return scalarIn(shape) ? chosen : frame.hold(chosen);
  }
  const variables = mapSlots(shape, (_, pointsTo) => read(frame.temporary(undefined, pointsTo)));
  const [first, second] = arms.map(({ statements, result }) => [
    ...statements,
    ...frame.capture(() => result && frame.assign(variables, result)).statements,
  ]);
  frame.emit({ kind: "if", condition, whenTrue: first ?? [], whenFalse: second ?? [] });
  return variables;
}

/** Does something different for each case of a value. Those that `applies` rejects are taken not to happen. */
export function dispatch(
  frame: Frame,
  given: Value,
  shape: Value,
  each: (one: Case) => Value,
  applies: (one: Case) => boolean = () => true,
): Value {
  const count = given.cases.filter(applies).length;
  const value = count > 1 ? frame.hold(given) : given;
  const ways = value.cases.flatMap((one, at) => (applies(one) ? { one, at } : []));
  const from = (next: number): Value => {
    const { one, at } = ways[next] ?? {};
    if (!one) throw UNREACHABLE;
    if (next === count - 1) return convert(frame, each(one), shape);
    return either(
      frame,
      frame.binary("==", value.tag, constant(at as number)),
      () => each(one),
      () => from(next + 1),
      shape,
    );
  };
  return from(0);
}

/** The value at a position, which must be plain. */
export function choose(
  frame: Frame,
  position: TreeExpression,
  options: readonly (Value | undefined)[],
  shape: Value,
  name?: string,
): Value {
  const tried = options.map((option) => option && frame.capture(() => slotsOf(convert(frame, option, shape))));
  if (tried.every((it) => !it?.result || (it.statements.length === 0 && it.result.every(isPlain)))) {
    return withSlots(
      shape,
      slotsOf(shape).map((_, slot) =>
        select(
          frame,
          position,
          tried.map((it) => it?.result?.[slot]),
          name,
        ),
      ),
    );
  }
  const ways: Value = { tag: position, cases: options.map((_, at) => ({ kind: "number", value: constant(at) })) };
  const optionOf = (one: Case): Value | undefined => options[constantOf(slotsOf(single(one))[0]) as number];
  return dispatch(
    frame,
    ways,
    shape,
    (one) => optionOf(one) as Value,
    (one) => optionOf(one) !== undefined,
  );
}
