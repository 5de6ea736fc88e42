import type { Snippets } from "./snippet.ts";

const COUNTS = [[-3], [0], [1], [2], [5]];

function counted(statements: string) {
  return { source: `let n = input(); ${statements}`, inputs: COUNTS };
}

function nested(depth: number, body: string): string {
  const heads = Array.from({ length: depth }, (_, level) => `for (let i${level} = 0; i${level} < 2; i${level}++) `);
  return heads.join("") + body;
}

export const branches: Snippets = {
  "an else belongs to the nearest if": `const a = input(), b = input();
    if (a > 0) if (b > 0) print(1); else print(2);
    if (a > 0) { if (b > 0) print(3); } else print(4);
    if (a > 0) { if (b > 0) print(5); else print(6); } else if (b > 0) print(7); else print(8);`,
  "statements after an inner if": `const a = input(), b = input(); if (a > 0) { if (b > 0) write(1); write(2); } else write(3); print(4);`,
  "a chain of else if":
    counted(`if (n < 0) print("minus"); else if (n === 0) print("none"); else if (n === 1) print("one");
    else if (n === 2) print("two"); else print("many");`),
  "empty branches": `if (input() > 0) {} else print("no"); if (random(5)) {} print(random(100));`,
  "a branch longer than a line": `const a = input();
    if (a > 0) { ${Array.from({ length: 14 }, (_, n) => `print("line ", a * ${n + 1000});`).join(" ")} } else print("short");`,
  "a branch that changes its own condition": `let a = input(); if (a > 0) { a = -a; print(a); } else { a = 1 - a; print(a); } print(a);`,
  "branches that end alike": `let a = input(); if (a > 0) { a *= 2; print("is ", a); } else { a--; print("is ", a); }`,
  "branches that begin alike": `let a = input(); if (a > 0) { a -= 3; print("p", a); } else { a -= 3; print("m", a); }`,
  "a switch falls through": counted(
    `switch (n) { case 0: write("a"); case 1: write("b"); break; case 2: case 3: write("c"); default: write("d"); } print();`,
  ),
  "a default in the middle": counted(
    `switch (n) { case 1: write(1); default: write("d"); case 2: write(2); break; case 5: write(5); } print();`,
  ),
  "a switch evaluates its subject once, and its cases in order":
    counted(`function say(k: number): number { write(k); return k; }
    switch (n++) { case say(1): print("a"); break; case n: print("never"); break; case say(2): print("b"); } print(n);`),
  "break and continue in a switch in a loop": `for (let i = 0; i < 5; i++) { switch (i) { case 1: continue; case 2: break; default: write("-"); } write(i); }`,
  "a labelled block": counted(
    `found: { if (n > 1) break found; write("a"); if (n > 0) break found; write("b"); } print("c");`,
  ),
  "exit, from inside a loop in a function":
    counted(`function check(k: number): void { for (let i = 0; i < 3; i++) if (i === k) exit(); write("ok"); }
    check(4); check(n); print("end");`),
  "a name shadows another": `const x = input(); { const x = 2; write(x); } for (let x = 0; x < 2; x++) { const y = x; { const x = y + 5; write(x); } } print(x);`,
};

