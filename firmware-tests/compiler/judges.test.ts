// The judges are tested too: a reference that is wrong, or a comparison that cannot fail, would prove nothing.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { KITS, mixOf } from "./generator/features.ts";
import { Programs } from "./generator/programs.ts";
import { typeErrors } from "./generator/type-check.ts";
import { compare, difference, strictBoard, withDirtyVariables } from "./on-board.ts";
import { Endless } from "./reference/machine.ts";
import { reference } from "./reference/run.ts";
import { filesOf } from "./snippets/snippet.ts";
import { specimenOf } from "./trial.ts";

const WORLD = { seed: 1, inputs: [7], lines: ["hi"] };

function run(source, bounds) {
  return reference(filesOf({ source }))(WORLD, bounds);
}

function boardWith(text, target = "1.0") {
  return withDirtyVariables(strictBoard({ lines: [{ number: 1, text }], data: [] }, firmwareOf(target)), 0);
}

test.each([
  ["write(32767 + 1, 200 * 200, -(-32768), Math.abs(-32768));", "-32768-25536-32768-32768"],
  ["write(-7 / 2, -7 % 2, -8 >> 1, -8 >>> 1, 1 << 15, 0xffff);", "-3-1-432764-32768-1"],
  ["let x = 32767; write(x++, x, x -= 1);", "32767-3276832767"],
  ["const a = [1, 2]; let i = 0; a[i++] += 5; a[i] /= 4; write(a[0], a[1], i);", "601"],
  ["const a = [1]; function f() { a[0] = 9; return 1; } a[0] += f(); write(a[0]);", "2"],
  ['print("ｱ", chr(0xe5), input()); exit(); print(1);', "?\n\xb1\xe57\n"],
  ["const o = { n: 32767 }; let k = 0; const f = () => (k++, o); f().n++; f().n /= 3; write(o.n, k);", "-109222"],
  [
    "class A { #n = 32767; get n() { return ++this.#n; } } class B extends A { constructor(public m) { super(); } } const b = new B(2); write(b.n, b.m);",
    "-327682",
  ],
  [
    "const a = [{ n: 1 }], none = undefined; write(a[1]?.n ?? 5, a[-1] ?? 6, a[2] === undefined, none?.f().x[0] ?? 7);",
    "56true7",
  ],
  [
    "const a = new Uint8Array(1), b = new Int8Array([200]); write((a[0] -= 1), a[0], b[0], [10, 9, 1].sort().join());",
    "-1255-561,10,9",
  ],
  ['let s = "a"; s += 32767 + 1; write(s, chr(97) === s[0], "x".repeat(-1));', "a-32768true"],
  [
    "write(Math.floor((-7 / 2)), Math.ceil(7 / 2), Math.round(-7 / 2), Math.floor(-7 / 2 + 0), Math.floor(200 * 200 / 3));",
    "-44-3-3-8512",
  ],
  ["write((-37 / 16).toFixed(1), (-1 / 100).toFixed(1), (37 / 16 + 0).toFixed(1));", "-2.3-0.02.0"],
  ["seedRandom(3); const n = random(999); seedRandom(3); write(n === Math.floor(999 * Math.random()));", "true"],
  ["poke(0x700, 65, 0); const old = str(0x700); poke(0x700, 66); write(old, str(0x700));", "AB"],
  ["function f(this: void, n = 5, m = 7) { return n * 10 + m; } write(f(1));", "17"],
])("the reference runs %s", (source, output) => {
  expect(run(source)).toMatchObject({ output });
});

test.each([
  [`write(a * b, \` \${-1 >>> 1} \`, 0xffff, 2147483647 + 1);`, "90000 2147483647 65535-2147483648"],
  ["let n = a * b; [n, a] = [a, n]; const g = () => (a += 1); write(g(), wide(a));", "9000190001"],
  ["out = a * b; write(out); out += 65536; write(out);", "2446424464"],
  ["{ let out = 0; out = a * b; write(out); }", "90000"],
  [
    "const n = a * b, r = [n], o = { n }; r.push(n); r[0] *= 4; write(r[0], r[1], o.n, r.map(() => n)[0]);",
    "32320244642446424464",
  ],
  ["write(narrow(a * b), dec(a * b));", "1223224464"],
])("in a function tagged @int32, the reference runs %s", (body, output) => {
  const others = "let out = 0; function narrow(n) { return n / 2; }\n/** @int32 */ const wide = (n) => n;";
  const source = `${others}\n/** @int32 */ function f(a, b) { ${body} return a * b; } write("|", f(300, 300) < 32767);`;
  expect(run(source).output).toBe(`${output}|true`);
});

