import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { writeWhole } from "./files.ts";

const folder = mkdtempSync(join(tmpdir(), "ichigo-files-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("a file is written with its folders, and replaced only when asked", () => {
  const path = join(folder, "a", "b", "game.bas");
  writeWhole(path, "first", { replace: false });
  expect(() => writeWhole(path, "second", { replace: false })).toThrow(/would be overwritten/);
  expect([readFileSync(path, "utf8"), readdirSync(join(folder, "a", "b"))]).toEqual(["first", ["game.bas"]]);
});

test("a folder that cannot be made is a clear failure", () => {
  writeWhole(join(folder, "plain"), "", { replace: false });
  expect(() => writeWhole(join(folder, "plain", "x", "game.bas"), "", { replace: true })).toThrow(/Cannot write/);
});
