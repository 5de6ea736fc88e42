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
  "masks and remainders under a narrower mask": {
    source: `const a = input(), n = input() & 15; poke(0x700, a & 255, a % 256, a % 100, (a & 127) + 512, a >> 8, a >> 9, -(a & 15), a * 256 + n);
      print((a >> n) & 1, " ", (a >> n) & 3, " ", (a >> (n & 7)) & 511, " ", ((a & 7) + 8) & 8, " ", (a % 8) & 7, " ", (a >> 14) & 7);`,
    inputs: [
      [-1, 15],
      [-32768, 15],
      [-259, 7],
      [32767, 1],
    ],
  },
  "multiples under a division, of either sign": {
    source: `const a = input() & 15, b = input(); print((a * 6 + b + 3) / 3, " ", (a * 6 + 7) / 3, " ", (a * 6 - 7) / 3, " ", (a % 9 + 9) % 9, " ", (b % 9 + a) % 9, " ", (a * 4000 + 1) / 4000, " ", (20 - a) % 4);`,
    inputs: [
      [0, -5],
      [15, 32767],
      [9, -32768],
      [1, 4],
    ],
  },
  "ranges tested at their edges": {
    source: `for (let n = 0; n < 8; n++) { const k = input(); if (k >= 28 && k < 32) write("a"); if (k < 0 || k > 9) write("b"); if (k < -3 || k > 3) write("c");
      if (k === 28 || k === 29) write("d"); if (k < 5 || k > 12) write("e"); if (k / 2 < 2 || k / 2 > 6) write("f"); }`,
    inputs: [
      [27, 28, 31, 32, -28, -1, 9, 10],
      [-32768, 32767, -4, -3, 3, 4, 5, 13],
      [12, 14, 29, 30, 0, -29, -32764, 1],
    ],
  },
  "cases that differ in constants": {
    source: `let d = 0; for (let n = 0; n < 6; n++) { let k = input(); if (k === 1) d = -1; if (k === 2) d = 1; if (k === 3) d = -32; if (k === 4) d = 32;
      if (k === 0) k = 1; if (k === 1) k = 2; if (k === 2) k = 7; switch (k & 3) { case 0: write("N"); break; case 1: write("EA"); break; case 2: write("S"); break; default: write("WEST"); } print(d, k); }`,
    inputs: [
      [0, 1, 2, 3, 4, 5],
      [-1, 4, 6, 2, 32767, -32768],
    ],
  },
  "nested loops that are left, or whose counters are read": `const n = input(); let x = 0, y = 0; function show(): void { write(x, y, " "); wait(1); wait(x); }
    for (y = 1; y < 4; y++) { for (x = 8; x > 0; x -= 3) show(); print(y); } show(); for (let i = 0; i < 6; i++) for (let j = -2; j < 5; j++) { if (i * j === n * 4) exit(); write(i * 7 + j); }`,
  "counters near the ends of the range": `const n = input(); for (let i = 32760; i < 32767; i++) write(i + n + 7, i + 7); for (let i = n; i > -8; i--) write(1 - i, -i); let c = 32766; while (c !== -32765) { c++; write(c + 2); }`,
  "a test and an assignment that only seem repeated": `let a = input(), f = 0; function g(): void { a--; f = a & 1; } if (a > 2) write("x"); g(); if (a > 2) write("y");
    if (f === 0) { g(); f = 0; } write(f); if (peek(0x700) > 9) poke(0x700, 0); if (peek(0x700) > 9) write("z"); g();`,
  "a value whose parts change later in a loop": `let a = input(); const b = a * 2; let c = a + 1; for (let i = 0; i < 3; i++) { write(b, c); if (i === a) a++; if (i === 1) c = a; }`,
  "copies of a function that print other texts": `function row(c: string, n: number): void { for (let i = 0; i < 3; i++) { write(n * i + random(9), c); wait(i * n & 1); } print(c, n); }
    function tree(c: string, n: number): void { if (n > 0) tree(c === "<" ? ">" : "<", n - 1); write(c); } row("#", input()); row("##", 2); row("", input()); row("#", 1); tree("<", 3);`,
  "a tag set in branches and then tested": `let t = 0, f = false; const x = input(); if (x > 2) { t = 1; f = true; } else if (x < 0) t = 2; else f = true;
    let r = 0; if (t === 1) r = 10; else if (t === 2) r = random(4); else write(x); if (f) write("F"); print(r);`,
  "calls that begin alike": `let a = input(), b = 0; function f(p: number, q: number): void { for (let i = 0; i < 2; i++) write(p, q, a++, " "); b += q; }
    f(a * 7 + 100, b * 3); f(a * 7 + 100, b * 3); if (b > 9) f(a * 7 + 100, b * 3); f(a * 7 + 100, 1); f(a * 7 + 100, b * 3);`,
  "arrays that a loop only seems to fill": `const n = input(), a = new Int16Array(9), b = new Int16Array(9), c = new Int16Array(9), d = new Int16Array(9);
    for (let i = 0; i < 9; i++) { if (i === n) continue; a[i] = 1; } for (let i = 0; i < 9; i++) b[i] = b[8 - i] + 1; for (let i = 0; i < 8; i++) c[i] = 2;
    for (let i = 0; i < 9; i++) { if (i === n) break; d[i] = 3; } for (let i = 0; i < 9; i++) write(a[i], b[i], c[i], d[i]);`,
  "arms that end almost alike": `const k = input() & 7; if (k > 2) { write("A"); poke(0x700 + k, random(8) + 100, k * 3); } else if (k) poke(0x700 + k, random(8) + 100, 9); else { write("B"); poke(0x700 + k, random(8) + 100, 7); }
    if (k & 1) { write("C"); poke(0x710, random(8) + 100, random(5)); } else poke(0x710, random(8) + 100, peek(0x710));`,
  "a table read twice over, inside and beside calls that act": `const t = [5, 5, 9, 5, 5, 5, 700, 5], n = input() & 7; print(random(t[n]) + t[random(8)] * random(random(t[random(t[n]) & 7])));`,
  "a zero that is stored again": `let x = 0, y = 0, z = 0; function f(): void { x++; y += x; } if (input() > 0) { f(); x = 0; z = 0; } f(); print(x, y, z); x = 0; f(); print(x);`,
};
