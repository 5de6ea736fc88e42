import type { Snippets } from "./snippet.ts";

/** Objects, arrays, strings and functions as values like any other. */
export const values: Snippets = {
  "a power and a radix at run time": `let x = input(); x = x ** 2; print(x, " ", x.toString(16));`,
  "a number or a boolean": `const i = input(); const either = i > 0 && i; if (either) print(1); print(either, either === 0); const both = [1, true]; print(both[i & 1]);`,
  "a string or a number": `const shown = input() > 0 ? "1" : 1; print(shown, shown === "1", typeof shown);`,
  "a record and a class": `const player = { x: input(), y: 2 }; player.x++; class Enemy { x = 5; } const enemy = new Enemy(); enemy.x += player.x; print(enemy.x, player.y);`,
  "the keys of a Record, and a frozen object": `const M: Record<string, number> = { a: 1, b: input() }; const C = Object.freeze({ w: 3 }); for (const k of Object.keys(M)) print(k, M[k] * C.w);`,
  "a Set and bytes": `const seen = new Set<number>(); seen.add(input()).add(3); const bytes = new Uint8Array(4); bytes[1] = input() - 6; print(seen.size, " ", bytes[1]);`,
  "null and undefined": `let best: number | null = null; const n = input(); if (n > 0) best = n; print(String(best), n === undefined, best ?? -1);`,
  "the idioms of Math": `const n = input(); print(Math.floor(n / 4), " ", Math.floor(Math.random() * 6), " ", Math.floor(Math.sqrt(n * n + 1)));`,
  "an array that grows and is emptied": `const items = [1, 2]; items.push(input()); items.forEach((item) => print(item)); items.length = 0; print(items.length);`,
  "an empty array": `const none: number[] = []; print(none.length); if (input() > 0) none.push(4); print(none.join());`,
  "a padded string": `print("7".padStart(3), String(input()).padStart(3, "0"));`,
  "a string that grows": `let line = ""; for (let i = 0; i < 3; i++) line += "*"; print(line, line.length);`,
  "a string as a result": `function label(n: number): string { return "N" + n; } print(label(input()), String(input()).length);`,
  "a string that grows in a recursion": `function grow(s: string): void { if (s.length < 3) grow(s + "*"); print(s); } grow("");`,
  "the name of an enum's member": `enum Colour { Red, Green } print(Colour[0], Colour[input() & 1]);`,
  "a length that is not constant": `const sized = new Int16Array((input() & 3) + 1); print(sized[0], sized.length);`,
  "Array.from with a function": `const dice = Array.from({ length: 3 }, () => random(6)); const counted = Array.from({ length: 3 }, (_, i) => i); print(dice.join(), counted.join());`,
  "ragged rows": `const ragged = [[1, 2], [3]]; for (const row of ragged) print(row.length, row[0]);`,
  "one row in every place": `const shared = new Array(2).fill([0, 0]); shared[0][1] = input(); print(shared[1][1]);`,
  "arrays assigned and chosen": `let a = [1, 2]; const b = [3, 4]; const rows = [a, b]; print((input() > 0 ? a : b)[0]); a = b; a[0] = 9; print(rows[0][0], rows[1][0]);`,
  "a row assigned": `const a = [5, 6]; const grid = [[1, 2], [3, 4]]; grid[0] = a; a[input() & 1] = 7; print(grid[0][0], grid[0][1], grid[1][0]);`,
  "an array as a result": `function make(n: number): number[] { return [n]; } const a = make(1), b = make(input()); a[0]++; print(a[0], b[0]);`,
  "a row spread, and a rest": `const grid = [[1, 2], [3, 4]]; poke(0x700, ...grid[input() & 1]); const [first, ...rest] = grid[1]; print(first, rest.length, rest[0]);`,
  "rest and optional parameters": `function sum(...all: number[]) { return all.reduce((a, b) => a + b, 0); } function greet(times?: number) { print(String(times)); } greet(); greet(sum(1, input()));`,
  "functions assigned and returned": `let handler = () => 1; if (input() > 0) handler = () => 2; function counter() { return () => 1; } print(handler(), counter()());`,
  "a function that may give nothing": `function maybe(n: number) { if (n) return 1; } print(String(maybe(input())));`,
  "a recursion with an array and an inner function": `function walk(depth: number): void { const steps = [depth, 0]; let count = 0; const bump = () => count++; const TABLE = [1, 2];
    steps[1]++; if (depth) walk(depth - TABLE[bump()]); print(steps[0], steps[1], count); } walk(2);`,
  "a Set whose loop ignores its keys": `const set = new Set(["a", "c", ["bb", "c", "a", "d"][input() & 3]]); for (const key of set) write(0);`,
  "a mapped Int8Array keeps its sign": `const bytes = new Int8Array(4); bytes.fill(input() | 128, 0); print(bytes.map((n) => n)[0]);`,
  "the least number to one place": {
    source: `print(input().toFixed(1), " ", (input() / 30).toFixed(1));`,
    inputs: [[-32768, -1]],
  },
  "an element that is first seen to miss": `const names = ["a", "n1"]; print(names[0].slice(1)); names[0] = names[input() & 1] + 0; print(names[0]);`,
  "a record looked up by a string made at run time": `const SIZES: Record<string, number> = { a1: 5, a: 6, a2: 7 }; print(SIZES["a" + (input() & 3)] ?? -1);`,
  "a row that is replaced while it is held": `const grid = Array.from({ length: 3 }, (_, y) => new Array<number>(2).fill(y)); const old = grid[0]; grid[0] = [8, 9]; print(old[1]);`,
  "a row that is replaced while it is gone through": `const grid = Array.from({ length: 3 }, (_, y) => new Array<number>(2).fill(y)); const y = input() & 1;
    for (const cell of grid[y]) { grid[y] = [8, 9]; write(cell); }`,
  "the least number negated": `print(input() | -(-32768), " ", -(-5));`,
  "a computed key": `const WAYS: Record<number, number> = { 0: 5, [1 + 1]: 6 }; print(WAYS[input() & 3] ?? -1);`,
  "an array spread beside others of its pool": `const a = [1, 4]; let b = [0, 5, 0]; const c = input() ? a : b; print([...a][1]); b = [...c]; print(b.length);`,
  "a large grid of booleans": `const well = Array.from({ length: 12 }, () => new Array<boolean>(16).fill(false)); const x = input() & 15;
    well[3][x] = true; well[3][15] = x > 2; well[5].fill(true); well[5][x] = false; for (let y = 11; y > 0; y--) well[y] = [...well[y - 1]];
    for (const row of well) { for (const cell of row) write(cell ? "#" : "."); print(); }`,
  "flat and flatMap": `const rows = [[1, input()], [3]]; print(rows.flat().join(), " ", rows.flatMap((row) => [row.length, 0]).join());`,
  "ranges and of": `print([...Array(4).keys()].join(), " ", Uint8Array.of(1, input()).join(), " ", Array.of(3).length);`,
};
