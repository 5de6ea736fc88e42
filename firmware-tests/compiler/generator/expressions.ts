/** Each function gives an expression that can stand as an operand without further brackets. */
import { SCRATCH } from "../world.ts";
import { offered } from "./kit.ts";
import { type Callee, type Row, type Scope, SHORTEST_ARRAY } from "./scope.ts";

export const EDGES = [
  -32768, -32767, -32766, -16384, -256, -255, -129, -128, 127, 128, 255, 256, 257, 1000, 4095, 10000, 16383, 16384,
  32765, 32766, 32767,
];
/** Far enough inside the scratch memory for a careless offset to stay in it. */
const BUFFER = SCRATCH.start + 16;
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];

export function literal(value: number): string {
  return value < 0 ? `(${value})` : `${value}`;
}

export function constant({ dice }: Scope): string {
  return dice.choose({
    tiny: [6, () => literal(dice.between(-1, 4))],
    small: [3, () => literal(dice.between(-9, 33))],
    power: [1, () => `${(1 << dice.between(1, 14)) - dice.between(0, 1)}`],
    edge: [2, () => literal(dice.pick(EDGES))],
    any: [1, () => literal(dice.between(-32768, 32767))],
  });
}

/** A value that the compiler cannot know. */
export function unknown({ dice }: Scope): string {
  return dice.choose({
    input: [3, () => "input()"],
    random: [2, () => `random(${dice.pick([2, 3, 4, 7, 10, 100, 32767])})`],
    byte: [1, () => `peek(${BUFFER + dice.between(0, 7)})`],
  });
}

export function variable(scope: Scope): string {
  return scope.dice.recent(scope.readable) ?? unknown(scope);
}

/** Between 0 and `most`, unless it is careless. */
export function upTo(scope: Scope, most: number, depth = 1, careless = scope.draft.careless): string {
  const { dice } = scope;
  return dice.choose({
    masked: [
      3,
      () => `(${value(scope, depth - 1)} & ${dice.chance(80) ? 2 ** Math.floor(Math.log2(most + 1)) - 1 : most})`,
    ],
    fixed: [3, () => `${dice.between(0, most)}`],
    // A careless program's indexes may be out of range.
    index: [
      6,
      () => (most >= SHORTEST_ARRAY - 1 && careless === scope.draft.careless ? dice.recent(scope.indexes) : undefined),
    ],
    drawn: [1, () => `random(${most + 1})`],
    remainder: [1, () => `Math.abs(${value(scope, depth - 1)} % ${most + 1})`],
    clamped: [1, () => `Math.max(0, Math.min(${most}, ${variable(scope)}))`],
    unguarded: [4, () => (careless ? `(${unknown(scope)} % ${most + 3})` : undefined)],
  });
}

export function address(scope: Scope, depth = 1): string {
  return `${BUFFER} + ${upTo(scope, 7, depth)}`;
}

export function at(row: Row, index: string): string {
  return row.kind === "string" ? `${row.name}.charCodeAt(${index})` : `${row.name}[${index}]`;
}

/** A variable or an element that may be assigned. */
export function target(scope: Scope, depth = 1): string | undefined {
  const place = scope.dice.chance(40) ? offered(scope, "places", depth) : undefined;
  if (place) return place;
  const array = scope.dice.recent(scope.rows.filter(({ kind }) => kind === "array"));
  if (array && scope.dice.chance(30)) return at(array, upTo(scope, array.length - 1, depth));
  return scope.dice.recent(scope.writable);
}

export function divisor(scope: Scope, depth: number): string {
  const { dice } = scope;
  return dice.choose({
    known: [4, () => literal(dice.pick([1, 2, 2, 3, 4, 5, 7, 8, 10, 16, 256, 32767, -1, -2, -3, -32768]))],
    odd: [1, () => `(${value(scope, depth)} | 1)`],
    positive: [1, () => `(${upTo(scope, 7, depth)} + 1)`],
    unguarded: [4, () => (scope.draft.careless ? `(${unknown(scope)} % 3)` : undefined)],
  });
}

