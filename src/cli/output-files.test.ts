import { spawnSync } from "node:child_process";
import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packagePath } from "../host/files.ts";

const folder = mkdtempSync(join(tmpdir(), "ichigo-outputs-"));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));

function ichigo(words) {
  const env = { ...process.env, LC_ALL: "C", XDG_CACHE_HOME: at("cache") };
  const args = [packagePath("bin/ichigo.js"), ...words.split(" ")];
  return spawnSync(process.execPath, args, { cwd: folder, env, encoding: "utf8" });
}

const SOURCE = 'import { print } from "ichigo/board";\nprint(1);\n';
const SOURCES = ["main.ts", "LOUD.TS", "module.mts", "view.tsx"];
for (const name of SOURCES) writeFileSync(at(name), SOURCE);
writeFileSync(at("l.bas"), "10 ?1\n");
mkdirSync(at("out"));
symlinkSync("../main.ts", at("out/l.bas"));
symlinkSync("out/l.bas", at("twice.bas"));
symlinkSync("loop.bas", at("loop.bas"));
linkSync(at("main.ts"), at("hard.bas"));
const sources = () => SOURCES.map((name) => readFileSync(at(name), "utf8"));

test.each([
  "build l.bas -o out/",
  "build l.bas -o twice.bas",
  "build main.ts -o hard.bas",
  "minify l.bas -o twice.bas",
  "format l.bas -o view.tsx",
  "pull --virtual 1.4 -o main.ts",
  "pull --virtual 1.4 -o LOUD.TS",
  "pull --virtual 1.4 -o module.mts",
  "pull --virtual 1.4 -o twice.bas",
])("%s --force leaves TypeScript alone", (words) => {
  expect(ichigo(`${words} --force`)).toMatchObject({ status: 2, stderr: expect.stringContaining("is TypeScript") });
  expect(new Set(sources())).toEqual(new Set([SOURCE]));
});

test("replacing a hard link leaves the file's other name as it was", () => {
  linkSync(at("module.mts"), at("other.bas"));
  expect(ichigo("build l.bas -o other.bas --force").status).toBe(0);
  expect(new Set(sources())).toEqual(new Set([SOURCE]));
});

test("the longest name that the file system takes is written", () => {
  const name = `${"n".repeat(251)}.bas`;
  expect([ichigo(`build l.bas -o ${name}`).status, readFileSync(at(name), "utf8")]).toEqual([0, "10 ?1\n"]);
});

const TOO_LONG = "n".repeat(300);
test.each([
  ["a long name", `build l.bas -o ${TOO_LONG}.bas`],
  ["a long folder", `minify l.bas -o ${TOO_LONG}/`],
  ["a loop of links", "format l.bas -o loop.bas --force"],
  ["a file for a folder", "build l.bas -o l.bas/x.bas"],
  ["a long screenshot", `run l.bas --screenshot ${TOO_LONG}.png`],
  ["a long trace", `flash l.bas --virtual 1.4 --trace ${TOO_LONG}`],
  ["a long project", `new ${TOO_LONG}`],
])("%s is refused in words, and leaves no draft", (_, words) => {
  expect(ichigo(words)).toMatchObject({ status: 2, stderr: expect.stringContaining("[file-unwritable]") });
  expect(readdirSync(folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});
