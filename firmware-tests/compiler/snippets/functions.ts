import type { Snippets } from "./snippet.ts";

const DEPTHS = [[0], [1], [2], [5]];

function series(count: number, make: (index: number) => string, separator = " "): string {
  return Array.from({ length: count }, (_, index) => make(index)).join(separator);
}

export const functions: Snippets = {
  "parameters are copies": `function twice(n: number): number { n *= 2; return n; } const a = input(); print(twice(a), " ", a, " ", twice(twice(a)), " ", a);`,
  "two results in one expression": `function square(n: number): number { write("."); return n * n; } const a = input(); print(square(a) - square(a + 1) * square(2));`,
  "a call in its own argument": `function less(a: number, b: number): number { write("."); return a - b; } print(less(less(input(), 1), less(5, less(input(), 2))));`,
  "side effects in arguments": `function show(a: number, b: number, c: number): void { print(a, " ", b, " ", c); }
    let i = input(); show(i++, i++, i); show(i, (i = 7), i--); show(input(), random(9), input()); show(i, i, ++i);`,
  "an operand is read before a call changes it": `let g = input(); function bump(): number { g += 10; return 1; }
    print(g + bump(), " ", bump() + g); g += bump(); print(g); g = g * 2 + bump() - g; print(g, bump(), g);`,
  "an argument is read before the function changes it": `let g = input(); function f(n: number): void { g++; print(n, " ", g); } f(g); f(g); f(g + 1);`,
  "an unused argument still runs": `function first(a: number, _b: number): number { return a; } let i = 0; print(first(1, i++), first(2, random(5)), first(3, input()), i, random(99));`,
  "an argument used twice runs once": `function square(n: number): number { return n * n; } print(square(random(9)), " ", square(input()));`,
  "output is written after every part is evaluated": `function noisy(): number { write("inner"); return 1; } print("a", noisy(), "b", noisy()); print("n=", input());`,
  "arguments that trade places": `function show(a: number, b: number): void { print(a, " ", b); } function flip(a: number, b: number): void { show(a, b); show(b, a); }
    flip(input(), 2); flip(3, input());`,
  "early returns": `function size(n: number): number { if (n < 0) return -1; if (n === 0) return 0; switch (n) { case 3: return 30; } return 1; }
    function say(n: number): void { if (n > 2) return; print(n); } print(size(input()), size(input())); say(input()); say(input());`,
  "functions are hoisted": `print(later(input())); function later(n: number): number { return latest(n) + 1; } function latest(n: number): number { return n * 2; }`,
  "a local outlives a call": `function leaf(n: number): number { let t = 0; for (let i = 0; i < 3; i++) t += n; return t; }
    function branch(n: number): number { const kept = n + 1; let t = 0; for (let i = 0; i < 2; i++) t += leaf(i + n); return t * kept; }
    const a = input(); print(branch(a), " ", leaf(a), " ", branch(2), " ", a);`,
  "a last call from inside a loop": `function say(n: number): void { print("n", n); } function f(n: number): void { for (let i = 0; i < 4; i++) if (i === n) { say(i); return; } say(9); }
    for (let k = 0; k < 12; k++) f(k & 3); f(input());`,
  "a global that only some calls set": `let g = 0; function maybe(n: number): void { if (n > 0) g = n; } maybe(input()); print(g); g = 4; maybe(input()); print(g);`,
  "calls chained deeper than the oldest GOSUB stack": {
    onlyOptimised: true,
    source: `function f0(n: number): number { return n + 1; }
    ${series(12, (k) => `function f${k + 1}(n: number): number { return f${k}(n + ${k}) * 3; }`)} print(f12(input()));`,
  },
  "imports between files": {
    source: `import { count, next as advance, STEP } from "./lib/counter"; import "./hello"; advance(); advance(); print(count, STEP);`,
    otherFiles: {
      "hello.ts": `import { count } from "./lib/counter"; print("hello", count);`,
      "lib/counter.ts": `export const STEP = 3; export let count = input(); export function next(): void { count += STEP; } print("once");`,
    },
  },
};

