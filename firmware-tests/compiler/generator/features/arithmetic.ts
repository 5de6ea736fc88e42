/** Idioms in which JavaScript has a fraction for a moment. */
import type { Feature } from "../kit.ts";

const quotient = [
  "$value / $divisor",
  "$value / $divisor",
  "$plain * $upTo3 / $divisor",
  "($plain + $plain) / 2",
  "-$plain / 4",
];

export const arithmetic: Feature = {
  rounding: {
    isLight: true,
    rules: {
      quotient,
      round: ["floor", "ceil", "round", "trunc"],
      values: [
        "Math.$round($quotient)",
        "Math.$round($value / $divisor)",
        "Math.trunc(Math.$round($value) / $divisor)",
        "Math.$round(Math.$round($quotient) / 3)",
      ],
      statements: "print($values);",
    },
  },

  random: {
    isLight: true,
    rules: {
      limit: ["6", "1 + $upTo3", "32767", "($value & 255) + 1"],
      values: [
        "Math.floor(Math.random() * $limit)",
        "Math.floor($limit * Math.random())",
        "Math.floor(Math.random() * $limit) + 1",
      ],
      statements: "print($values);",
    },
  },

  fixed: {
    rules: {
      /** A tie is then exact in binary too, so JavaScript rounds it away from zero. */
      exact: ["2", "4", "16", "256", "3", "7", "-8", "1 + $upTo3"],
      digits: ["0", "1", "1", "2", "3"],
      texts: [
        "($value / $exact).toFixed($digits)",
        "($value / 10).toFixed(1)",
        "($value / 100).toFixed(2)",
        "($value).toFixed($digits)",
        "«{($value / 16).toFixed(1)} C»",
      ],
      statements: "print($texts);",
    },
  },

  /** JavaScript rounds the nearest double, which lies on either side of a tie: 0.15 gives 0.1, and 0.45 gives 0.5. */
  decimalTies: {
    rules: {
      statements: [
        "print(($value / 20).toFixed(1));",
        "print(($value * 5 / 100).toFixed(1));",
        "print(($value / $divisor).toFixed(2));",
      ],
    },
  },
};
