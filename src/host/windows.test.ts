import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { expandWildcards, windowsDevice } from "./windows.ts";

test("a device's name is found in any part of a path, with any extension", () => {
  const paths = ["NUL", "out\\aux.bas", "C:con", "com3/main.ts", "console.bas", "out\\1-nul.bas", "com10"];
  expect(paths.map(windowsDevice)).toEqual(["NUL", "AUX", "CON", "COM3", undefined, undefined, undefined]);
});

test("wildcards stand for files, whatever their case, and stay when nothing matches", () => {
  const folder = mkdtempSync(join(tmpdir(), "ichigo-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["表(1).BAS", "a.bas", "abas"]) writeFileSync(join(folder, name), "");
  mkdirSync(join(folder, "old.bas"));
  const found = (pattern) => expandWildcards(join(folder, pattern)).map((path) => path.slice(folder.length + 1));
  expect(["*.bas", "?(1).*", "*.ts", "none/*", "a.bas"].map(found)).toEqual([
    ["a.bas", "表(1).BAS"],
    ["表(1).BAS"],
    ["*.ts"],
    [join("none", "*")],
    ["a.bas"],
  ]);
});