export const recursion: Snippets = {
  factorial: {
    source: `function factorial(n: number): number { return n <= 1 ? 1 : n * factorial(n - 1); } print(factorial(input()));`,
    inputs: [[0], [5], [8]],
  },
  "two calls in one expression": {
    source: `function fib(n: number): number { return n < 2 ? n : fib(n - 1) + fib(n - 2); } print(fib(input()));`,
    inputs: [[1], [2], [7]],
  },
  "the towers of Hanoi": {
    source: `function move(n: number, from: number, to: number, via: number): void {
      if (n === 0) return; move(n - 1, from, via, to); write(from, ">", to, " "); move(n - 1, via, to, from); }
    move(input(), 1, 3, 2);`,
    inputs: [[0], [3]],
  },
  "a last call that swaps its parameters": {
    source: `function gcd(a: number, b: number): number { return b === 0 ? a : gcd(b, a % b); } print(gcd(input(), input()));`,
    inputs: [
      [48, 18],
      [7, 0],
      [13, 21],
    ],
  },
  "a last call repeated hundreds of times": {
    source: `function sum(n: number, total: number): number { if (n === 0) return total; return sum(n - 1, total + n); } print(sum(input(), 0));`,
    inputs: [[300]],
    calls: 301,
    onlyOptimised: true,
  },
  "functions that call each other": {
    source: `function isEven(n: number): boolean { return n === 0 || isOdd(n - 1); } function isOdd(n: number): boolean { return n !== 0 && isEven(n - 1); }
    function ping(n: number): void { if (n > 0) pong(n - 1); write("i", n); } function pong(k: number): void { const m = k * 2; ping(k); write("o", m); }
    const n = input(); print(isEven(n)); ping(n & 3);`,
    inputs: DEPTHS,
  },
  "locals survive the inner call": {
    source: `function f(n: number): number { if (n === 0) return 1; const a = random(9), b = n * 2; const c = f(n - 1); return a * 100 + b - c; } print(f(input()));`,
    inputs: DEPTHS,
  },
  "a loop round the inner call": {
    source: `let leaves = 0; function walk(n: number): void { if (n === 0) { leaves++; return; } for (let i = 0; i < 2; i++) { walk(n - 1); leaves += i; } }
    walk(input()); print(leaves);`,
    inputs: [[0], [2], [7]],
  },
  "a call in the argument of a call": {
    source: `function ackermann(m: number, n: number): number { return m === 0 ? n + 1 : n === 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1)); }
    print(ackermann(input(), input()));`,
    inputs: [
      [1, 3],
      [2, 1],
    ],
  },
  "quicksort, beside the array it sorts": {
    source: `const a = new Int16Array(6); for (let i = 0; i < 6; i++) a[i] = input();
    function sort(low: number, high: number): void { if (low >= high) return; let p = low;
      for (let i = low; i <= high; i++) if (a[i] <= a[high]) { const t = a[i]; a[i] = a[p]; a[p++] = t; }
      sort(low, p - 2); sort(p, high); }
    sort(0, 5); for (const x of a) write(x, " ");`,
    inputs: [
      [5, -2, 9, 0, 7, 3],
      [1, 2, 3, 4, 5, 6],
    ],
  },
};

