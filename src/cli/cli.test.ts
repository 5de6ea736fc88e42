// The command as a user runs it. Other commands' behaviour is tested beside their own code.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import ts from "typescript";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { toImage } from "../basic/program.ts";
import { packagePath } from "../host/files.ts";
import { Board, compileFile } from "../index.ts";

const scratch = mkdtempSync(join(tmpdir(), "ichigo-cli-"));
let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(scratch, "case-"));
});
afterAll(() => rmSync(scratch, { recursive: true }));

function ichigo(words, { input, locale = "C" } = {}) {
  const env = { ...process.env, LC_ALL: locale, XDG_CACHE_HOME: join(scratch, "cache") };
  // Those flags of vitest.config.js that spare a compile much of its processor time.
  const flags = process.execArgv.filter((flag) => flag.startsWith("--max-inlined"));
  const args = [...flags, packagePath("bin/ichigo.js"), ...words.split(" ").filter(Boolean)];
  return spawnSync(process.execPath, args, { cwd: folder, env, input, encoding: "utf8" });
}

const read = (path) => readFileSync(join(folder, path), "latin1");
const write = (path, text) => writeFileSync(join(folder, path), text);
const failure = (status, words) => ({ status, stdout: "", stderr: expect.stringMatching(words) });

describe("the call", () => {
  test("alone, it lists the commands that the manual does", () => {
    const { status, stdout } = ichigo("");
    const listed = [
      ...stdout
        .split("Commands:")[1]
        .split("Examples:")[0]
        .matchAll(/^ {2}(\w+)/gm),
    ].map(([, name]) => name);
    const manual = readFileSync(packagePath("docs/commands.md"), "utf8");
    expect(status).toBe(0);
    expect(listed).toEqual([...[...manual.matchAll(/^\| \[`(\w+)/gm)].map(([, name]) => name), "help"]);
  });

  test("lint takes listings and TypeScript in one call", () => {
    write("a.ts", "");
    write("a.bas", "1 END");
    const sizes = (files) => JSON.parse(ichigo(`lint ${files} --json`).stdout).map(({ programBytes }) => programBytes);
    expect([sizes("a.bas"), sizes("a.bas a.ts")]).toEqual([[8], [8, 8]]);
  });

  test("--version is the package's", () => {
    expect(ichigo("--version").stdout.trim()).toBe(
      JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version,
    );
  });

  test("help follows the locale, headings included", () => {
    const { stdout } = ichigo("build --help", { locale: "ja_JP.UTF-8" });
    expect(stdout).toMatch(/^使い方:.*引数:.*オプション:.*例:/s);
    expect(stdout).not.toMatch(/Usage|Options|default|display/);
  });

  test.each([
    ["biuld", /no command "biuld".*Did you mean build/s],
    ["build --targe 1.2 --lang ja", /--targe というオプションはありません.*--target/s],
    ["new", /missing <name>.*ichigo new --help/s],
    ["build --target 2.0", /no firmware "2.0".*1\.6/s],
    ["build missing.ts", /no file "missing.ts"/],
    ["build --out all.bin", /makes several/],
    ["build --slots 3-1", /slots cannot be "3-1".*0-3/s],
    ["lint a.bas --slots 2-4", /no slot 4.*0-3, 100-227/s],
  ])("%s is the call's fault", (words, message) => {
    expect(ichigo(words)).toMatchObject(failure(2, message));
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe("build", () => {
  test("converts through every form without changing a byte", () => {
    const text = '10 ?"ｱ🍓"\n20  NEXT \nPOKE#F00,1,0,255\n';
    expect(ichigo("build - --out a.img", { input: text }).stderr).toMatch(/warning: line 20/);
    ichigo("build a.img --out a.bin");
    expect(read("a.bin")).toBe('\x13\x0cNEW\n10 ?"\xb1\xff"\n20  NEXT \nPOKE#F00,1,0,255\n');
    expect(ichigo("build a.bin --out -").stdout).toBe(text);
  });

  test("writes nothing when one listing is over budget, or wrong for the firmware named", () => {
    write("good.bas", "1 GSB2:END\n2 RTN\n");
    write("large.bas", Array.from({ length: 129 }, (_, index) => `${index + 1} CLS\n`).join(""));
    expect(ichigo("build good.bas large.bas")).toMatchObject(failure(1, /1,?032/));
    expect(ichigo("build good.bas --target 1.0")).toMatchObject(failure(1, /GSB/));
    const { status, stdout } = ichigo("build good.bas large.bas --json");
    const [good, large] = JSON.parse(stdout);
    expect([status, good.diagnostics, large.diagnostics[0].rule, large.programBytes]).toEqual([
      1,
      [],
      "out-of-memory",
      1032,
    ]);
    expect(Object.keys(large).join()).toBe("file,target,programBytes,slots,nativeBytes,functions,diagnostics");
    expect(existsSync(join(folder, "out"))).toBe(false);
  });

  test("replaces its own output, but not once that has been edited, nor a source", () => {
    write("a.bas", "1 ?1\n");
    ichigo("build a.bas --out b.bas");
    write("a.bas", "1 ?2\r\n");
    ichigo("build a.bas --out b.bas");
    expect(read("b.bas")).toBe("1 ?2\n");
    write("b.bas", "1 ?3\n");
    expect(ichigo("build a.bas --out b.bas")).toMatchObject(failure(2, /--force/));
    expect(ichigo("build a.bas --out ./a.bas")).toMatchObject(failure(2, /--force/));
    expect([read("a.bas"), read("b.bas")]).toEqual(["1 ?2\r\n", "1 ?3\n"]);
    ichigo("build a.bas --out b.bas --force");
    expect(read("b.bas")).toBe("1 ?2\n");
  });

  test("shows where a type error is", () => {
    write("a.ts", 'let a = 1;\na = "b";\n');
    expect(ichigo("build a.ts")).toMatchObject(failure(1, /^a\.ts:2:1: error.*\^/s));
  });
});

describe("a program in parts", () => {
  const image = (...lines) => toImage({ lines: lines.map(([number, text]) => ({ number, text })), data: [] });
  // Both parts have the same line 20, so only the slot tells where the error is.
  const PARTS = [image([10, "A=1"], [20, "?1/A"], [30, "A=0:LRUN 3,20"]), new Uint8Array(1024), image([20, "?1/A"])];
  beforeEach(() => write("game.img", Buffer.concat(PARTS)));

  test("runs from its image once the slots are named, and an error names its part", () => {
    expect(ichigo("run game.img")).toMatchObject(failure(1, /--slots 0-1/));
    expect(ichigo("run game.img --slots 1-2")).toMatchObject(failure(2, /3 parts/));
    const { error } = JSON.parse(ichigo("run game.img --slots 1-3 --json").stdout);
    expect(error).toMatchObject({ text: "Divide by 0", source: { file: "game.img (slot 3)", line: 1 } });
  });

  test("is written as one image and a file for each part, and a later build removes only its own untouched files", () => {
    expect(ichigo("build game.img --slots 1-3").stdout).toMatch(
      /game \(slot 1\) +1\.4 +34\/.*game \(slot 3\) +1\.4 +8\//s,
    );
    expect(read("out/game.img")).toBe(read("game.img"));
    expect(read("out/game.slot3.bas")).toBe("20 ?1/A\n");
    const linted = JSON.parse(ichigo("lint out/game.slot3.bas out/game.slot1.bas --slots 1,3 --json").stdout);
    expect(linted.map(({ slot, programBytes }) => [slot, programBytes])).toEqual([
      [1, 8],
      [3, 34],
    ]);
    write("out/game.slot3.bas", "20 'edited\n");
    write("out/game.slot2.bas", "20 'mine\n");
    ichigo("build game.img --program 1");
    const left = ["game.bas", "game.bin", "game.img", "game.slot2.bas", "game.slot3.bas"];
    expect(readdirSync(join(folder, "out"))).toEqual(left);
  });
});

test("build --watch follows an import that comes later, and outlives a mistake", async () => {
  write("a.ts", 'import { print } from "ichigo/board";\nimport { word } from "./b.ts";\nprint(word);');
  const env = { ...process.env, LC_ALL: "C", XDG_CACHE_HOME: join(scratch, "cache") };
  const child = spawn(process.execPath, [packagePath("bin/ichigo.js"), "build", "a.ts", "--watch", "--json"], {
    cwd: folder,
    env,
  });
  onTestFinished(() => child.kill());
  const builds = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await builds.next()).value)[0];
  expect(await next()).toMatchObject({
    file: "a.ts",
    programBytes: null,
    diagnostics: [{ severity: "error", line: 2 }],
  });
  write("b.ts", 'export const word = "HI";');
  expect(await next()).toMatchObject({ target: "1.4", slots: 1, nativeBytes: 0, diagnostics: [] });
  expect(read("out/a.bas")).toContain("HI");
});

test("new makes a program that an editor accepts and that builds, with a test that passes, and leaves a used folder alone", async () => {
  expect(ichigo("new game").status).toBe(0);
  const project = join(folder, "game");
  const { fileNames, options } = ts.parseJsonConfigFileContent(JSON.parse(read("game/tsconfig.json")), ts.sys, project);
  expect(fileNames).toHaveLength(3);
  expect(ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options)).map(({ messageText }) => messageText)).toEqual(
    [],
  );
  expect(ichigo("build game/main.ts --stats").stdout).toMatch(/main +1\.4 +\d+\/1024.*secret/s);
  expect(readdirSync(join(folder, "out"))).toEqual(["main.bas", "main.bin", "main.img"]);
  // Nothing is installed there, so the sample test is handed its imports.
  const sample = read("game/main.test.ts")
    .replace(/^import .*/gm, "")
    .replace("import.meta.dirname", "project");
  const bodies = [];
  const given = { Board, compileFile, expect, project, test: (...args) => bodies.push(args.at(-1)) };
  new Function(...Object.keys(given), sample)(...Object.values(given));
  expect(bodies).toHaveLength(1);
  await bodies[0]();
  expect(ichigo("new game --from ososugi")).toMatchObject(failure(2, /already exists/));
});

test("demo builds the games for every firmware, then flashes, verifies and shows one", () => {
  const { status, stdout } = ichigo("demo");
  expect(status).toBe(0);
  expect(stdout.match(/^(ososugi|puzzle) +1\.\d +\d+\/1024/gm)).toHaveLength(14);
  expect(stdout).toMatch(/verified.*01234567.*ﾀﾃ\(0~7\).*run puzzle.*flash ososugi.*MJ GET/s);
  expect(read("out/ososugi1.bin")).toBe(read("out/1.0/ososugi.bin"));
  expect(read("out/ososugi2.bin")).toBe(read("out/1.2/ososugi.bin"));
  expect(read("out/puzzle.bin")).toBe(read("out/1.2/puzzle.bin"));
  expect(read("out/1.6/puzzle.img")).toHaveLength(1024);
  expect(read("out/1.6/puzzle-full.img")).toHaveLength(4096);
  expect(read("out/1.6/puzzle-full.img")).toBe(read("out/1.2/puzzle-full.img"));
});
