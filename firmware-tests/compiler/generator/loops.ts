/** Loops that look like FOR, and often are not quite. The few that never end are weeded out by running them. */
import { int16 } from "../reference/machine.ts";
import { condition, constant, EDGES, literal, test, upTo, value, variable } from "./expressions.ts";
import { type Scope, SHORTEST_ARRAY } from "./scope.ts";

export interface Loop {
  readonly before?: string;
  readonly head: string;
  /** The body's first and last statement. */
  readonly first?: string;
  readonly last?: string;
  readonly tail?: string;
}

const COMPARE: Record<string, (left: number, right: number) => boolean> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "!==": (left, right) => left !== right,
};

function advance(counter: string, step: number): string {
  if (Math.abs(step) === 1) return `${counter}${step > 0 ? "++" : "--"}`;
  return `${counter} ${step > 0 ? "+" : "-"}= ${Math.abs(step)}`;
}

/** The counter is the loop's own, or lives on after it, or is any variable at all. */
function counted(outer: Scope, body: Scope, start: string, rest: (counter: string) => string): Loop {
  const { dice } = outer;
  const borrowed = dice.chance(15) ? dice.recent(outer.writable) : undefined;
  const counter = borrowed ?? outer.fresh("i");
  const clauses = `${start}; ${rest(counter)}`;
  body.readable.push(counter, counter);
  if (dice.chance(15)) body.writable.push(counter);
  if (borrowed) return { head: `for (${counter} = ${clauses})` };
  if (dice.chance(75)) return { head: `for (let ${counter}: number = ${clauses})` };
  outer.declare(counter);
  return { before: `let ${counter}: number;`, head: `for (${counter} = ${clauses})` };
}

function overIndexes(outer: Scope, body: Scope): Loop {
  const { dice } = outer;
  const counter = outer.fresh("i");
  const last = dice.chance(60) ? `${dice.between(1, SHORTEST_ARRAY - 1)}` : upTo(outer, SHORTEST_ARRAY - 1);
  const first = dice.chance(70) ? "0" : upTo(outer, SHORTEST_ARRAY - 1);
  body.readable.push(counter);
  body.indexes.push(counter, counter);
  const up = `${first}; ${counter} ${dice.pick(["<", "<="])} ${last}; ${counter}++`;
  const down = `${last}; ${counter} ${dice.pick([">", ">="])} ${first}; ${counter}--`;
  return { head: `for (let ${counter}: number = ${dice.chance(70) ? up : down})` };
}

/** Constant bounds near the ends of the range, where the counter may wrap. */
function nearOverflow(outer: Scope, body: Scope): Loop | undefined {
  const { dice } = outer;
  const step = dice.pick([1, 1, 2, 3, 7, 10000, 16384, 20000, 32767]) * dice.pick([1, -1]);
  const end = dice.pick([32767, 32766, -32768, -32767, 0, dice.pick(EDGES)]);
  const start = int16(dice.pick([end, 32767]) - step * dice.between(0, 3) + dice.between(-1, 1));
  const operator = dice.pick(Object.keys(COMPARE));
  let passes = 0;
  for (let counter = start; COMPARE[operator](counter, end); counter = int16(counter + step)) {
    if (++passes > 6) return undefined;
  }
  return counted(outer, body, literal(start), (i) => `${i} ${operator} ${literal(end)}; ${advance(i, step)}`);
}

function stepping(outer: Scope, body: Scope, start: string, end: (direction: number) => string): Loop {
  const { dice } = outer;
  const direction = dice.chance(70) ? 1 : -1;
  const operator = dice.pick(direction > 0 ? ["<", "<="] : [">", ">="]);
  const step = (counter: string) =>
    dice.chance(12)
      ? `${counter} ${direction > 0 ? "+" : "-"}= ${upTo(outer, 3)} + 1`
      : advance(counter, direction * dice.pick([1, 1, 1, 2, 3]));
  return counted(outer, body, start, (i) => `${i} ${operator} ${end(direction)}; ${step(i)}`);
}

