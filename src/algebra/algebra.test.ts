import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PRECEDENCE } from "../basic/syntax.ts";
import { Unit } from "../compiler/ir/unit.ts";
import { firmwareOf } from "../firmware/firmware.ts";
import { binary, board, constant, RANDOM, read, unary } from "./expression.ts";
import { polishCondition, polishValue } from "./polish.ts";
import { holds, NOTHING_KNOWN, rangeOf } from "./range.ts";
import { negate, simplify } from "./simplify.ts";

const unit = new Unit(firmwareOf("1.4"));
const variables = [unit.newVariable("a"), unit.newVariable("b"), unit.newVariable("c")];
const [a, b] = variables.map(read);
const roll = board({ word: "RND(", reads: RANDOM, writes: RANDOM }, [constant(5)]);

class Undefined extends Error {}
const shiftCount = (count) => {
  if (count < 0 || count > 15) throw new Undefined();
  return count;
};
const divisor = (value) => {
  if (value === 0) throw new Undefined();
  return value;
};
const OPERATIONS = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "*": (x, y) => x * y,
  "/": (x, y) => x / divisor(y),
  "%": (x, y) => x % divisor(y),
  "&": (x, y) => x & y,
  "|": (x, y) => x | y,
  "^": (x, y) => x ^ y,
  "<<": (x, y) => x << shiftCount(y),
  ">>": (x, y) => (x & 0xffff) >> shiftCount(y),
  "=": (x, y) => x === y,
  "<>": (x, y) => x !== y,
  "<": (x, y) => x < y,
  "<=": (x, y) => x <= y,
  ">": (x, y) => x > y,
  ">=": (x, y) => x >= y,
  AND: (x, y) => x !== 0 && y !== 0,
  OR: (x, y) => x !== 0 || y !== 0,
};

/** The value, and how many random numbers were drawn. Each draw differs, so their order shows. */
function evaluate(expression, values) {
  let draws = 0;
  const run = (part) => {
    if (part.kind === "constant") return part.value;
    if (part.kind === "variable") return values[variables.indexOf(part.variable)];
    if (part.kind === "board") return (3 * draws++ + 1) % 5;
    if (part.kind === "binary") return (OPERATIONS[part.operator](run(part.left), run(part.right)) << 16) >> 16;
    const operand = run(part.operand);
    return ({ "-": -operand, "~": ~operand, "!": !operand }[part.operator] << 16) >> 16;
  };
  return { value: run(expression), draws };
}

function evaluateIfDefined(expression, values) {
  try {
    return evaluate(expression, values);
  } catch (error) {
    if (error instanceof Undefined) return undefined;
    throw error;
  }
}

const number = fc.oneof(
  { weight: 5, arbitrary: fc.integer({ min: -2, max: 9 }) },
  fc.constantFrom(-32768, -32767, 32766, 32767, 16384, 255, 256, -8, 15, 16, 100),
);
const { tree } = fc.letrec((self) => ({
  leaf: fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...variables.map(read)) },
    { weight: 4, arbitrary: number.map(constant) },
    fc.constant(roll),
  ),
  tree: fc.oneof(
    { maxDepth: 4 },
    self("leaf"),
    fc.tuple(fc.constantFrom("-", "~", "!"), self("tree")).map((parts) => unary(...parts)),
    {
      weight: 4,
      arbitrary: fc
        .tuple(fc.constantFrom(...Object.keys(PRECEDENCE), "+", "-", "*"), self("tree"), self("tree"))
        .map((parts) => binary(...parts)),
    },
  ),
}));
/** For each variable its least value, its value and its greatest. */
const situation = fc.array(
  fc.tuple(number, number, number).map((three) => three.sort((x, y) => x - y)),
  { minLength: 3, maxLength: 3 },
);

describe("rewriting an expression", () => {
  it("keeps its value, its range and the order of its effects", () => {
    const property = fc.property(tree, situation, (expression, bounds) => {
      const values = bounds.map(([, value]) => value);
      const known = {
        rangeOf: (variable) => {
          const [min, , max] = bounds[variables.indexOf(variable)];
          return { min, max };
        },
      };
      const expected = evaluateIfDefined(expression, values);
      fc.pre(expected !== undefined);
      const simple = simplify(expression, known);
      const condition = evaluate(polishCondition(simple, known), values);
      expect(holds(rangeOf(expression, known), expected.value)).toBe(true);
      expect(evaluate(simple, values)).toEqual(expected);
      expect(evaluate(polishValue(simple, known), values)).toEqual(expected);
      expect(evaluate(negate(simple, known), values)).toEqual({ ...expected, value: Number(!expected.value) });
      expect([condition.value !== 0, condition.draws]).toEqual([expected.value !== 0, expected.draws]);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  const nine = constant(9);
  it.each([
    ["A+1-1", binary("-", binary("+", a, constant(1)), constant(1)), a],
    ["A>=9", binary(">=", a, nine), binary(">", a, constant(8))],
    ["A=0", binary("=", a, constant(0)), unary("!", a)],
    [
      "A/9*32+A%9",
      binary("+", binary("*", binary("/", a, nine), constant(32)), binary("%", a, nine)),
      binary("+", binary("*", binary("/", a, nine), constant(23)), a),
    ],
    ["A*(B/9)", binary("*", a, binary("/", b, nine)), binary("*", binary("/", b, nine), a)],
  ])("shortens %s", (_, given, shortest) => expect(simplify(given, NOTHING_KNOWN).key).toBe(shortest.key));

  it("leaves A+1<9 alone, since A+1 may wrap", () => {
    const test = binary("<", binary("+", a, constant(1)), nine);
    expect(simplify(test, NOTHING_KNOWN).key).toBe(test.key);
  });
});
