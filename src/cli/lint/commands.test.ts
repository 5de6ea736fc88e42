import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, it } from "vitest";

const MAGAZINE = ["1.0", "1.2"].map((version) => resolve(`../shared/listings/magazine-ososugi-${version}.txt`));
const folder = mkdtempSync(join(tmpdir(), "ichigo-lint-"));
afterAll(() => rmSync(folder, { recursive: true }));

const ichigo = (args, input) =>
  spawnSync(process.execPath, [resolve("bin/ichigo.js"), ...args], {
    cwd: folder,
    input,
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C", XDG_CACHE_HOME: folder },
  });

describe("ichigo lint", () => {
  it("gives every file an entry, with places in the file", () => {
    writeFileSync(join(folder, "bad.bas"), 'My game\n\n10 ?"ガ":GOTO 99\n');
    const { status, stdout } = ichigo(["lint", "missing.bas", "bad.bas", "-", "--json"], "10 CLS\n");
    const [missing, bad, piped] = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(missing).toMatchObject({ file: "missing.bas", programBytes: null, diagnostics: [{ rule: "file-missing" }] });
    expect(bad.diagnostics.at(-1)).toMatchObject({
      rule: "missing-line",
      severity: "error",
      line: 3,
      column: 14,
      basicLine: 10,
    });
    expect(piped).toEqual({ file: "-", programBytes: 8, freeBytes: 1016, dataBytes: 0, diagnostics: [] });
  });

  it("says which firmware a listing runs on", () => {
    const { stdout } = ichigo(["lint", "-", "--target", "all", "--disable", "missing-line"], "10 CLO:GOTO 5\n");
    expect(stdout).toMatch(/1\.1 +no +Firmware 1\.1 has no CLO\.\n +1\.2 +yes/);
  });

  it("says which firmware a TypeScript program compiles for", () => {
    writeFileSync(join(folder, "wave.ts"), 'import { cos, input, print } from "ichigo/board";\nprint(cos(input()));');
    const [{ targets }] = JSON.parse(ichigo(["lint", "wave.ts", "--target", "all", "--json"]).stdout);
    expect(targets.filter(({ runs }) => runs).map(({ target }) => target)).toEqual(["1.4", "1.5", "1.6"]);
  });

  it("offers sure cures, and makes them only with --fix", () => {
    const path = join(folder, "habit.bas");
    writeFileSync(path, "10 A=0x7F\r\n");
    const [{ diagnostics }] = JSON.parse(ichigo(["lint", "habit.bas", "--json"]).stdout);
    expect(diagnostics[0].fix).toEqual({ line: 1, column: 6, length: 4, replacement: "#7F" });
    expect(readFileSync(path, "utf8")).toBe("10 A=0x7F\r\n");
    expect([ichigo(["lint", "habit.bas", "--fix"]).status, readFileSync(path, "utf8")]).toEqual([0, "10 A=#7F\r\n"]);
    expect(ichigo(["lint", "-", "--fix"], "10 A=0x7F").status).toBe(2);
  });

  it("refuses a rule that does not exist", () => {
    expect(ichigo(["lint", "-", "--disable", "mising-line"], "10 CLS\n")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("missing-line"),
    });
  });

  it.skipIf(!existsSync(MAGAZINE[0]))("measures the magazine's listings, and knows where they run", () => {
    const results = JSON.parse(ichigo(["lint", ...MAGAZINE, "--target", "all", "--json"]).stdout);
    const failing = results.map(({ targets }) => targets.filter(({ runs }) => !runs).map(({ target }) => target));
    expect(results.map(({ programBytes }) => programBytes)).toEqual([1020, 1020]);
    expect(failing).toEqual([[], ["1.0"]]);
  });
});

describe("ichigo minify and format", () => {
  it("replace their input only when forced", () => {
    const path = join(folder, "mine.bas");
    writeFileSync(path, "1 PRINT 1\n");
    expect([ichigo(["format", "mine.bas", "--out", path]).status, readFileSync(path, "utf8")]).toEqual([
      2,
      "1 PRINT 1\n",
    ]);
    expect([ichigo(["minify", "mine.bas", "--out", path, "--force"]).status, readFileSync(path, "utf8")]).toEqual([
      0,
      "1 ?1\n",
    ]);
  });

  it("replace their own output, but no one else's file", () => {
    const minify = (out, listing) => ichigo(["minify", "-", "--out", out], listing).status;
    writeFileSync(join(folder, "theirs.bas"), "1 CLS\n");
    expect([minify("theirs.bas", "1 ?1"), minify("small/", "1 ?1"), minify("small/", "1 ?2")]).toEqual([2, 0, 0]);
    expect(readFileSync(join(folder, "small/program.bas"), "utf8")).toBe("1 ?2\n");
  });

  it("warn off the board's RENUM, and renumber in its place", () => {
    const small = ichigo(["minify", "-", "--target", "1.0"], "10 CLS\n20 ?A:GOTO 20\n");
    expect(small.stderr).toContain("GOT20");
    expect(ichigo(["format", "-", "--renumber"], small.stdout).stdout).toBe("10 CLS\n20 ? A: GOTO 20\n");
    const refused = ichigo(["format", "-", "--renumber"], "5 GOTO A\n");
    expect([refused.status, refused.stdout, refused.stderr]).toEqual([1, "", expect.stringContaining("line 5:")]);
  });

  it("say whether a listing now fits", () => {
    const lines = (text) => Array.from({ length: 12 }, (_, at) => `${at + 1} ?${at}:${text(at)}\n`).join("");
    const fits = ichigo(
      ["minify", "-"],
      lines(() => "'".padEnd(99, "x")),
    );
    const over = ichigo(
      ["minify", "-"],
      lines((at) => `?"${at}`.padEnd(99, "x")),
    );
    expect([fits.status, fits.stderr]).toEqual([0, expect.stringContaining("It now fits")]);
    expect([over.status, over.stderr]).toEqual([1, expect.stringContaining("still does not fit")]);
  });
});
