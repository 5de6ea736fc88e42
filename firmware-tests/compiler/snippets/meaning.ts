// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are programs.
import type { Snippets } from "./snippet.ts";

/** Shows when, and how often, it is evaluated. */
const SAY = 'function say(n: number): number { write("<", n, ">"); return n; }\n';

const SOURCES = {
  operators:
    "let a = 12, b = -5; print(a + b, a - b, a * b, a % b, a & b, a | b, a ^ b, a << 2, b >> 1, -a, ~a, +a, 2 ** 10);",
  "booleans print as words":
    "let a = 1; const big = a > 0; print(big, !big, `${a === 2}`, Number(big), +big, Boolean(a));",
  "&& and || give an operand":
    "for (const a of [0, 3]) for (const b of [0, 4]) print(a && b, a || b, say(a) || say(b), say(a) && say(b));",
  "a constant beside && and ||":
    "let a = 5; const on = true; print(a > 1 && on, say(1) > 0 && !on, a && 7, 0 || a); if (a && on) print(1);",
  guards:
    "const a = [1, 0, 2]; let i = 0; while (i < 3 && a[i]) i++; print(i); i > 0 && print(1); i > 0 || print(2); i ? print(3) : print(4);",
  "assignments as values":
    "let a = 1, b = 2; print((a = b = 7) + (a += 1), a++, ++a, b--, --b, (a = 3, a * b)); a <<= 2; a %= 5; print(a);",
  "logical assignments":
    "let a = 0; a ||= say(2); a ||= say(3); a &&= say(0); print(a &&= say(4), a ||= 5); const t = [0, 1]; t[say(0)] ||= 9; print(t[say(1)] &&= 8, t[0]);",
  "an index is evaluated once, and first":
    "const a = [1, 2, 3]; let i = 0; a[i++] += 10; a[i] += i++; a[say(2)]++; a[i] = --i; print(a[i]++, a[a[1] - 4] = 2, ++a[0], a[0], a[1], a[2], i);",
  "the old value is read before the right side":
    "let a = 1; const t = [1]; function f(): number { a = 50; t[0] = 60; return 1; } a += f(); t[0] = 1; print(a); t[0] += f(); print(t[0]);",
  swaps:
    "let a = 1, b = 2; [a, b] = [b, a + b]; const t = [5, 6]; [t[0], t[1]] = [t[1], t[0]]; const [x, y] = t; let [, z] = [say(1), 4]; z++; print(a, b, x, y, z);",
  Math: "for (let a = -2; a < 3; a += 2) print(Math.abs(a), Math.sign(a), Math.min(a, 1, say(0)), Math.max(a++, a--), Math.trunc(a), Math.max(...[1, 9, 2]));",
  loops:
    "for (let i = 5; i < 5; i++) print(0); let n = 0; do { if (++n === 2) continue; write(n); } while (n < 4); for (;;) if (n-- < 0) break; print(n);",
  labels:
    "b: a: for (let i = 0; i < 4; i++) { for (const j of [0, 1, 2]) { if (j === 1) continue a; if (i === 2) break b; write(i, j); } } c: { if (say(1)) break c; print(0); }",
  switch:
    "for (let i = 0; i < 6; i++) { switch (i) { case 0: write(0); case say(1): write(1); break; default: write(9); case 3: continue; case 4: { write(4); } } write(','); }",
  "switch on true and on a constant":
    "let n = 5; switch (true) { case n < 3: print(1); break; case n < 9: print(2); } const K: number = 2; switch (K) { case 1: print(1); case 2: print(2); case 3: print(3); break; default: print(4); }",
  enums:
    'enum A { X = 2, Y, Z = Y << 2 } const enum B { P, Q } enum S { Hi = "HI" } print(A.Z, B.Q, S.Hi); let a = A.X; a++; print(a);',
  recursion:
    "function fib(n: number): number { return n < 2 ? n : fib(n - 1) + fib(n - 2); } const even = (n: number): boolean => n === 0 || odd(n - 1); function odd(n: number): boolean { return n !== 0 && even(n - 1); } print(fib(9), even(5));",
  defaults:
    "let k = 1; function f(a: number, b = a + k, c = say(b)): number { return a + b + c; } print(f(1)); k = 5; print(f(1), f(1, 2), f(1, 2, 3));",
  "arrays as arguments":
    "function sum(a: readonly number[]): number { let s = 0; for (const x of a) s += x; return s; } function bump(a: number[]) { a[0]++; } const p = [1, 2], q = [3, 4, 5]; const r = p; bump(r); print(sum(p), sum(q), sum([say(1), 7]), p.length);",
  "a local array starts afresh":
    "function f(): number { const a = [1, 2]; const b = new Int16Array(2); return ++a[0] + ++b[1]; } print(f(), f());",
  "making arrays":
    "const a = new Array<number>(3).fill(say(2)); const b = new Int16Array([1, 2]); const c = [...a, 5]; const d = Array(2).fill(false); d[1] = true; const e = new Int16Array(c); e[0] = 9; print(a[2], b[1], c[3], c[0], d[0], d[1], e[0]);",
  "fill, indexOf and includes":
    "const a = new Int16Array(6).fill(1); a.fill(2, 4); let s = -5; a.fill(3, s, -3); for (const x of a) write(x); print(a.indexOf(2), a.includes(7), [4, 5].includes(5), ['A', 'B'].indexOf('B'));",
  grids:
    "const g = Array.from({ length: 3 }, () => new Int16Array(2)); const D = [[0, 1], [2, 0]]; for (const [y, x] of D) g[y][x] = y + 5; let y = 1; const row = g[y++]; row.fill(7); function show(r: Int16Array) { print(r[0], r[1], r.length); } for (const r of g) show(r); show(g[0]); print(g[say(1)].length);",
  "functions as arguments":
    "function times(n: number, each: (i: number) => void) { for (let i = 0; i < n; i++) each(i); } let s = 0; times(3, (i) => { s += i; }); times(2, () => write('*')); times(2, say); times(2, print); print(s);",
  "inner functions share variables":
    "function game(start: number) { let score = start; const add = (n: number) => { score += n; start--; }; add(2); add(3); print(score, start); } game(1); game(10);",
  "joining in output":
    "let n = 3; const T = 'A' + 1 + '-'.repeat(2); const m = `N=${n}`; n++; print(T, m, 'x' + n + n, n + n + 'x', String(n), n.toString(), '*'.repeat(n), chr(65, 34));",
  "parts are evaluated before any is written": "print('a', say(1) ? `b${say(2)}` : `c${say(3)}`, say(0) > 0, say(4));",
  "strings as arguments":
    "function label(s: string, n: number) { print(s, s.length, n); } label('AB', 1); label('C', 2); function show(s: string) { print('[', s, ']'); } let n = 0; show(n ? `${say(1)}` : `z${say(2)}${n++}`); show(`${n}`);",
  characters:
    "const S = 'A#C'; for (const c of S) write(c === '#' ? '!' : c, c.charCodeAt(0)); let i = 1; print(S[i], S.charAt(i + 1), S.charCodeAt(i), S[i] === S[i - 1], S[i] !== '?', '\\xF9'.charCodeAt(0));",
  "arrays of strings":
    "const W = ['ONE', 'TO', 'ONE', 'FOUR']; for (const w of W) { for (const c of w) write(c, '.'); print(w, w.length, w === 'ONE'); } let i = 1; print(W[i++], W[i][1], W[say(3)], W.length);",
  "string variables and results":
    "type Mood = 'ok' | 'sad' | 'mad'; let m: Mood = 'ok'; function next(x: Mood): Mood { switch (x) { case 'ok': return 'sad'; case 'sad': return 'mad'; default: return 'ok'; } } for (let i = 0; i < 4; i++) { const old = m; m = next(m); print(old, m, m === 'mad'); } let s; s = i2() ? 'Y' : 'N'; print(s); function i2() { return 1; }",
  "assigned later":
    "let a: number; let i; function init() { a = 4; } function show() { print(a); } init(); show(); for (i = 0; i < 2; i++) write(i);",
  never:
    "function die(): never { print('X'); exit(); } function f(n: number): number { if (n > 0) return n; die(); } print(f(1)); print(f(0));",
  "types leave nothing":
    "interface P { x: number } type N = number; const T = [1, 2] as const; const n = (T[1] satisfies N)!; function f(x: number): number; function f(x: N) { return x; } print(f(<number>n));",
};

/** Each construct of the language, and the order in which its parts are evaluated. */
export const meaning: Snippets = Object.fromEntries(
  Object.entries(SOURCES).map(([name, source]) => [name, { source: SAY + source, inputs: [[]] }]),
);
