import type { Snippets } from "./snippet.ts";

/** Each aims at the condition that makes one rewrite safe, or once came out wrong. */
export const optimiser: Snippets = {
  "a test at the top of a FOR, whose answer is known on the first pass": `for (let i = 0; i < 2; i++) if (i) write("b"); else write("a");
    let k = 0; for (let i = 0; i < 3; i++) { while (k < i * 2) k++; write(k); } const n = input(); for (let i = 0; i < n; i++) { if (i === 2) exit(); write(i); }`,
  "more loops left early than the FOR stack holds": `let s = 0; ${"for (let i = 0; i < 3; i++) { if (input() > 1) break; s++; } ".repeat(7)} print(s);`,
  "loops in two branches that end alike": `const a = input(); if (a > 0) { for (let i = 0; i < 3; i++) for (let j = 0; j < 2; j++) write(i, j); } else for (let j = 0; j < 2; j++) write(a, j); print();`,
  "loops that stop at an exact value": `const n = input() & 3; for (let i = 0; i !== n; i++) write(i); for (let i = n; i; i--) write(i); for (let i = 0; i !== 6; i += 2) write(i);`,
  "a counter set to the ends of the range": {
    source: `let k = 0; for (let i = 0; i < 4; i++) { if (k++ === 1) i = input(); write(i, " "); if (k > 5) exit(); }`,
    inputs: [[32767], [-32768], [3], [4], [-1]],
  },
  "two true values whose product is 0": {
    source: `const a = input(), b = input(); if (a & 256 && b & 256) print(1); if (a & -256 && b & 255) print(2);`,
    inputs: [
      [256, 256],
      [-32768, 2],
      [1, 1],
    ],
  },
  "the absolute value of the least number": {
    source: `const n = input(); print(Math.abs(n) / 2, " ", Math.abs(n) >> 1, " ", +(Math.abs(n) < 0), " ", -n / -1, " ", (n & -32768) / -32768);`,
    inputs: [[-32768], [32767], [-3]],
  },
  "a shift that is only right behind its guard": `const x = input(); let y = 0; if (x >= 0) y = x / 8; print(y, +(x >= 0 && x >> 1 > 0), x > 0 ? x >>> 1 : 1);`,
  "a mistake behind a guard that is a mask": `const b = -1 - (input() & 3); if ((b & -16) === 0) print(1 >> b); print(b);`,
  "fill reads its value once": `const t = new Int16Array(4), u = new Int16Array(9); t.fill(random(100)); u[3] = input(); u.fill(u[3] + 1); t.fill(t[0] + 1); print(t[0], t[3], u[0], u[8]);`,
  "a value shared across a recursive call": `function f(n: number): number { if (n <= 0) return 0; const a = n * n + 7; return f(n - 1) + a + (n * n + 7); } print(f(input() & 3));`,
  "a poke longer than a line": `const p = 0x700 + (input() & 7); poke(p, ${Array.from({ length: 16 }, (_, k) => `peek(p + ${16 - k}) + ${k}`)});`,
  "a zero that is stored again": `let x = 0, y = 0, z = 0; function f(): void { x++; y += x; } if (input() > 0) { f(); x = 0; z = 0; } f(); print(x, y, z); x = 0; f(); print(x);`,
};
