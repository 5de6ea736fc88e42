// The library as a user gets it: by the package's name, from the bundle.
import { readFileSync } from "node:fs";
import * as ichigo from "ichigo";
import * as boardModule from "ichigo/board";
import { expect, test } from "vitest";

const { Board, compile, Failure, flash, lint, minify, readListing } = ichigo;
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const manual = read("../../docs/library.md");

test("the manual shows the example that is tested here, and every export", () => {
  expect(manual).toContain(read("guess.ts"));
  expect(manual).toContain(read("guess.test.ts"));
  expect(
    Object.keys(ichigo).filter((name) => !manual.includes(`\`${name}`) && !manual.includes(`new ${name}`)),
  ).toEqual([]);
});

test("ichigo/board has a value for each declaration: constants work, and a call says where it would", () => {
  const declared = [...read("../../board/index.d.ts").matchAll(/^export (const|enum|function) (\w+)/gm)];
  const types = { const: "number", enum: "object", function: "function" };
  const values = { ...boardModule };
  expect(declared.filter(([, kind, name]) => typeof values[name] !== types[kind])).toEqual([]);
  const { SCREEN, TARGET, Key, code, inkey } = boardModule;
  expect([SCREEN, TARGET, Key.Left, code("Aｱ", 1)]).toEqual([0x900, 14, 28, 0xb1]);
  expect(inkey).toThrow(/^inkey\(\).*new Board\(\)\.load\(await compileFile/s);
});

test("text compiles, and runs", async () => {
  const { program } = await compile('import { print } from "ichigo/board"; print("ｱ", 6 * 7);', { target: "1.0" });
  const board = new Board({ firmware: "1.0" }).load(program).type("RUN\n");
  board.run();
  expect(board.text).toContain("ｱ42");
});

test("a mistake is a Failure with its place", async () => {
  const failure = await compile('\nconst a: number = "b";').catch((error) => error);
  expect(failure).toBeInstanceOf(Failure);
  expect(failure.diagnostics[0].place).toMatchObject({ file: "main.ts", line: 2 });
  expect(() => lint("10 CLS", { target: "2" })).toThrow(Failure);
});

test("lint takes text, bytes or a program", () => {
  const text = "10 GSB20:END\n20 RTN";
  for (const input of [text, new TextEncoder().encode(text), readListing(text).program]) {
    expect(lint(input)).toEqual({ programBytes: 22, freeBytes: 1002, diagnostics: [] });
    expect(lint(input, { target: "1.0" }).diagnostics[0]).toMatchObject({
      severity: "error",
      place: { line: 1, column: 4 },
    });
  }
});

test("a program in parts is linted, and loaded, as a whole", () => {
  const parts = ["10 A=7:LRUN 2,20", "10 RETURN\n20 ?A:LRUN 1,99"].map((text, index) => ({
    slot: index + 1,
    program: readListing(text).program,
  }));
  const { diagnostics } = lint({ program: parts[0].program, parts });
  expect(diagnostics).toMatchObject([
    { message: { id: "missing-line" }, place: { file: "listing (slot 2)", line: 2 } },
  ]);
  const board = new Board().load(parts).type("RUN\n");
  board.run();
  expect([board.text.includes("7"), board.error]).toMatchObject([true, { text: "Line error", line: 20, slot: 2 }]);
});

test("minify gives text and a size", () => {
  expect(minify("10 REM hello\n20 PRINT 1")).toMatchObject({
    text: expect.stringMatching(/^\d+ \?1\n$/),
    programBytes: 6,
  });
});

test("flash builds for the firmware that the board reports", async () => {
  const forBoard = (target) => readListing(`10 ?"${target}"`).program;
  expect(await flash(forBoard, { virtual: "1.2.1" })).toMatchObject({
    firmware: "1.2.1",
    programBytes: 12,
    verified: true,
  });
  await expect(flash(() => "10 ?1", { virtual: "1.4" })).rejects.toThrow("an outcome or its `program`");
  await expect(flash(forBoard, {})).rejects.toThrow("port or virtual");
});
