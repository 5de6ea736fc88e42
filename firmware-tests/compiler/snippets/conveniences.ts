import type { Snippets } from "./snippet.ts";

/** What has no counterpart in BASIC, and is resolved when building. */
export const conveniences: Snippets = {
  "arrow functions and default parameters": `let g = input(); const add = (a: number, b = a + g++): number => a * 10 + b; print(add(1), " ", add(2, g), " ", add(g), " ", g);`,
  "an array as an argument": `function sum(t: number[]): number { let s = 0; for (const x of t) s += x; return s; } function bump(t: number[], u: number[]): void { t[0]++; u[0] *= 2; t[1] = u[0]; }
    const a = [input(), 2], b = [3, 4, 5]; bump(a, b); bump(a, a); print(sum(a), " ", sum(b), " ", sum([1, input()]));`,
  "a second name for an array": `const a = [1, 2, 3]; const b = a; b[input() & 1] = 9; print(a[0], a[1]);`,
  "a row keeps its place when the index moves on": `const g = [[1, 2], [3, 4], [5, 6]]; let y = input() & 1; const row = g[y++]; row[1] += 10; g[y][0] = y = 0; for (const r of g) print(r[0], " ", r[1]); print(row[0]);`,
  "a row as an argument": `const g = [[1, 2], [3, 4]]; let y = input() & 1; function f(row: number[], k: number): void { y ^= 1; row[0] += k; } f(g[y], y++); g[y & 1].fill(7); print(g[0][0], g[0][1], g[1][0], g[1][1]);`,
  "a function as an argument": `function times(n: number, act: (i: number) => void): void { for (let i = 0; i < n; i++) act(i); }
    let sum = 0; times(input(), (i) => { sum += i; }); times(2, (i) => times(2, (j) => write(i, j))); print(sum);`,
  "an inner function shares its parent's variables": `function outer(n: number): number { let total = n; function add(k: number): number { total += k; return n++; } return total + add(1) + add(n) * total; }
    print(outer(input()), " ", outer(outer(1)));`,
  "swapping by pattern": `let a = input(), b = 7; [a, b] = [b, a + b]; const t = [1, 2, 3]; let i = a & 1; [t[i], t[2]] = [t[2], t[i]]; [i, t[i]] = [0, 9]; [t[1], t[0]] = t; print(a, " ", b, " ", t[0], t[1], t[2]);`,
  "declaring by pattern, and spreading": `const t = [input(), 5, 6]; const [x, , z] = t; t[0] = 8; const u = [...t, 1]; t[1]++; print(x, z, u[0], u[1], Math.max(...t));`,
  "a variable that holds one of some strings": `let s = "a"; const first = s; if (input() > 0) s = "bb"; const second = s; s = input() > 0 ? "ccc" : s; print(first, second, s, s.length, s === "bb", s !== second);`,
  "a string is read before it changes": `let s = "x"; function change(): string { s = s === "x" ? "y" : "zz"; return s; } print(s, change(), s, change(), s);`,
  "strings as arguments and results": `function sign(n: number): string { return n < 0 ? "minus" : n ? "plus" : "zero"; } function say(what: string, n: number): void { print(what, ":", n, what); }
    let k = input(); say(sign(k), k); say("k=" + k++, k);`,
  "a list of strings": `const names = ["one", "", "three"]; const n = input() & 1; print(names[n], names[n + 1].length, names.indexOf("three")); for (const name of names) write(name, ",");
    switch (names[n]) { case "one": print(1); break; case "": print(0); }`,
  "the characters of a string": `let count = 0; for (const c of "a-b-c") { if (c === "-") count++; else write(c); } print(count, "*".repeat(input() & 3), "|");`,
  "joined text keeps the values it was made from": `let n = input(); const text = "n=" + n + (n > 0 ? "!" : "?"); n++; print(text, n, 1 + 2 + "x" + 1 + 2);`,
  "fill with bounds that are out of range": {
    source: `const a = new Int16Array(4); a.fill(7, input(), input()); for (const x of a) write(x);`,
    inputs: [
      [1, 9],
      [-1, 4],
      [-9, -2],
      [3, 1],
      [32767, -32768],
    ],
  },
  "a variable that is assigned later": `let x: number; let isSet: boolean; if (input() > 0) { x = 1; isSet = true; } else { x = 2; isSet = false; } print(x, isSet);`,
  "powers of constants": `print(2 ** 10, " ", 3 ** 11, " ", (-2) ** 3);`,
};