function bracketed({ draft }: Scope, left: string, operator: string, right: string): string {
  return `${operator === "/" && draft.hasKits ? "Math.trunc" : ""}(${left} ${operator} ${right})`;
}

/** An operator with a right operand that suits it. */
export function operation(scope: Scope, depth: number): [operator: string, operand: string] {
  const { dice } = scope;
  return dice.choose<[string, string]>({
    sum: [5, () => [dice.pick(["+", "-"]), value(scope, depth)]],
    scale: [2, () => ["*", constant(scope)]],
    product: [1, () => ["*", value(scope, depth)]],
    quotient: [2, () => [dice.pick(["/", "%"]), divisor(scope, depth)]],
    bits: [2, () => [dice.pick(["&", "|", "^"]), value(scope, depth)]],
    shift: [2, () => [dice.pick(["<<", ">>", ">>>"]), upTo(scope, 15, depth)]],
  });
}

/** Without its brackets. */
export function assignment(scope: Scope, depth: number): string | undefined {
  const { dice } = scope;
  const place = target(scope, depth);
  if (place === undefined) return undefined;
  return dice.choose({
    plain: [4, () => `${place} = ${value(scope, depth)}`],
    compound: [4, () => `${place} ${operation(scope, depth - 1).join("= ")}`],
    increment: [2, () => dice.pick([`${place}++`, `${place}--`, `++${place}`, `--${place}`])],
    logicalAssignment: [
      1,
      () => (dice.chance(30) ? `${place} ${dice.pick(["&&=", "||="])} ${value(scope, 0)}` : undefined),
    ],
  });
}

export function call(scope: Scope, callee: Callee, depth: number): string {
  const args = Array.from({ length: callee.parameters }, () => value(scope, depth));
  if (callee.takesArray) args.push(scope.dice.pick(scope.rows.filter(({ kind }) => kind === "array")).name);
  return `${callee.name}(${[...(callee.depth ? [callee.depth()] : []), ...args].join(", ")})`;
}

function leaf(scope: Scope): string {
  const { dice } = scope;
  return dice.choose({
    variable: [12, () => variable(scope)],
    constant: [4, () => constant(scope)],
    unknown: [1, () => unknown(scope)],
  });
}

/** Something that the type checker does not know to be true or false. */
function truth(scope: Scope, depth: number): string {
  return depth > 0 && scope.dice.chance(50) ? arithmetic(scope, depth) : variable(scope);
}

function arithmetic(scope: Scope, depth: number): string {
  return bracketed(scope, value(scope, depth - 1), ...operation(scope, depth - 1));
}

/** Reads what is only safe to read once the test has passed. */
function guarded(scope: Scope, depth: number): [test: string, read: string] | undefined {
  const { dice } = scope;
  const [name, row] = [dice.recent(scope.readable), dice.recent(scope.rows)];
  if (name === undefined) return undefined;
  if (row && dice.chance(60)) return [`${name} >= 0 && ${name} < ${row.name}.length`, at(row, name)];
  if (depth > 0 && dice.chance(20)) return [`(${name} & -16) === 0`, `(${variable(scope)} >> ${name})`];
  const test = dice.pick([`(${name} as number) !== 0`, `${name} > 0`, `${name} < 0`, `!!${name}`]);
  return [test, bracketed(scope, dice.pick([variable(scope), constant(scope)]), dice.pick(["/", "%"]), name)];
}

/** Terms that cancel or combine, as long as nothing between them divides or compares. */
function linear(scope: Scope): string {
  const { dice } = scope;
  const names = [variable(scope), variable(scope)];
  const term = () => dice.pick([dice.pick(names), `${dice.pick(names)} * ${constant(scope)}`, constant(scope)]);
  const sum = dice.several(1, 3, () => ` ${dice.pick(["+", "-"])} ${term()}`);
  scope.spend(sum.length);
  return `(${term()}${sum.join("")})`;
}