export const storage: Snippets = {
  "more than 26 variables": `${series(32, (k) => `const v${k} = input();`)} print(${series(32, (k) => `v${31 - k}`, ", ")});`,
  "more than 26 variables, with loops, calls and an array": `const a = [1, 2, 3]; ${series(27, (k) => `let v${k} = random(99);`)}
    function mix(n: number): number { return n + v0++ - v26--; }
    for (let i = 0; i < 3; i++) for (let j = 0; j < 2; j++) a[i] += mix(j) + mix(a[a[j] & 1]);
    print(${series(27, (k) => `v${k}`, " ^ ")}, a[0], a[2]);`,
  "letters that could join into a keyword": `${series(26, (k) => `let v${k} = input();`)}
    ${series(13, (k) => `if (v${k * 2}) v${(k * 7 + 3) % 26} = v${(k * 5 + 1) % 26};`)} print(${series(26, (k) => `v${k}`, ", ")});`,
  "variables start as the source says, not as the last run left them": `let a = 0, b = 0, c = 0, d = 0; const t = new Int16Array(5);
    for (let i = 0; i < 3; i++) { a++; b += a; c += b; d += c; t[i] += d; } print(a, b, c, d, t[0], t[2], t[4]);`,
  "zeros that are set after other values": `const n = input(); const t = [n, 2]; let a = 0, b = 0, c = 0; const z = new Int16Array(20);
    for (let i = 0; i < 2; i++) { a += n; b += t[i]; c += z[i]++; } print(a, b, c);`,
  "an array of every cell": `const a = new Int16Array(102); for (let i = 0; i < a.length; i++) a[i] = i; print(a[101], a[input() & 63]);`,
  "arrays do not overlap": `const a = new Int16Array(3), b = [7, 8, 9], c = new Int16Array([4, 5]); a.fill(input()); b[0]++; c[1]--; print(a[0], a[2], b[0], b[2], c[0], c[1], b.length);`,
  "fill, whole and in part": `const a = new Int16Array(5), b = new Array(3).fill(2); a.fill(random(50)); a.fill(input(), 1, 3); a.fill(a[1] + 1, 4); b[1] = 0; for (const x of a) write(x, " "); print(b[0], b[1]);`,
  "a literal's elements are evaluated in order": `let i = input(); const a = [i++, i++, i * 2, random(9), input()]; a[0]++; for (const x of a) write(x, " ");`,
  "an index is evaluated once, and before the value": `const a = [10, 20, 30, 40]; let i = input() & 1; a[i++] += 5; a[i] = i++; a[--i]++; a[random(4)] *= 2; a[a[0] & 3] = a[0] = 1; for (const x of a) write(x, " "); print(i);`,
  "two indexes may be the same element": `const a = [1, 2, 3, 4]; const i = input() & 3, j = input() & 3; const old = a[i]; a[j] = 50; print(old, " ", a[i]); a[0] = 7; a[i] = 8; print(a[0]);`,
  "an element is read before a call changes it": `const a = [1, 2]; function change(): number { a[0] += 10; return 1; } print(a[0] + change()); a[0] += change(); print(a[0]);`,
  "stores to neighbours that read each other": `const a = [input(), 2, 3]; a[0] = a[1]; a[1] = a[0] + 1; a[2] = a[1] + a[0]; const k = a[0] & 1; a[k] = 0; a[k + 1] = a[k] + 9; print(a[0], a[1], a[2]);`,
  "a local array, on each call": `function f(n: number): number { const t = [1, 2, 3]; t[n & 1] += n; return t[0] * 10 + t[1]; } print(f(input()), " ", f(input()));`,
  "tables of every kind of value": `const low = [0, 1, 2, 10], quoted = [33, 34, 35, 127], signed = [-3, 0, 3, 100], bytes = [0, 255, 128, 34], wide = [-32768, 32767, 0, 1000];
    for (let i = 0; i < 4; i++) print(low[i], " ", quoted[i], " ", signed[i], " ", bytes[i], " ", wide[i]);`,
  "a table longer than the array": `const t = [${series(120, (k) => `${(k * 37) % 90}`, ", ")}]; let sum = 0; for (let i = 0; i < t.length; i++) sum = sum * 3 + t[i]; print(sum, t[input() & 63]);`,
  "a table of all the bytes": `const t = [${series(64, (k) => `${(k * 173) & 255}`, ", ")}]; let sum = 0; for (const x of t) sum = sum * 3 + x; print(sum);`,
  "includes and indexOf": `const t = [3, 0, -2], a = [1, 1]; const n = input(); a[1] = n; print(t.includes(n), t.indexOf(n), a.indexOf(3), a.includes(0));`,
  "a grid": `const g = Array.from({ length: 3 }, () => new Int16Array(4)); for (let y = 0; y < g.length; y++) for (let x = 0; x < g[y].length; x++) g[y][x] = y * 10 + x; g[1][input() & 3]++; print(g[1][3], g[2][0], g[1][0]);`,
};
