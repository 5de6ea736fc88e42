import { expect, test } from "vitest";
import { judge, type Operator } from "./puzzle-model.ts";

// The model judges the game, so it is itself held to the rules' own examples.
test.each([
  ["1*0=0", "equation", 9],
  ["1+1=2", "equation", 30],
  ["9-8=1", "equation", 45],
  ["9%8=1", "equation", 60],
  ["9^8=1", "equation", 90],
  ["0+0=0", "triple", 1000],
  ["1*1=1", "triple", 60],
  ["8-8=8", "triple", 120],
  ["7/3=2", "wrong", 0],
  ["0/0=5", "zero", 0],
  ["5%0=5", "zero", 0],
])("%s is judged %s for %i points", (sum, verdict, points) => {
  const row = [0, 2, 4].map((place) => ({ digit: Number(sum[place]), gray: false }));
  expect(judge([row], { row: 0, column: 0, operator: sum[1] as Operator })).toEqual({ verdict, points });
});