export function value(scope: Scope, depth: number): string {
  if (depth <= 0 || !scope.spend(1)) return leaf(scope);
  const { dice } = scope;
  const inner = () => value(scope, depth - 1);
  const row = dice.recent(scope.rows);
  const callee = dice.recent(scope.callees.filter(({ returns }) => returns));
  const made =
    (dice.chance(25) && offered(scope, "values", depth)) ||
    dice.choose({
      arithmetic: [10, () => arithmetic(scope, depth)],
      leaf: [4, () => leaf(scope)],
      again: [4, () => dice.recent(scope.usedValues)],
      linear: [2, () => linear(scope)],
      negation: [1, () => `(${dice.pick(["-", "~"])}${inner()})`],
      element: [4, () => row && at(row, upTo(scope, row.length - 1, depth))],
      result: [5, () => callee && call(scope, callee, depth - 1)],
      conditional: [2, () => `(${condition(scope, depth - 1)} ? ${inner()} : ${inner()})`],
      selection: [1, () => `(${condition(scope, depth - 1)} ? ${constant(scope)} : ${constant(scope)})`],
      counted: [1, () => `(+${condition(scope, depth - 1)})`],
      either: [1, () => `(${truth(scope, depth - 1)} ${dice.pick(["&&", "||"])} ${inner()})`],
      math: [1, () => `Math.${dice.pick(["abs", "sign"])}(${inner()})`],
      extreme: [1, () => `Math.${dice.pick(["min", "max"])}(${inner()}, ${inner()})`],
      search: [
        1,
        () => (row && row.kind !== "string" && dice.chance(30) ? `${row.name}.indexOf(${inner()})` : undefined),
      ],
      memory: [1, () => `peek(${address(scope, depth)})`],
      draw: [1, () => `random(${inner()})`],
      guardedValue: [1, () => guarded(scope, depth)?.reduce((test, read) => `(${test} ? ${read} : ${inner()})`)],
      effect: [2, () => assignment(scope, depth - 1)?.replace(/.+/, "($&)")],
    });
  if (made.length < 60) scope.usedValues.push(made);
  return made;
}

function comparison(scope: Scope, left: string, right: string): string {
  const operator = scope.dice.pick(COMPARISONS);
  // The cast keeps the type checker from narrowing, and then refusing a comparison that cannot be true.
  return operator.length === 3
    ? `((${left} as number) ${operator} (${right} as number))`
    : `(${left} ${operator} ${right})`;
}

/** A boolean. */
export function condition(scope: Scope, depth: number): string {
  const { dice } = scope;
  const simple = () => comparison(scope, variable(scope), constant(scope));
  if (!scope.spend(1)) return simple();
  const inner = () => condition(scope, depth - 1);
  const made =
    (dice.chance(25) && offered(scope, "conditions", depth)) ||
    dice.choose({
      simple: [4, simple],
      comparison: [5, () => comparison(scope, value(scope, depth), value(scope, depth - 1))],
      offset: [1, () => comparison(scope, `(${variable(scope)} + ${constant(scope)})`, leaf(scope))],
      truth: [3, () => `(${dice.pick(["!", "!!"])}${truth(scope, depth)})`],
      repeated: [2, () => dice.recent(scope.usedConditions)],
      flag: [3, () => dice.recent(scope.flags)],
      logic: [4, () => (depth > 0 ? `(${inner()} ${dice.pick(["&&", "||"])} ${inner()})` : undefined)],
      not: [1, () => (depth > 0 ? `(!${inner()})` : undefined)],
      guard: [
        2,
        () => guarded(scope, depth)?.reduce((test, read) => `(${test} && ${comparison(scope, read, leaf(scope))})`),
      ],
    });
  if (made.length < 80) scope.usedConditions.push(made);
  return made;
}

/** What may stand in `if` or `while`: a boolean or a number. */
export function test(scope: Scope, depth: number): string {
  return scope.dice.chance(15) ? truth(scope, depth) : condition(scope, depth);
}
