import type { BinaryOperator } from "./syntax.ts";

export type Comparison = "=" | "<>" | "<" | "<=" | ">" | ">=";

export const OPPOSITE: Readonly<Record<Comparison, Comparison>> = {
  "=": "<>",
  "<>": "=",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

/** The same test with its sides exchanged. */
export const MIRRORED: Readonly<Record<Comparison, Comparison>> = {
  "=": "=",
  "<>": "<>",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

export function isComparison(operator: BinaryOperator): operator is Comparison {
  return operator in OPPOSITE;
}