/** A bound in a variable, which the body may change. */
function toVariable(outer: Scope, body: Scope): Loop {
  const bound = outer.fresh("n");
  const declaration = `let ${bound}: number = ${upTo(outer, 7)} - ${outer.dice.between(0, 3)};`;
  const loop = stepping(outer, body, literal(outer.dice.between(-1, 3)), () => bound);
  outer.declare(bound);
  body.declare(bound);
  return { ...loop, before: `${declaration}\n${loop.before ?? ""}`.trim() };
}

/** Any shape of loop, with a count of passes that ends it. */
function fuelled(outer: Scope, body: Scope): Loop {
  const { dice } = outer;
  const fuel = outer.fresh("n");
  const before = `let ${fuel}: number = ${dice.chance(50) ? dice.between(1, 4) : upTo(outer, 3)};`;
  const stop = `if (${dice.pick([`${fuel}-- <= 0`, `--${fuel} < 0`])}) break;`;
  const made = dice.choose<Loop>({
    countdown: [2, () => ({ head: `while (${fuel}-- > 0)` })],
    whileLast: [2, () => ({ head: `while (${fuel} > 0)`, last: `${fuel}--;` })],
    whileFirst: [1, () => ({ head: `while (${fuel} < 5)`, first: `${fuel}++;` })],
    whileBoth: [1, () => ({ head: `while (${condition(outer, 1)} && ${fuel}++ < 5)` })],
    whileAny: [1, () => ({ head: `while (${test(outer, 1)})`, first: stop })],
    doCount: [2, () => ({ head: "do", tail: ` while (${dice.pick([`--${fuel} > 0`, `++${fuel} <= 4`])});` })],
    doAny: [1, () => ({ head: "do", first: stop, tail: ` while (${test(outer, 1)});` })],
    forever: [1, () => ({ head: "for (;;)", [dice.pick(["first", "last"])]: stop })],
    anyBounds: [2, () => ({ ...stepping(outer, body, value(outer, 1), () => value(outer, 0)), first: stop })],
  });
  outer.readable.push(fuel);
  body.readable.push(fuel);
  return { ...made, before: `${before}\n${made.before ?? ""}`.trim() };
}

function overElements(outer: Scope, body: Scope): Loop | undefined {
  const row = outer.dice.recent(outer.rows.filter(({ kind }) => kind !== "string"));
  if (!row) return undefined;
  const item = outer.fresh("e");
  body.readable.push(item, item);
  return { head: `for (const ${item} of ${row.name})` };
}

function overBits(outer: Scope, body: Scope): Loop {
  const bits = outer.fresh("b");
  body.readable.push(bits);
  const step = outer.dice.pick([">>>= 4", "<<= 5", "/= 20", `&= ${bits} - 1 & 15`]);
  return { head: `for (let ${bits}: number = ${value(outer, 1)}; ${bits}; ${bits} ${step})` };
}

/** Declares the loop's variables in `body`, and in `outer` those that outlive it. */
export function loop(outer: Scope, body: Scope): Loop {
  const { dice } = outer;
  const near = (start: string) =>
    stepping(outer, body, start, (direction) => `${start} + ${literal(direction * dice.between(0, 4))}`);
  return dice.choose({
    overIndexes: [7, () => overIndexes(outer, body)],
    smallBounds: [3, () => stepping(outer, body, upTo(outer, 3), (direction) => `${direction} * ${upTo(outer, 4)}`)],
    nearConstant: [1, () => near(constant(outer))],
    nearVariable: [2, () => near(variable(outer))],
    nearOverflow: [3, () => nearOverflow(outer, body)],
    toVariable: [2, () => toVariable(outer, body)],
    fuelled: [4, () => fuelled(outer, body)],
    overElements: [2, () => overElements(outer, body)],
    overBits: [1, () => overBits(outer, body)],
  });
}
