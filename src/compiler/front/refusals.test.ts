import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { languageMessages } from "../../diagnostics/catalogue/typescript-language.ts";
import { libraryMessages } from "../../diagnostics/catalogue/typescript-library.ts";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import { firmwareOf } from "../../firmware/firmware.ts";
import { NODE_HOST } from "../../source/compiler-host.ts";
import { compile } from "../compile.ts";

const fileText = (path) => readFileSync(new URL(path, import.meta.url), "utf8").replaceAll("\r\n", "\n");
const EXPORTS = new Set(
  [...NODE_HOST.readShipped("index.d.ts").matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => name),
);
const CASES = fileText("refusals.cases.txt")
  .split(/^--- /m)
  .slice(1)
  .map((text) => text.split(/(?<=^.*)\n/));
const MANUAL = fileText("../../../docs/language.md");
const EXAMPLES = [...MANUAL.matchAll(/^```ts\n(.*?)^```/gms)].map(([, source]) => source);
const IDS = [sourceMessages, languageMessages, libraryMessages].flatMap(Object.keys);

function refusalsOf(source, target = "1.0") {
  // Imports are hoisted, and at the end they leave the line numbers alone.
  const text = /^import /m.test(source) ? source : `${source}\nimport { ${[...EXPORTS]} } from "ichigo/board";`;
  try {
    const sources = { entry: "main.ts", read: (path) => (path === "main.ts" ? text : undefined) };
    compile(NODE_HOST, sources, { target: firmwareOf(target) });
    return [];
  } catch (error) {
    if (error instanceof Failure) return error.diagnostics;
    throw error;
  }
}

const idsOf = (source) => refusalsOf(source).map(({ message }) => message.id);
const marksIn = (source) =>
  source.split("\n").flatMap((line, at) => [...line.matchAll(/\/\/! (\S+)/g)].map(([, id]) => `${at + 1} ${id}`));
const marksFor = (source, target) =>
  refusalsOf(source, target).map(({ place, message }) => `${place?.line} ${message.id}`);

test.each(CASES)("%s", (name, source) => {
  const target = /on (1\.\d)$/.exec(name)?.[1];
  expect(marksFor(source, target)).toEqual(marksIn(source));
  if (source.includes(" →")) expect(marksFor(source.replace(/^.* →/gm, ""), target), "with the advice").toEqual([]);
});

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const EXCESSES = [
  ["brackets", `print(${"(".repeat(20_000)}1${")".repeat(20_000)});`, "nested-too-deeply"],
  ["a sum", `print(1${"+1".repeat(30_000)});`, "nested-too-deeply"],
  ["blocks", "{".repeat(300) + "}".repeat(300), "nested-too-deeply"],
  ["cases", `switch (inkey()) {${lines(300, (n) => `case ${n}:`)}}`, "nested-too-deeply"],
  [
    "inferred types",
    `f0(); ${lines(3000, (n) => `function f${n}() { return f${n + 1}(); }`)} function f3000() {}`,
    "nested-too-deeply",
  ],
  ["statements", "cls();".repeat(15_000), "source-too-large"],
  ["branches", `const x = input(); ${"if (x === 1) cls();".repeat(2000)}`, "source-too-large"],
  [
    "alternatives",
    `const x = input(); ${`if (${"x * x > 1 || ".repeat(99)} x) cls();`.repeat(25)}`,
    "source-too-large",
  ],
  ["characters", " ".repeat(500_001), "source-too-large"],
  [
    "a record that doubles",
    `const r0 = { a: inkey() }; ${lines(30, (n) => `const r${n + 1} = { a: r${n}, b: r${n} };`)} let z = r30; z = { ...z };`,
    "too-intricate",
  ],
  ["mistakes", lines(30, () => "print(0.5);"), "more-refusals"],
];

test.each(EXCESSES)("too much is refused cleanly: %s", (_, source, id) => {
  expect(idsOf(source).at(-1)).toBe(id);
  expect(idsOf("print((1));")).toEqual([]);
});

test("every refusal has a case here, and a row in the manual", () => {
  const tried = [
    ...CASES.flatMap(([, source]) => marksIn(source).map((mark) => mark.split(" ")[1])),
    ...EXCESSES.map(([, , id]) => id),
  ];
  expect(IDS.filter((id) => !tried.includes(id))).toEqual([]);
  expect(IDS.filter((id) => !MANUAL.includes(`| \`${id}\` |`))).toEqual([]);
});

test("the manual names all of ichigo/board", () => {
  expect([...EXPORTS].filter((name) => !new RegExp(`\`${name}[(\`]`).test(MANUAL))).toEqual([]);
});

test.each(EXAMPLES.map((source, at) => [at + 1, source]))(
  "example %i of the manual builds for the oldest and the newest firmware",
  (_, source) => expect([...marksFor(source, "1.0"), ...marksFor(source, "1.6")]).toEqual([]),
);

test("the place is right after Japanese text, a byte order mark and CRLF", () => {
  const [first, second] = refusalsOf('\ufeffprint("ﾃﾝｽｳ🐱", /* 点数 */ 1.5);\r\n\tprint(2.5);\r\n');
  expect(first.place).toEqual({
    file: "main.ts",
    line: 1,
    column: 26,
    length: 3,
    lineText: 'print("ﾃﾝｽｳ🐱", /* 点数 */ 1.5);',
  });
  expect(second.place).toMatchObject({ line: 2, column: 8, lineText: "\tprint(2.5);" });
});

test("TypeScript's errors are in both languages, every time", () => {
  for (const [{ message }] of [refusalsOf("let a: number = true;"), refusalsOf("let b: number = true;")]) {
    expect(message.text.en).toBe("Type 'boolean' is not assignable to type 'number'. (TS2322)");
    expect(message.text.ja).toContain("割り当てることはできません");
  }
});

test("advice gives the words to write", () => {
  const advice = (source) => refusalsOf(source)[0].message.advice.en;
  expect(advice('print("ゲーム、すたーと！");')).toBe('Write "ｹﾞｰﾑ､ｽﾀｰﾄ!".');
  expect(refusalsOf('import { nope } from "ichigo/board";')[0].message.text.en).toContain('"ichigo/board"');
  expect(advice("print(Infinity - inkey());")).toContain("Write 32767");
  expect(advice("print(Number.isNaN(1));")).toContain("give 0");
  expect(advice("switchDisplay();")).toContain("--target 1.2.2");
});

test("a garbled program is built or refused, and never crashes the front end", () => {
  const programs = [...EXAMPLES, ...CASES.map(([, source]) => source)].map((source) => source.replace(/\/\/.*/g, ""));
  const garbled = fc.constantFrom(...programs).chain((source) => {
    // Trading names and values keeps the syntax whole, so that translation is reached.
    const parts = source.split(
      /("[^"]*"|\b(?!(?:const|let|function|import|from|if|for|of|case|return|new|type)\b)\w+)/,
    );
    const word = fc.nat((parts.length - 3) / 2).map((at) => 2 * at + 1);
    return fc
      .array(fc.tuple(word, word), { minLength: 1, maxLength: 3 })
      .map((trades) => parts.map((part, at) => parts[trades.find(([to]) => to === at)?.[1]] ?? part).join(""));
  });
  const isWorded = ({ message }) => message.text.en !== "" && message.text.ja !== "";
  fc.assert(
    fc.property(garbled, (source) => refusalsOf(source).every(isWorded)),
    { seed: 1, numRuns: 40 },
  );
});
