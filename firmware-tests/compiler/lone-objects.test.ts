// An object of which there is only one is just variables.
import { expect, test } from "vitest";
import { build, release } from "./builds.ts";
import { filesOf } from "./snippets/snippet.ts";

const bytesOf = (source) => build(filesOf({ source }), { target: release("1.4") }).budget.bytes;

const PLAIN = `let x = 3, y = 4, dx = 1;
  function step(): void { x += dx; if (inkey()) dx = -dx; y ^= 1; }
  while (x < 20) { step(); locate(x, y); write("o"); if (random(3)) step(); }`;

test.each([
  [
    "a literal",
    `const ball = { x: 3, y: 4, dx: 1 };
    function step(): void { ball.x += ball.dx; if (inkey()) ball.dx = -ball.dx; ball.y ^= 1; }
    while (ball.x < 20) { step(); locate(ball.x, ball.y); write("o"); if (random(3)) step(); }`,
  ],
  [
    "one that is nested and passed",
    `const ball = { at: { x: 3, y: 4 }, dx: 1 };
    function step(it: typeof ball): void { it.at.x += it.dx; if (inkey()) it.dx = -it.dx; it.at.y ^= 1; }
    while (ball.at.x < 20) { step(ball); locate(ball.at.x, ball.at.y); write("o"); if (random(3)) step(ball); }`,
  ],
  [
    "one of a class",
    `class Ball {
      dx = 1;
      constructor(public x: number, public y: number) {}
      get isIn(): boolean { return this.x < 20; }
      step(): void { this.x += this.dx; if (inkey()) this.dx = -this.dx; this.y ^= 1; }
    }
    const ball = new Ball(3, 4);
    while (ball.isIn) { ball.step(); locate(ball.x, ball.y); write("o"); if (random(3)) ball.step(); }`,
  ],
  [
    "one that is replaced by a changed copy",
    `let ball = { x: 3, y: 4, dx: 1 };
    function step(): void { ball = { ...ball, x: ball.x + ball.dx }; if (inkey()) ball.dx = -ball.dx; ball.y ^= 1; }
    while (ball.x < 20) { step(); locate(ball.x, ball.y); write("o"); if (random(3)) step(); }`,
  ],
])("%s costs no byte more than variables", (_, source) => {
  expect(bytesOf(source)).toBeLessThanOrEqual(bytesOf(PLAIN));
});