test("the reference gives the BME280 datasheet's temperature", () => {
  const source = `\n/** @int32 */ function celsius(T1, T2, T3) { const adc = 519888;
    const var1 = (((adc >> 3) - (T1 << 1)) * T2) >> 11;
    const var2 = (((((adc >> 4) - T1) * ((adc >> 4) - T1)) >> 12) * T3) >> 14;
    return ((var1 + var2) * 5 + 128) >> 8; } write(celsius(27504, 26435, -1000));`;
  expect(run(source).output).toBe("2508");
});

test.each(["[1][1];", "const a = [1]; a[0] = a.pop();", "[].pop()!;", '"".charCodeAt(0);'])(
  "the reference calls %s a mistake",
  (source) => {
    expect(run(source).mistake?.kind).toBe("index");
  },
);

test("the reference notices a recursion that is too deep, and a loop that never ends", () => {
  expect(run("function f(n) { if (n) f(n - 1); } f(8);").mistake).toBeUndefined();
  expect(run("function f(n) { if (n) f(n - 1); } f(9);").mistake?.kind).toBe("recursion");
  expect(() => run("for (let i = 0; i <= 32767; i++);")).toThrow(Endless);
});

test("the reference imports nothing from the product", () => {
  const folder = new URL("reference/", import.meta.url);
  for (const file of [...readdirSync(folder), "../world.ts"]) {
    expect(readFileSync(new URL(file, folder), "utf8")).not.toContain("/src/");
  }
});

test.each([
  ["INPUT A:?A+RND(99):POKE #700,1", true],
  ["INPUT A:?A+RND(98):POKE #700,1", false],
  ["INPUT A:?A+RND(99):POKE #701,1", false],
  ["INPUT A:?A+RND(99)+B:POKE #700,1", false],
  ["INPUT A:?A+RND(99):POKE #700,1:INPUT A", false],
  ["INPUT A:?A+RND(99):POKE #700,1:?", false],
  ["INPUT A:?(((A)))+RND(99):POKE #700,1", false],
])("the comparison judges %s", (text, isRight) => {
  expect(difference(boardWith(text), WORLD, run("print(input() + random(99)); poke(0x700, 1);")) === undefined).toBe(
    isRight,
  );
});

test.each([
  ['LED1:?"A":OUT2,0:BEEP:PLAY"O3C>D":OUT5', true],
  ['?"A":LED1:OUT2,0:BEEP:PLAY"O3C>D":OUT5', false],
  ['LED1:?"A":BEEP:OUT2,0:PLAY"O3C>D":OUT5', false],
  ['LED1:?"A":OUT2,1:BEEP:PLAY"O3C>D":OUT5', false],
  ['LED1:?"A":OUT2,0:BEEP9:PLAY"O3C>D":OUT5', false],
  ['LED1:?"A":OUT2,0:BEEP:PLAY"C<D":OUT5', false],
  ['LED1:?"A":OUT2,0:BEEP:PLAY"O3C>D"', false],
  ['LED1:?"A":OUT2,0:BEEP:PLAY"O3C>D":OUT5:OUT5', false],
])("the comparison judges the events of %s", (text, isRight) => {
  const expected = run('led(true); print("A"); writePin(2, 0); beep(); play("C<D"); writePins(5);');
  expect(difference(boardWith(text), WORLD, expected) === undefined).toBe(isRight);
});

test.each([
  ['?1:PWM2,9:?"Out of room: a"', true],
  ['?2:?"Out of room"', undefined],
  ['?1:PWM2,8:?"Out of room"', undefined],
])("the comparison sets %s apart only if it was right until then", (text, isOutOfRoom) => {
  const found = compare(boardWith(text, "1.4"), WORLD, run("print(1); pwm(2, 9); print(2);"));
  expect(found).toEqual({ text: expect.any(String), isOutOfRoom });
});

test.each([
  ["?1:LED1:GOTO1", true],
  ["?1:LED1:?1:LED0:GOTO1", false],
  ["?1:LED1:?1", false],
])("the comparison judges %s as far as an endless program was run", (text, isRight) => {
  const expected = run("for (;;) { print(1); led(1); }", { boardCalls: 6 });
  expect(compare(boardWith(text), WORLD, expected, 100) === undefined).toBe(isRight);
});

test.each([...KITS.keys()])("programs of %s run as JavaScript, and are valid TypeScript", (name) => {
  // These numbers have the targets that build every kit.
  for (const number of [1, 2]) expect(typeErrors(specimenOf(number, mixOf([name])).source)).toEqual([]);
});

test("the type check is strict", () => {
  expect(typeErrors("const n: number = [1].find(Boolean);")).toHaveLength(1);
});

test("a failing program shrinks to what matters", () => {
  const property = fc.property(new Programs(mixOf(["core"])), ({ source }) => !source.includes("print(v"));
  const [{ source }] = fc.check(property, { seed: 1 }).counterexample;
  expect(source.trim().split("\n").length, source).toBeLessThan(4);
});
