import type { Snippets } from "./snippet.ts";

const EXTREMES = [
  [32767, 1],
  [-32768, -1],
  [-32768, 32767],
  [-7, 2],
  [7, -2],
  [255, 255],
  [0, 3],
];
const SHIFTS = [-32768, -255, -1, 0, 1, 12345, 32767].flatMap((value) => [0, 1, 8, 15].map((count) => [value, count]));

/** Statements about two numbers `a` and `b`, tried at the ends of the range. */
function ofPair(statements: string, inputs = EXTREMES) {
  return { source: `const a = input(), b = input(); ${statements}`, inputs };
}

export const arithmetic: Snippets = {
  "sums and products wrap": ofPair(`print(a + b, " ", a - b, " ", a * b, " ", -a, " ", +b);`),
  "division truncates, and the remainder takes the dividend's sign": ofPair(`print(a / b, " ", a % b);`),
  "division by a power of two is not a shift": ofPair(
    `print(a / 2, " ", a / 256, " ", a % 2, " ", a % 8, " ", b / -1);`,
  ),
  "constants fold in 16 bits": `print(32767 + 1, " ", 200 * 200 / 2, " ", -7 / 2, " ", -7 % 2, " ", 0xffff & 0x8001, " ", 1 << 15,
    " ", -1 >>> 1, " ", -8 >> 1, " ", -32768 / -1, " ", 0b101, " ", 0o17, " ", 1_000, " ", 1e3);`,
  "the least number": ofPair(`print(-32768, " ", a - -32768, " ", a === -32768, " ", b / -32768, " ", b % -32768);`),
  "bit operators": ofPair(`print(a & b, " ", a | b, " ", a ^ b, " ", ~a);`),
  "shifts by a variable": ofPair(`print(a << b, " ", a >> b, " ", a >>> b);`, SHIFTS),
  "shifts by a constant":
    ofPair(`print(a >> 0, " ", a >> 1, " ", a >> 15, " ", a >>> 0, " ", a >>> 1, " ", a >>> 15, " ",
    a << 15, " ", (a & 255) >> 4, " ", (a << 8) >> 8, " ", (a << 8) >>> 8);`),
  "precedence is TypeScript's, not BASIC's":
    ofPair(`print(a + b & 6, " ", a | b + 1, " ", a ^ b * 3, " ", 1 << 1 + (a & 1),
    " ", a & b | a ^ b, " ", a - (b - 1), " ", a * (7 / b), " ", - -a, " ", ~-a, " ", a | b & 12 ^ 5);`),
  comparisons: ofPair(`print(+(a < b), +(a <= b), +(a > b), +(a >= b), +(a === b), +(a !== b), +(a == 0), +(b != 1));`),
  "terms do not cross a comparison, since they wrap":
    ofPair(`print(+(a + 1 > a), +(a - b < 0), +(a - 1 < b), +(a * 2 > b * 2),
    +(-a > 0), +(a + 1 <= 0), +(a * 2 === 0), +(a * 256 !== b * 256), +(a <= 32767), +(a >= -32768), +(a > 32767));`),
  "a product does not cancel a quotient":
    ofPair(`print(a * 4 / 4, " ", a / 4 * 4, " ", a * 6 / 3, " ", (a + b) / 2, " ",
    a / 200 / 200, " ", a * 3 % 3, " ", -a / 2, " ", -(a / 2), " ", a - a / b * b);`),
  "sums of multiples": ofPair(
    `print(a * 3 - a - a * 2, " ", (a + 5) * 16384 * 4, " ", 7 - (a - b) * 2 + a, " ", ~a + 1 + a);`,
  ),
  "abs, sign, min, max and trunc":
    ofPair(`print(Math.abs(a), " ", Math.sign(a), " ", Math.min(a, b), " ", Math.max(a, b), " ",
    Math.trunc(a / b), " ", Math.max(a, 0, b), " ", Math.min(b), " ", Math.abs(a) >= 0, " ", Math.abs(a) % 4);`),
  "compound assignments": ofPair(`let x = a;
    x += b; write(x, " "); x -= 3; write(x, " "); x *= b; write(x, " "); x /= b; write(x, " "); x %= 1000; write(x, " ");
    x <<= 6; write(x, " "); x >>= 2; write(x, " "); x >>>= 1; write(x, " "); x &= ~a; write(x, " "); x |= 9; x ^= b; print(x);`),
  "increments, before and after": ofPair(
    `let x = a; print(x++, " ", x, " ", ++x, " ", x--, " ", --x, " ", x++ + x++, " ", x);`,
  ),
  "an assignment has a value": `let a = 0, b = 0, c = 0; a = b = c = input(); print(a, (b += 2) * (c = b + 1), c); a = a++; print(a);`,
  "the comma operator": `let a = input(); const b = (a++, a * 2); for (let i = 0, j = 5; i < j; i++, j--) write(i, j); print(b);`,
  "deep brackets": ofPair(`print(a * (b + (a ^ (b - (a | (b * (a + (b & (a - (b + 1))))))))));
    print(Math.abs(1 - Math.abs(2 - Math.abs(3 - Math.abs(4 - Math.abs(a))))));`),
  "deep brackets in an index, a condition and a loop's bound": `const t = [2, 0, 3, 1]; t[input() & 3] = 1; const k = input();
    if (t[t[t[t[k & 3]]]] > 0) print(t[t[t[(t[0] + (k & (k - (k >> 1)))) & 3]]]);
    for (let i = 0; i < t[t[t[t[i & 3]]]]; i++) write(i);`,
  "an expression longer than a line": ofPair(
    `print(${Array.from({ length: 24 }, (_, n) => `a / ${n + 1001} * b`).join(" + ")});`,
  ),
  enums: `enum Suit { Club, Heart = 5, Spade } const enum Flag { A = 1 << 0, B = 1 << 1, Both = A | B }
    const s: Suit = input() > 0 ? Suit.Spade : Suit.Club; print(s, Suit.Heart, Flag.Both, s === Suit.Spade);`,
};