export const loops: Snippets = {
  "a loop may run zero times": counted(`for (let i = 0; i < n; i++) write("a"); for (let i = 1; i <= n; i++) write("b");
    for (let i = n; i > 0; i--) write("c"); for (let i = 3; i < 3; i++) write("d"); while (n > 9) n--; print();`),
  "the counter's value after the loop":
    counted(`let i = 0; for (; i < n; i++) write(i); print(i); for (i = 0; i <= 4; i += 3) write(i); print(i);
    for (i = 9; i > n; i -= 2) if (i === 3) break; print(i);`),
  "a step that passes the end": counted(
    `for (let i = 0; i < 8; i += 3) write(i); for (let i = n; i <= 6; i += 4) write(i); for (let i = 7; i >= n; i -= 5) write(i);`,
  ),
  "a step in a variable": counted(
    `const step = n * n + 1; for (let i = 0; i < 9; i += step) write(i); let s = 1; for (let i = 0; i < 20; i += s) { write(i); s++; }`,
  ),
  "the body changes the counter": counted(
    `for (let i = 0; i < 8; i++) { write(i); if (i === n) i += 3; } for (let i = 0; i < 4; i++) { write(i); if (i === n) i = 99; }`,
  ),
  "the body changes the bound": counted(
    `for (let i = 0; i < n; i++) { write(i); n -= 2; } n = 2; for (let i = 0; i <= n; i++) if (n < 5) n++; print(n);`,
  ),
  "the body changes what the start was read from": counted(
    `for (let i = n; i < 6; i++) { write(i); n = 100; } print(n);`,
  ),
  "a function changes the counter and the bound":
    counted(`let i = 0; function meddle(): void { if (i === 1) i++; else n--; }
    for (i = 0; i < n; i++) { meddle(); write(i); } meddle(); print(i, n);`),
  "a bound that is read anew on each pass": `for (let i = 0; i < random(9); i++) write(i); poke(0x700, 5);
    for (let i = 0; i < peek(0x700); i++) poke(0x700, 4 - i); for (let i = random(3); i < 5; i++) write(i); print(random(99), peek(0x700));`,
  "a bound that mentions the counter": counted(
    `for (let i = 0; i < n - i; i++) write(i); for (n = n + 1; n < 4; n++) write(n);`,
  ),
  "counters at the ends of the range": `for (let i = 32765; i < 32767; i++) write(i, " "); for (let i = -32766; i > -32768; i--) write(i, " ");
    for (let i = 32766; i > 0; i++) write(i, " "); for (let i = -30000; i < 30000; i += 20000) write(i, " ");`,
  "a counter that wraps past its bound": `let k = 0; for (let i = 32766; i <= 32767; i++) { write(i, " "); if (++k > 3) break; }
    for (let i = 0; i < 32000; i += 30000) { write(i, " "); if (++k > 8) break; }`,
  "a bound at the end of the range": {
    source: `const n = input(); let k = 0; for (let i = n; i < n + 2; i++) write(i, " ");
    for (let i = 0; i < n; i++) if (++k > 2) break; for (let i = 0; i > n; i--) if (++k > 5) break; print(k);`,
    inputs: [[32767], [32765], [-32768]],
  },
  "while and do": counted(
    `let k = n; while (k > 0) write(k--); do write("d"); while (--n > 0); do { if (n < -1) break; write("e"); } while (false);`,
  ),
  "continue runs the step, or the test": counted(`for (let i = 0; i < 5; i++) { if (i === n) continue; write(i); }
    let k = 0; do { if (++k === n) continue; write(k); } while (k < 3); while (k-- > 0) { if (k & 1) continue; write(k); }`),
  "a test with a side effect": counted(
    `let calls = 0; function more(): boolean { return ++calls < n; } while (more()) write("x"); for (let i = 0; i++ < n; ) write(i); print(calls);`,
  ),
  "an empty body": counted(
    `let i = 0; for (; i < n; i++); while (random(4)); for (let k = 0; k < 3; k++) {} print(i, random(50));`,
  ),
  "for...of": `const a = [3, 1, 4]; a[1] = input(); for (const x of a) write(x); for (const x of [9, -8, 700]) write(x); for (let x of a) { x++; write(x); } print(a[0]);`,
  "for...of sees later changes to the array": `const a = [1, 2, 3]; for (const x of a) { a[2] = x + input(); a[0] = 0; write(x, x); }`,
  "a return out of loops, hundreds of times": `function find(n: number): number {
      for (let y = 0; y < 3; y++) for (let x = 0; x < 3; x++) if (x + y * 3 === n) return x - y;
      return 7; }
    let sum = 0; for (let k = 0; k < 200; k++) sum += find(k & 3); print(sum, find(input()));`,
  "a labelled break and continue out of loops, hundreds of times": `let sum = 0;
    next: for (let k = 0; k < 200; k++) {
      search: for (let y = 0; y < 3; y++) for (let x = 0; x < 3; x++) { if (x + y === (k & 3)) break search; if (k % 7 === x) continue next; sum++; }
      sum += 100; }
    print(sum);`,
  "a break out of a loop, hundreds of times": `let sum = 0; for (let k = 0; k < 200; k++) for (let i = 0; i < 9; i++) { if (i > k % 3) break; sum += i; } print(sum);`,
  "loops nested deeper than the FOR stack": `let sum = input(); ${nested(7, "sum = sum * 3 + i0 + i1 - i2 + i3 - i4 + i5 + i6;")} print(sum);`,
  "loops nested deeper than the FOR stack, across calls": `let sum = 0; function inner(k: number): void { ${nested(3, "sum += k + i0 + i1 * i2;")} }
    function middle(k: number): void { ${nested(2, "inner(k + i0 - i1);")} inner(1); } ${nested(2, "middle(i0 + i1);")} middle(input()); print(sum);`,
  "a variable starts afresh on each pass": `for (let i = 0; i < 3; i++) { let sum = 0; const row = new Int16Array(2); sum += i; row[i & 1] += 5; write(sum, row[0], row[1]); }`,
  "values that trade places on each pass": `let a = input(), b = 1, c = 2; for (let i = 0; i < 5; i++) { const old = a; a = b; b = c; c = old + b; } print(a, " ", b, " ", c);`,
  "the value from the pass before": `let before = 0, now = input(); for (let i = 0; i < 3; i++) { before = now; now += i + 1; } print(before, " ", now);`,
  "a loop inside a branch": counted(
    `if (n > 0) for (let i = 0; i < n; i++) write(i); else for (let i = 0; i < 2; i++) if (i) write("b"); else write("a"); print("!");`,
  ),
};
