/** Functions of 32-bit arithmetic, and each way in which a number leaves one. */
import type { Feature } from "../kit.ts";

/** In terms of the parameters `a` and `b`. */
const wide = {
  big: ["100000", "65536", "40000", "(-70001)", "2147483647", "(-2147483648)", "519888", "1000", "32768"],
  operand: ["a", "b", "a * b", "a * $big", "b + $big", "$big", "a << 16"],
  compared: ["<", "<=", ">", ">="],
  bits: ["&", "|", "^"],
  shift: ["<<", ">>", ">>>"],
  count: ["1", "8", "11", "15", "16", "17", "31", "b & 31"],
  round: ["floor", "ceil", "round"],
  wide: `
    $operand + $operand
    $operand - $wide
    $wide * $operand
    $operand * $operand
    $operand / ($operand | 1)
    $operand % 1000
    $wide / 10
    $operand $bits $operand
    $operand $shift $count
    $wide >> $count
    -$operand
    ~$operand
    $operand $compared $operand ? $operand : $operand
    Math.abs($operand)
    Math.max($operand, $operand)
    Math.$round($operand / (b | 1))`,
  call: "@f($value, $value)",
};

export const int32: Feature = {
  results: {
    helpers: `
      /** @int32 */ function @f(a: number, b: number): number { return $wide; }
      /** @int32 */ const @high = (a: number, b: number): number => $wide >> 16;
      /** @int32 */ function @sum(a: number, b: number): number { let sum = $big; for (let i = 0; i < 3; i++) sum += $operand; sum++; return sum / 7; }`,
    rules: {
      ...wide,
      values: ["$call", "@high($value, $value)", "@sum($value, $plain)"],
      statements: "print($values);",
    },
  },

  printing: {
    helpers: `
      /** @int32 */ function @f(a: number, b: number): void { print($wide); }
      /** @int32 */ function @g(a: number, b: number): void { a = $operand; a *= 3; if (a) print(«<{a}>», a === $big, hex(a)); }`,
    rules: { ...wide, statements: ["$call;", "@g($value, $value);"] },
  },

  leaving: {
    helpers: `
      let @out = 0;
      const @cells = [0, 0];
      function @narrow(n: number): number { return n / 3; }
      /** @int32 */ function @inner(a: number, b: number): number { return $operand; }
      /** @int32 */ function @stores(a: number, b: number): void { @out = $operand; @out += $operand; @cells[a & 1] = $operand; print(@out, " ", @cells[1] * 100); }
      /** @int32 */ function @calls(a: number, b: number): number { return (@inner($operand, b) >> 9) + @narrow($operand); }
      /** @int32 */ function @f(a: number, b: number): number {
        const grow = (by: number): number => { a = a * 300 + by; return a; };
        [a, b] = [grow($operand), a];
        return (a + b) >> 12;
      }`,
    rules: {
      ...wide,
      values: ["$call", "@calls($value, $value)", "@inner($value, $plain) >> 3"],
      statements: ["@stores($value, $value);", "print($values);"],
    },
    show: 'print(@out, " ", @cells[0]);',
  },

  fields: {
    helpers: `
      const @state = { total: 0 };
      /** @int32 */ function @f(a: number, b: number): number { @state.total += $operand; const own = { n: $operand + a }; return (@state.total + own.n) / 4; }`,
    rules: { ...wide, values: "$call", statements: "print($call);" },
    show: "print(@state.total);",
  },
};