export const logic: Snippets = {
  "booleans print as words": `const yes = input() > 0; print(yes, " ", !yes, " ", true, false, " ", Number(yes), Boolean(input()));`,
  "&& and || give an operand": `const a = input(), b = input(); print(a && b, " ", a || b, " ", (a && b) || 9, " ", +!a, +!!b);`,
  "any number but 0 is true": {
    source: `const a = input(), b = input();
    if (a && b) write("and"); if (a || b) write("or"); if (!a) write("not"); if (a & b) write("bits"); print(a ? 1 : 2);`,
    inputs: [
      [1, 2],
      [0, 256],
      [-32768, 0],
      [0, 0],
      [-1, -1],
    ],
  },
  "the right side runs only when needed": `function say(n: number): boolean { write(n); return n > 0; }
    const a = input(), b = input(); if (say(a) && say(b)) print("x"); if (say(a) || say(b)) print("y");
    say(a) && say(7); say(b) || say(8); a > 0 ? say(1) : say(2);`,
  "a guard before an index": {
    source: `const a = [5, 0, 7]; a[1] = input(); const n = a.length;
    let i = input(); while (i < n && a[i]) i++; print(i); if (i >= n || a[i] === 0) print("end"); print(i < n ? a[i] : -1);`,
    inputs: [
      [1, 0],
      [0, 0],
      [1, 500],
      [1, 32767],
      [1, 102],
    ],
  },
  "a guard before a negative index": {
    source: `const a = new Int16Array(4); a[input() & 3] = 1; const i = input();
    print(i >= 0 && i < 4 && a[i] > 0, i < 0 || i > 3 ? 9 : a[i]);`,
    inputs: [
      [1, -1],
      [1, 1],
      [1, -32768],
      [1, 200],
    ],
  },
  "a guard before a division": `const d = input(); let q = 0;
    if (d !== 0 && 100 / d > 3) print("big"); print(d === 0 || 7 % d === 1, d ? 9 / d : 0); if (d) q = 50 / d; print(q);`,
  "a guard before a random number": `const a = input(); if (a > 0 && random(2)) print("x"); print(a ? random(9) : 0, random(100));`,
  "a guard that is false when building": `const a = [1, 2]; a[0] = input();
    function get(i: number): number { return i < a.length ? a[i] : -1; } function over(d: number): number { return d && 8 / d; }
    print(get(0), get(5), over(0));`,
  "logical assignments": `let a = input(), b = input(); const t = [0, 1]; a ||= 7; b &&= a + 1; t[a & 1] ||= 5; t[b & 1] &&= 6; print(a, b, t[0], t[1]);`,
  "a chain of conditionals": `const n = input(); print(n < 0 ? -1 : n === 0 ? 0 : n < 4 ? n * 2 : 99);`,
  "booleans compared and stored": `const p = input() > 0, q = input() > 0; const seen = [false, true]; seen[0] = p !== q; let t = p; t = !t;
    print(p === q, seen[0], t, (p ? q : !q) && seen[1]);`,
  "a flag that changes after it is copied": `let a = input(); const was = a > 2; a = 9 - a; if (was) write("w"); if (a > 2) write("n"); print();`,
};
